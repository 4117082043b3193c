"""Read the parts of a request, or refuse it."""

import json
import re
from collections.abc import Awaitable, Callable, Iterable, Mapping
from typing import Any

from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response

from .._text import listed, quoted
from . import _limits
from ._errors import RequestError

Routes = dict[str, Callable[..., Awaitable[Response]]]
"""Handlers, by method and path. Each takes the services, the request and the path's parameters."""


async def read_body(request: Request, most: int = _limits.BODY_BYTES) -> bytes:
    def check(size: int) -> None:
        if size > most:
            raise RequestError(f"this body has at most {most:,} bytes", code="body-too-big")

    check(whole_number(request.headers.get("content-length", "0"), "Content-Length", 30))
    body = bytearray()
    try:
        async for chunk in request.stream():
            body += chunk
            check(len(body))
    except ClientDisconnect:
        raise RequestError("the body is cut short", code="bad-json") from None
    return bytes(body)


async def json_body(request: Request) -> object:
    return parse_json(await json_bytes(request, _limits.BODY_BYTES))


async def json_bytes(request: Request, most: int) -> bytes:
    """A large body is left for a worker to parse, since that would hold up every game."""
    # Another site's form cannot send this type, and its script may not without our consent.
    if request.headers.get("content-type", "").partition(";")[0].lower() != "application/json":
        raise RequestError("send the body as application/json", code="not-json")
    return await read_body(request, most)


def parse_json(body: bytes) -> object:
    try:
        return json.loads(body)
    except (ValueError, RecursionError):
        raise RequestError("the body is not JSON", code="bad-json") from None


def fields(
    given: object, what: str, kinds: Mapping[str, Any], required: Iterable[str] = ()
) -> dict[str, Any]:
    """An object with only these keys, each of its kind. A `null` counts as left out."""
    if not isinstance(given, dict):
        raise RequestError(f"{what} is an object with {listed(kinds)}", code="bad-argument")
    found = {key: value for key, value in given.items() if value is not None}
    for key in (*found, *required):
        if key not in kinds:
            fault = f"{what} takes {listed(kinds)}, not {quoted(key)}"
        elif key not in found:
            fault = f'{what} needs "{key}"'
        elif isinstance(found[key], bool) or not isinstance(found[key], kinds[key]):
            fault = f'in {what}, "{key}" cannot be {json.dumps(found[key])[:40]}'
        else:
            continue
        raise RequestError(fault, code="bad-argument")
    return found


def whole_number(text: str, name: str, digits: int = 9) -> int:
    if not re.fullmatch(f"[0-9]{{1,{digits}}}", text):
        raise RequestError(f"{name} is a whole number, not {quoted(text)}", code="bad-query")
    return int(text)


def query_number(request: Request, name: str) -> int | None:
    text = request.query_params.get(name)
    return None if text is None else whole_number(text, name)


def optional_token(request: Request) -> str | None:
    """It has a header of its own for when `Authorization` is needed for a proxy's password."""
    scheme, _, secret = request.headers.get("authorization", "").partition(" ")
    return request.headers.get("x-token", secret.strip() if scheme.lower() == "bearer" else None)


def token(request: Request) -> str:
    if (found := optional_token(request)) is None:
        fault = "this needs the header Authorization: Bearer TOKEN"
        raise RequestError(fault, code="no-such-token")
    return found


def wants_stream(request: Request) -> bool:
    return "text/event-stream" in request.headers.get("accept", "")
