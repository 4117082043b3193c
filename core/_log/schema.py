"""The JSON Schema of rows, derived from the same classes as the rows themselves."""

import inspect
from types import NoneType, UnionType
from typing import Any, Literal, get_args, get_origin

import attrs

from .._model.board import Jumps
from .._model.commands import COMMANDS
from .._model.events import TYPES, Chance, Choice, Effect, Fields, OptionValue, RuleUsed
from .._model.state import State
from .entries import BETWEEN_STEPS

Schema = dict[str, Any]

_SCALARS = {int: "integer", str: "string", bool: "boolean", NoneType: "null"}


def json_schema() -> Schema:
    """One JSON Schema (draft 2020-12) that any row of `to_dict` or of a save is valid against.

    Its `$defs` describe each event and command by name, and also `Event`, `Command` and `State`.
    """
    defs: dict[str, Schema] = {}
    effects = [name for name, cls in TYPES.items() if issubclass(cls, Effect)]
    for group, names in (("Event", TYPES), ("Effect", effects), ("Command", COMMANDS)):
        defs[group] = {"oneOf": [_ref(name) for name in names]}
    for name, cls in {**TYPES, **COMMANDS, **BETWEEN_STEPS}.items():
        defs[name] = _tagged(name, _record(cls, defs))
    defs["Started"]["required"].remove("seed")
    events = _schema(attrs.fields(Choice).events.type, defs)
    outcomes = _array(_pair({"type": "integer", "minimum": 1}, events))
    chance = _object(
        Chance, {"rule": _schema(str, defs), "outcomes": outcomes}, ["rule", "outcomes"]
    )
    defs["Chance"] = _tagged("Chance", chance)
    defs["State"] = _record(State, defs)
    defs["State"]["properties"] |= {
        "current": _schema(str | None, defs),
        "over": _schema(bool, defs),
    }
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "An event, a command or a state of snakeladder",
        "anyOf": [_ref(name) for name in ("Event", "Command", "State", *BETWEEN_STEPS)],
        "$defs": dict(sorted(defs.items())),
    }


def _schema(hint: Any, defs: dict[str, Schema]) -> Schema:
    origin, parts = get_origin(hint), get_args(hint)
    if hint in _SCALARS:
        return {"type": _SCALARS[hint]}
    if origin is Literal:
        return {"enum": list(parts)}
    if origin is UnionType:
        return {"anyOf": [_schema(part, defs) for part in parts]}
    if origin is tuple:
        return _array(_schema(parts[0], defs))
    if hint is Fields:
        return {"type": "object"}
    if hint is Jumps:
        return _array(_pair(_schema(int, defs), _schema(int, defs)))
    if issubclass(hint, Effect) and hint is not Effect:
        return _record(hint, defs)  # Within a state, a mark or a badge has no tag.
    if hint not in (Effect, Chance):
        defs[hint.__name__] = _record(hint, defs)
    return _ref(hint.__name__)


def _record(cls: type, defs: dict[str, Schema]) -> Schema:
    fields = attrs.fields(cls)
    properties = {
        field.name: {"type": "object", "additionalProperties": _schema(OptionValue, defs)}
        if (cls, field.name) == (RuleUsed, "options")
        else _schema(field.type, defs)
        for field in fields
    }
    return _object(cls, properties, [f.name for f in fields if f.default is attrs.NOTHING])


def _object(cls: type, properties: dict[str, Schema], required: list[str]) -> Schema:
    return {
        "description": " ".join(inspect.cleandoc(cls.__doc__ or "").split()),
        "type": "object",
        "properties": properties,
        "required": required,
        "additionalProperties": False,
    }


def _tagged(name: str, record: Schema) -> Schema:
    properties = {"type": {"const": name}, **record["properties"]}
    return record | {"properties": properties, "required": ["type", *record["required"]]}


def _ref(name: str) -> Schema:
    return {"$ref": f"#/$defs/{name}"}


def _array(items: Schema) -> Schema:
    return {"type": "array", "items": items}


def _pair(first: Schema, second: Schema) -> Schema:
    return {"type": "array", "prefixItems": [first, second], "minItems": 2, "maxItems": 2}
