"""The routes that any client needs. `docs/protocol.md` describes them."""

import datetime
import json
import re
from collections.abc import AsyncIterator, Callable, Iterable
from functools import partial
from pathlib import Path

import attrs
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import JSONResponse, Response, StreamingResponse

import snakeladder as sl

from .._shared.setup import as_players
from . import _limits, _setups
from ._errors import RequestError
from ._requests import (
    Routes,
    fields,
    json_body,
    json_bytes,
    optional_token,
    parse_json,
    query_number,
    read_body,
    token,
    wants_stream,
    whole_number,
)
from ._rule_calls import are_built_in, reopened
from ._seats import HOST, hashed, new_secret
from ._services import Services
from ._step import Opening
from ._stream import Stream

_JSON = "application/json"


# Making and deleting games.


async def new_game(services: Services, request: Request) -> Response:
    body = await json_bytes(request, _limits.SETUP_BYTES)
    job = partial(_open, body, services.own_folder)
    opening = await _set_up(services, job, built_in=_needs_only_built_in_rules(body))
    await services.store.add_game(opening, hashed(host_token := new_secret()))
    made = _invitation(services, request, opening.step.game)
    return JSONResponse(made | {"host_token": host_token}, 201)


async def rematch(services: Services, request: Request, game: str) -> Response:
    table, _ = await services.referee.admit(game, token(request))
    if (body := await read_body(request)) and parse_json(body) not in ({}, None):
        fault = "a rematch has the same setup, so it takes no body: to change it, make a new game"
        raise RequestError(fault, code="bad-argument")
    if not table.rematch:
        state = table.last.state
        if not state.over and not await services.referee.why_stuck(table.last):
            raise RequestError("the game is not over yet", code="not-over")
        job = partial(_open_again, await services.store.opening(game), state)
        opening = await _set_up(services, job, built_in=are_built_in(state.rules))
        await services.store.add_rematch(opening, game)
        table = await services.store.table(game)
    assert table.rematch
    return JSONResponse(_invitation(services, request, table.rematch))


def _needs_only_built_in_rules(body: bytes) -> bool:
    """False if that cannot be told at a glance, as when a setup carries a game file."""
    setup = parse_json(body) if len(body) <= _limits.BODY_BYTES else None
    if not isinstance(setup, dict) or isinstance(setup.get("preset"), dict):
        return False
    rules = setup.get("rules") or []
    return isinstance(rules, list) and are_built_in(str(r).partition(":")[0] for r in rules)


async def _set_up(services: Services, job: Callable[[], Opening], *, built_in: bool) -> Opening:
    await services.store.check_room()
    return await (services.built_in_setups if built_in else services.other_setups).run(job)


def _open(body: bytes, own_folder: Path | None) -> Opening:
    return Opening.of(new_secret(), sl.Game.new(**_setups.arguments(parse_json(body), own_folder)))


def _open_again(opening: str, end: sl.State) -> Opening:
    return Opening.of(new_secret(), reopened(opening).rematch(players=as_players(end.players)))


def _invitation(services: Services, request: Request, game: str) -> dict[str, str]:
    return {"id": game, "link": services.site.link(request, game)}


async def delete_game(services: Services, request: Request, game: str) -> Response:
    _, actor = await services.referee.admit(game, token(request))
    if actor is not HOST:
        raise RequestError("only the host may delete a game", code="not-yours")
    await services.store.delete(game)
    services.feed.notify(game)
    return JSONResponse({})


# Playing and following.


async def state(services: Services, request: Request, game: str) -> Response:
    last = await services.store.step(game)
    return Response(f'{{"step":{last.number},"state":{last.state_json}}}', media_type=_JSON)


async def command(services: Services, request: Request, game: str) -> Response:
    bearer, kinds = token(request), {"step": int, "command": dict}
    body = fields(await json_body(request), "the body", kinds, required=["command"])
    try:
        given = sl.from_dict(body["command"], sl.Command)
    except sl.SaveError as error:
        raise RequestError(str(error), code="bad-argument") from None
    if "step" not in body and not isinstance(given, sl.Reseat):
        raise RequestError('the body needs "step"', code="bad-argument")
    step = await services.referee.obey(game, bearer, body.get("step"), given)
    return JSONResponse({"step": step})


async def events(services: Services, request: Request, game: str) -> Response:
    last, since = await services.store.step(game), query_number(request, "since") or 0

    async def whole() -> AsyncIterator[str]:
        yield f'{{"step":{last.number},"events":['
        async for steps in services.store.events(game, since, last.number):
            yield "," * (steps[0][0] > since) + ",".join(rows[1:-1] for _, rows in steps)
        yield "]}"

    async def unsent() -> AsyncIterator[str]:
        nonlocal since
        async for steps in services.store.events(game, since):
            since += len(steps)
            yield "".join(f'id: {n}\ndata: {{"step":{n},"events":{rows}}}\n\n' for n, rows in steps)

    if not wants_stream(request):
        return StreamingResponse(whole(), media_type=_JSON)
    if seen := request.headers.get("last-event-id"):
        since = whole_number(seen, "Last-Event-ID") + 1
    return Stream(services.feed, game, unsent, heartbeat=":\n\n")


async def table(services: Services, request: Request, game: str) -> Response:
    """The number of the last step, and what the log does not hold: seats, halts and rematches."""
    link, sent = services.site.link(request, game), ""

    async def now() -> str:
        table = await services.store.table(game)
        seats = table.seats.values()
        changes = [
            {"seating": s.id, "name": s.player, "what": s.change, "by": s.changed_by}
            | {"text": s.explanation}
            for s in seats
            if s.change
        ]
        return json.dumps(
            {
                "step": table.last.number,
                "link": link,
                "taken": sorted(seat.player for seat in seats if seat.token),
                "away": services.referee.away(table),
                "seating": max((seat.id for seat in seats), default=0),
                "changes": changes,
                "halt": services.computers.halts.get(game),
                "follows": table.follows,
                "rematch": table.rematch,
            }
        )

    async def unsent() -> AsyncIterator[str]:
        nonlocal sent
        if (latest := await now()) != sent:
            sent = latest
            yield f"data: {latest}\n\n"

    first = await now()
    if wants_stream(request):
        return Stream(services.feed, game, unsent, heartbeat="event: heartbeat\ndata:\n\n")
    return Response(first, media_type=_JSON)


async def instructions(services: Services, request: Request, game: str) -> Response:
    last = await services.store.step(game)
    return JSONResponse({"text": await services.rules.call(game, sl.instructions, last.state)})


async def chances(services: Services, request: Request, game: str) -> Response:
    last, quick = await services.store.step(game), bool(query_number(request, "quick"))
    return JSONResponse(await services.chances.at(last, quick=quick))


async def save(services: Services, request: Request, game: str) -> Response:
    """The whole log, with the seed that was kept out of it.

    Only the host gets the options that a feed leaves out, since a rematch has the same answers.
    """
    table, bearer = await services.store.table(game), optional_token(request)
    if not table.last.state.over:
        raise RequestError("the game is not over yet", code="not-over")
    if bearer and hashed(bearer) == table.host:
        opening = await services.store.opening(game)
    else:
        opening = (await services.store.step(game, 0)).events_json

    async def lines() -> AsyncIterator[str]:
        yield await run_in_threadpool(_opening_lines, opening, table.last.luck.seed)
        async for steps in services.store.events(game, 1):
            yield "".join(_lines(json.loads(rows)) for _, rows in steps)

    name = f"snakeladder-{datetime.date.fromtimestamp(table.made)}-{game[:6]}.jsonl"
    headers = {"Content-Disposition": f'attachment; filename="{name}"'}
    return StreamingResponse(lines(), 200, headers, "application/jsonl; charset=utf-8")


def _opening_lines(opening: str, seed: int | None) -> str:
    setup, *rest = json.loads(opening)
    return _lines([sl.to_dict(attrs.evolve(sl.from_dict(setup, sl.Started), seed=seed)), *rest])


def _lines(rows: Iterable[object]) -> str:
    return "".join(json.dumps(row, ensure_ascii=False) + "\n" for row in rows)


# Seats.


async def take_seat(services: Services, request: Request, game: str) -> Response:
    kinds = {"name": str, "token": str}
    body = fields(await json_body(request), "the body", kinds, required=["name"])
    secret = body.get("token", new_secret())
    if not re.fullmatch(r"[\w-]{22,128}", secret, re.ASCII):
        fault = "a token is 22 to 128 random letters, digits, hyphens and underscores"
        raise RequestError(fault, code="bad-argument")
    await services.referee.take_seat(game, body["name"], secret)
    return JSONResponse({"token": secret})


async def own_seat(services: Services, request: Request, game: str) -> Response:
    return JSONResponse({"name": await services.referee.hear(game, token(request))})


async def free_seat(services: Services, request: Request, game: str) -> Response:
    await services.referee.free_seat(game, token(request), request.query_params.get("name", ""))
    return JSONResponse({})


ROUTES: Routes = {
    "POST /api/games/{game}/commands": command,
    "POST /api/games": new_game,
    "GET /api/games/{game}": state,
    "DELETE /api/games/{game}": delete_game,
    "GET /api/games/{game}/events": events,
    "GET /api/games/{game}/table": table,
    "POST /api/games/{game}/seats": take_seat,
    "GET /api/games/{game}/seats/own": own_seat,
    "DELETE /api/games/{game}/seats": free_seat,
    "GET /api/games/{game}/instructions": instructions,
    "GET /api/games/{game}/chances": chances,
    "POST /api/games/{game}/rematch": rematch,
    "GET /api/games/{game}/save": save,
}
