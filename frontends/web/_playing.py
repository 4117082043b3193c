"""Decide a step and store it, so that a slow one holds up no other game.

Nearly every step takes less time than it would take to ask a thread, let alone another process. But
a few of our rules can take seconds, another package's may do anything, and nothing tells beforehand
at which step. So with those a step is tried in a thread, and if that drags on it is given up and
begun again by a worker. `decide` is pure, so the first try leaves nothing behind.
"""

import asyncio
import sys
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from types import FrameType

import snakeladder as sl

from . import _limits
from ._errors import Refusal
from ._rounds import Rounds
from ._step import Step
from ._store import Store, Write
from ._workers import Workers

_PATIENCE_SECONDS = 0.05
_THREADS = 32
_OPEN_ENDED = ("after_level", "land_again", "react")
"""The hooks in which our rules make boards, or take as many jumps in a step as the board has."""

_Events = Sequence[sl.Event]


class Steps:
    def __init__(self, store: Store) -> None:
        self._rounds = Rounds(store)
        self._threads = ThreadPoolExecutor(_THREADS)
        self._workers = Workers(
            "this step", count=2, seconds=_limits.STEP_SECONDS, queue=_limits.WAITING_JOBS
        )

    async def play(
        self, last: Step, command: sl.Command, rules: Sequence[sl.Rule], unseat: str | None
    ) -> int:
        """Add the step after `last`, and return its number."""
        _limits.at_most(_limits.STEPS, number := last.number + 1, "steps")
        decide = partial(sl.decide, last.state, command, rules, last.luck)
        events = await self._decided(decide, rules)
        if not await self._rounds.write(Write(last.followed_by(events), unseat)):
            raise Refusal(f"step {number} has been played already", code="stale-step")
        return number

    async def _decided(self, decide: Callable[[], _Events], rules: Sequence[sl.Rule]) -> _Events:
        if all(map(_is_quick, rules)):
            return decide()
        try:
            return await asyncio.wrap_future(self._threads.submit(_impatiently, decide, rules))
        except _Overdue:
            return await self._workers.run(decide)

    def close(self) -> None:
        self._threads.shutdown(cancel_futures=True)
        self._workers.close()
        self._rounds.close()


def _is_quick(rule: sl.Rule) -> bool:
    """Whether its steps always take less than our patience, within this server's limits."""
    ours = _package(type(rule).__module__) == "snakeladder"
    return ours and not any(hasattr(rule, hook) for hook in _OPEN_ENDED)


class _Overdue(BaseException):
    """Like Ctrl-C, it is not an error that a rule should catch."""


def _impatiently(decide: Callable[[], _Events], rules: Sequence[sl.Rule]) -> _Events:
    """Once this thread has worked too long, the next call of a rule's or the engine's code fails.

    Other code is never interrupted, since it might be about to release a lock.
    """
    packages = {"snakeladder", *(_package(type(rule).__module__) for rule in rules)}
    earliest, began = time.monotonic() + _PATIENCE_SECONDS, time.thread_time()

    def on_call(frame: FrameType, *_: object) -> None:
        if (
            time.monotonic() > earliest  # This clock is the cheaper one to read.
            and time.thread_time() > began + _PATIENCE_SECONDS
            and _package(frame.f_globals.get("__name__", "")) in packages
        ):
            raise _Overdue

    debugger = sys.gettrace()
    sys.settrace(on_call)
    try:
        return decide()
    finally:
        sys.settrace(debugger)


def _package(module: str) -> str:
    return module.partition(".")[0]
