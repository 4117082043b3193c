"""What the core knows of a variant's class: its name, its options and its text."""

import contextlib
import inspect
import re
from collections.abc import Iterator, Mapping
from types import MappingProxyType
from typing import Any

import attrs

from .._errors import RuleError
from .._model.events import OptionValue, RuleUsed
from .._text import escaped, listed, match_name, safe_repr
from ..hooks import Rule
from .options import Option, as_data, checked, construct, option_named, options_of

OWN_PACKAGE = "snakeladder"
PLACEHOLDER = re.compile(r"\{(\w+)\}")
_BUILT_IN_UNLESS_STATED = """
    bounce capture cards chain coop entry extra-roll levels loser overshoot pick points
    three-sixes turn-limit
""".split()  # noqa: SIM905
"""Part of save format 1: under these names, a rule with no `package` is the built-in one."""


@attrs.frozen(eq=False)
class Variant:
    """A variant that is on offer, with all that a menu needs to offer it."""

    name: str
    version: int
    title: str
    """Its name on a screen."""
    menu: str
    """Where it belongs on a screen: `"house"`, `"mode"` or `"setup"`. With `"file"` it is on
    none, since a game file brings it."""
    against_computer: bool
    """Whether a screen should suggest it when a computer is seated."""
    requires: tuple[str, ...]
    """The variants that it brings with it."""
    conflicts: Mapping[str, str]
    """The variants that it refuses to be played with, each with the reason."""
    options: Mapping[str, Option]
    package: str
    """The package or file that offers it."""
    _cls: type = attrs.field(repr=False)

    @property
    def text(self) -> str:
        """How to play it, with its options at their defaults."""
        with contextlib.suppress(RuleError):
            return self.text_for(self.build({}))
        return self.text_for(None)

    def text_for(self, rule: object) -> str:
        """How to play it, with the options of this instance."""

        def filled(placeholder: re.Match[str]) -> str:
            value = getattr(rule, placeholder[1], placeholder[0])
            several = isinstance(value, tuple) and placeholder[1] in self.options
            return listed(value) if several else str(value)

        text = PLACEHOLDER.sub(filled, self._cls.__doc__ or "A house rule.")
        return escaped(" ".join(text.split()))

    def build(self, options: Mapping[str, object]) -> Rule:
        """An instance with these options, for `Game.new`. A record may be given as a mapping."""
        with _blaming(self.name):
            rule: Rule = construct(self._cls, options)
        return rule


@contextlib.contextmanager
def _blaming(name: str) -> Iterator[None]:
    try:
        yield
    except RuleError as error:
        raise RuleError(f"rule {name}: {error}", code=error.code) from error.__cause__


def class_of(variant: Variant) -> type:
    return variant._cls


def parse(variant: Variant, text: str) -> Rule:
    """An instance with the options written as `key=value,key=value`."""
    values: dict[str, OptionValue] = {}
    with _blaming(variant.name):
        # A comma before a number goes on with a list of them, as in `squares=13, 26`.
        for setting in filter(str.strip, re.split(r",(?! *-?\d)", text)):
            typed, equals, value = (part.strip() for part in setting.partition("="))
            key = match_name(typed, variant.options) or typed
            if not equals or key in values:
                raise RuleError(
                    f"write each option once, as key=value, not {safe_repr(text)}; "
                    f"its options are {listed(variant.options)}",
                    code="bad-option",
                )
            values[key] = option_named(variant.options, key).read(value)
    return variant.build(values)


def as_saved(rule: Rule) -> tuple[Rule, RuleUsed]:
    """An instance, and its entry in a save. It is refused unless that entry would bring it back."""
    variant = describe(rule)
    options = variant.options
    given = {key: getattr(rule, key) for key in options}
    with _blaming(variant.name):
        values = {key: checked(options[key], value) for key, value in given.items()}
    again = variant.build(values) if options else rule
    for key, value in values.items():
        if repr(getattr(again, key)) != repr(value):
            raise RuleError(
                f"rule {variant.name}: its option {key} would be saved as {safe_repr(value)} "
                f"and come back as {safe_repr(getattr(again, key))}; "
                "a converter must leave its own result alone"
            )
    data = tuple([(key, as_data(values[key])) for key in sorted(values)])
    secret = tuple(sorted(key for key, option in options.items() if option.secret))
    used = RuleUsed(variant.name, variant.version, data, package_as_saved(variant), secret)
    return rule if repr(given) == repr(values) else again, used


def is_built_in(variant: Variant) -> bool:
    return variant._cls.__module__.startswith(f"{OWN_PACKAGE}.")


def package_as_saved(variant: Variant) -> str | None:
    """What keeps a save of a built-in variant from playing on under a user's, and the reverse."""
    if variant.version == 1 and variant.name in _BUILT_IN_UNLESS_STATED:
        return None if is_built_in(variant) else "other"
    return OWN_PACKAGE if is_built_in(variant) else None


def is_variant(value: object) -> bool:
    """Whether this is a class that means to be a variant: it implements a hook."""
    return inspect.isclass(value) and any(
        hasattr(member, "snakeladder_impl") for _, member in inspect.getmembers_static(value)
    )


def describe(rule: object) -> Variant:
    """Read a variant's class, or an instance's, or say what is wrong with it."""
    cls: Any = rule if isinstance(rule, type) else type(rule)
    name = getattr(cls, "name", None)
    if not isinstance(name, str) or not re.fullmatch(r"\w[\w.-]*", name):
        raise RuleError(
            f'{cls.__name__} is not a variant: it needs a name, such as `name = "my-rule"`, '
            "with no spaces in it, and no annotation but ClassVar"
        )
    version, requires = getattr(cls, "version", 1), getattr(cls, "requires", ())
    conflicts = getattr(cls, "conflicts", {})
    with _blaming(name):
        if not attrs.has(cls) and inspect.signature(cls).parameters:
            raise RuleError("make it an attrs class, so that its options can be saved")
        if type(version) is not int:
            raise RuleError(f"version must be a whole number, not {safe_repr(version)}")
        if isinstance(requires, str) or not isinstance(conflicts, Mapping):
            raise RuleError("requires is a tuple of names; conflicts maps name to reason")
        options = options_of(cls)
    return Variant(
        name=name,
        version=version,
        title=getattr(cls, "title", name.replace("-", " ").capitalize()),
        menu=getattr(cls, "menu", "house"),
        against_computer=getattr(cls, "against_computer", False),
        requires=tuple(requires),
        conflicts=MappingProxyType(conflicts),
        options=options,
        package=cls.__module__,
        cls=cls,
    )
