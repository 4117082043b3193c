"""One game on a server, as its protocol gives it."""

import contextlib
import ipaddress
import json
import re
import urllib.parse
import urllib.request
from collections.abc import Iterator
from typing import Any, Self

import attrs
import httpx

import snakeladder as sl

from .._text import escaped, quoted

Table = dict[str, Any]

_ID = r"[\w-]{1,64}"
_TIMEOUT = httpx.Timeout(15, connect=3)
"""A stream has a heartbeat every 5 seconds, so a silence this long is a dead connection."""


class Unreachable(sl.SnakeLadderError):
    """No answer came, or none from a snakeladder server."""


def keys_in(link: str) -> list[str]:
    """The tokens that a private link carries."""
    keys = urllib.parse.parse_qs(link.partition("#")[2]).get("keys", [])
    return re.findall(r"[\w-]+", " ".join(keys), re.ASCII)


def _is_local(host: str) -> bool:
    """Whether it is this machine or one on its network, which a proxy could not reach for us."""
    try:
        return not ipaddress.ip_address(host).is_global
    except ValueError:
        return "." not in host or host.endswith((".local", ".localhost"))


def _proxy_setting(site: httpx.URL) -> str:
    """The name of the setting that sends requests for this site to a proxy, if one does."""
    if _is_local(site.host) or urllib.request.proxy_bypass(site.host):
        return ""
    proxies = urllib.request.getproxies()
    return next((f"{scheme}_proxy" for scheme in (site.scheme, "all") if scheme in proxies), "")


@attrs.frozen
class Remote:
    client: httpx.Client
    site: str
    id: str
    route: str
    """How the site is reached, for messages: nothing, or the words that name a proxy."""

    @classmethod
    def at(cls, link: str) -> Self:
        found = re.fullmatch(rf"(https?://[^\s?#]+)/games/({_ID})/?([?#].*)?", link, re.ASCII)
        try:
            setting = _proxy_setting(httpx.URL(found[1])) if found else ""
        except (httpx.InvalidURL, ValueError):
            found = None
        if not found:
            typed = quoted(link.partition("#")[0])
            raise sl.IllegalCommand(f"a link is like http://HOST/games/ID, not {typed}")
        try:
            # A client that is given a transport ignores the proxy settings.
            transport = None if setting else httpx.HTTPTransport()
            client = httpx.Client(timeout=_TIMEOUT, transport=transport)
        except (ImportError, ValueError, httpx.InvalidURL) as error:
            fault = f"cannot use the proxy settings, such as {setting}: {error}"
            raise Unreachable(escaped(fault)) from error
        return cls(client, found[1], found[2], setting and f" through the proxy in {setting}")

    @property
    def link(self) -> str:
        return escaped(f"{self.site}/games/{self.id}")

    def of_game(self, game_id: str) -> Self:
        """Another game on the same server."""
        if not re.fullmatch(_ID, game_id, re.ASCII):
            raise Unreachable(escaped(f"no game answers at {self.site}"))
        return attrs.evolve(self, id=game_id)

    def ask(self, path: str, body: object = None, token: str = "") -> Any:
        """Get that route, or post the body to it. A refusal is raised with the server's code."""
        method = "GET" if body is None else "POST"
        headers = {"X-Token": token} if token else {}
        with self._answer(method, path, json=body, headers=headers) as response:
            return json.loads(response.read())

    def game(self) -> sl.Game:
        """The whole of it so far."""
        return sl.Game.from_events(self.ask("/events")["events"])

    def table(self) -> Table:
        table: Table = self.ask("/table")
        if "away" not in table:
            raise Unreachable(escaped(f"{self.site} runs an older snakeladder, so use a browser"))
        return table

    def save(self, token: str) -> sl.Game:
        """A finished game, with its seed."""
        with self._answer("GET", "/save", headers={"X-Token": token}) as response:
            return sl.loads(response.read().decode())

    def tables(self) -> Iterator[Table]:
        """The table now and after each change, until the connection ends."""
        with self._answer("GET", "/table", headers={"Accept": "text/event-stream"}) as stream:
            for line in stream.iter_lines():
                if line.startswith("data: "):
                    yield json.loads(line.removeprefix("data: "))
        raise Unreachable("the connection is lost")

    @contextlib.contextmanager
    def _answer(self, method: str, path: str, **request: Any) -> Iterator[httpx.Response]:
        url = f"{self.site}/api/games/{self.id}{path}"
        try:
            with self.client.stream(method, url, **request) as response:
                if not response.is_success:
                    raise self._refusal(response)
                yield response
        except sl.SnakeLadderError:
            raise
        except (httpx.HTTPError, httpx.InvalidURL) as error:
            raise Unreachable(escaped(f"cannot reach {self.site}{self.route}: {error}")) from error
        except ValueError as error:
            raise Unreachable(escaped(f"no game answers at {self.site}{self.route}")) from error

    def _refusal(self, response: httpx.Response) -> sl.SnakeLadderError:
        with contextlib.suppress(ValueError, LookupError, TypeError):
            answer = json.loads(response.read())
            if answer["code"] != "not-found":
                return sl.IllegalCommand(escaped(answer["message"]), code=answer["code"])
        status = f"{response.status_code} {response.reason_phrase}"
        if response.next_request:
            # It is not followed, since tokens must go only where the player sends them.
            site, api, _ = str(response.next_request.url).partition(f"/api/games/{self.id}")
            advice = f"join {site}/games/{self.id} instead" if api else f"it leads to {site}"
            fault = f"{self.site} has moved ({status}): {advice}"
        elif response.status_code == httpx.codes.NOT_FOUND:
            fault = f"no game answers at {self.site}{self.route}"
        elif response.is_server_error:
            fault = f"{self.site}{self.route} answered {status}, so its server may be down"
        else:
            fault = f"{self.site}{self.route} answered {status}"
        return Unreachable(escaped(fault))
