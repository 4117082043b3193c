"""Why a request is refused: `{"code", "message"}`, under a status that the code decides."""

from http import HTTPStatus

from starlette.exceptions import HTTPException
from starlette.responses import JSONResponse

import snakeladder as sl

STATUSES = {
    400: ("bad-json", "bad-query"),
    401: ("no-such-token",),
    403: ("out-of-turn", "not-yours", "not-over", "cross-site", "foreign-host"),
    404: ("no-such-game", "no-such-step"),
    409: ("stale-step", "seat-taken"),
    413: ("body-too-big",),
    415: ("not-json",),
    429: ("too-fast", "too-many-watchers"),
    503: ("busy", "not-stored"),
    507: ("too-many-games",),
}
"""With any other code the game itself has refused, which is 422."""


class RequestError(sl.SnakeLadderError):
    """A refusal by the server, as opposed to one by the game."""


def answer(_: object, error: Exception) -> JSONResponse:
    if isinstance(error, HTTPException):
        code = HTTPStatus(error.status_code).phrase.lower().replace(" ", "-")
        body = {"code": code, "message": error.detail}
        return JSONResponse(body, error.status_code, error.headers)
    assert isinstance(error, sl.SnakeLadderError)
    status = next((status for status, codes in STATUSES.items() if error.code in codes), 422)
    headers = {"WWW-Authenticate": "Bearer"} if status == 401 else None
    return JSONResponse({"code": error.code, "message": str(error)}, status, headers)
