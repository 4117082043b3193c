"""Keep other sites out, and know the address at which players reach this one."""

import ipaddress
import re
from urllib.parse import quote, urlsplit

from starlette.datastructures import Headers
from starlette.requests import Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from .._text import quoted
from ._errors import RequestError, answer

_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)
_HEADERS = [
    (b"content-security-policy", _POLICY.encode()),
    (b"x-content-type-options", b"nosniff"),
    (b"referrer-policy", b"same-origin"),
    (b"cache-control", b"no-store"),
]
_HOST = re.compile(r"(?:\[([0-9a-f:.]{1,45})\]|([\w.-]{1,253}))(?::[0-9]{1,5})?", re.ASCII)
_PRIVATE_NAME = re.compile(r"[^.]+|.+\.(localhost|local|lan|internal|home\.arpa)|[0-9.]+")
"""What no stranger can register, and so cannot point at this machine to pass for its own page."""


def _name_in(host: str) -> str:
    match = _HOST.fullmatch(host.lower())
    return match[1] or match[2] if match else ""


def is_loopback(name: str) -> bool:
    """Whether this name or address leads every machine to itself."""
    try:
        address = ipaddress.ip_address(name)
    except ValueError:
        return name == "localhost"
    return address.is_loopback or address.is_unspecified


class Site:
    """`url` is where players find the app, if that is not simply where its host opened it."""

    def __init__(self, url: str | None) -> None:
        if url is not None and not re.fullmatch(rf"(?i)https?://{_HOST.pattern}(/[^?#\s]*)?", url):
            fault = f"the address is written like https://games.example.org, not {quoted(url)}"
            raise RequestError(fault, code="bad-argument")
        self._url = url and url.rstrip("/")
        self._host = urlsplit(url or "").netloc.lower()

    def link(self, request: Request, game: str) -> str:
        name = _name_in(request.headers["host"])
        if self._url and (is_loopback(name) or name == _name_in(self._host)):
            return f"{self._url}/games/{game}"
        prefix = quote(request.scope.get("root_path", ""))
        return f"{request.scope['scheme']}://{request.headers['host']}{prefix}/games/{game}"

    def check(self, method: str, headers: Headers) -> None:
        host = headers.get("host", "").lower()
        name = _name_in(host)
        if not (name and (_PRIVATE_NAME.fullmatch(name) or name == _name_in(self._host))):
            fault = f"this server does not go by {quoted(host)}: give it that address as its url"
            raise RequestError(fault, code="foreign-host")
        if method not in ("GET", "HEAD"):
            origin = headers.get("origin", f"//{host}").lower().partition("//")[2]
            sender = headers.get("sec-fetch-site", "none")
            if origin not in (host, self._host or host) or sender not in ("same-origin", "none"):
                fault = (
                    "another site's page may not do this. If the page is this server's, have the "
                    "proxy pass on the Host header with its port, or give that address as the url"
                )
                raise RequestError(fault, code="cross-site")


class Guard:
    """Middleware that checks each request with the site, and adds the policy to each response."""

    def __init__(self, app: ASGIApp, site: Site) -> None:
        self._app, self._site = app, site

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def with_policy(message: Message) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [*message["headers"], *_HEADERS]
            await send(message)

        app = self._app
        if scope["type"] == "http":
            try:
                self._site.check(scope["method"], Headers(scope=scope))
            except RequestError as refusal:
                app = answer(scope, refusal)
        await app(scope, receive, with_policy)
