"""A game's variants, bound to the hooks.

pluggy finds and validates the implementations. They are then called directly, because the engine
must know which rule gave which answer, and because most hooks have none to call.
"""

import functools
import inspect
import weakref
from types import SimpleNamespace
from typing import Any

import attrs
import pluggy

from .._errors import RuleError
from .._model.events import RuleUsed
from .._text import listed, unknown
from ..hooks import Rule, RuleHooks
from .bound_hook import BoundHook, selector
from .combining import one_answer, pipeline
from .hook_table import HOOKS, Hook, HookTable
from .registry import installed
from .variants import OWN_PACKAGE, as_saved, class_of, describe, is_built_in


class Rulebook(HookTable):
    """The variants of a game in order of name, and for each hook the rules that answer it."""

    def __init__(self, rules: tuple[Rule, ...], used: tuple[RuleUsed, ...]) -> None:
        self.rules = rules
        self.used = used
        self.names = tuple(entry.name for entry in used)
        self.only_options = all(map(_is_only_its_options, rules))
        """Whether nothing but their options tells these rules from others of their classes."""
        manager = _manager()
        for rule, name in zip(rules, self.names, strict=True):
            _register(manager, rule, name)
        callers = (getattr(manager.hook, name) for name in HOOKS)
        hooks = {caller.name: _bind(caller) for caller in callers if caller.get_hookimpls()}
        vars(self).update(hooks)
        self.stages = tuple(hook for hook in hooks.values() if hook.combine is pipeline)
        """The stages of finding moves that any rule takes part in."""
        self.may_clash = any(map(_may_clash, hooks.values()))
        _holders[id(rules)] = self

    def __reduce__(self) -> tuple[object, ...]:
        return bound, (self.rules,)


def bound(rules: tuple[Rule, ...]) -> Rulebook:
    """The rulebook of exactly these variants.

    The analysis keeps what it works out by rulebook. Games share one if their rules are installed
    or loaded plugins, so a worker process that is sent them at every step solves the game once.
    Any other class belongs to the running program, which may have changed it since the last game.
    """
    saved = [as_saved(rule) for rule in rules]
    rules, used = tuple([rule for rule, _ in saved]), tuple([entry for _, entry in saved])
    are_plugins = all(map(_is_a_plugin, rules))
    if not (are_plugins and all(map(_is_only_its_options, rules))):
        return Rulebook(rules, used)
    # By `repr`, since to `==` an option of 1 is an option of True.
    settings = repr([*(entry.options for entry in used), *map(_class_attributes, rules)])
    return _shared(tuple(map(type, rules)), used, settings)


def _is_a_plugin(rule: Rule) -> bool:
    return is_built_in(describe(rule)) or type(rule) in map(class_of, installed(rule.name))


def _class_attributes(rule: Rule) -> list[tuple[str, object]]:
    """A program may change those of a plugin too, and that makes it another rule."""
    members = (member for cls in type(rule).__mro__ for member in vars(cls).items())
    return [(name, value) for name, value in members if not name.startswith("__")]


@functools.lru_cache(maxsize=256)
def _shared(classes: tuple[type, ...], used: tuple[RuleUsed, ...], _: str) -> Rulebook:
    pairs = zip(classes, used, strict=True)
    return Rulebook(tuple(describe(cls).build(dict(entry.options)) for cls, entry in pairs), used)


_holders = weakref.WeakValueDictionary[int, Rulebook]()


def holder_of(rules: object) -> Rulebook | None:
    """The rulebook whose very `rules` these are, as `game.rules` is."""
    return _holders.get(id(rules))


def _is_only_its_options(rule: Rule) -> bool:
    cls = type(rule)
    frozen = cls.__hash__ not in (None, object.__hash__)
    return frozen and attrs.has(cls) and all(field.init for field in attrs.fields(cls))


def _may_clash(hook: Hook[Any]) -> bool:
    """Whether two rules of equal rank answer a question that takes one answer."""
    ranks = [implementation.rank for implementation in hook.plain]
    return hook.combine is one_answer and len(set(ranks)) < len(ranks)


def _manager() -> pluggy.PluginManager:
    manager = pluggy.PluginManager(OWN_PACKAGE)
    manager.add_hookspecs(RuleHooks)
    return manager


def _register(manager: pluggy.PluginManager, rule: Rule, name: str) -> None:
    for hook in HOOKS:
        method = getattr(rule, hook, None)
        is_marked = hasattr(method, "snakeladder_impl") or hasattr(method, "snakeladder_spec")
        if inspect.ismethod(method) and not is_marked:
            raise RuleError(f"rule {name}: its method {hook} lacks @hookimpl")
    try:
        manager.register(rule, name)
    except pluggy.PluginValidationError as error:
        fault = _wrong_argument(manager, rule) or " ".join(str(error).split())
        raise RuleError(f"rule {name}: {fault}") from error
    for caller in manager.get_hookcallers(rule) or []:
        if not caller.has_spec() and not all(i.optionalhook for i in caller.get_hookimpls()):
            raise RuleError(f"rule {name}: {unknown('hook', caller.name, HOOKS)}")


def _wrong_argument(manager: pluggy.PluginManager, rule: Rule) -> str | None:
    for hook in HOOKS:
        if hasattr(method := getattr(rule, hook, None), "snakeladder_impl"):
            known = getattr(manager.hook, hook).spec.argnames
            for name, parameter in inspect.signature(method).parameters.items():  # type: ignore[arg-type]
                if name not in known and parameter.default is parameter.empty:
                    return f"{hook} has no argument `{name}`; it may take {listed(known)}"
    return None


def _bind(caller: pluggy.HookCaller) -> Hook[Any]:
    """The hook's row of the table, with its implementations in order of rank and then of name."""
    assert caller.spec
    row, parameters = HOOKS[caller.name], caller.spec.argnames

    def bind(i: pluggy.HookImpl) -> BoundHook:
        select = selector([parameters.index(argument) for argument in i.argnames])
        return BoundHook(i.plugin_name, caller.name, i.function, select, row.check, _rank(i))

    ordered = sorted(caller.get_hookimpls(), key=lambda i: (_rank(i), i.plugin_name))
    wrappers = [i for i in ordered if i.wrapper or i.hookwrapper]
    return attrs.evolve(
        row,
        plain=tuple(bind(i) for i in ordered if i not in wrappers),
        wrappers=(bind(wrappers[0]), _caller_of(caller.name, wrappers)) if wrappers else None,
    )


def _rank(implementation: pluggy.HookImpl) -> int:
    return 1 if implementation.trylast else -implementation.tryfirst


def _caller_of(hook: str, wrappers: list[pluggy.HookImpl]) -> pluggy.HookCaller:
    """What calls these wrappers in this order, without the plain implementations of their rules."""
    manager = _manager()
    # pluggy calls the last registered first, except among those marked `trylast`.
    usual = [wrapper for wrapper in reversed(wrappers) if not wrapper.trylast]
    for wrapper in usual + [wrapper for wrapper in wrappers if wrapper.trylast]:
        manager.register(SimpleNamespace(**{hook: wrapper.function}))
    caller: pluggy.HookCaller = getattr(manager.hook, hook)
    return caller
