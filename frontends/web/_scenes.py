"""What a game's page draws at a step. Making it runs the rules, to say where each choice leads."""

import asyncio
import weakref
from itertools import chain

from starlette.concurrency import run_in_threadpool

import snakeladder as sl

from .._page import frames
from .._shared.view import View, view
from . import _limits
from ._jobs import JobQueue
from ._rule_calls import RuleCalls
from ._step import Step, from_json
from ._store import Store


class Scenes:
    """They have workers of their own, so that a slow one holds up no step."""

    def __init__(self, store: Store, rules: RuleCalls) -> None:
        self._store, self._rules = store, rules
        self._under_way = weakref.WeakValueDictionary[tuple[str, int], asyncio.Task[frames.Data]]()
        self._too_slow: set[str] = set()
        """The games whose rules have once taken too long, and are not asked again."""
        self.jobs = JobQueue("showing this game", workers=2, seconds=_limits.SCENE_SECONDS)

    async def at(self, step: Step) -> frames.Data:
        """All who watch a game ask for each new scene at once, so they share the work."""
        key = step.game, step.number
        if (task := self._under_way.get(key)) is None:
            task = self._under_way[key] = asyncio.create_task(self._make(step))
        return await asyncio.shield(task)

    async def _make(self, step: Step) -> frames.Data:
        # A game can still be watched when its rules are gone or slow.
        shown = await self._view_with_rules(step) or view(step.state)
        log = []
        if step.state.over:
            log = [row async for rows in self._store.events(step.game, 0) for _, row in rows]
        events = chain.from_iterable(map(from_json, log))
        return await run_in_threadpool(frames.scene, shown, step.state, events)

    async def _view_with_rules(self, step: Step) -> View | None:
        if step.game in self._too_slow:
            return None
        try:
            jobs = None if await self._rules.are_quick(step.game) else self.jobs
            return await self._rules.call_in(jobs, step.game, view, step.state)
        except sl.SnakeLadderError as error:
            if error.code == "too-big":
                self._too_slow.add(step.game)
            return None
