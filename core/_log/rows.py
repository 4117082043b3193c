"""Events and states as plain JSON-ready dicts, and events back from them, strictly.

Left alone, cattrs would turn `"3"`, `true` and `3.9` into integers and `null` into `"None"`.
The hooks here take a value of the right type or refuse it.
"""

from collections.abc import Callable, Mapping
from typing import Any, get_args, get_origin

import attrs
import cattrs
from cattrs.gen import make_dict_structure_fn, make_dict_unstructure_fn, override

from .. import _limits
from .._errors import SaveError, SnakeLadderError
from .._model.board import Board, Jumps
from .._model.events import FORMAT, TYPES, Effect, Event, OptionValue, RuleUsed
from .._model.state import State
from .._text import escaped, is_plain, shown, unknown

Row = dict[str, Any]


def to_dict(value: Event | State) -> Row:
    """An event as a row for a log, or a state as all that a client may see."""
    if isinstance(value, State):
        current = value.current and value.current.name
        return {**_converter.unstructure(value), "current": current, "over": value.over}
    if TYPES.get(type(value).__name__) is not type(value):
        raise SaveError(f"{shown(value)} is neither one of the game's events nor a state")
    return {"type": type(value).__name__, **_converter.unstructure(value)}


def from_dict(row: Mapping[str, Any]) -> Event:
    """The event that `to_dict` made this row from."""
    if not isinstance(row, Mapping) or not isinstance(row.get("type"), str):
        raise SaveError(f'an event is an object with a "type", not {shown(row)}')
    fields = dict(row)
    tag = fields.pop("type")
    if type(fields.get("format")) is int and fields["format"] > FORMAT:
        raise SaveError(
            f"the save has format {shown(fields['format'])}, and this version reads up to "
            f"format {FORMAT}: upgrade snakeladder"
        )
    if tag not in TYPES:
        raise SaveError(unknown("event", tag, TYPES))
    try:
        return _converter.structure(fields, TYPES[tag])
    except cattrs.BaseValidationError as error:
        fault = cattrs.transform_error(error, tag, _describe)[0]
        raise SaveError(" at ".join(fault.rsplit(" @ ", 1))) from None


def _describe(error: BaseException, _: type | None) -> str:
    if isinstance(error, KeyError):
        return "a value is missing"
    if isinstance(error, cattrs.ForbiddenExtraKeysError):
        return f"unknown key {shown(min(error.extra_fields, key=str))}"
    return escaped(str(error))[:300]


def _expect(what: str, test: Callable[[Any], bool]) -> Callable[..., Any]:
    def structure(value: Any, _: object = None) -> Any:
        if not test(value):
            raise SnakeLadderError(f"expected {what}, not {shown(value)}")
        return value

    return structure


_number = _expect("a whole number", lambda v: type(v) is int and abs(v) <= _limits.NUMBER)
_flag = _expect("true or false", lambda v: type(v) is bool)
_text = _expect("one line of plain text", is_plain)
_list = _expect("a list", lambda v: type(v) in (list, tuple))
_object = _expect("an object", lambda v: isinstance(v, Mapping))


def _option(value: Any) -> OptionValue:
    if value is not None and type(value) is not bool:
        (_text if isinstance(value, str) else _number)(value)
    option: OptionValue = value
    return option


def _effect(row: Any, _: object) -> Effect:
    # Checked before it is read, so that choices cannot nest.
    if not issubclass(TYPES.get(str(_object(row).get("type")), Effect), Effect):
        raise SnakeLadderError(f"a choice cannot hold {row['type']}")
    event = from_dict(row)
    assert isinstance(event, Effect)
    return event


def _record_reader(cls: type) -> Callable[[Any, Any], Any]:
    options = override(
        struct_hook=lambda value, _: tuple(
            sorted((_text(key), _option(option)) for key, option in _object(value).items())
        )
    )
    overrides: dict[str, Any] = {"options": options} if cls is RuleUsed else {}
    read: Callable[[Any, Any], Any] = make_dict_structure_fn(cls, _converter, **overrides)
    return lambda value, _: read(_object(value), cls)


def _record_writer(cls: type) -> Callable[[Any], Row]:
    overrides: dict[str, Any] = {"options": override(unstruct_hook=dict)} if cls is RuleUsed else {}
    if cls is Board:
        overrides["columns"] = override(omit_if_default=True)
    write: Callable[[Any], Row] = make_dict_unstructure_fn(cls, _converter, **overrides)
    if not issubclass(cls, Event):
        return write
    return lambda event: {key: value for key, value in write(event).items() if value is not None}


def _is_tuple(hint: Any) -> bool:
    return get_origin(hint) is tuple and get_args(hint)[-1] is ...


def _tuple_reader(hint: Any) -> Callable[[Any, Any], Any]:
    item = get_args(hint)[0]
    read = _converter.get_structure_hook(item)
    return lambda values, _: tuple([read(value, item) for value in _list(values)])


def _tuple_writer(hint: Any) -> Callable[[Any], list[Any]]:
    item = get_args(hint)[0]
    write = to_dict if item is Effect else _converter.get_unstructure_hook(item)
    return lambda values: [write(value) for value in _list(values)]


_converter = cattrs.Converter(forbid_extra_keys=True)
_converter.register_structure_hook(int, _number)
_converter.register_structure_hook(bool, _flag)
_converter.register_structure_hook(str, _text)
_converter.register_structure_hook(Jumps, lambda pairs, _: Jumps(_list(pairs)))
_converter.register_unstructure_hook(Jumps, lambda jumps: [list(pair) for pair in jumps.items()])
_converter.register_structure_hook_factory(attrs.has, _record_reader)
_converter.register_unstructure_hook_factory(attrs.has, _record_writer)
_converter.register_structure_hook_factory(_is_tuple, _tuple_reader)
_converter.register_unstructure_hook_factory(_is_tuple, _tuple_writer)
_converter.register_structure_hook_func(lambda hint: hint is Effect, _effect)
