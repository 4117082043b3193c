"""The routes that give the home page what to offer, preview and print. They store nothing."""

import contextlib
import functools
import itertools
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import Any

import attrs
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import JSONResponse, Response

import snakeladder as sl

from .._page import frames
from .._page.printing import print_sheets
from .._shared.offer import PLAIN_RACE, Offer, contents, own_files
from .._shared.session import warnings_into
from .._shared.setup import Setup, default_names
from .._shared.typed_rules import conflict, is_tickable, question_variant, typed_options
from .._shared.view import view
from .._text import listed
from . import _limits, _setups
from ._requests import Routes, fields, json_bytes, parse_json
from ._services import Services
from ._template import WORKBOOK_TYPE, template_workbook

Data = dict[str, Any]
Job = Callable[[object, Path | None], Data]
"""It is given a request's body, and the folder of games that are on offer."""

_OTHER_SEEDS = range(8)
"""The openings of these are compared with a preview's, to find what is left to chance."""


async def offer(services: Services, request: Request) -> Response:
    def read(folder: Path | None) -> Data:
        stamps = []
        for file in own_files(folder).values():
            with contextlib.suppress(OSError):
                stamps.append((file, file.stat().st_mtime_ns, file.stat().st_size))
        return _cached_offer(folder, tuple(stamps))

    return JSONResponse(await run_in_threadpool(read, services.own_folder))


@functools.lru_cache(maxsize=1)
def _cached_offer(folder: Path | None, _stamps: object) -> Data:
    """Every visit asks, and a workbook is slow to read, so the folder is read when it changes."""
    return _offer(folder)


def _offer(folder: Path | None) -> Data:
    found, presets = Offer.read(folder), [_preset("", PLAIN_RACE)]
    for name, preset in found.presets.items():
        with contextlib.suppress(sl.RuleError):  # It lacks one of its rules.
            presets.append(_preset(name, preset))
    return {
        "presets": presets,
        "boards": [{"name": name, "squares": b.squares} for name, b in found.boards.items()],
        "rules": [_variant(v) for v in sl.variants().values() if is_tickable(v)],
        "questions": _variant(question_variant()),
        "computers": list(sl.computers()),
        "names": list(itertools.islice(default_names([]), _limits.PLAYERS)),
        "limits": {
            "players": _limits.PLAYERS,
            "squares": _limits.SQUARES,
            "file_bytes": _setups.FILE_BYTES,
        },
    }


def _preset(name: str, preset: sl.Preset) -> Data:
    """Of its questions, only how many there are."""
    setup = Setup.of_preset(preset)
    board = "" if isinstance(preset.board, str) else preset.board.summary
    return {
        "name": name,
        "title": preset.title,
        "text": preset.text,
        "contents": "; ".join(filter(None, [board, contents(preset.specials, preset.questions)])),
        "asks": bool(preset.questions),
        "board": setup.board,
        "dice": setup.dice,
        "rules": setup.rules,
    }


def _variant(variant: sl.Variant) -> Data:
    options = [
        {
            "name": option.name,
            "allowed": option.allowed,
            "default": "" if option.default is None else option.write(option.default),
            "values": [option.write(value) for value in option.values if value is not None],
        }
        for option in typed_options(variant)
    ]
    conflicts = {other: why for other in sl.variants() if (why := conflict(variant.name, other))}
    plain = {key: getattr(variant, key) for key in ("name", "title", "text", "menu")}
    return plain | {"conflicts": conflicts, "options": options}


def _files(body: object, folder: Path | None) -> Data:
    """What a game file and a file of questions hold, and what was left out of them."""
    given = fields(body, "the body", {"preset": dict, "questions": dict})
    notices: list[str] = []
    with warnings_into(notices):
        preset, questions = _setups.read_files(given, None)
    game = _preset("", preset) if "preset" in given else None
    return {"preset": game, "questions": len(questions), "warnings": notices}


def _preview(body: object, folder: Path | None) -> Data:
    setup = _setups.read_setup(body, folder)
    game = setup.game()
    state, drawn = _opening_without_luck(setup, game)
    return {
        "board": game.feed()[0]["board"],
        "picture": frames.picture(state),
        "view": view(state),
        "drawn": drawn and f"{drawn} will be drawn when the game begins.",
        "instructions": game.instructions,
        "rules": {rule.name: sl.variants()[rule.name].text_for(rule) for rule in game.rules},
    }


def _opening_without_luck(setup: Setup, game: sl.Game) -> tuple[sl.State, str]:
    """The opening without the marks that differ from game to game, and what differs, in words."""
    # One question opens the game as all of them would, and a large deck is slow to set up.
    one_question = setup.as_preset().questions[:1]
    state, trial = game.state, attrs.evolve(setup, order="listed", questions=one_question)
    others = [attrs.evolve(trial, seed=0).game()]
    if others[0].luck.draws:
        others += (attrs.evolve(trial, seed=seed).game() for seed in _OTHER_SEEDS[1:])
    marks = set(state.marks)
    unsure = [mark for other in others for mark in marks.symmetric_difference(other.state.marks)]
    rules = {mark.rule for mark in unsure}
    parts = [f"the squares marked {symbol}" for symbol in sorted({m.symbol for m in unsure})]
    if any(other.state.board != state.board for other in others):
        parts.append("the snakes and ladders")
    sure = attrs.evolve(state, marks=tuple(m for m in state.marks if m.rule not in rules))
    return sure, f"T{listed(parts)[1:]}" if parts else ""


def _print(body: object, folder: Path | None) -> Data:
    """Answers are printed only for whoever has sent them."""
    setup = _setups.read_setup(body, folder)
    assert isinstance(body, dict)
    sent = bool(setup.questions) or isinstance(body.get("preset"), dict)
    return {"html": print_sheets(setup, answers=sent)}


def _in_a_worker(job: Job) -> Callable[[Services, Request], Awaitable[Response]]:
    async def handler(services: Services, request: Request) -> Response:
        body = await json_bytes(request, _limits.SETUP_BYTES)
        run = functools.partial(_parsing, job, body, services.own_folder)
        return JSONResponse(await services.previews.run(run))

    return handler


def _parsing(job: Job, body: bytes, folder: Path | None) -> Data:
    return job(parse_json(body), folder)


async def template(services: Services, request: Request) -> Response:
    headers = {"Content-Disposition": 'attachment; filename="my-game.xlsx"'}
    workbook = await run_in_threadpool(template_workbook)
    return Response(workbook, headers=headers, media_type=WORKBOOK_TYPE)


ROUTES: Routes = {
    "GET /api/offer": offer,
    "GET /api/template": template,
    "POST /api/file": _in_a_worker(_files),
    "POST /api/preview": _in_a_worker(_preview),
    "POST /api/print": _in_a_worker(_print),
}
