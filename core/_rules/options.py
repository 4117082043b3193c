"""A variant's options: what each may be, and how it is typed."""

import builtins
import functools
import re
from collections.abc import Callable, Mapping
from types import MappingProxyType, UnionType
from typing import Any, Final, Literal, TypeVar, Union, get_args, get_origin, get_type_hints

import attrs

from .. import _limits
from .._errors import RuleError
from .._model.events import Fields, OptionValue
from .._model.values import plain_int
from .._text import escaped, is_plain, listed, match_name, safe_repr, unknown

_Default = TypeVar("_Default")
_WORDS = {"true": True, "yes": True, "false": False, "no": False, "none": None}
_NUMBER = r"[-+]?\d{1,30}"
_UNIONS = (Union, UnionType, Final)


def option(
    default: _Default, *, low: int | None = None, high: int | None = None, secret: bool = False
) -> _Default:
    """Declare a variant's option, with any range that its number or numbers must be in.

    A `secret` option, such as the answers to questions, is left out of a feed, as the seed is.
    """
    metadata: dict[str, object] = {"secret": secret}
    if low is not None or high is not None:
        least = -_limits.NUMBER if low is None else int(low)
        metadata["range"] = least, _limits.NUMBER if high is None else int(high)
    return attrs.field(default=default, metadata=metadata)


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
    content: builtins.type | None = None
    """If it holds content, which no form asks for: `str`, or the class of its records."""
    secret: bool = False
    """Whether a feed leaves it out."""

    @property
    def type(self) -> builtins.type:
        """`int`, `str`, `bool`, or `tuple` for whole numbers in a row and for content."""
        listed_types = (builtins.type(value) for value in self.values if value is not None)
        return next(iter((*self._any_of, *listed_types)), str)

    @property
    def allowed(self) -> str:
        """What it takes, in words."""
        if self.content:
            items = "lines of text" if self.content is str else f"{self.content.__name__} records"
            return f"a list of {items}, from a file or a program"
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
        # "1,200" may be one number or two, so it is not taken for a list.
        if re.fullmatch(rf"({_NUMBER}(( *\+ *| *,(?!\d{{3}}) *| +)-?\d{{1,30}})*)?", text):
            meanings.append(tuple(map(int, re.findall(r"-?\d+", text))))
        if word := match_name(text, (value for value in self.values if isinstance(value, str))):
            meanings.append(word)
        value: OptionValue = checked(self, next(filter(self._takes, meanings), meanings[0]))
        return value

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
        items = value if isinstance(value, tuple) else [value]
        if self.content:
            return all(
                is_plain(x) if self.content is str else type(x) is self.content for x in items
            )
        return all(type(number) is int and low <= number <= high for number in items)


def checked(option: Option, value: Any) -> Any:
    """The value as the variant holds it, if the option takes it. A record may be plain data."""
    plain = plain_int(value)
    if isinstance(value, (list, tuple)) or getattr(value, "ndim", 0) == 1:
        plain = tuple([_item(option.content, item) for item in value])
    if not option._takes(plain):
        fault = f"{option.name} must be {option.allowed}, not {safe_repr(value)}"
        raise RuleError(fault, code="bad-option")
    return plain


def _item(record: type | None, item: Any) -> Any:
    if record is None or record is str:
        return plain_int(item)
    if type(item) is record:
        item = {name: getattr(item, name) for name in options_of(record)}
    return construct(record, dict(item)) if isinstance(item, (Mapping, Fields)) else item


def as_data(value: Any) -> Any:
    """A checked value as a log holds it."""
    if attrs.has(type(value)):
        return Fields((name, getattr(value, name)) for name in sorted(options_of(type(value))))
    return tuple(map(as_data, value)) if isinstance(value, tuple) else value


def construct(cls: type, given: Mapping[str, object]) -> Any:
    """A variant or a record with these values, each of which is checked."""
    options = options_of(cls)
    values = {key: checked(option_named(options, key), value) for key, value in given.items()}
    for key, option in options.items():
        if option.required and key not in values:
            raise RuleError(f"it needs the option {key}: {option.allowed}", code="bad-option")
    fields = attrs.fields_dict(cls) if values else {}
    try:
        return cls(**{fields[key].alias or key: value for key, value in values.items()})
    except Exception as error:
        reason = error.args[0] if error.args else type(error).__name__
        raise RuleError(escaped(str(reason)), code="bad-option") from error


def option_named(options: Mapping[str, Option], name: str) -> Option:
    if name not in options:
        raise RuleError(unknown("option", name, options), code="bad-option")
    return options[name]


def _options_of(cls: type) -> Mapping[str, Option]:
    """The fields of a variant's class, or of a record's."""
    fields = [field for field in attrs.fields(cls) if field.init] if attrs.has(cls) else []
    return MappingProxyType({field.name: _option_of(cls, field) for field in fields})


options_of: Callable[[type], Mapping[str, Option]] = functools.lru_cache(256)(_options_of)


def _option_of(cls: type, field: "attrs.Attribute[Any]") -> Option:
    hint = _hint(cls, field)
    any_of: list[type] = []
    values: list[OptionValue] = []
    content = _content(hint)
    for part in get_args(hint) if get_origin(hint) in _UNIONS else (hint,):
        if get_origin(part) is Literal:
            values += get_args(part)
        elif part is bool:
            values += (True, False)
        elif part is type(None):
            values.append(None)
        elif content or part in (int, str, tuple[int, ...]):
            any_of.append(get_origin(part) or part)
        else:
            raise RuleError(
                f"option {field.name} must be declared as int, str, bool, tuple[int, ...], "
                "a Literal, or a union of those and None; or as a tuple of str or of frozen "
                "attrs records, whose own fields hold no records"
            )
    return Option(
        name=field.name,
        default=as_data(field.default) if isinstance(field.default, (int, str, tuple)) else None,
        required=field.default is attrs.NOTHING,
        range=field.metadata.get("range"),
        values=tuple(values),
        any_of=tuple(any_of),
        content=content,
        secret=field.metadata.get("secret", False),
    )


def _hint(cls: type, field: "attrs.Attribute[Any]") -> Any:
    return get_type_hints(cls)[field.name] if isinstance(field.type, str) else field.type


def _content(hint: Any) -> type | None:
    """What the tuple holds, if this is the type of an option that holds content."""
    item: Any = _item_type(hint)
    if attrs.has(item) and item.__hash__ is not None:
        nested = any(attrs.has(_item_type(_hint(item, field))) for field in attrs.fields(item))
        return None if nested else item
    return str if item is str else None


def _item_type(hint: Any) -> Any:
    return get_args(hint)[0] if get_origin(hint) is tuple and get_args(hint)[1:] == (...,) else None
