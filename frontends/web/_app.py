"""The routes and the hall, put together as an ASGI app."""

import contextlib
import os
from collections.abc import AsyncIterator, Awaitable, Callable

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

import snakeladder as sl

from . import _api, _errors, _pages
from ._guard import Guard
from ._hall import Hall


def create_app(database: str | os.PathLike[str], *, url: str | None = None) -> Starlette:
    """An ASGI app that hosts games, and keeps them in the SQLite file `database`.

    It can be mounted under any prefix. It answers to numeric addresses and to the names of a home
    network. To reach it by a public name, give its whole address as `url`, such as
    `"https://example.org/ladders"`, which invitations then use.
    """
    hall = Hall(database, url)

    @contextlib.asynccontextmanager
    async def lifespan(_: Starlette) -> AsyncIterator[None]:
        with contextlib.closing(hall):
            hall.open()
            yield

    def route(line: str, handler: Callable[..., Awaitable[Response]]) -> Route:
        async def endpoint(request: Request) -> Response:
            hall.open()  # An app that mounts this one does not run its lifespan.
            return await handler(hall, request, **_own_parameters(request, path))

        method, path = line.split()
        return Route(path, endpoint, methods=[method])

    app = Starlette(
        routes=[route(*entry) for entry in (_api.ROUTES | _pages.ROUTES).items()],
        middleware=[Middleware(Guard, hall.site)],
        exception_handlers=dict.fromkeys((sl.SnakeLadderError, HTTPException), _errors.answer),
        lifespan=lifespan,
    )
    app.state.hall = hall
    return app


def _own_parameters(request: Request, path: str) -> dict[str, str]:
    """A prefix may have parameters too."""
    return {name: value for name, value in request.path_params.items() if f"{{{name}}}" in path}
