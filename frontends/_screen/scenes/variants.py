"""Rows for ticking the installed variants and setting their options."""

import functools
from collections.abc import Callable, Iterator, Sequence

import attrs

import snakeladder as sl
from snakeladder import Option, Variant

from ..._shared.typed_rules import TypedRules, build_rule, conflict, is_tickable, typed_options
from ..controls import Live
from ..prompt import Prompt
from ..shell import Shell
from .menu import Menu, Row


class TickedRules:
    """The rules of the game being planned."""

    def __init__(self, shell: Shell, rules: TypedRules) -> None:
        self._shell = shell
        # A setup that was stored may name variants and options that are no longer installed.
        self.rules = {
            name: {key: text for key, text in typed.items() if key in sl.variants()[name].options}
            for name, typed in rules.items()
            if name in sl.variants()
        }
        tickable = filter(is_tickable, sl.variants().values())
        self._variants = sorted(tickable, key=lambda variant: variant.title)

    def offered(self, menu: str) -> list[Variant]:
        """The variants that belong on a menu. Any that names no known menu is a house rule."""
        known = "mode", "setup"
        return [v for v in self._variants if (v.menu if v.menu in known else "house") == menu]

    def set(self, variant: Variant, ticked: bool) -> None:
        if ticked:
            self.make_way_for(variant)
            self.rules.setdefault(variant.name, {})
        else:
            self.rules.pop(variant.name, None)

    def make_way_for(self, variant: Variant) -> None:
        """Untick the variants that it cannot be played with, and say why."""
        for other in [sl.variants()[name] for name in self.rules]:
            if reason := conflict(variant.name, other.name):
                del self.rules[other.name]
                self._shell.tell(f"{other.title} is now off: {reason}")

    def box(self, ticked: bool) -> str:
        return f"[{self._shell.theme.glyphs['tick'] if ticked else ' '}]"

    def rows(self, variants: Sequence[Variant]) -> Iterator[Row]:
        for variant in variants:
            ticked, text = variant.name in self.rules, functools.partial(self._text, variant)
            toggle = functools.partial(self.set, variant, not ticked)
            label = f"{self.box(ticked)} {variant.title}"
            yield Row(label, "", text, "Untick" if ticked else "Tick", toggle)
            for option in typed_options(variant) if ticked else ():
                yield self._option_row(variant, option, text)

    def _text(self, variant: Variant) -> str:
        try:
            return variant.text_for(build_rule(variant.name, self.rules.get(variant.name, {})))
        except sl.RuleError as error:
            return str(error)

    def _option_row(self, variant: Variant, option: Option, text: Live[str]) -> Row:
        typed = self.rules[variant.name]
        value = typed.get(option.name, option.write(option.default))

        def accept(answer: str) -> None:
            answer = answer.strip() or option.write(option.default)
            try:
                option.read(answer)
            except sl.RuleError:
                raise sl.RuleError(f"{option.name} must be {option.allowed}") from None
            typed[option.name] = answer

        def shift(by: int) -> None:
            now = _read(option, value)
            if option.type is int and (option.range or not any(option.values)):
                low, high = option.range or (1, 1)
                number = str(now + by if type(now) is int else max(low, min(1, high)))
                accept("" if _read(option, number) is None else number)
            elif option.values:
                place = option.values.index(now) if now in option.values else -by
                accept(option.write(option.values[(place + by) % len(option.values)]))

        prompt = Prompt(f"{option.name.capitalize()} ({option.allowed}):", accept, value)
        shown = "not set" if _read(option, value) in (None, ()) else value
        ask = functools.partial(self._shell.ask, prompt)
        steps = option.type is int or option.values
        return Row(f"      {option.name}", shown, text, "Type", ask, shift if steps else None)


def _read(option: Option, text: str) -> object:
    """The value that this text stands for, or `None` if the option does not take it."""
    try:
        return option.read(text)
    except sl.RuleError:
        return None


class HouseRules(Menu):
    title = "House rules"

    def __init__(self, shell: Shell, ticks: TickedRules, questions: Callable[[], Row]) -> None:
        super().__init__(shell)
        self._ticks, self._questions = ticks, questions

    def rows(self) -> Sequence[Row]:
        done = Row("Done", "", "Go back to the new game.", "Back", self.shell.back)
        ticks = self._ticks.rows(self._ticks.offered("house"))
        return [*ticks, self._questions(), attrs.evolve(done, heading="")]
