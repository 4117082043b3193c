"""Server-sent events: a response that stays open, and says more whenever a game changes."""

import asyncio
import contextlib
from collections.abc import AsyncIterator, Callable

from starlette.responses import StreamingResponse
from starlette.types import Receive, Scope, Send

from ._changes import ChangeFeed, wait_for
from ._errors import RequestError

_HEARTBEAT_SECONDS = 5
"""A stream also looks at its game this often, which is how it finds that a seat has gone away."""


class Stream(StreamingResponse):
    """`unsent` gives the messages that this watcher has yet to get."""

    def __init__(
        self, feed: ChangeFeed, game: str, unsent: Callable[[], AsyncIterator[str]], heartbeat: str
    ) -> None:
        super().__init__((), headers={"X-Accel-Buffering": "no"}, media_type="text/event-stream")
        self._feed, self._game, self._unsent, self._heartbeat = feed, game, unsent, heartbeat

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        with self._feed.watching(self._game) as changed:
            self.body_iterator = self._messages(changed)
            await super().__call__(scope, receive, send)

    async def _messages(self, changed: asyncio.Event) -> AsyncIterator[str]:
        # If the game is deleted the stream ends, and the client learns why when it asks again.
        with contextlib.suppress(RequestError):
            while not self._feed.closed:
                changed.clear()
                async for message in self._unsent():
                    yield message
                if not await wait_for(changed, _HEARTBEAT_SECONDS):
                    yield self._heartbeat
