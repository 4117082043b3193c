"""From the rules that a caller or a save names to a rulebook."""

from collections.abc import Iterable

from .._errors import Refusal, RuleError
from .._model.events import RuleUsed
from .._text import escaped, shown
from .registry import registry
from .rulebook import Rulebook, bound
from .variants import Variant, describe


def assemble(wanted: Iterable[object]) -> Rulebook:
    """The rulebook for these names, classes or instances, with all that they require."""
    if isinstance(wanted, str) or not isinstance(wanted, Iterable):
        raise RuleError(f"rules are given as a list, not as {shown(wanted)}")
    rules: dict[str, object] = {}
    for rule in map(instance, wanted):
        variant = describe(rule)
        _refuse_impostor(variant)
        other = rules.setdefault(variant.name, rule)
        if type(other) is not type(rule) or variant.used(other) != variant.used(rule):
            raise RuleError(f"rule {variant.name} is named twice, in different ways")
    pending = list(rules.values())
    while pending:
        for name in describe(pending.pop()).requires:
            if name not in rules:
                rules[name] = registry().variant(name).build({})
                pending.append(rules[name])
    names = sorted(rules)
    for name in names:
        for other_name, reason in describe(rules[name]).conflicts.items():
            if other_name in rules:
                raise Refusal(f"{name} and {other_name} cannot be played together: {reason}")
    return bound(tuple(rules[name] for name in names))


def _refuse_impostor(variant: Variant) -> None:
    """A save knows a rule by name and version, so it would go on under the other rule."""
    known = registry().variants.get(variant.name, variant)
    if known.version == variant.version and known.cls.__qualname__ != variant.cls.__qualname__:
        source = registry().sources[variant.name]
        raise RuleError(escaped(f"the rule name {variant.name} is taken by {source}"))


def instance(rule: object) -> object:
    """A variant, from its name with any options, its class, or itself."""
    if isinstance(rule, str):
        name, _, options = rule.partition(":")
        return registry().variant(name.strip()).parse(options)
    return describe(rule).build({}) if isinstance(rule, type) else rule


def restore(used: tuple[RuleUsed, ...], offered: Iterable[object]) -> Rulebook:
    """The rulebook that a save names, from the variants offered and then those installed."""
    given = [describe(rule) for rule in offered if not isinstance(rule, str)]
    rules = []
    for entry in used:
        variant = next((variant for variant in given if variant.name == entry.name), None)
        variant = variant or registry().variants.get(entry.name)
        if variant is None:
            lack = registry().failures.get(entry.name, "it is not installed")
            raise RuleError(f"playing on needs the rule {entry.name}, but {lack}")
        if variant.version != entry.version:
            raise RuleError(
                f"playing on needs version {entry.version} of the rule {entry.name}, "
                f"not version {variant.version}"
            )
        rules.append(variant.build(dict(entry.options)))
    return bound(tuple(rules))
