"""A game's variants, bound to the hooks.

pluggy validates and orders the implementations. They are then called directly, because the
engine must know which rule gave which answer, and because most hooks have none to call.
"""

import functools
import inspect
import weakref

import attrs
import pluggy

from .._errors import RuleError
from .._model.events import RuleUsed
from .._text import listed, unknown
from ..hooks import Rule, RuleHooks
from .answerers import STAGES, Answerer, Hook, picking
from .variants import OWN_PACKAGE, as_saved, describe
from .wrappers import Wrapped

_HOOKS = tuple(name for name in vars(RuleHooks) if not name.startswith("_"))
_YOUNG_HOOKS = ("before_play", "permit", "after_turn", "next_player", "progress")
"""A rule written before these were hooks may have an ordinary method of the same name."""


class Rulebook:
    """The variants of a game in order of name, and for each hook the rules that answer it."""

    refuse: Hook
    begin_level: Hook
    before_play: Hook
    miss_go: Hook
    before_roll: Hook
    dice: Hook
    travel: Hook
    land: Hook
    land_again: Hook
    on_landing: Hook
    after_move: Hook
    react: Hook
    permit: Hook
    level_finished: Hook
    roll_again: Hook
    after_turn: Hook
    next_player: Hook
    decide_level: Hook
    after_level: Hook
    decide_game: Hook
    progress: Hook

    def __init__(self, rules: tuple[Rule, ...], used: tuple[RuleUsed, ...]) -> None:
        self.rules = rules
        self.used = used
        self.names = tuple(entry.name for entry in used)
        self.frozen = all(map(_is_only_its_options, rules))
        """Whether nothing but their options could make these rules answer otherwise."""
        manager = pluggy.PluginManager(OWN_PACKAGE)
        manager.add_hookspecs(RuleHooks)
        # pluggy calls the last registered first.
        for rule, name in reversed(list(zip(rules, self.names, strict=True))):
            _register(manager, rule, name)
        hooks = {name: _bind(manager, name) for name in _HOOKS}
        self.stages: tuple[Hook, ...] = tuple(filter(None, map(hooks.pop, STAGES)))
        self.may_clash = any(
            len({answerer.rank for answerer in hook}) < len(hook)
            for name, hook in hooks.items()
            if getattr(manager.hook, name).spec.opts["firstresult"]
        )
        """Whether two rules of equal rank answer a question that takes one answer."""
        for name, hook in hooks.items():
            setattr(self, name, hook)

    def __reduce__(self) -> tuple[object, ...]:
        return bound, (self.rules,)


def _is_only_its_options(rule: Rule) -> bool:
    cls = type(rule)
    frozen = cls.__hash__ not in (None, object.__hash__)
    return frozen and attrs.has(cls) and all(field.init for field in attrs.fields(cls))


def _register(manager: pluggy.PluginManager, rule: Rule, name: str) -> None:
    for hook in _HOOKS:
        method = getattr(rule, hook, None)
        if not inspect.ismethod(method) or hasattr(method, "snakeladder_spec"):
            continue
        if not hasattr(method, "snakeladder_impl") and hook not in _YOUNG_HOOKS:
            raise RuleError(f"rule {name}: its method {hook} lacks @hookimpl")
    try:
        manager.register(rule, name)
    except pluggy.PluginValidationError as error:
        fault = _wrong_argument(manager, rule) or " ".join(str(error).split())
        raise RuleError(f"rule {name}: {fault}") from error
    for caller in manager.get_hookcallers(rule) or []:
        if not caller.has_spec() and not all(i.optionalhook for i in caller.get_hookimpls()):
            raise RuleError(f"rule {name}: {unknown('hook', caller.name, _HOOKS)}")


def _wrong_argument(manager: pluggy.PluginManager, rule: Rule) -> str | None:
    for hook in _HOOKS:
        if hasattr(method := getattr(rule, hook, None), "snakeladder_impl"):
            known = getattr(manager.hook, hook).spec.argnames
            for name, parameter in inspect.signature(method).parameters.items():  # type: ignore[arg-type]
                if name not in known and parameter.default is parameter.empty:
                    return f"{hook} has no argument `{name}`; it may take {listed(known)}"
    return None


def _bind(manager: pluggy.PluginManager, name: str) -> Hook:
    caller: pluggy.HookCaller = getattr(manager.hook, name)
    assert caller.spec is not None
    parameters = caller.spec.argnames

    def answerer(i: pluggy.HookImpl) -> Answerer:
        wanted = picking([parameters.index(argument) for argument in i.argnames])
        return Answerer(i.plugin_name, name, i.function, wanted, 1 if i.trylast else -i.tryfirst)

    implementations = caller.get_hookimpls()[::-1]
    wrappers = [i for i in implementations if i.wrapper or i.hookwrapper]
    plain = [i for i in implementations if i not in wrappers]
    hook = tuple(map(answerer, plain))
    if not wrappers:
        return hook
    only_wrappers = manager.subset_hook_caller(name, [i.plugin for i in plain])
    return Wrapped.around(hook, answerer(wrappers[0]), only_wrappers)


def bound(rules: tuple[Rule, ...]) -> Rulebook:
    """The rulebook of exactly these variants. Games share one only if nothing could tell."""
    saved = [as_saved(rule) for rule in rules]
    rules, used = tuple([rule for rule, _ in saved]), tuple([entry for _, entry in saved])
    if not all(map(_is_only_its_options, rules)):
        return Rulebook(rules, used)
    # By `repr`, since to `==` an option of 1 is an option of True.
    return _shared(tuple(map(type, rules)), used, repr([entry.options for entry in used]))


@functools.lru_cache(maxsize=256)
def _shared(classes: tuple[type, ...], used: tuple[RuleUsed, ...], _: str) -> Rulebook:
    pairs = zip(classes, used, strict=True)
    rules = tuple(describe(cls).build(dict(entry.options)) for cls, entry in pairs)
    rulebook = _holders[id(rules)] = Rulebook(rules, used)
    return rulebook


_holders = weakref.WeakValueDictionary[int, Rulebook]()


def holder_of(rules: object) -> Rulebook | None:
    """The shared rulebook whose very `rules` these are, as `game.rules` mostly is."""
    return _holders.get(id(rules))
