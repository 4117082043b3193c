"""Win chances. They can take seconds and much memory, so one process works out all of them."""

import asyncio
from importlib.util import find_spec
from typing import Any

import snakeladder as sl

from .._shared.view import chances_view
from . import _limits
from ._jobs import JobQueue
from ._rule_calls import RuleCalls
from ._step import Step

_Answer = dict[str, Any]


class Chances:
    def __init__(self, rules: RuleCalls) -> None:
        self._rules = rules
        self._installed = bool(find_spec("numpy") and find_spec("scipy"))
        self._latest: dict[tuple[str, bool], asyncio.Task[_Answer]] = {}
        self.jobs = JobQueue(
            "the analysis", workers=1, seconds=_limits.CHANCES_SECONDS, room=_limits.WAITING_JOBS
        )

    async def at(self, last: Step, *, quick: bool) -> _Answer:
        """A game has one job at a time, for all who ask, so the answer may be a step late."""
        task = self._latest.get(key := (last.game, quick))
        if task is None or (task.done() and _outdated(task, last)):
            task = self._latest[key] = asyncio.create_task(self._work_out(last, quick))
        return await asyncio.shield(task)

    async def _work_out(self, last: Step, quick: bool) -> _Answer:
        try:
            # A figure that was worked out from secret options might give them away.
            if self._installed and not await self._rules.has_secrets(last.game):
                arguments = last.number, last.state, quick
                return await self._rules.call_in(self.jobs, last.game, _win_chances, *arguments)
        except sl.SnakeLadderError as error:
            if error.code in ("busy", "not-stored"):
                raise
        return {"chances": None, **chances_view(last.number, {}, False)}


def _outdated(task: "asyncio.Task[_Answer]", last: Step) -> bool:
    """A game that has once been too much for the analysis is not tried again."""
    if task.cancelled() or task.exception():
        return True
    return bool(task.result()["chances"] and task.result()["step"] < last.number)


def _win_chances(step: int, state: sl.State, quick: bool, rules: tuple[sl.Rule, ...]) -> _Answer:
    from snakeladder.analysis import win_chances  # Only the worker loads NumPy.

    found = win_chances(state, rules, quick=quick)
    by_name = dict(zip(state.names, found.win_chance, strict=True))
    return {"chances": found.win_chance, **chances_view(step, by_name, found.method == "exact")}
