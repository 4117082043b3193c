"""What the core knows of a variant's class: its name, its options and its text."""

import functools
import inspect
import re
from collections.abc import Mapping
from typing import Any, Literal, TypeVar, get_args, get_origin, get_type_hints

import attrs

from .. import _limits
from .._errors import RuleError
from .._model.events import OptionValue, RuleUsed
from .._text import escaped, is_plain, listed, shown, unknown

_Default = TypeVar("_Default")
_WORDS = {"true": True, "yes": True, "false": False, "no": False, "none": None}


def option(default: _Default, *, low: int, high: int) -> _Default:
    """Declare a variant's whole-number option, with the range that it must be in."""
    return attrs.field(default=default, metadata={"range": (low, high)})


@attrs.frozen
class Option:
    """One field of a variant. It takes the `values` listed, and any value of its `types`."""

    name: str
    default: OptionValue
    required: bool
    types: tuple[type, ...]
    values: tuple[OptionValue, ...]
    low: int
    high: int

    @property
    def allowed(self) -> str:
        """What the option takes, in words."""
        ranged = f" from {self.low} to {self.high}" if self.high < _limits.NUMBER else ""
        kinds = {int: f"a whole number{ranged}", str: "a line of text"}
        return listed([*(kinds[kind] for kind in self.types), *map(written, self.values)], "or")

    def takes(self, value: object) -> bool:
        if type(value) is int and int in self.types:
            return self.low <= value <= self.high
        if type(value) is str and str in self.types:
            return is_plain(value)
        return any(type(value) is type(known) and value == known for known in self.values)

    def read(self, text: str) -> OptionValue:
        """The value that this text most likely means, right or wrong."""
        if re.fullmatch(r"[-+]?\d{1,30}", text) and (int in self.types or self.takes(int(text))):
            return int(text)
        word = _WORDS.get(text.lower(), text)
        return word if self.takes(word) else text


def written(value: OptionValue) -> str:
    """An option's value as it is typed."""
    return value if isinstance(value, str) else str(value).lower()


@attrs.frozen
class Variant:
    """A variant's class, with a default for all that it leaves unsaid."""

    cls: type
    name: str
    version: int
    requires: tuple[str, ...]
    conflicts: Mapping[str, str]
    title: str
    menu: str
    against_computer: bool
    options: Mapping[str, Option]

    def build(self, values: Mapping[str, OptionValue]) -> object:
        """An instance with these options."""
        self._check(values)
        for key, option in self.options.items():
            if option.required and key not in values:
                raise RuleError(f"rule {self.name} needs the option {key}: {option.allowed}")
        try:
            return self.cls(**values)
        except Exception as error:
            reason = error.args[0] if error.args else type(error).__name__
            raise RuleError(f"rule {self.name}: {escaped(str(reason))}") from error

    def parse(self, text: str) -> object:
        """An instance with the options written as `key=value,key=value`."""
        values: dict[str, OptionValue] = {}
        for setting in filter(str.strip, text.split(",")):
            key, equals, value = (part.strip() for part in setting.partition("="))
            if not equals or key in values:
                raise RuleError(
                    f"rule {self.name}: write each option once, as key=value, not {shown(text)}; "
                    f"its options are {listed(self.options)}"
                )
            values[key] = self.options[key].read(value) if key in self.options else value
        return self.build(values)

    def used(self, rule: object) -> RuleUsed:
        """An instance as a save records it."""
        values = {name: getattr(rule, name) for name in self.options}
        self._check(values)
        return RuleUsed(self.name, self.version, tuple(sorted(values.items())))

    def _check(self, values: Mapping[str, object]) -> None:
        for key, value in values.items():
            if key not in self.options:
                raise RuleError(f"rule {self.name}: {unknown('option', key, self.options)}")
            if not self.options[key].takes(value):
                allowed = self.options[key].allowed
                raise RuleError(f"rule {self.name}: {key} must be {allowed}, not {shown(value)}")

    def text(self, rule: object = None) -> str:
        """How to play it: the docstring, with each `{field}` filled in from the rule."""
        if rule is None and not any(option.required for option in self.options.values()):
            rule = self.build({})
        text = re.sub(
            r"\{(\w+)\}",
            lambda match: str(getattr(rule, match[1], match[0])),
            self.cls.__doc__ or "A house rule.",
        )
        return escaped(" ".join(text.split()))


def is_variant(value: object) -> bool:
    """Whether this is a class that means to be a variant: it implements a hook."""
    return inspect.isclass(value) and any(
        hasattr(member, "snakeladder_impl") for _, member in inspect.getmembers_static(value)
    )


def describe(rule: object) -> Variant:
    """Read a variant's class, or an instance's, or say what is wrong with it."""
    cls: Any = rule if isinstance(rule, type) else type(rule)
    return _described(cls)


@functools.cache
def _described(cls: type) -> Variant:
    name = getattr(cls, "name", None)
    if not isinstance(name, str) or not re.fullmatch(r"\w[\w.-]*", name):
        raise RuleError(
            f'{cls.__name__} is not a variant: it needs a name, such as `name = "my-rule"`, '
            "with no spaces in it, and no annotation but ClassVar"
        )
    if not attrs.has(cls) and inspect.signature(cls).parameters:
        raise RuleError(f"rule {name}: make it an attrs class, so that its options can be saved")
    version, requires = getattr(cls, "version", 1), getattr(cls, "requires", ())
    if type(version) is not int:
        raise RuleError(f"rule {name}: version must be a whole number, not {shown(version)}")
    conflicts = getattr(cls, "conflicts", {})
    if isinstance(requires, str) or not isinstance(conflicts, Mapping):
        raise RuleError(f"rule {name}: requires is a tuple of names; conflicts maps name to reason")
    fields = [field for field in attrs.fields(cls) if field.init] if attrs.has(cls) else []
    return Variant(
        cls=cls,
        name=name,
        version=version,
        requires=tuple(requires),
        conflicts=conflicts,
        title=getattr(cls, "title", name.replace("-", " ").capitalize()),
        menu=getattr(cls, "menu", "house"),
        against_computer=getattr(cls, "against_computer", False),
        options={field.name: _option(name, cls, field) for field in fields},
    )


def _option(rule: str, cls: type, field: "attrs.Attribute[Any]") -> Option:
    hint = get_type_hints(cls)[field.name] if isinstance(field.type, str) else field.type
    types: list[type] = []
    values: list[OptionValue] = []
    for part in (hint,) if get_origin(hint) in (None, Literal) else get_args(hint):
        if get_origin(part) is Literal:
            values += get_args(part)
        elif part is bool:
            values += (True, False)
        elif part is type(None):
            values.append(None)
        elif part in (int, str) and get_origin(hint) not in (list, tuple, set, frozenset, dict):
            types.append(part)
        else:
            raise RuleError(
                f"rule {rule}: option {field.name} must be declared as int, str, bool, "
                "a Literal, or a union of those and None"
            )
    low, high = field.metadata.get("range", (-_limits.NUMBER, _limits.NUMBER))
    default = field.default if isinstance(field.default, int | str) else None
    return Option(
        field.name, default, field.default is attrs.NOTHING, tuple(types), tuple(values), low, high
    )
