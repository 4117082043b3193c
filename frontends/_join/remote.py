"""One game on a server, as its protocol gives it."""

import json
import re
from collections.abc import Iterator
from typing import Any, Self

import attrs
import httpx

import snakeladder as sl

from .._text import escaped, quoted

_SILENCE_SECONDS = 40
"""The server says something every 15 seconds, so a longer silence is a dead connection."""


class Unreachable(sl.SnakeLadderError):
    """No answer came, or none from a snakeladder server."""


@attrs.frozen
class Remote:
    client: httpx.Client
    site: str
    id: str

    @classmethod
    def at(cls, link: str) -> Self:
        found = re.fullmatch(r"(https?://[^\s?#]+)/games/([\w-]{1,64})/?([?#].*)?", link, re.ASCII)
        if not found:
            raise sl.IllegalCommand(f"a link is like http://HOST/games/ID, not {quoted(link)}")
        return cls(httpx.Client(timeout=httpx.Timeout(15, connect=3)), found[1], found[2])

    @property
    def link(self) -> str:
        return escaped(f"{self.site}/games/{self.id}")

    def _url(self, path: str) -> str:
        return f"{self.site}/api/games/{self.id}{path}"

    def ask(self, path: str, body: object = None, token: str = "") -> Any:
        """Get that route, or post the body to it. A refusal is raised with the server's code."""
        method = "GET" if body is None else "POST"
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        try:
            response = self.client.request(method, self._url(path), json=body, headers=headers)
            answer = response.json()
            if response.is_success:
                return answer
            if answer["code"] == "not-found":
                raise LookupError(path)
            raise sl.IllegalCommand(escaped(answer["message"]), code=answer["code"])
        except (httpx.HTTPError, httpx.InvalidURL) as error:
            raise Unreachable(escaped(f"cannot reach {self.site}: {error}")) from error
        except (ValueError, LookupError, TypeError) as error:
            raise Unreachable(escaped(f"no game answers at {self.site}")) from error

    def game(self) -> sl.Game:
        """The whole of it so far."""
        return sl.Game.from_events(self.ask("/events")["events"])

    def tables(self) -> Iterator[dict[str, Any]]:
        """The table now and after each change, until the connection ends."""
        url, accept = self._url("/table"), {"Accept": "text/event-stream"}
        try:
            with self.client.stream("GET", url, headers=accept, timeout=_SILENCE_SECONDS) as stream:
                if stream.status_code == httpx.codes.TOO_MANY_REQUESTS:
                    raise Unreachable("there are too many watchers")
                for line in stream.iter_lines():
                    if line.startswith("data: "):
                        yield json.loads(line.removeprefix("data: "))
        except (httpx.HTTPError, ValueError) as error:
            raise Unreachable("the connection is lost") from error
        raise Unreachable("the connection is lost")
