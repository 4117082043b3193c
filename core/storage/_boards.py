"""Board files."""

import os
import tomllib
from pathlib import Path

from .._board import Board


def load_board(path: str | os.PathLike[str]) -> Board:
    """Read a board from a TOML file."""
    return Board(**tomllib.loads(Path(path).read_text("utf-8")))
