"""The routes and the services, put together as an ASGI app."""

import asyncio
import contextlib
import os
from collections.abc import AsyncIterator, Awaitable, Callable
from pathlib import Path
from urllib.parse import quote

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import RedirectResponse, Response
from starlette.routing import Route

import snakeladder as sl

from . import _api, _errors, _home, _pages, _schema
from ._guard import Guard, Site
from ._services import Services

ROUTES = _api.ROUTES | _home.ROUTES | _pages.ROUTES


def create_app(
    database: str | os.PathLike[str],
    *,
    url: str | None = None,
    games: str | os.PathLike[str] | None = None,
) -> Starlette:
    """An ASGI app that hosts games, and keeps them in the SQLite file `database`.

    It can be mounted under any prefix. It answers to numeric addresses and to the names of a home
    network. To reach it by a public name, give its whole address as `url`, such as
    `"https://example.org/ladders"`, which invitations then use. Its home page also offers the game
    files and boards in the folder `games`.
    """
    site = Site(url)
    _schema.prepare(Path(database))
    path, own_folder = Path(database).absolute(), None if games is None else Path(games).absolute()
    running: dict[asyncio.AbstractEventLoop, Services] = {}

    def services() -> Services:
        """They start on first use, since an app that mounts this one does not run its lifespan."""
        if (loop := asyncio.get_running_loop()) not in running:
            running[loop] = Services(path, site, own_folder)
            running[loop].task.add_done_callback(lambda _: running.pop(loop))
        return running[loop]

    @contextlib.asynccontextmanager
    async def lifespan(_: Starlette) -> AsyncIterator[None]:
        task = services().task
        try:
            yield
        finally:
            task.cancel()
            await asyncio.wait([task])

    def route(line: str, handler: Callable[..., Awaitable[Response]]) -> Route:
        async def endpoint(request: Request) -> Response:
            return await handler(services(), request, **_own_parameters(request, pattern))

        method, pattern = line.split()
        return Route(pattern, endpoint, methods=[method])

    app = Starlette(
        routes=[*(route(*entry) for entry in ROUTES.items()), Route("/games/{game}/", _to_link)],
        middleware=[Middleware(Guard, site)],
        exception_handlers=dict.fromkeys((sl.SnakeLadderError, HTTPException), _errors.answer),
        lifespan=lifespan,
    )
    app.router.redirect_slashes = False
    app.state.services = services
    return app


async def _to_link(request: Request) -> Response:
    """The redirect is relative, since a proxy may hide the scheme and the prefix from this app."""
    return RedirectResponse(f"../{quote(request.path_params['game'], safe='')}")


def _own_parameters(request: Request, pattern: str) -> dict[str, str]:
    """A prefix may have parameters too."""
    return {name: value for name, value in request.path_params.items() if f"{{{name}}}" in pattern}
