"""Snakes and Ladders as an event-sourced library.

>>> import snakeladder as sl
>>> sl.Game.new(["Ada", "Ben"], order="listed").roll(3).narrate()
['Ada rolled 3, moved to 4 and climbed ladder L1 to 25.']
"""

from ._decider.computers import Computer
from ._errors import BoardError, IllegalCommand, RuleError, SaveError, SnakeLadderError
from ._game import Game
from ._log.rows import from_dict, to_dict
from ._model.board import Board
from ._model.dice import Dice
from ._model.events import (
    Bounced,
    Choice,
    Chose,
    Climbed,
    Dealt,
    Discarded,
    Drew,
    Effect,
    Ended,
    Event,
    GoBegan,
    LevelBegan,
    LevelEnded,
    Limited,
    Lost,
    Moved,
    Noted,
    Offered,
    Ordered,
    Played,
    RollDue,
    Rolled,
    RolledOff,
    Scored,
    Sent,
    Slid,
    SquaresValued,
    Started,
    Stayed,
    Teamed,
    Titled,
    Won,
)
from ._model.proposals import Chance, Move
from ._model.reducer import fold
from ._model.state import Player, State
from ._pickles import keep_old_module_names as _keep_old_module_names
from ._rules.registry import load_plugin
from ._rules.variants import option
from .hooks import Effects, hookimpl
from .storage import dumps, load, load_board, loads, save

__all__ = [
    "Board",
    "BoardError",
    "Bounced",
    "Chance",
    "Choice",
    "Chose",
    "Climbed",
    "Computer",
    "Dealt",
    "Dice",
    "Discarded",
    "Drew",
    "Effect",
    "Effects",
    "Ended",
    "Event",
    "Game",
    "GoBegan",
    "IllegalCommand",
    "LevelBegan",
    "LevelEnded",
    "Limited",
    "Lost",
    "Move",
    "Moved",
    "Noted",
    "Offered",
    "Ordered",
    "Played",
    "Player",
    "RollDue",
    "Rolled",
    "RolledOff",
    "RuleError",
    "SaveError",
    "Scored",
    "Sent",
    "Slid",
    "SnakeLadderError",
    "SquaresValued",
    "Started",
    "State",
    "Stayed",
    "Teamed",
    "Titled",
    "Won",
    "dumps",
    "fold",
    "from_dict",
    "hookimpl",
    "load",
    "load_board",
    "load_plugin",
    "loads",
    "option",
    "save",
    "to_dict",
]

_keep_old_module_names()
