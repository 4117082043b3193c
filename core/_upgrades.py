"""All that the pickles of earlier releases need in order to open. Their saves need nothing.

A pickle names each class and function by the module that defined it then, and holds only the
fields that there were then. A class that is defined above this module asks for its own defaults,
with `default_missing_fields`.
"""

import sys
from collections.abc import Sequence
from types import ModuleType
from typing import Any

import attrs

from . import _game
from ._decider import computers
from ._game_code import GameCode
from ._log.history import History, Record
from ._model import board, dice, events, proposals, state
from ._rules import options, rulebook

_OldRecord = tuple[tuple[events.Event, ...], state.State, int]


def default_missing_fields(*classes: type) -> None:
    """Unpickle these classes through their constructors, so that a newer field gets its default."""

    def construct(value: Any, stored: dict[str, Any]) -> None:
        fields = attrs.fields(type(value))
        value.__init__(
            **{field.alias: stored[field.name] for field in fields if field.name in stored}
        )

    for cls in classes:
        cls.__setstate__ = construct  # type: ignore[attr-defined]


def _game_of_1_1(records: Sequence[_OldRecord], step: int, code: GameCode) -> _game.Game:
    setup = records[0][0][0]
    assert isinstance(setup, events.Started)
    history = History.of_one_line(Record(told, now, setup.seed, n) for told, now, n in records)
    # The pickle's rules are only offered, since a class's name may now mean a later version.
    return _game.Game(history.at(step), history, GameCode(setup.rules, code.found(), code.scripts))


def _game_of_1_0(records: Sequence[_OldRecord], step: int, rules: object) -> _game.Game:
    """In place of its rules, such a pickle may hold a sentence on why they were missing."""
    setup = records[0][0][0]
    assert isinstance(setup, events.Started)
    found = rules if isinstance(rules, rulebook.Rulebook) else None
    return _game_of_1_1(records, step, GameCode(setup.rules, (), {}, found))


class _Record(tuple[object, ...]):
    """A step as both releases held it: its events, its state and its count of draws."""

    def __new__(cls, *fields: object) -> "_Record":
        return super().__new__(cls, fields)


def install() -> None:
    """Make the old names lead somewhere."""
    history = ModuleType("_history")
    vars(history).update(Record=_Record)
    vars(_game).update(_at=_game_of_1_0, game_at=_game_of_1_1)
    moved = {
        "_board": board,
        "_computers": computers,
        "_dice": dice,
        "_events": events,
        "_history": history,
        "_proposals": proposals,
        "_rulebook": rulebook,
        "_state": state,
    }
    sys.modules.update({f"{__package__}.{old}": module for old, module in moved.items()})
    default_missing_fields(
        *(board.Board, state.State, options.Option),
        *(events.Choice, events.Ordered, events.RuleUsed, events.Teamed),
    )
