"""Follow the end of the log, and tell those who wait on a game that it has changed.

All changes are read from the database, so another process's steps arrive just as our own do.
"""

import asyncio
import contextlib
import sys
from collections.abc import Callable, Iterator
from typing import NoReturn

from . import _limits
from ._errors import RequestError
from ._store import Store

_POLL_SECONDS = 0.03


class ChangeFeed:
    def __init__(self, store: Store) -> None:
        self.closed = False
        self._store = store
        self._watchers: dict[str, set[asyncio.Event]] = {}
        self._seen: tuple[int, int] | None = None

    async def follow(self, on_step: Callable[[str, int, bool], None]) -> NoReturn:
        """Call `on_step` with each new step's game and number, and whether a computer is then due.

        It is first called for each game that is already waiting for a computer.
        """
        committed = self._store.writer.committed
        while True:
            committed.clear()
            with contextlib.suppress(RequestError):  # The database may be free again next time.
                await self._catch_up(on_step)
            await wait_for(committed, _POLL_SECONDS)

    async def _catch_up(self, on_step: Callable[[str, int, bool], None]) -> None:
        if self._seen is None:
            newest = await self._store.newest()
            for game, number in await self._store.computers_due():
                on_step(game, number, True)
            self._seen = newest
        last_step, last_seat = self._seen
        steps, seats = await self._store.after(last_step, last_seat)
        for step in steps:
            on_step(step.game, step.number, step.computer_due)
            self.notify(step.follows if step.follows and not step.number else step.game)
        for _, game in seats:
            self.notify(game)
        self._seen = steps[-1].id if steps else last_step, seats[-1][0] if seats else last_seat

    def notify(self, game: str) -> None:
        for changed in self._watchers.get(game, ()):
            changed.set()

    @contextlib.contextmanager
    def watching(self, game: str) -> Iterator[asyncio.Event]:
        """An event that is set at each change to the game, and when the server stops."""
        for watchers, most, place in (
            (len(self._watchers.get(game, ())), _limits.WATCHERS_OF_A_GAME, "game"),
            (sum(map(len, self._watchers.values())), _most_watchers(), "server"),
        ):
            if watchers >= most:
                fault = f"this {place} has as many watchers as it may, which is {most}"
                raise RequestError(fault, code="too-many-watchers")
        changed = asyncio.Event()
        self._watchers.setdefault(game, set()).add(changed)
        try:
            yield changed
        finally:
            self._watchers[game].remove(changed)
            if not self._watchers[game]:
                del self._watchers[game]

    def close(self) -> None:
        """Have every watcher leave."""
        self.closed = True
        for game in self._watchers:
            self.notify(game)


async def wait_for(event: asyncio.Event, seconds: float) -> bool:
    """Whether the event is set within that time."""
    with contextlib.suppress(TimeoutError):
        async with asyncio.timeout(seconds):
            await event.wait()
    return event.is_set()


def _most_watchers() -> int:
    """Each holds a file descriptor. Half are left for requests, workers and the database."""
    if sys.platform == "win32":
        return _limits.WATCHERS
    import resource

    descriptors, _ = resource.getrlimit(resource.RLIMIT_NOFILE)
    return min(_limits.WATCHERS, descriptors // 2) if descriptors > 0 else _limits.WATCHERS
