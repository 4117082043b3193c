"""A client's setup, within this server's limits. It names no file here but those on offer.

A setup may carry files of its own, so it is read in a worker and not on the event loop.
"""

import base64
import re
import warnings
from pathlib import Path, PurePosixPath
from typing import Any

import attrs

import snakeladder as sl

from .._shared.offer import PLAIN_RACE, own_files
from .._shared.setup import Setup, as_players, new_seed
from .._shared.typed_rules import TypedRules, read_rules
from .._text import escaped, quoted
from . import _limits
from ._errors import RequestError
from ._requests import fields

FILE_BYTES = 2 * 2**20
_FEWEST_SQUARES = 10
"""Of a board that is generated."""

_KEYS = {
    "players": list,
    "preset": str | dict,
    "questions": dict,
    "board": str | int | dict,
    "rules": list,
    "dice": str | dict,
    "order": str,
}


def arguments(body: object, folder: Path | None) -> dict[str, Any]:
    """The setup as the arguments of `Game.new`."""
    setup = read_setup(body, folder)
    preset = setup.as_preset()
    game = {"board": preset.board, "rules": preset.rules, "dice": setup.dice, "order": setup.order}
    return {"players": as_players(setup.seats), **game}


def read_setup(body: object, folder: Path | None) -> Setup:
    """A key that is left out has the preset's value. `Game.new` checks what this does not."""
    given = fields(body, "a setup", _KEYS, required=["players"])
    _limits.at_most(_limits.PLAYERS, len(given["players"]), "players")
    with warnings.catch_warnings(action="ignore"):  # The page has told them, from `/api/file`.
        preset, questions = read_files(given, folder)
    setup = Setup.of_preset(preset, map(_seat, given["players"])).with_questions(questions)
    return attrs.evolve(
        setup,
        board=_board(given.get("board", preset.board), folder),
        rules=_rules(given["rules"]) if "rules" in given else setup.rules,
        dice=_dice(given.get("dice", preset.dice)),
        order=given.get("order", setup.order),
    )


def read_files(
    given: dict[str, Any], folder: Path | None
) -> tuple[sl.Preset, tuple[sl.Question, ...]]:
    """A setup's `preset` and its `questions`."""
    questions: tuple[sl.Question, ...] = ()
    if "questions" in given:
        name, data = _sent_file(given["questions"])
        questions = sl.load_questions(name, data=data)
    if isinstance(preset := given.get("preset", ""), dict):
        name, data = _sent_file(preset)
        return sl.load_preset(name, data=data, questions=questions or None), questions
    if own := own_files(folder).get(preset):
        return _own_game(preset, own), questions
    return sl.presets()[sl.presets().find(preset)] if preset else PLAIN_RACE, questions


def _sent_file(given: object) -> tuple[str, bytes]:
    file = fields(given, "a file", {"name": str, "data": str}, required=["name", "data"])
    name = escaped(PurePosixPath(file["name"]).name)[-100:]
    try:
        data = base64.b64decode(file["data"], validate=True)
    except ValueError:
        raise RequestError('a file\'s "data" is in base64', code="bad-argument") from None
    if len(data) > FILE_BYTES:
        raise RequestError(f"a file here has at most {FILE_BYTES >> 20} MiB", code="too-big")
    return name, data


def _own_game(name: str, file: Path) -> sl.Preset:
    """Its faults and warnings are not for a client: they give its path, and may quote an answer."""
    try:
        with warnings.catch_warnings(action="ignore"):
            return sl.load_preset(file)
    except sl.SnakeLadderError:
        fault = f"{quoted(name)} cannot be played; `snakeladder rules` on the server says why"
        raise RequestError(fault, code="unavailable") from None


def _seat(given: object) -> sl.Seat:
    if isinstance(given, str):
        return sl.Seat(given)
    seat = fields(given, "a player", {"name": str, "computer": str}, required=["name"])
    level = sl.computers().find(seat["computer"]) if "computer" in seat else None
    return sl.Seat(seat["name"], level)


def _rules(given: list[Any]) -> TypedRules:
    if not all(isinstance(rule, str) for rule in given):
        raise RequestError('each rule is text, such as "name:option=1"', code="bad-argument")
    return read_rules(given, lists=False)


def _board(given: sl.Board | str | int | dict[str, Any], folder: Path | None) -> sl.Board:
    if isinstance(given, int):
        _check_range("a new board here has {} squares", given, _FEWEST_SQUARES, _limits.SQUARES)
        return sl.Board.generate(given, seed=new_seed())  # Not the game's seed, which is secret.
    if isinstance(given, str):
        if own := own_files(folder).get(given):
            return _board(_own_game(given, own).board, None)
        given = sl.boards()[sl.boards().find(given)]
    elif isinstance(given, dict):
        kinds = {"squares": int, "start": int, "columns": int, "name": str}
        data = fields(given, "a board", kinds | {"snakes": list, "ladders": list}, ["squares"])
        _check_squares(data["squares"])
        given = sl.Board(**data)
    _check_squares(given.squares)
    return given


def _check_squares(squares: int) -> None:
    _check_range("a board here has {} squares", squares, 2, _limits.SQUARES)


def _dice(given: str | dict[str, Any]) -> sl.Dice:
    """The numbers are checked before the library does so, since its ranges are wider."""
    if isinstance(given, dict):
        numbers = fields(given, "the dice", {"count": int, "faces": int, "weights": list})
        _check_dice(numbers.get("count", 1), numbers.get("faces", 6))
        return sl.Dice(**numbers)
    if typed := re.fullmatch(r"\s*(\d{0,30})[dD](\d{1,30})\s*", given):
        _check_dice(int(typed[1] or 1), int(typed[2]))
    dice = sl.Dice.parse(given)
    _check_dice(dice.count, dice.faces)
    return dice


def _check_dice(count: int, faces: int) -> None:
    _check_range("a game here has {} dice", count, 1, _limits.DICE)
    _check_range("a die here has {} faces", faces, 1, _limits.FACES)


def _check_range(sentence: str, number: int, least: int, most: int) -> None:
    if not least <= number <= most:
        fault = sentence.format(f"{least} to {most:,}")
        raise RequestError(fault, code="too-big" if number > most else "bad-argument")
