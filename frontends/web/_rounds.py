"""Write steps in rounds, as many at a time as are waiting, so that they share a wait for the disk.

A fast disk takes a round in less time than it takes to hand it to a thread and back. So while
rounds are quick and the database is free they are written on the spot, and otherwise in a thread.
"""

import asyncio
import contextlib
import time
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor

from ._errors import Refusal
from ._store import Store, Write

_QUICK_SECONDS = 0.002


class Rounds:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._thread = ThreadPoolExecutor(1)  # Its own, so as not to queue behind pictures.
        self._waiting: dict[asyncio.Future[bool], Write] = {}
        self._writing: asyncio.Task[None] | None = None
        self._quick = False

    async def write(self, write: Write) -> bool:
        """Whether this step won its place in the log."""
        answer: asyncio.Future[bool] = asyncio.get_running_loop().create_future()
        self._waiting[answer] = write
        if self._writing is None or self._writing.done():
            self._writing = asyncio.create_task(self._write_all())
        return await answer

    def close(self) -> None:
        if self._writing:
            self._writing.cancel()
        self._thread.shutdown()

    async def _write_all(self) -> None:
        while self._waiting:
            writes, self._waiting = self._waiting, {}
            try:
                outcomes = await self._round([*writes.values()])
            except Exception as error:
                for answer in writes:
                    if not answer.cancelled():
                        answer.set_exception(error)
            else:
                for answer, won in zip(writes, outcomes, strict=True):
                    if not answer.cancelled():
                        answer.set_result(won)

    async def _round(self, writes: Sequence[Write]) -> list[bool]:
        if self._quick:
            with contextlib.suppress(Refusal):
                return self._timed(writes, wait=False)
        return await asyncio.wrap_future(self._thread.submit(self._timed, writes, wait=True))

    def _timed(self, writes: Sequence[Write], *, wait: bool) -> list[bool]:
        began = time.monotonic()
        try:
            return self._store.append(writes, wait=wait)
        finally:
            self._quick = time.monotonic() < began + _QUICK_SECONDS
