"""Saves, the folder that holds them, and board files: all input and output on users' files."""

from ._autosave import Autosave, SaveConflict
from ._board_files.load import load_board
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
    "loads",
    "replacing",
    "save",
    "save_board",
    "tallies",
]
