"""Keep released pickles opening. A pickle names each class by the module that defined it then."""

import sys
from collections.abc import Sequence

from . import _game
from ._decider import computers
from ._game_code import GameCode
from ._history import Record
from ._model import board, dice, events, proposals, state
from ._rules import rulebook

_MOVED = {
    "_board": board,
    "_computers": computers,
    "_dice": dice,
    "_events": events,
    "_proposals": proposals,
    "_rulebook": rulebook,
    "_state": state,
}


def _game_of_1_0(records: Sequence[Record], step: int, rules: object) -> _game.Game:
    """In place of its rules, such a pickle may hold a sentence on why they were missing."""
    found = rules if isinstance(rules, rulebook.Rulebook) else None
    setup = records[0].events[0]
    assert isinstance(setup, events.Started)
    return _game.game_at(records, step, GameCode(setup.rules, (), {}, found))


def keep_old_names() -> None:
    sys.modules.update({f"{__package__}.{old}": module for old, module in _MOVED.items()})
    vars(_game)["_at"] = _game_of_1_0
