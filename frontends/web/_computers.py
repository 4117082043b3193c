"""The computers' seats. A step that leaves one of them due starts a task to play the next."""

import asyncio

import snakeladder as sl

from .._shared.phrases import sentence
from . import _limits
from ._changes import ChangeFeed
from ._jobs import JobQueue
from ._referee import Referee
from ._rule_calls import RuleCalls
from ._step import Step
from ._store import Store

_STEPS_A_SECOND = 100
"""What all the computers may play between them. With more games than that, each goes slower."""
_RETRY_SECONDS = 1


class Computers:
    def __init__(self, store: Store, referee: Referee, rules: RuleCalls, feed: ChangeFeed) -> None:
        self.halts: dict[str, str] = {}
        """Why a game's computer cannot play. It tries again at the next step or restart."""
        self._store, self._referee, self._rules, self._feed = store, referee, rules, feed
        self._tasks: dict[str, asyncio.Task[None]] = {}
        self._queues: dict[str | None, JobQueue] = {}

    def on_step(self, game: str, number: int, computer_due: bool) -> None:
        self.halts.pop(game, None)
        if overtaken := self._tasks.pop(game, None):
            overtaken.cancel()
        if computer_due and not self._feed.closed:
            pause = max(_limits.COMPUTER_PACE_SECONDS, len(self._tasks) / _STEPS_A_SECOND)
            self._tasks[game] = asyncio.create_task(self._play(game, number, pause))

    def close(self) -> None:
        for task in self._tasks.values():
            task.cancel()
        for queue in self._queues.values():
            queue.close()

    async def _play(self, game: str, number: int, pause: float) -> None:
        await asyncio.sleep(pause)
        while True:
            try:
                await self._play_after(await self._store.step(game, number))
            except sl.SnakeLadderError as error:
                if error.code in ("busy", "not-stored"):
                    await asyncio.sleep(_RETRY_SECONDS)
                    continue
                if error.code not in ("stale-step", "no-such-game"):
                    self.halts[game] = sentence(str(error))
                    self._feed.notify(game)
            del self._tasks[game]
            return

    async def _play_after(self, last: Step) -> None:
        try:
            if why := await self._referee.why_stuck(last):
                raise sl.IllegalCommand(why, code="stuck")
            command = await self._choice(last) if last.state.choices else sl.Roll()
            await self._referee.play(last, command)
        except sl.SnakeLadderError as error:
            fault = f"{last.state.roller.name} cannot play: {error}"
            raise sl.SnakeLadderError(fault, code=error.code) from error

    async def _choice(self, last: Step) -> sl.Command:
        """Each level has workers of its own, so that a quick one never queues behind a slow one."""
        level = last.state.roller.computer
        if level not in self._queues:
            self._queues[level] = JobQueue("its choice", workers=4, seconds=_limits.CHOICE_SECONDS)
        queue = self._queues[level]
        return await self._rules.call_in(queue, last.game, _automatic, last.state, last.luck)


def _automatic(state: sl.State, luck: sl.Luck, rules: tuple[sl.Rule, ...]) -> sl.Command:
    return sl.automatic(state, rules, luck)
