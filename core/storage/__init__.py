"""Saves, the folder that holds them, and game files: all input and output on users' files."""

from ._autosave import Autosave, SaveConflict
from ._board_files.game import with_content
from ._board_files.load import load_board, load_preset, load_questions
from ._board_files.save import save_board
from ._files import replacing
from ._folder import Damaged, Folder, Saved
from ._saves import dumps, load, loads, save
from ._statistics import Career, HeadToHead, Tally, tallies

__all__ = [
    "Autosave",
    "Career",
    "Damaged",
    "Folder",
    "HeadToHead",
    "SaveConflict",
    "Saved",
    "Tally",
    "dumps",
    "load",
    "load_board",
    "load_preset",
    "load_questions",
    "loads",
    "replacing",
    "save",
    "save_board",
    "tallies",
    "with_content",
]
