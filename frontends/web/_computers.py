"""The computers' seats. A step that leaves one of them due starts a task to play the next."""

import asyncio
from functools import partial

import snakeladder as sl

from .._shared.phrases import sentence
from . import _limits
from ._news import News
from ._referee import Referee
from ._step import Step
from ._store import Store
from ._workers import Workers

_PAUSE_SECONDS = 0.1
_IDLE_STEPS_A_SECOND = 100
"""What all the games that seat no person may play between them."""


class Computers:
    def __init__(self, store: Store, referee: Referee, news: News) -> None:
        self.halts: dict[str, str] = {}
        """Why a game's computer cannot play. It tries again at the next step or restart."""
        self._store, self._referee, self._news = store, referee, news
        self._tasks: dict[str, asyncio.Task[None]] = {}
        self._thinkers: dict[str | None, Workers] = {}
        news.on_step = self._notice

    def resume(self) -> None:
        for game, number in self._store.computers_due():
            self._notice(game, number, computer_due=True)

    def close(self) -> None:
        for task in self._tasks.values():
            task.cancel()
        for workers in self._thinkers.values():
            workers.close()

    def _notice(self, game: str, number: int, computer_due: bool) -> None:
        self.halts.pop(game, None)
        if overtaken := self._tasks.pop(game, None):
            overtaken.cancel()
        if computer_due:
            self._tasks[game] = asyncio.create_task(self._play(game, number))

    async def _play(self, game: str, number: int) -> None:
        last = self._store.step(game, number)
        idle = all(player.computer for player in last.state.players)
        await asyncio.sleep(max(_PAUSE_SECONDS, idle * len(self._tasks) / _IDLE_STEPS_A_SECOND))
        try:
            command = await self._choice(last) if last.state.choices else sl.Roll()
            await self._referee.play(last, command)
        except sl.SnakeLadderError as error:
            # If the step is stale, the news of the one that beat it clears this at once.
            self.halts[game] = sentence(f"{last.state.roller.name} cannot play: {error}")
            self._news.tell(game)
            del self._tasks[game]
            if error.code in ("busy", "not-stored"):
                self._tasks[game] = asyncio.create_task(self._play(game, number))
        self._news.catch_up()

    async def _choice(self, last: Step) -> sl.Command:
        """Each level has workers of its own, so that a quick one never queues behind a slow one."""
        level, rules = last.state.roller.computer, self._referee.opening(last.game).rules
        if level not in self._thinkers:
            self._thinkers[level] = Workers("its choice", count=4, seconds=_limits.CHOICE_SECONDS)
        return await self._thinkers[level].run(partial(sl.automatic, last.state, rules, last.luck))
