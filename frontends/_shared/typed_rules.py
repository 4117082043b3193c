"""Rules as people type or tick them: each variant's name, with its options as text."""

from collections.abc import Iterable, Mapping

import snakeladder as sl

from .._text import listed, quoted

TypedRules = Mapping[str, Mapping[str, str]]


def read_rules(lists: Iterable[str]) -> TypedRules:
    """The rules in lists such as `a,b:x=1,y=2,c`, under their proper names."""
    rules: dict[str, Mapping[str, str]] = {}
    for typed, *settings in (rule for text in lists for rule in _split(text)):
        name = sl.variants().find(typed.strip())
        options = _read_options(sl.variants()[name], settings)
        if name in rules and build_rule(name, rules[name]) != build_rule(name, options):
            raise sl.RuleError(f"rule {name} is named twice, in different ways", code="bad-option")
        rules[name] = options
    return rules


def _split(text: str) -> list[list[str]]:
    """Each rule as its name and then its settings.

    A comma begins another rule, unless an option or a further number of an option follows it.
    """
    rules: list[list[str]] = []
    for part in filter(str.strip, text.split(",")):
        name, _, setting = part.partition(":")
        if rules and "=" in name:
            rules[-1].append(part)
        elif rules and rules[-1][1:] and not any(map(str.isalpha, part)):
            rules[-1][-1] += f",{part}"
        else:
            rules.append([name, setting] if setting.strip() else [name])
    return rules or [[text]]


def _read_options(variant: sl.Variant, settings: Iterable[str]) -> dict[str, str]:
    known = sl.Catalog(variant.options, {}, "option", sl.RuleError)
    options: dict[str, str] = {}
    for setting in settings:
        typed, equals, value = (part.strip() for part in setting.partition("="))
        try:
            if not equals or known.find(typed) in options:
                raise sl.RuleError(
                    f"write each option once, as key=value, not {quoted(setting)}; "
                    f"its options are {listed(known)}"
                )
        except sl.RuleError as error:
            raise _blaming(variant, error) from None
        options[known.find(typed)] = value
    return options


def build_rule(name: str, typed: Mapping[str, str]) -> sl.Rule:
    """The variant with these options, for `Game.new`."""
    variant = sl.variants()[sl.variants().find(name)]
    known = sl.Catalog(variant.options, {}, "option", sl.RuleError)
    try:
        values = {known.find(key): known[known.find(key)].read(typed[key]) for key in typed}
    except sl.RuleError as error:
        raise _blaming(variant, error) from None
    return variant.build(values)


def build_rules(rules: TypedRules) -> list[sl.Rule]:
    return [build_rule(name, options) for name, options in rules.items()]


def _blaming(variant: sl.Variant, error: sl.RuleError) -> sl.RuleError:
    return sl.RuleError(f"rule {variant.name}: {error}", code="bad-option")


def conflict(one: str, other: str) -> str | None:
    """Why two variants, with all that they require, cannot be played together."""
    pairs = ((a, b) for a in _in_force(one) for b in _in_force(other))
    reasons = (a.conflicts.get(b.name) or b.conflicts.get(a.name) for a, b in pairs)
    return next(filter(None, reasons), None)


def _in_force(name: str) -> list[sl.Variant]:
    variants = sl.variants()
    found, pending = [], [name]
    while pending:
        variant = variants.get(pending.pop().partition(":")[0])
        if variant and variant not in found:
            found.append(variant)
            pending += variant.requires
    return found


def overridden(rules: TypedRules, added: TypedRules) -> TypedRules:
    """The added rules, and those of the others that they neither repeat nor conflict with."""
    kept = (name for name in rules if not any(conflict(name, other) for other in added))
    return {**{name: rules[name] for name in kept}, **added}
