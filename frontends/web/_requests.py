"""Read the parts of a request, or refuse it."""

import json
import re
from collections.abc import Awaitable, Callable, Iterable, Mapping
from typing import Any

from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response

from .._text import listed, quoted
from . import _limits
from ._errors import Refusal

Routes = dict[str, Callable[..., Awaitable[Response]]]
"""Handlers, by method and path. Each takes the hall, the request and the path's parameters."""


async def json_body(request: Request) -> object:
    # Another site's form cannot send this type, and its script may not without our consent.
    if request.headers.get("content-type", "").partition(";")[0].lower() != "application/json":
        raise Refusal("send the body as application/json", code="not-json")
    _check_size(whole_number(request.headers.get("content-length", "0"), "Content-Length", 30))
    body = bytearray()
    try:
        async for chunk in request.stream():
            body += chunk
            _check_size(len(body))
        return json.loads(body)
    except (ValueError, RecursionError, ClientDisconnect):
        raise Refusal("the body is not JSON", code="bad-json") from None


def _check_size(size: int) -> None:
    if size > _limits.BODY_BYTES:
        raise Refusal(f"a body has at most {_limits.BODY_BYTES:,} bytes", code="body-too-big")


def fields(
    given: object, what: str, kinds: Mapping[str, Any], required: Iterable[str] = ()
) -> dict[str, Any]:
    """An object with only these keys, each of its kind. A `null` counts as left out."""
    if not isinstance(given, dict):
        raise Refusal(f"{what} is an object with {listed(kinds)}", code="bad-argument")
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
        raise Refusal(fault, code="bad-argument")
    return found


def whole_number(text: str, name: str, digits: int = 9) -> int:
    if not re.fullmatch(f"[0-9]{{1,{digits}}}", text):
        raise Refusal(f"{name} is a whole number, not {quoted(text)}", code="bad-query")
    return int(text)


def query_number(request: Request, name: str) -> int | None:
    text = request.query_params.get(name)
    return None if text is None else whole_number(text, name)


def token(request: Request) -> str:
    scheme, _, secret = request.headers.get("authorization", "").partition(" ")
    if scheme.lower() != "bearer":
        raise Refusal("this needs the header Authorization: Bearer TOKEN", code="no-such-token")
    return secret.strip()


def wants_stream(request: Request) -> bool:
    return "text/event-stream" in request.headers.get("accept", "")
