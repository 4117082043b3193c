"""Slow thinking about a game, kept off the thread that answers keys."""

import threading
from collections.abc import Callable
from concurrent.futures import Future
from typing import Generic, TypeVar

import snakeladder as sl

_Answer = TypeVar("_Answer")


class Worker(Generic[_Answer]):
    """Does its job for one game at a time, and skips all but the latest that it is asked about.

    Its thread is a daemon, unlike an executor's, so that quitting never waits for it.
    """

    def __init__(self, job: Callable[[sl.Game], _Answer]) -> None:
        self._job = job
        self._game: sl.Game | None = None
        self._future: Future[_Answer] = Future()

    def poll(self, game: sl.Game) -> _Answer | None:
        """The answer for this very game, or `None` for now. Raises whatever the job raised."""
        if self._game is not None and not self._future.done():
            return None
        if game is self._game:
            return self._future.result()
        self._game, self._future = game, Future()
        threading.Thread(target=self._work, args=(game, self._future), daemon=True).start()
        return None

    def _work(self, game: sl.Game, future: Future[_Answer]) -> None:
        try:
            future.set_result(self._job(game))
        except Exception as error:
            future.set_exception(error)
