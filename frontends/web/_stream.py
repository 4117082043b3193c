"""Server-sent events: a response that stays open, and says more whenever a game changes."""

import asyncio
import contextlib
from collections.abc import AsyncIterator, Callable

from starlette.responses import StreamingResponse
from starlette.types import Receive, Scope, Send

from ._news import News

_HEARTBEAT_SECONDS = 15


class Stream(StreamingResponse):
    """`unsent` gives the messages that this watcher has yet to get, or some of them, or `""`."""

    def __init__(self, news: News, game: str, unsent: Callable[[], str], heartbeat: str) -> None:
        super().__init__((), headers={"X-Accel-Buffering": "no"}, media_type="text/event-stream")
        self._news, self._game, self._unsent, self._heartbeat = news, game, unsent, heartbeat

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        with self._news.watching(self._game) as changed:
            self.body_iterator = self._messages(changed)
            await super().__call__(scope, receive, send)

    async def _messages(self, changed: asyncio.Event) -> AsyncIterator[str]:
        while not self._news.closed:
            changed.clear()
            if messages := self._unsent():
                yield messages
                await asyncio.sleep(0)  # A long backlog takes turns with other games.
                continue
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(_HEARTBEAT_SECONDS):
                    await changed.wait()
            if not changed.is_set():
                yield self._heartbeat
