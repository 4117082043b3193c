"""Saves and board files: all input and output on users' files."""

from ._autosave import Autosave, SaveConflict
from ._board_files.load import load_board
from ._saves import dumps, load, loads, save

__all__ = ["Autosave", "SaveConflict", "dumps", "load", "load_board", "loads", "save"]
