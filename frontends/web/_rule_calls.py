"""Run code that needs a game's rules, so that a slow rule holds up no other game.

Another package's rule may do anything, so it is built and run only in a worker, which is ended at
its deadline. So are the few of ours that can take seconds. The rest run in a thread.
"""

import asyncio
import hashlib
import json
import weakref
from collections.abc import Callable, Iterable
from functools import partial
from typing import NamedTuple, TypeVar

from starlette.concurrency import run_in_threadpool

import snakeladder as sl

from . import _limits
from ._cache import LruCache
from ._errors import RequestError
from ._jobs import JobQueue, busy
from ._store import Store

_Result = TypeVar("_Result")
_OPEN_ENDED_HOOKS = ("after_level", "land_again")
"""The hooks in which a built-in rule can be slow: it makes a board, or takes jump after jump."""

_built: LruCache[str, sl.Game] = LruCache(_limits.GAME_BYTES)
"""Each process builds a set of rules once, since it may hold a whole deck of questions."""


class _RuleSet(NamedTuple):
    key: str
    """The same for all games that have the same rules with the same options."""
    is_quick: bool
    has_secrets: bool


class _NotBuilt(sl.SnakeLadderError):
    """This process has yet to be sent the rules."""


class RuleCalls:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._rule_sets: LruCache[str, _RuleSet] = LruCache(_limits.GAMES)
        self._turns: weakref.WeakValueDictionary[str, asyncio.Lock] = weakref.WeakValueDictionary()
        self.jobs = JobQueue("a rule of this game", workers=4, seconds=_limits.STEP_SECONDS)

    async def call(self, game: str, function: Callable[..., _Result], *args: object) -> _Result:
        """`function(*args, rules)`, with that game's rules. It may be sent to another process."""
        if await self.are_quick(game):
            return await self.call_in(None, game, function, *args)
        # A game's jobs take turns, so that a rule that loops takes up only one of the workers.
        turn = self._turns.setdefault(game, asyncio.Lock())
        try:
            async with asyncio.timeout(_limits.STEP_SECONDS):
                await turn.acquire()
        except TimeoutError:
            raise busy() from None
        try:
            return await self.call_in(self.jobs, game, function, *args)
        finally:
            turn.release()

    async def call_in(
        self, jobs: JobQueue | None, game: str, function: Callable[..., _Result], *args: object
    ) -> _Result:
        """As `call`, in a worker of that queue, or with `None` in a thread."""
        run = jobs.run if jobs else run_in_threadpool
        job = partial(_call, (await self._rule_set(game)).key, partial(function, *args))
        try:
            return await run(job)
        except _NotBuilt:
            return await run(partial(job, await self._store.opening(game)))

    async def are_quick(self, game: str) -> bool:
        """Whether its rules can be trusted to run in a thread, which cannot be stopped."""
        return (await self._rule_set(game)).is_quick

    async def has_secrets(self, game: str) -> bool:
        """Whether a rule has an option that clients may not see, such as right answers."""
        return (await self._rule_set(game)).has_secrets

    async def _rule_set(self, game: str) -> _RuleSet:
        return self._rule_sets.get(game) or self._rule_sets.add(
            game, await run_in_threadpool(_rule_set, await self._store.opening(game))
        )


def are_built_in(names: Iterable[str]) -> bool:
    variants = sl.variants()
    return all(name in variants and variants[name].package == "snakeladder" for name in names)


def reopened(opening: str) -> sl.Game:
    """The game at step 0, with its rules built."""
    game = sl.Game.from_events(json.loads(opening))
    try:
        _ = game.rules
    except sl.RuleError as error:
        if error.code != "missing-rule":
            raise
        advice = "Whoever runs the server can install it, or give its file with --plugin FILE"
        raise RequestError(f"{error}. {advice}", code=error.code) from None
    return game


def _rule_set(opening: str) -> _RuleSet:
    used = json.loads(opening)[0]["rules"]
    key = hashlib.sha256(json.dumps(used).encode()).hexdigest()
    is_quick = False
    if are_built_in(rule["name"] for rule in used):
        rules = _rules(key, opening)
        is_quick = not any(hasattr(rule, hook) for rule in rules for hook in _OPEN_ENDED_HOOKS)
    return _RuleSet(key, is_quick, any(rule.get("secret") for rule in used))


def _call(key: str, function: Callable[..., _Result], opening: str | None = None) -> _Result:
    return function(_rules(key, opening))


def _rules(key: str, opening: str | None) -> tuple[sl.Rule, ...]:
    if (game := _built.get(key)) is None:
        if opening is None:
            raise _NotBuilt
        game = _built.add(key, reopened(opening), len(opening))
    return game.rules
