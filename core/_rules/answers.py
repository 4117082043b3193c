"""What hooks return: each answer is checked, and signed with its rule.

Whatever passes is made of exactly the types that a save holds, so it is sure to survive one.
"""

from collections.abc import Callable, Iterable
from operator import attrgetter
from typing import Any, TypeVar, get_args

import attrs

from .. import _limits
from .._errors import RuleError, SnakeLadderError
from .._model.board import Board
from .._model.dice import Dice
from .._model.events import TYPES, Chance, Choice, Effect, Event, Noted, Scope
from .._model.proposals import Move
from .._model.values import line_of_text, plain_int, reusing, whole_number
from .._text import safe_repr, unknown

Check = Callable[[Any, str], Any]
"""Given an answer and the rule's name, it returns the engine's form of that answer, or raises."""
_Kind = TypeVar("_Kind")


def _a(kind: type[_Kind], answer: object) -> _Kind:
    if not isinstance(answer, kind):
        raise RuleError(f"expected a {kind.__name__}, not {safe_repr(answer)}")
    return answer


def _each(answer: Any) -> Iterable[Any]:
    return answer if hasattr(answer, "__iter__") and not isinstance(answer, str) else (answer,)


def _scope(scope: str) -> str:
    if scope not in _SCOPES:
        raise RuleError(unknown("scope", scope, _SCOPES))
    return scope


_SCOPES = get_args(Scope)
_BY_TYPE: dict[object, Callable[[Any], Any]] = {
    int: whole_number,
    str: line_of_text,
    str | None: lambda value: None if value is None else line_of_text(value),
    tuple[str, ...]: lambda texts: tuple(map(line_of_text, texts)),
    tuple[int, ...]: lambda faces: tuple(map(whole_number, faces)),
    Scope: _scope,
    Board: lambda board: _a(Board, board),
}
_FIELDS = {
    kind: [field for field in attrs.fields(kind) if not field.kw_only]
    for kind in TYPES.values()
    if issubclass(kind, Effect)
}
_FLAT = {
    kind: attrgetter("rule", *(field.name for field in fields))
    for kind, fields in _FIELDS.items()
    if all(field.type in (int, str, str | None, Scope) for field in fields)
}
"""The events that hold only text and numbers, each with what takes those out."""


def _effect(event: Any, rule: str, depth: int = 0) -> Effect | Chance:
    kind = type(event)
    if kind in _FLAT:
        try:
            return _reused(kind, rule, *_FLAT[kind](event))
        except TypeError:  # A field holds a list, say, which is named below.
            pass
    if kind in _FIELDS:
        return _signed(kind, rule, event.rule, *(getattr(event, f.name) for f in _FIELDS[kind]))
    if kind is not Chance:
        raise RuleError(_not_an_effect(event))
    if depth == _limits.CHANCE_DEPTH:
        raise RuleError(f"chances nest at most {_limits.CHANCE_DEPTH} deep")
    outcomes = [
        (whole_number(weight), [_effect(inner, rule, depth + 1) for inner in events])
        for weight, events in event.outcomes
    ]
    return Chance(outcomes, rule=event.rule or rule)


def _signed(kind: type[Effect], rule: str, signed_by: str | None, *values: object) -> Effect:
    checked = []
    for field, value in zip(_FIELDS[kind], values, strict=True):
        try:
            checked.append(_BY_TYPE[field.type](value))
        except SnakeLadderError as error:
            raise RuleError(f"in {kind.__name__}.{field.name}, {error}") from None
    return kind(*checked, rule=signed_by or rule)


_reused, _reused_move = reusing(_signed), reusing(Move)


def _not_an_effect(answer: object) -> str:
    if isinstance(answer, Effect):
        return f"{safe_repr(answer)} is neither one of the game's events nor a Chance"
    if isinstance(answer, Event):
        return f"only the engine emits {safe_repr(answer)}"
    hint = ""
    if isinstance(answer, bool):
        hint = '; for yes, return an event such as Noted("The reason."), and for no, None'
    elif isinstance(answer, Choice):
        hint = "; choices are for hooks such as before_roll, on_landing and after_move"
    elif isinstance(answer, str):
        hint = "; to say it, return Noted(text)"
    return f"expected an event, not {safe_repr(answer)}{hint}"


def effects(answer: Any, rule: str) -> tuple[Effect | Chance, ...]:
    return tuple([_effect(event, rule) for event in _each(answer)])


def choices(answer: Any, rule: str) -> tuple[Choice, ...]:
    return tuple([_choice(_a(Choice, choice), rule) for choice in _each(answer)])


def _choice(choice: Choice, rule: str) -> Choice:
    target = plain_int(choice.target)
    if type(choice.automatic) is not bool or type(target) not in (int, type(None)):
        raise RuleError(f"automatic is a bool and target a square, unlike in {safe_repr(choice)}")
    pawn, by = (None if who is None else line_of_text(who) for who in (choice.pawn, choice.by))
    # A choice with no events gets a silent one, so that the log still names its rule.
    events = effects(choice.events or Noted(), rule)
    label, prompt = line_of_text(choice.label), line_of_text(choice.prompt)
    return Choice(label, events, choice.then, pawn, target, choice.automatic, by=by, prompt=prompt)


def effects_or_choices(answer: Any, rule: str) -> tuple[Effect | Chance | Choice, ...]:
    items = tuple(_each(answer))
    return (choices if items and isinstance(items[0], Choice) else effects)(items, rule)


def moves(answer: Any, rule: str, given: tuple[Move, ...] = ()) -> tuple[Move, ...]:
    """The moves that a stage returned. Those that it did not just pass on are its own."""
    alike: dict[object, list[Move]] = {}
    for move in reversed(given):
        alike.setdefault((move.player, move.pips), []).append(move)
    found = []
    for move in _each(answer):
        for known in alike.get((_a(Move, move).player, move.pips), ()):
            if known is move or known == move:
                found.append(known)
                break
        else:
            found.append(_move(move, rule))
    return tuple(found)


def _move(move: Move, rule: str) -> Move:
    player, origin, pips = (
        line_of_text(move.player),
        whole_number(move.origin),
        whole_number(move.pips),
    )
    events = move.events and effects(move.events, rule)
    make = Move if events else _reused_move
    return make(player, origin, pips, events, move.label, move.then, rule=rule)


def names(answer: Any, rule: str) -> tuple[str, ...]:
    return tuple(map(line_of_text, _each(answer)))


def name(answer: Any, rule: str) -> str:
    return line_of_text(answer)


def number(answer: Any, rule: str) -> int:
    return whole_number(answer)


def text(answer: Any, rule: str) -> str:
    return _a(str, answer)


def flag(answer: Any, rule: str) -> bool:
    return _a(bool, answer)


def dice(answer: Any, rule: str) -> Dice:
    return _a(Dice, answer)
