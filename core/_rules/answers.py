"""What hooks return: each answer is checked, and signed with its rule."""

from collections.abc import Callable, Iterable
from typing import Any, TypeVar

import attrs

from .._interning import interned
from .._log.rows import from_dict, to_dict
from .._model.dice import Dice
from .._model.events import Choice, Effect, Event, Noted
from .._model.proposals import Chance, Move
from .._text import shown

_Kind = TypeVar("_Kind")


def _a(kind: type[_Kind], answer: object) -> _Kind:
    if not isinstance(answer, kind):
        raise TypeError(f"expected a {kind.__name__}, not {shown(answer)}")
    return answer


def _each(answer: Any) -> Iterable[Any]:
    return answer if hasattr(answer, "__iter__") and not isinstance(answer, str) else (answer,)


def _effect(event: object, rule: str) -> Effect:
    if not isinstance(event, Effect):
        hint = "only the engine emits" if isinstance(event, Event) else "expected an event, not"
        raise TypeError(f"{hint} {shown(event)}")
    return _signed(event, rule)


@interned
def _signed(event: Effect, rule: str) -> Effect:
    """Through a row and back, so that whatever a rule emits is sure to survive a save."""
    return _a(Effect, from_dict({"rule": rule, **to_dict(event)}))


def _events(answer: Any, rule: str) -> tuple[Effect, ...]:
    return tuple([_effect(event, rule) for event in _each(answer)])


def _effects(answer: Any, rule: str) -> tuple[Effect | Chance, ...]:
    return tuple([(_chance if type(x) is Chance else _effect)(x, rule) for x in _each(answer)])


@interned
def _chance(chance: Chance, rule: str) -> Chance:
    return Chance(
        [(weight, _events(events, rule)) for weight, events in chance.outcomes], rule=rule
    )


def _choices(answer: Any, rule: str) -> tuple[Choice, ...]:
    choices = [_a(Choice, choice) for choice in _each(answer)]
    for choice in choices:
        if type(choice.automatic) is not bool or type(choice.target) not in (int, type(None)):
            raise TypeError(f"automatic is a bool and target a square, unlike in {shown(choice)}")
    # A choice with no events gets a silent one, so that the log still names its rule.
    return tuple(attrs.evolve(c, events=_events(c.events or Noted(), rule)) for c in choices)


def moves(answer: Any, rule: str, given: tuple[Move, ...]) -> tuple[Move, ...]:
    """The moves that a stage returned. Those that it did not just pass on are its own."""
    known = {move: move for move in given}
    return tuple([known.get(move) or _move(_a(Move, move), rule) for move in _each(answer)])


@interned
def _move(move: Move, rule: str) -> Move:
    return attrs.evolve(move, events=_events(move.events, rule), rule=rule)


def _names(answer: Any, rule: str) -> tuple[str, ...]:
    return tuple(_a(str, name) for name in _each(answer))


CHECKS: dict[str, Callable[[Any, str], Any]] = {
    "refuse": lambda answer, _: _a(str, answer),
    "dice": lambda answer, _: _a(Dice, answer),
    **dict.fromkeys(("land_again", "level_finished"), lambda answer, _: _a(bool, answer)),
    **dict.fromkeys(("travel", "land"), _events),
    **dict.fromkeys(("begin_level", "miss_go", "after_move", "react", "roll_again"), _effects),
    **dict.fromkeys(("before_roll", "on_landing", "after_level"), _choices),
    **dict.fromkeys(("decide_level", "decide_game"), _names),
}
"""For each hook but the stages of moves, what turns a rule's answer into the engine's."""
