"""Make steps and write them in a thread, as many at a time as are waiting.

They share one trip to the thread and one wait for the disk, so the busier the server is, the less
each costs. If a thread is held up, another takes over whatever it has not yet dealt with.
"""

import asyncio
import contextlib
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from ._store import Store, Write

_RELIEF_SECONDS = 0.01
_THREADS = 32
"""They are for steps alone, which so never queue behind pictures and saves."""

_Item = TypeVar("_Item")
_Answer = asyncio.Future[bool]
_Outcomes = Sequence[tuple[_Answer, bool | BaseException]]


class Rounds:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._threads = ThreadPoolExecutor(_THREADS)
        self._unmade = deque[tuple[_Answer, Callable[[], Write]]]()
        self._unwritten = deque[tuple[_Answer, Write]]()
        self._relief: asyncio.TimerHandle | None = None
        """Is set while a round is under way."""

    async def write(self, make: Callable[[], Write]) -> bool:
        """Whether the step that this makes won its place in the log. It raises what that does."""
        answer: _Answer = asyncio.get_running_loop().create_future()
        self._unmade.append((answer, make))
        if not self._relief:
            self._begin()
        return await answer

    def close(self) -> None:
        self._unmade.clear()
        self._threads.shutdown(cancel_futures=True)

    def _begin(self) -> None:
        if self._relief:
            self._relief.cancel()
            self._relief = None
        if self._unmade or self._unwritten:
            loop = asyncio.get_running_loop()
            self._threads.submit(self._play, loop)
            self._relief = loop.call_later(_RELIEF_SECONDS, self._begin)

    def _play(self, loop: asyncio.AbstractEventLoop) -> None:
        for answer, make in _drained(self._unmade):
            try:
                self._unwritten.append((answer, make()))
            except BaseException as error:
                loop.call_soon_threadsafe(_tell, [(answer, error)])
        writes = dict(_drained(self._unwritten))
        outcomes: _Outcomes
        try:
            outcomes = list(zip(writes, self._store.append([*writes.values()]), strict=True))
        except Exception as error:
            outcomes = [(answer, error) for answer in writes]
        loop.call_soon_threadsafe(self._end, outcomes)

    def _end(self, outcomes: _Outcomes) -> None:
        _tell(outcomes)
        self._begin()


def _tell(outcomes: _Outcomes) -> None:
    for answer, outcome in outcomes:
        if answer.cancelled():
            continue
        if isinstance(outcome, BaseException):
            answer.set_exception(outcome)
        else:
            answer.set_result(outcome)


def _drained(queue: deque[_Item]) -> Iterator[_Item]:
    """Its items, each of which goes to just one of the threads that ask."""
    with contextlib.suppress(IndexError):
        while True:
            yield queue.popleft()
