"""The parts of one running server. Every route is handed them."""

import asyncio
from functools import partial
from pathlib import Path

from . import _limits
from ._chances import Chances
from ._changes import ChangeFeed
from ._computers import Computers
from ._database import Database
from ._guard import Site
from ._jobs import JobQueue
from ._referee import Referee
from ._rule_calls import RuleCalls
from ._scenes import Scenes
from ._store import Store


class Services:
    """They belong to the event loop in which they are made, and run until `task` is cancelled."""

    def __init__(self, database: Path, site: Site, own_folder: Path | None) -> None:
        self.site, self.own_folder = site, own_folder
        self._database = Database(database)
        self.store = Store(self._database)
        self.feed = ChangeFeed(self.store)
        self.rules = RuleCalls(self.store)
        self.referee = Referee(self.store, self.rules, self.feed)
        self.computers = Computers(self.store, self.referee, self.rules, self.feed)
        self.chances = Chances(self.rules)
        self.scenes = Scenes(self.store, self.rules)

        # Three queues, so that no preview, and no other package's rule, delays an ordinary game.
        queue = partial(
            JobQueue,
            "setting up this game",
            workers=2,
            seconds=_limits.SETUP_SECONDS,
            room=_limits.WAITING_JOBS,
        )
        self.previews, self.built_in_setups, self.other_setups = queue(), queue(), queue()

        self.task = asyncio.create_task(self.feed.follow(self.computers.on_step))
        self.task.add_done_callback(self._close)

    def stop(self) -> None:
        """End all that a request could be waiting for: streams, jobs, and locks on the database."""
        self._database.stopping = True
        setups = self.previews, self.built_in_setups, self.other_setups
        queues = self.rules.jobs, self.chances.jobs, self.scenes.jobs, *setups
        for part in (self.feed, self.computers, *queues):
            part.close()

    def _close(self, _: object) -> None:
        self.stop()
        self._database.close()
