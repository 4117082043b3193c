"""The pages, and the routes that give them what to show."""

import functools
import io
import re
from importlib import resources
from itertools import pairwise
from pathlib import PurePath

import segno
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import HTMLResponse, JSONResponse, RedirectResponse, Response

import snakeladder as sl

from .._page import frames, stage
from .._shared.view import StepView, step_view
from ._errors import RequestError
from ._requests import Routes, fields, json_body, query_number
from ._services import Services

_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
_MOST_STEPS_BACK = 20
_PRIVATE_PART = re.compile(r"keys=[\w,-]{1,600}", re.ASCII)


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
        return await missing_page(services, request)
    return HTMLResponse(stage.page(_files()["game.html"]))


async def missing_page(services: Services, request: Request) -> Response:
    return HTMLResponse(_files()["missing.html"], 404)


async def to_missing_page(services: Services, request: Request) -> Response:
    """That page finds its styles from the folder `games/`."""
    return RedirectResponse("games/")


async def static(services: Services, request: Request, name: str) -> Response:
    if name not in _files() or (kind := _TYPES.get(PurePath(name).suffix)) is None:
        raise HTTPException(404)
    return Response(_files()[name], media_type=kind)


async def scene(services: Services, request: Request, game: str) -> Response:
    """The scene at a step, with the frame of that step and of a few before it."""
    number, back = query_number(request, "step"), query_number(request, "back") or 0
    last = await services.store.step(game, number)
    numbers = range(max(0, last.number - min(back, _MOST_STEPS_BACK)), last.number + 1)
    steps = [await services.store.step(game, max(0, n)) for n in (numbers[0] - 1, *numbers)]

    def viewed() -> list[StepView]:
        return [step_view(now.number, now.events, before.state) for before, now in pairwise(steps)]

    drawn = await services.scenes.at(last)
    return JSONResponse({"scene": drawn, "frames": await run_in_threadpool(viewed)})


async def picture(services: Services, request: Request, game: str) -> Response:
    step = await services.store.step(game, query_number(request, "step"))
    return JSONResponse(await run_in_threadpool(frames.picture, step.state))


async def qr_code(services: Services, request: Request, game: str) -> Response:
    await services.store.step(game)
    drawn = await run_in_threadpool(_qr_svg, services.site.link(request, game))
    return Response(drawn, media_type=_TYPES[".svg"])


async def private_qr_code(services: Services, request: Request, game: str) -> Response:
    """The tokens come in the body, which no server or proxy logs."""
    await services.store.step(game)
    body = fields(await json_body(request), "the body", {"fragment": str}, required=["fragment"])
    if not _PRIVATE_PART.fullmatch(body["fragment"]):
        fault = "the fragment is keys=TOKEN,TOKEN, with at most 600 characters of tokens"
        raise RequestError(fault, code="bad-argument")
    link = f"{services.site.link(request, game)}#{body['fragment']}"
    return JSONResponse({"svg": await run_in_threadpool(_qr_svg, link)})


def _qr_svg(link: str) -> str:
    drawn = io.BytesIO()
    segno.make_qr(link).save(drawn, "svg", light="white", omitsize=True)
    return drawn.getvalue().decode()


ROUTES: Routes = {
    "GET /": home_page,
    "GET /games": to_missing_page,
    "GET /games/": missing_page,
    "GET /games/{game}": game_page,
    "GET /static/{name}": static,
    "GET /api/games/{game}/scene": scene,
    "GET /api/games/{game}/picture": picture,
    "GET /api/games/{game}/qr.svg": qr_code,
    "POST /api/games/{game}/private-qr": private_qr_code,
}
