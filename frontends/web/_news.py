"""Follow the end of the log, and tell those who wait on a game that it has changed.

All news comes from the database, so another process's steps arrive just as our own do.
"""

import asyncio
import contextlib
from collections.abc import Callable, Iterator

from . import _limits
from ._errors import Refusal
from ._store import Store

_POLL_SECONDS = 0.03


class News:
    def __init__(self, store: Store) -> None:
        self.closed = False
        self._store = store
        self._last_step, self._last_seat = store.ends()
        self._watchers: dict[str, set[asyncio.Event]] = {}
        self.on_step: Callable[[str, int, bool], None] = lambda *_: None
        """Called with each new step's game and number, and whether a computer is then due."""

    async def follow(self) -> None:
        while True:
            self.catch_up()
            await asyncio.sleep(_POLL_SECONDS)

    def catch_up(self) -> None:
        """Pass on whatever is new. After a write of our own, this spares watchers the wait."""
        for row, game, number, computer_due, follows in self._store.steps_after(self._last_step):
            self._last_step = row
            self.on_step(game, number, computer_due)
            self.tell(follows or game)
        for row, game in self._store.seats_after(self._last_seat):
            self._last_seat = row
            self.tell(game)

    def tell(self, game: str) -> None:
        for changed in self._watchers.get(game, ()):
            changed.set()

    @contextlib.contextmanager
    def watching(self, game: str) -> Iterator[asyncio.Event]:
        """An event that is set at each change to the game, and when the server stops."""
        for watchers, most, place in (
            (len(self._watchers.get(game, ())), _limits.WATCHERS_OF_A_GAME, "game"),
            (sum(map(len, self._watchers.values())), _limits.WATCHERS, "server"),
        ):
            if watchers >= most:
                fault = f"this {place} has as many watchers as it may, which is {most}"
                raise Refusal(fault, code="too-many-watchers")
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
            self.tell(game)
