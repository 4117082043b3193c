"""The pages, and the routes that give them what to show."""

import functools
import io
from importlib import resources
from pathlib import PurePath
from typing import Any

import segno
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import HTMLResponse, JSONResponse, Response

import snakeladder as sl

from .._page import frames, stage
from . import _setups
from ._requests import Routes, json_body, query_number
from ._services import Services

_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
_MOST_STEPS_BACK = 20


@functools.cache
def _files() -> dict[str, str]:
    own = (resources.files(__package__) / "static").iterdir()
    return stage.files() | {file.name: file.read_text("utf-8") for file in own}


async def home_page(services: Services, request: Request) -> Response:
    return HTMLResponse(_files()["home.html"])


async def game_page(services: Services, request: Request, game: str) -> Response:
    try:
        await services.store.step(game)
    except sl.SnakeLadderError:
        return HTMLResponse(_files()["missing.html"], 404)
    return HTMLResponse(stage.page(_files()["game.html"]))


async def static(services: Services, request: Request, name: str) -> Response:
    if name not in _files() or (kind := _TYPES.get(PurePath(name).suffix)) is None:
        raise HTTPException(404)
    return Response(_files()[name], media_type=kind)


async def offer(services: Services, request: Request) -> Response:
    return JSONResponse(_setups.offer())


async def preview(services: Services, request: Request) -> Response:
    arguments = _setups.arguments(await json_body(request))
    return JSONResponse(await services.previews.run(functools.partial(_preview, **arguments)))


def _preview(**arguments: Any) -> dict[str, object]:
    game = sl.Game.new(**arguments)
    return {
        "board": game.feed()[0]["board"],
        "picture": frames.picture(game.state.board),
        "scene": frames.changes(None, game.state),
        "instructions": game.instructions,
        "rules": {rule.name: sl.variants()[rule.name].text_for(rule) for rule in game.rules},
    }


async def scene(services: Services, request: Request, game: str) -> Response:
    """The scene at a step, with the frame of that step and of a few before it."""
    number, back = query_number(request, "step"), query_number(request, "back") or 0

    last = await services.store.step(game, number)
    first = max(0, last.number - min(back, _MOST_STEPS_BACK))
    numbers = range(max(0, first - 1), last.number + 1)
    steps = {n: await services.store.step(game, n) for n in numbers}

    def drawn() -> dict[str, object]:
        shown = [
            frames.frame(n, steps[n].events, steps[max(0, n - 1)].state)
            for n in range(first, last.number + 1)
        ]
        return {"scene": frames.changes(None, last.state), "frames": shown}

    return JSONResponse(await run_in_threadpool(drawn))


async def picture(services: Services, request: Request, game: str) -> Response:
    step = await services.store.step(game, query_number(request, "step"))
    return JSONResponse(await run_in_threadpool(lambda: frames.picture(step.state.board)))


async def qr_code(services: Services, request: Request, game: str) -> Response:
    await services.store.step(game)
    drawn = io.BytesIO()
    segno.make_qr(services.site.link(request, game)).save(
        drawn, "svg", light="white", omitsize=True
    )
    return Response(drawn.getvalue(), media_type=_TYPES[".svg"])


ROUTES: Routes = {
    "GET /": home_page,
    "GET /games/{game}": game_page,
    "GET /static/{name}": static,
    "GET /api/offer": offer,
    "POST /api/preview": preview,
    "GET /api/games/{game}/scene": scene,
    "GET /api/games/{game}/picture": picture,
    "GET /api/games/{game}/qr.svg": qr_code,
}
