"""The parts of one server, and its work in the background."""

import asyncio
import os

from . import _limits
from ._chances import Chances
from ._computers import Computers
from ._guard import Site
from ._news import News
from ._playing import Steps
from ._referee import Referee
from ._store import Store
from ._workers import Workers


class Hall:
    """Where games are held. Every route is handed it."""

    def __init__(self, database: str | os.PathLike[str], url: str | None) -> None:
        self.site = Site(url)
        self.store = Store(database)
        self.steps = Steps(self.store)
        self.referee = Referee(self.store, self.steps)
        self.news = News(self.store)
        self.computers = Computers(self.store, self.referee, self.news)
        self.chances = Chances(self.referee)
        self.setups = Workers(
            "setting up this game",
            count=2,
            seconds=_limits.SETUP_SECONDS,
            queue=_limits.WAITING_JOBS,
        )
        self._following: asyncio.Task[None] | None = None

    def open(self) -> None:
        """Set the computers and the news going, unless they are."""
        if self._following is None or self._following.done():
            self.news.closed = False
            self.computers.resume()
            self._following = asyncio.create_task(self.news.follow())

    def close(self) -> None:
        if self._following:
            self._following.cancel()
        jobs = self.computers, self.chances.workers, self.steps, self.setups
        for part in (self.news, *jobs, self.store):
            part.close()
