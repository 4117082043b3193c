"""Rules as people type or tick them: each variant's name, with its options as text."""

from collections.abc import Iterable, Mapping

import snakeladder as sl

from .._text import listed, quoted

TypedRules = Mapping[str, Mapping[str, str]]


def read_rules(texts: Iterable[str], *, lists: bool = True) -> TypedRules:
    """The rules in texts such as `a:x=1,y=2`, under their proper names.

    With `lists`, a text may hold several, as in `a:x=1,y=2,b,c`.
    """
    rules: dict[str, Mapping[str, str]] = {}
    for typed, *settings in (rule for text in texts for rule in _split(text, lists)):
        name = sl.variants().find(typed.strip())
        options = _read_options(sl.variants()[name], settings)
        if name in rules and build_rule(name, rules[name]) != build_rule(name, options):
            raise sl.RuleError(f"rule {name} is named twice, in different ways", code="bad-option")
        rules[name] = options
    return rules


def _split(text: str, is_list: bool) -> list[list[str]]:
    """Each rule as its name and then its settings.

    In a list, a comma begins another rule unless an option or a further number follows it.
    """
    rules: list[list[str]] = []
    for part in filter(str.strip, text.split(",")):
        name, _, setting = part.partition(":")
        if not rules or (is_list and "=" not in name and any(map(str.isalpha, name))):
            rules.append([name, setting] if setting.strip() else [name])
        elif "=" in name or not rules[-1][1:]:
            rules[-1].append(part)
        else:
            rules[-1][-1] += f",{part}"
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


def is_tickable(variant: sl.Variant) -> bool:
    """Whether a form offers it. One that plays a game file's content comes with the file."""
    return variant.menu != "file"


def typed_options(variant: sl.Variant) -> list[sl.Option]:
    """The options that a form can ask for."""
    return [option for option in variant.options.values() if not option.content]


def question_variant() -> sl.Variant:
    """The variant that asks a file's questions."""
    [rule] = sl.with_content(sl.Preset("", ""), questions=[sl.Question("?")]).rules
    return sl.variants()[rule.name]
