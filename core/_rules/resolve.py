"""From the rules that a caller or a save names to a rulebook."""

import functools
from collections.abc import Iterable
from typing import Any

from .._errors import IllegalCommand, Refusal, RuleError
from .._model.events import RuleUsed
from .._model.state import State
from .._text import escaped, listed, safe_repr
from ..hooks import Rule
from .registry import Registry, installed, registry, variants
from .rulebook import Rulebook, bound, holder_of
from .variants import Variant, as_saved, class_of, describe, is_built_in, package_as_saved, parse


def resolve(wanted: Iterable[object]) -> Rulebook:
    """The rulebook for these names, classes or instances, with all that they require."""
    return _resolved(_as_tuple(wanted))


def _as_tuple(wanted: Iterable[object]) -> tuple[Any, ...]:
    if isinstance(wanted, str) or not isinstance(wanted, Iterable):
        raise RuleError(f"rules are given as a list, not as {safe_repr(wanted)}", code="bad-option")
    return tuple(wanted)


def _resolved_for_a_step(wanted: Iterable[object]) -> Rulebook:
    """A program that keeps no `Game` passes the same names at every step."""
    given = _as_tuple(wanted)
    if given and all(type(rule) is str for rule in given):
        rules = _named(given, registry(), len(registry().files))
        if rules.only_options:
            return rules
    return _resolved(given)


@functools.lru_cache(maxsize=256)
def _named(names: tuple[str, ...], _offer: Registry, _files_loaded: int) -> Rulebook:
    """Names mean the same until another plugin is loaded."""
    return _resolved(names)


def _resolved(wanted: tuple[object, ...]) -> Rulebook:
    rules: dict[str, Rule] = {}
    for rule in map(instance, wanted):
        variant = describe(rule)
        _refuse_impostor(variant)
        other = rules.setdefault(variant.name, rule)
        if other is not rule and not _alike(rule, other):
            fault = f"rule {variant.name} is named twice, in different ways"
            raise RuleError(fault, code="bad-option")
    pending = list(rules.values())
    while pending:
        for name in describe(pending.pop()).requires:
            if name not in rules and (required := instance(name)).name not in rules:
                rules[required.name] = required
                pending.append(required)
    names = sorted(rules)
    for name in names:
        for other_name, reason in describe(rules[name]).conflicts.items():
            if other_name in rules:
                raise Refusal(f"{name} and {other_name} cannot be played together: {reason}")
    return bound(tuple([rules[name] for name in names]))


def _alike(one: Rule, other: Rule) -> bool:
    return type(one) is type(other) and as_saved(one)[1] == as_saved(other)[1]


def resolve_for(state: State, wanted: Iterable[object]) -> Rulebook:
    """As `resolve`, for a game in progress, whose rules these must be."""
    if not isinstance(state, State):
        raise IllegalCommand(f"a State is needed, such as `game.state`, not {safe_repr(state)}")
    rules = holder_of(wanted) or _resolved_for_a_step(wanted)
    if rules.names != state.rules:
        fault = f"this game's rules are {listed(state.rules)}, not {listed(rules.names)}"
        raise RuleError(fault, code="wrong-rules")
    return rules


def _refuse_impostor(variant: Variant) -> None:
    """A save knows a rule by name and version, so it would go on under the other rule."""
    known = registry().variants.get(variant.name, variant)
    same_class = class_of(known).__qualname__ == class_of(variant).__qualname__
    same_entry = (known.version, is_built_in(known)) == (variant.version, is_built_in(variant))
    if same_entry and not same_class:
        raise RuleError(escaped(f"the rule name {variant.name} is taken by {known.package}"))


def instance(rule: Any) -> Rule:
    """A variant, from its name with any options, its entry in a log, its class, or itself."""
    if isinstance(rule, RuleUsed):
        return restore((rule,), ()).rules[0]
    if isinstance(rule, str):
        name, _, options = rule.partition(":")
        offer = variants()
        return parse(offer[offer.find(name.strip())], options)
    return describe(rule).build({}) if isinstance(rule, type) else rule


def up_to_date(rule: Rule) -> Rule:
    """The latest version of a built-in rule, with the same options. Any other rule is kept."""
    variant = describe(rule)
    latest = registry().variants.get(variant.name, variant)
    if is_built_in(variant) and is_built_in(latest) and latest.version > variant.version:
        return latest.build(dict(as_saved(rule)[1].options))
    return rule


def restore(used: tuple[RuleUsed, ...], offered: Iterable[object]) -> Rulebook:
    """The rulebook that a save names, from the variants offered and then those installed."""
    given = [describe(rule) for rule in offered if not isinstance(rule, str)]
    return bound(tuple([_restored(entry, given) for entry in used]))


def _restored(entry: RuleUsed, given: list[Variant]) -> Rule:
    name, options = entry.name, dict(entry.options)
    named = [variant for variant in given if variant.name == name] + installed(name)
    fitting = (
        v for v in named if (v.version, package_as_saved(v)) == (entry.version, entry.package)
    )
    variant = next(fitting, None)
    if variant and options.keys() >= set(entry.secret):
        return variant.build(options)
    if variant:
        need = f"the {listed(entry.secret)} of the rule {name}, which this copy does not have"
    elif not named:
        need = f"the rule {name}, but {registry().failures.get(name, 'it is not installed')}"
    elif any(package_as_saved(other) == entry.package for other in named):
        need = f"version {entry.version} of the rule {name}, not version {named[0].version}"
    else:
        need = f"the rule {name}, but the one that is installed under that name is another"
    raise RuleError(f"playing on needs {need}", code="missing-rule")
