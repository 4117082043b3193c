"""A variant's options: what each may be, and how it is typed."""

import builtins
import re
from types import UnionType
from typing import Any, Final, Literal, TypeVar, Union, get_args, get_origin, get_type_hints

import attrs

from .. import _limits
from .._errors import RuleError
from .._model.events import OptionValue
from .._model.values import plain_int
from .._text import is_plain, listed, match_name, safe_repr

_Default = TypeVar("_Default")
_WORDS = {"true": True, "yes": True, "false": False, "no": False, "none": None}
_NUMBER = r"[-+]?\d{1,30}"
_UNIONS = (Union, UnionType, Final)


def option(default: _Default, *, low: int, high: int) -> _Default:
    """Declare a variant's option, with the range that its number or numbers must be in."""
    return attrs.field(default=default, metadata={"range": (int(low), int(high))})


@attrs.frozen
class Option:
    """One option of a variant, with all that a form needs to ask for it."""

    name: str
    default: OptionValue
    required: bool
    """Whether it has no default."""
    range: tuple[int, int] | None
    """The least and the greatest number that it takes, if it says."""
    values: tuple[OptionValue, ...]
    """The values that it lists: those of a `Literal`, true and false, or `None`."""
    _any_of: tuple[builtins.type, ...] = attrs.field(repr=False)

    @property
    def type(self) -> builtins.type:
        """`int`, `str`, `bool`, or `tuple` for whole numbers in a row."""
        listed_types = (builtins.type(value) for value in self.values if value is not None)
        return next(iter((*self._any_of, *listed_types)), str)

    @property
    def allowed(self) -> str:
        """What it takes, in words."""
        ranged = f" from {self.range[0]} to {self.range[1]}" if self.range else ""
        kinds = {
            int: f"a whole number{ranged}",
            str: "a line of text",
            tuple: f"whole numbers{ranged}, joined by +",
        }
        return listed([*(kinds[k] for k in self._any_of), *map(self.write, self.values)], "or")

    def read(self, text: str) -> OptionValue:
        """The value that is typed like this. Raises `RuleError` if the option does not take it."""
        text = text.strip()
        meanings: list[object] = [_WORDS.get(text.lower(), text), text]
        if re.fullmatch(_NUMBER, text):
            meanings.insert(0, int(text))
        if re.fullmatch(rf"({_NUMBER}(\s*\+\s*{_NUMBER})*)?", text):
            meanings.append(tuple(map(int, re.findall(r"-?\d+", text))))
        if word := match_name(text, (value for value in self.values if isinstance(value, str))):
            meanings.append(word)
        return checked(self, next(filter(self._takes, meanings), meanings[0]))

    def write(self, value: OptionValue) -> str:
        """A value as it is typed."""
        if isinstance(value, tuple):
            return "+".join(map(str, value))
        return value if isinstance(value, str) else str(value).lower()

    def _takes(self, value: object) -> bool:
        low, high = self.range or (-_limits.NUMBER, _limits.NUMBER)
        if type(value) not in self._any_of:
            return any(type(value) is type(known) and value == known for known in self.values)
        if isinstance(value, str):
            return is_plain(value)
        numbers = value if isinstance(value, tuple) else [value]
        return all(type(number) is int and low <= number <= high for number in numbers)


def checked(option: Option, value: Any) -> OptionValue:
    """The value in its plainest form, if the option takes it."""
    several = isinstance(value, (list, tuple)) or getattr(value, "ndim", 0) == 1
    plain: OptionValue = tuple(map(plain_int, value)) if several else plain_int(value)
    if not option._takes(plain):
        fault = f"{option.name} must be {option.allowed}, not {safe_repr(value)}"
        raise RuleError(fault, code="bad-option")
    return plain


def option_of(cls: type, field: "attrs.Attribute[Any]") -> Option:
    """Read a field of a variant's class."""
    hint = get_type_hints(cls)[field.name] if isinstance(field.type, str) else field.type
    any_of: list[type] = []
    values: list[OptionValue] = []
    for part in get_args(hint) if get_origin(hint) in _UNIONS else (hint,):
        if get_origin(part) is Literal:
            values += get_args(part)
        elif part is bool:
            values += (True, False)
        elif part is type(None):
            values.append(None)
        elif part in (int, str, tuple[int, ...]):
            any_of.append(get_origin(part) or part)
        else:
            raise RuleError(
                f"option {field.name} must be declared as int, str, bool, tuple[int, ...], "
                "a Literal, or a union of those and None"
            )
    return Option(
        name=field.name,
        default=field.default if isinstance(field.default, (int, str, tuple)) else None,
        required=field.default is attrs.NOTHING,
        range=field.metadata.get("range"),
        values=tuple(values),
        any_of=tuple(any_of),
    )
