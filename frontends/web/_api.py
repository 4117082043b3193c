"""The routes that any client needs. `docs/protocol.md` describes them."""

import json
from functools import partial

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import JSONResponse, Response

import snakeladder as sl

from . import _setups
from ._errors import Refusal
from ._hall import Hall
from ._requests import Routes, fields, json_body, query_number, token, wants_stream, whole_number
from ._stream import Stream

_STEPS_AT_ONCE = 200


def _json_text(text: str) -> Response:
    return Response(text, media_type="application/json")


async def new_game(hall: Hall, request: Request) -> Response:
    arguments = _setups.arguments(await json_body(request))
    hall.store.check_room()
    opening = await hall.setups.run(partial(sl.Game.new, **arguments))
    game, host_token = await run_in_threadpool(hall.referee.begin, opening)
    link = hall.site.link(request, game)
    return JSONResponse({"id": game, "link": link, "host_token": host_token}, 201)


async def state(hall: Hall, request: Request, game: str) -> Response:
    last = hall.store.step(game)
    return _json_text(f'{{"step":{last.number},"state":{last.state_json}}}')


async def command(hall: Hall, request: Request, game: str) -> Response:
    bearer, kinds = token(request), {"step": int, "command": dict}
    body = fields(await json_body(request), "the body", kinds, required=kinds)
    try:
        given = sl.from_dict(body["command"], sl.Command)
    except sl.SaveError as error:
        raise Refusal(str(error), code="bad-argument") from None
    step = await hall.referee.obey(game, bearer, body["step"], given)
    hall.news.tell(game)  # Its watchers need not wait until the news is next read.
    return JSONResponse({"step": step})


async def events(hall: Hall, request: Request, game: str) -> Response:
    last, since = hall.store.step(game), query_number(request, "since") or 0
    if not wants_stream(request):
        steps = await run_in_threadpool(hall.store.events, game, since)
        rows = ",".join(events[1:-1] for _, events in steps)
        return _json_text(f'{{"step":{steps[-1][0] if steps else last.number},"events":[{rows}]}}')
    if seen := request.headers.get("last-event-id"):
        since = whole_number(seen, "Last-Event-ID") + 1

    def unsent() -> str:
        nonlocal since
        steps = hall.store.events(game, since, _STEPS_AT_ONCE)
        since += len(steps)
        return "".join(f'id: {n}\ndata: {{"step":{n},"events":{rows}}}\n\n' for n, rows in steps)

    return Stream(hall.news, game, unsent, heartbeat=":\n\n")


async def table(hall: Hall, request: Request, game: str) -> Response:
    """All about a game that is not in its log, and how long that is."""
    link, sent = hall.site.link(request, game), ""

    def now() -> str:
        return json.dumps(
            {
                "step": hall.store.step(game).number,
                "link": link,
                "taken": sorted(hall.store.seats(game)),
                "seating": hall.store.seating(game),
                "halt": hall.computers.halts.get(game),
                "rematch": hall.store.rematch(game),
            }
        )

    def unsent() -> str:
        nonlocal sent
        before, sent = sent, now()
        return "" if sent == before else f"data: {sent}\n\n"

    first = now()
    if wants_stream(request):
        return Stream(hall.news, game, unsent, heartbeat="event: heartbeat\ndata:\n\n")
    return _json_text(first)


async def take_seat(hall: Hall, request: Request, game: str) -> Response:
    body = fields(await json_body(request), "the body", {"name": str}, required=["name"])
    return JSONResponse({"token": await run_in_threadpool(hall.referee.seat, game, body["name"])})


async def own_seat(hall: Hall, request: Request, game: str) -> Response:
    hall.store.step(game)
    return JSONResponse({"name": hall.referee.admit(game, token(request))[1]})


async def free_seat(hall: Hall, request: Request, game: str) -> Response:
    name = request.query_params.get("name", "")
    await run_in_threadpool(hall.referee.free, game, token(request), name)
    return JSONResponse({})


async def instructions(hall: Hall, request: Request, game: str) -> Response:
    state, opening = hall.store.step(game).state, hall.referee.opening(game)
    return JSONResponse({"text": sl.instructions(state, opening.rules)})


async def chances(hall: Hall, request: Request, game: str) -> Response:
    return JSONResponse(await hall.chances.at(hall.store.step(game)))


async def rematch(hall: Hall, request: Request, game: str) -> Response:
    hall.store.step(game)
    hall.referee.admit(game, token(request))
    players = hall.referee.ended(game).state.players
    if not hall.store.rematch(game):
        hall.store.check_room()
        seats = [sl.Computer(p.name, p.computer) if p.computer else p.name for p in players]
        opening = await hall.setups.run(partial(hall.referee.opening(game).rematch, players=seats))
        await run_in_threadpool(hall.referee.begin_rematch, opening, game)
    following = hall.store.rematch(game)
    assert following
    return JSONResponse({"id": following, "link": hall.site.link(request, following)})


async def save(hall: Hall, request: Request, game: str) -> Response:
    text = await run_in_threadpool(hall.referee.save, game)
    headers = {"Content-Disposition": 'attachment; filename="snakeladder.jsonl"'}
    return Response(text, headers=headers, media_type="application/jsonl; charset=utf-8")


ROUTES: Routes = {
    "POST /api/games/{game}/commands": command,
    "POST /api/games": new_game,
    "GET /api/games/{game}": state,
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
