"""Events, commands and states as plain JSON-ready dicts, and back from them, strictly.

Left alone, cattrs would turn `"3"`, `true` and `3.9` into integers and `null` into `"None"`.
The hooks here take a value of the right type or refuse it.
"""

from collections.abc import Callable, Mapping
from typing import Any, TypeVar, get_args, get_origin, overload

import attrs
import cattrs
from cattrs.gen import make_dict_structure_fn, make_dict_unstructure_fn, override

from .. import _limits
from .._errors import SaveError, SnakeLadderError
from .._model.board import Jumps
from .._model.commands import COMMANDS, Command
from .._model.consistency import fault_in_state
from .._model.events import (
    FORMAT,
    TYPES,
    Chance,
    Effect,
    Event,
    Fields,
    OptionValue,
    RuleUsed,
    Started,
)
from .._model.state import State
from .._model.values import ADDED, line_of_text, plain_int, whole_number
from .._text import escaped, safe_repr, unknown
from .entries import BETWEEN_STEPS, Entry

Row = dict[str, Any]
_Value = TypeVar("_Value", bound=Event | Command | State)

_TAGGED: Mapping[str, type] = {**TYPES, **COMMANDS, **BETWEEN_STEPS}
_DERIVED = ("current", "over")
"""A state's row holds these properties too, for clients that have only the row."""


def to_dict(value: Entry | Command | State) -> Row:
    """An event or a command as a row that is tagged with its `type`, or a state as a row.

    A state's row is all that a client may see.
    """
    if isinstance(value, State):
        current = value.current and value.current.name
        return {**_converter.unstructure(value), "current": current, "over": value.over}
    if _TAGGED.get(type(value).__name__) is not type(value):
        raise SaveError(f"{safe_repr(value)} is neither an event, a command nor a state")
    try:
        return _tagged(value)
    except SnakeLadderError as error:
        raise SaveError(f"{safe_repr(value)} cannot be written: {error}") from None


@overload
def from_dict(row: Mapping[str, Any]) -> Any: ...
@overload
def from_dict(row: Mapping[str, Any], kind: type[_Value]) -> _Value: ...
def from_dict(row: Mapping[str, Any], kind: type | None = None) -> Any:
    """The event or command that `to_dict` made this row from. Raises `SaveError` if there is none.

    `kind` says what to expect, such as `Command` for a row from a client. A state's row has no
    tag, and needs the kind `State`.
    """
    if kind is State:
        fields = {k: row[k] for k in row if k not in _DERIVED} if isinstance(row, Mapping) else row
        state = _structured(fields, State)
        if fault := fault_in_state(state):
            raise SaveError(f"impossible State: {fault}")
        return state
    noun = "command" if kind is not None and issubclass(kind, Command) else "event"
    if not isinstance(row, Mapping) or not isinstance(row.get("type"), str):
        raise SaveError(f'each {noun} is an object with a "type", unlike {safe_repr(row)}')
    fields = dict(row)
    tag = fields.pop("type")
    if type(fields.get("format")) is int and fields["format"] > FORMAT:
        raise SaveError(
            f"the save has format {safe_repr(fields['format'])}, and this version reads up to "
            f"format {FORMAT}: upgrade snakeladder",
            code="newer-format",
        )
    if tag not in _TAGGED:
        if noun == "command":  # It comes from a client, and not from a later release.
            raise SaveError(unknown(noun, tag, COMMANDS))
        fault = unknown(noun, tag, TYPES).removesuffix(".")
        raise SaveError(f"{fault} (a newer version may have written it)", code="newer-format")
    if kind is not None and not issubclass(_TAGGED[tag], kind):
        raise SaveError(f"{tag} is no {kind.__name__}")
    return _structured(
        {"seed": None, **fields} if tag == Started.__name__ else fields, _TAGGED[tag]
    )


def entry_from(row: Mapping[str, Any]) -> Entry:
    """Any row of a save."""
    entry: Entry = from_dict(row)
    if isinstance(entry, Command):
        raise SaveError(f"{type(entry).__name__} is no Event")
    return entry


def _structured(fields: object, cls: type) -> Any:
    try:
        return _converter.structure(fields, cls)
    except cattrs.BaseValidationError as error:
        fault = cattrs.transform_error(error, cls.__name__, _describe)[0]
        raise SaveError(" at ".join(fault.rsplit(" @ ", 1))) from None
    except SnakeLadderError as error:
        raise SaveError(f"{error} at {cls.__name__}") from None


def _tagged(value: object) -> Row:
    return {"type": type(value).__name__, **_converter.unstructure(value)}


def _describe(error: BaseException, _: type | None) -> str:
    if isinstance(error, KeyError):
        return "a value is missing"
    if isinstance(error, cattrs.ForbiddenExtraKeysError):
        return f"unknown key {safe_repr(min(error.extra_fields, key=str))}"
    return escaped(str(error))[:300]


def _expect(what: str, test: Callable[[Any], bool]) -> Callable[..., Any]:
    def structure(value: Any, _: object = None) -> Any:
        if not test(value):
            raise SnakeLadderError(f"expected {what}, not {safe_repr(value)}")
        return value

    return structure


_flag = _expect("true or false", lambda v: type(v) is bool)
_list = _expect("a list", lambda v: type(v) in (list, tuple))
_object = _expect("an object", lambda v: isinstance(v, Mapping))
_pair = _expect("a weight and its events", lambda v: type(v) in (list, tuple) and len(v) == 2)


def _read_option(value: Any, in_record: bool = False) -> OptionValue:
    if value is None or type(value) is bool:
        return value
    if not isinstance(value, (list, tuple)):
        return line_of_text(value) if isinstance(value, str) else whole_number(value)
    if value and isinstance(value[0], Mapping) and not in_record:
        return tuple([Fields(_read_options(record, in_record=True)) for record in value])
    if value and isinstance(value[0], str):
        return tuple(map(line_of_text, value))
    return tuple(map(whole_number, value))


def _read_options(options: Any, _: object = None, *, in_record: bool = False) -> Any:
    named = {line_of_text(k): _read_option(v, in_record) for k, v in _object(options).items()}
    return tuple(sorted(named.items()))


def _write_option(value: Any) -> Any:
    if isinstance(value, Fields):
        return _write_options(value)
    return list(map(_write_option, value)) if isinstance(value, tuple) else value


def _write_options(options: Any) -> Row:
    return {key: _write_option(value) for key, value in options}


def _read_happening(row: Any, _: object = None, depth: int = 0) -> Effect | Chance:
    """One of a choice's events. Its kind is checked first, so that choices cannot nest."""
    tag = str(_object(row).get("type"))
    if tag != Chance.__name__:
        if not issubclass(_TAGGED.get(tag, Effect), Effect):
            raise SnakeLadderError(f"a choice cannot hold {tag}")
        return from_dict(row, Effect)
    if depth == _limits.CHANCE_DEPTH or not row.keys() <= {"type", "rule", "outcomes"}:
        raise SnakeLadderError(
            f"a Chance has a rule and outcomes, and nests {_limits.CHANCE_DEPTH} deep at most"
        )
    outcomes = [
        (whole_number(weight), [_read_happening(x, depth=depth + 1) for x in _list(events)])
        for weight, events in map(_pair, _list(row["outcomes"]))
    ]
    return Chance(outcomes, rule=line_of_text(row["rule"]))


def _write_happening(event: Effect | Chance) -> Row:
    if not isinstance(event, Chance):
        return to_dict(event)
    outcomes = [[weight, list(map(_write_happening, events))] for weight, events in event.outcomes]
    return {"type": Chance.__name__, "rule": event.rule, "outcomes": outcomes}


def _record_reader(cls: type) -> Callable[[Any, Any], Any]:
    overrides: dict[str, Any] = {}
    if cls is RuleUsed:
        overrides["options"] = override(struct_hook=_read_options)
    read: Callable[[Any, Any], Any] = make_dict_structure_fn(cls, _converter, **overrides)
    return lambda value, _: read(_object(value), cls)


def _record_writer(cls: type) -> Callable[[Any], Row]:
    added = (field.name for field in attrs.fields(cls) if field.metadata == ADDED)
    overrides: dict[str, Any] = dict.fromkeys(added, override(omit_if_default=True))
    if cls is RuleUsed:
        overrides["options"] = override(unstruct_hook=_write_options)
    write: Callable[[Any], Row] = make_dict_unstructure_fn(cls, _converter, **overrides)
    if not issubclass(cls, (Event, Command)):
        return write
    return lambda event: {key: value for key, value in write(event).items() if value is not None}


def _is_tuple(hint: Any) -> bool:
    return get_origin(hint) is tuple and get_args(hint)[-1] is ...


def _tuple_reader(hint: Any) -> Callable[[Any, Any], Any]:
    item = get_args(hint)[0]
    read = _read_happening if item == Effect | Chance else _converter.get_structure_hook(item)
    return lambda values, _: tuple([read(value, item) for value in _list(values)])


def _tuple_writer(hint: Any) -> Callable[[Any], list[Any]]:
    item = get_args(hint)[0]
    write = _write_happening if item == Effect | Chance else _converter.get_unstructure_hook(item)
    return lambda values: [write(value) for value in _list(values)]


_converter = cattrs.Converter(forbid_extra_keys=True)
_converter.register_structure_hook(int, lambda value, _: whole_number(value))
_converter.register_unstructure_hook(int, plain_int)
_converter.register_structure_hook(bool, _flag)
_converter.register_structure_hook(str, lambda value, _: line_of_text(value))
_converter.register_structure_hook(Jumps, lambda pairs, _: Jumps(_list(pairs)))
_converter.register_unstructure_hook(Jumps, lambda jumps: [list(pair) for pair in jumps.items()])
_converter.register_structure_hook_factory(attrs.has, _record_reader)
_converter.register_unstructure_hook_factory(attrs.has, _record_writer)
_converter.register_structure_hook_factory(_is_tuple, _tuple_reader)
_converter.register_unstructure_hook_factory(_is_tuple, _tuple_writer)
