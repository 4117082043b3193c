"""Slow work, done in a thread or a process so that keys are answered meanwhile."""

import threading
import time
from collections import defaultdict
from collections.abc import Callable
from concurrent.futures import Future, wait
from typing import Generic, TypeVar

from ..._shared.jobs import JobError, JobRunner

_Subject = TypeVar("_Subject")
_Answer = TypeVar("_Answer")
_MOMENT = 0.1
"""Seconds to wait for an answer before showing something in its place, which would flicker."""
_runners: dict[object, JobRunner] = defaultdict(lambda: JobRunner(quiet=True))
"""A process lasts as long as the screen, and keeps whatever it has worked out."""


def in_process(job: Callable[..., _Answer], *arguments: object, process: str = "") -> _Answer:
    """Wait for `job(*arguments)` in another process, since even a thread would slow the keys.

    Call it from a `Worker`. Jobs have a process each, unless they name one to share. If the
    arguments cannot be sent, the job runs in the calling thread.
    """
    try:
        return _runners[process or job].submit(job, *arguments).result()
    except JobError as error:
        if error.code != "cannot-send":
            raise
    return job(*arguments)


def end_processes() -> None:
    while _runners:
        _runners.popitem()[1].shutdown()


class Worker(Generic[_Subject, _Answer]):
    """Does its job for one subject at a time, and skips all but the latest that it is asked about.

    Its thread is a daemon, unlike an executor's, so that quitting never waits for it.
    """

    def __init__(self, job: Callable[[_Subject], _Answer]) -> None:
        self._job = job
        self._subject: _Subject | None = None
        self._future: Future[_Answer] = Future()

    def poll(self, subject: _Subject) -> _Answer | None:
        """The answer for this very subject, or `None` for now. Raises whatever the job raised."""
        if self._subject is not None and not self._future.done():
            return None
        if subject is self._subject:
            return self._future.result()
        self._subject, self._future = subject, Future()
        threading.Thread(target=self._work, args=(subject, self._future), daemon=True).start()
        return None

    def wait_a_moment(self, subject: _Subject) -> _Answer | None:
        """As `poll`, but gives the job a moment in which to finish."""
        self.poll(subject)
        wait([self._future], _MOMENT)
        return self.poll(subject)

    def _work(self, subject: _Subject, future: Future[_Answer]) -> None:
        try:
            future.set_result(self._job(subject))
        except Exception as error:
            future.set_exception(error)


class Refiner(Generic[_Subject, _Answer]):
    """Gives `job(subject, False)`. While that is slow to come, it gives `job(subject, True)`."""

    def __init__(self, job: Callable[[_Subject, bool], _Answer]) -> None:
        self._full = Worker[_Subject, _Answer](lambda subject: job(subject, False))
        self._quick = Worker[_Subject, _Answer](lambda subject: job(subject, True))
        self._subject: _Subject | None = None
        self._asked = 0.0

    def poll(self, subject: _Subject) -> _Answer | None:
        """The best answer so far for this very subject, or `None` for now."""
        if subject is not self._subject:
            self._subject, self._asked = subject, time.monotonic()
        answer = self._full.poll(subject)
        if answer is None and time.monotonic() - self._asked >= _MOMENT:
            return self._quick.poll(subject)
        return answer
