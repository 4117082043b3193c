"""A game's variants, bound to the hooks.

pluggy validates and orders the implementations. They are then called directly, because the
engine must know which rule gave which answer, and because most hooks have none to call.
"""

import functools
import inspect
from collections.abc import Callable
from typing import Any

import attrs
import pluggy

from .._errors import RuleError, SnakeLadderError
from .._model.proposals import Move
from .._model.state import State
from .._text import escaped, unknown
from ..hooks import RuleHooks
from . import answers
from .variants import describe

_STAGES = ("widen_moves", "add_moves", "restrict_moves", "replace_moves")
_HOOKS = tuple(name for name in vars(RuleHooks) if not name.startswith("_"))


@attrs.frozen
class Answerer:
    """One rule's implementation of one hook, called with all of the hook's arguments."""

    rule: str
    hook: str
    function: Callable[..., Any]
    wanted: tuple[int, ...]
    yields: bool = attrs.field(init=False)
    """Whether it is written with `yield`, where to yield nothing is to give no answer."""

    @yields.default
    def _is_generator(self) -> bool:
        # But a filter that lets nothing through has answered.
        return inspect.isgeneratorfunction(self.function) and self.hook != "restrict_moves"

    def __call__(self, *arguments: Any) -> Any:
        try:
            answer = self.function(*[arguments[index] for index in self.wanted])
            if self.yields:
                answer = tuple(answer) or None
            if answer is None:
                return None
            if self.hook in _STAGES:
                return answers.moves(answer, self.rule, arguments[1])
            return answers.CHECKS[self.hook](answer, self.rule)
        except Exception as error:
            kind = "" if isinstance(error, SnakeLadderError) else f"{type(error).__name__}: "
            cause = escaped(f"{kind}{error}")
            raise RuleError(f"rule {self.rule} failed in {self.hook}: {cause}") from error


Hook = tuple[Answerer, ...]


def one_answer(hook: Hook, *arguments: Any) -> tuple[Any, str | None]:
    """The answer and the rule that gave it, or `None` twice."""
    found, finder = None, None
    for answerer in hook:
        answer = answerer(*arguments)
        if answer is None:
            continue
        if found is None:
            found, finder = answer, answerer.rule
        elif _unsigned(answer) != _unsigned(found):
            raise RuleError(
                f"rules {finder} and {answerer.rule} give different answers to {answerer.hook}; "
                "if they cannot be played together, one should name the other in `conflicts`"
            )
    return found, finder


def _unsigned(answer: Any) -> Any:
    if isinstance(answer, tuple):
        return [attrs.evolve(item, rule=None) if attrs.has(type(item)) else item for item in answer]
    return answer


def through(stages: Hook, state: State, moves: tuple[Move, ...]) -> tuple[Move, ...]:
    """The moves once each stage has had its say."""
    for stage in stages:
        answer = stage(state, moves)
        moves = moves if answer is None else answer
    return moves


class Rulebook:
    """The variants of a game in order of name, and for each hook the rules that answer it."""

    refuse: Hook
    begin_level: Hook
    miss_go: Hook
    before_roll: Hook
    dice: Hook
    travel: Hook
    land: Hook
    land_again: Hook
    on_landing: Hook
    after_move: Hook
    react: Hook
    level_finished: Hook
    roll_again: Hook
    decide_level: Hook
    after_level: Hook
    decide_game: Hook

    def __init__(self, rules: tuple[object, ...]) -> None:
        self.rules = rules
        self.used = tuple(describe(rule).used(rule) for rule in rules)
        manager = pluggy.PluginManager("snakeladder")
        manager.add_hookspecs(RuleHooks)
        # pluggy calls the last registered first.
        for rule, used in reversed(list(zip(rules, self.used, strict=True))):
            _register(manager, rule, used.name)
        hooks = {name: _bind(manager, name) for name in _HOOKS}
        self.stages: Hook = tuple(stage for name in _STAGES for stage in hooks.pop(name))
        for name, hook in hooks.items():
            setattr(self, name, hook)

    def __reduce__(self) -> tuple[object, ...]:
        return bound, (self.rules,)


def _register(manager: pluggy.PluginManager, rule: object, name: str) -> None:
    try:
        manager.register(rule, name)
    except pluggy.PluginValidationError as error:
        raise RuleError(f"rule {name}: {' '.join(str(error).split())}") from error
    callers = manager.get_hookcallers(rule) or []
    for caller in callers:
        if not caller.has_spec() and not all(i.optionalhook for i in caller.get_hookimpls()):
            raise RuleError(f"rule {name}: {unknown('hook', caller.name, _HOOKS)}")
    for hook in _HOOKS:
        method = getattr(rule, hook, None)
        if inspect.ismethod(method) and not hasattr(method, "snakeladder_impl"):
            raise RuleError(f"rule {name}: its method {hook} lacks @hookimpl")


def _bind(manager: pluggy.PluginManager, name: str) -> Hook:
    caller: pluggy.HookCaller = getattr(manager.hook, name)
    assert caller.spec is not None
    parameters, single = caller.spec.argnames, caller.spec.opts.get("firstresult")
    implementations = caller.get_hookimpls()[::-1]
    wrappers = [i for i in implementations if i.wrapper or i.hookwrapper]
    plain = [i for i in implementations if i not in wrappers]
    hook = tuple(
        Answerer(i.plugin_name, name, i.function, tuple(map(parameters.index, i.argnames)))
        for i in plain
    )
    if not wrappers:
        return hook

    only_wrappers = manager.subset_hook_caller(name, [i.plugin for i in plain])

    def wrapped(*arguments: Any) -> Any:
        inner: list[Callable[[], Any]]
        if name in _STAGES:
            inner = [lambda: through(hook, *arguments)]
        elif single:
            inner = [lambda: one_answer(hook, *arguments)[0]]
        else:
            inner = [(lambda a=answerer: a(*arguments)) for answerer in reversed(hook)]  # type: ignore[misc]
        answer = only_wrappers.call_extra(inner, dict(zip(parameters, arguments, strict=True)))
        if single:
            return answer
        return next(iter(answer), None) if name == "refuse" else [x for a in answer for x in a]

    return (Answerer(wrappers[0].plugin_name, name, wrapped, tuple(range(len(parameters)))),)


_shared = functools.lru_cache(maxsize=256)(Rulebook)


def bound(rules: tuple[object, ...]) -> Rulebook:
    """The rulebook of exactly these variants, shared between games if they are frozen."""
    try:
        hash(rules)
    except TypeError:
        return Rulebook(rules)
    return _shared(rules)
