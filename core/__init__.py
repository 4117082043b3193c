from . import _upgrades
from . import storage as storage
from ._decider.computers import Computer, automatic, progress
from ._decider.decide import decide
from ._decider.outcomes import outcomes
from ._decider.stuck import why_stuck
from ._describe.instructions import goal, instructions
from ._describe.labels import pawn_letters
from ._describe.narration import narrate
from ._errors import BoardError, IllegalCommand, RuleError, SaveError, SnakeLadderError
from ._game import Game
from ._log.rows import from_dict, to_dict
from ._log.schema import json_schema
from ._model.board import Board
from ._model.commands import Choose, Command, Reseat, Roll
from ._model.content import Question, Special
from ._model.dice import Dice
from ._model.events import (
    Badged,
    Bounced,
    Chance,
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
    Landed,
    LevelBegan,
    LevelEnded,
    Limited,
    Lost,
    Marked,
    Moved,
    Noted,
    Offered,
    Ordered,
    Played,
    Pushed,
    Rebuilt,
    Recast,
    Released,
    Reseated,
    Reseeded,
    RollDue,
    Rolled,
    RolledOff,
    RuleUsed,
    Scored,
    Seat,
    Sent,
    Slid,
    SquaresValued,
    Started,
    Stayed,
    Teamed,
    Titled,
    Won,
)
from ._model.luck import Luck
from ._model.preset import Preset
from ._model.proposals import Move
from ._model.reducer import evolve, fold
from ._model.state import Note, Player, State
from ._rules.catalog import Catalog
from ._rules.options import Option, option
from ._rules.registry import boards, computers, load_plugin, plugin_files, presets, variants
from ._rules.variants import Variant
from .hooks import Effects, Rule, hookimpl
from .storage import (
    dumps,
    load,
    load_board,
    load_preset,
    load_questions,
    loads,
    save,
    save_board,
    with_content,
)

__version__ = "2.0.0"

__all__ = [
    "Badged",
    "Board",
    "BoardError",
    "Bounced",
    "Catalog",
    "Chance",
    "Choice",
    "Choose",
    "Chose",
    "Climbed",
    "Command",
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
    "Landed",
    "LevelBegan",
    "LevelEnded",
    "Limited",
    "Lost",
    "Luck",
    "Marked",
    "Move",
    "Moved",
    "Note",
    "Noted",
    "Offered",
    "Option",
    "Ordered",
    "Played",
    "Player",
    "Preset",
    "Pushed",
    "Question",
    "Rebuilt",
    "Recast",
    "Released",
    "Reseat",
    "Reseated",
    "Reseeded",
    "Roll",
    "RollDue",
    "Rolled",
    "RolledOff",
    "Rule",
    "RuleError",
    "RuleUsed",
    "SaveError",
    "Scored",
    "Seat",
    "Sent",
    "Slid",
    "SnakeLadderError",
    "Special",
    "SquaresValued",
    "Started",
    "State",
    "Stayed",
    "Teamed",
    "Titled",
    "Variant",
    "Won",
    "automatic",
    "boards",
    "computers",
    "decide",
    "dumps",
    "evolve",
    "fold",
    "from_dict",
    "goal",
    "hookimpl",
    "instructions",
    "json_schema",
    "load",
    "load_board",
    "load_plugin",
    "load_preset",
    "load_questions",
    "loads",
    "narrate",
    "option",
    "outcomes",
    "pawn_letters",
    "plugin_files",
    "presets",
    "progress",
    "save",
    "save_board",
    "to_dict",
    "variants",
    "why_stuck",
    "with_content",
]

_upgrades.install()
