"""Finding boards and ready-made games, by name or by the path of a file."""

import os
import re
from pathlib import Path

import snakeladder as sl
from snakeladder.storage import Folder

PLAIN_RACE = sl.Preset("Plain race", "Roll, move, climb and slide. The first pawn home wins.")
"""What is played when no preset is named."""


def own_folder() -> Path:
    """Where the user keeps boards and game files of their own. It need not exist."""
    return Folder().path / "games"


def find_preset(text: str) -> sl.Preset:
    return sl.presets()[sl.presets().find(text)] if text else PLAIN_RACE


def preset_lines() -> list[str]:
    """Each preset's name and purpose, and what it stands for."""
    return [
        f"{name}: {preset.text} Board {preset.board}, dice {preset.dice}, "
        f"rules {', '.join(preset.rules) or 'none'}."
        for name, preset in sl.presets().items()
    ]


def board_file(text: str) -> Path | None:
    """The file that a board is given by, or `None` if it is given by name or size.

    The `.toml` that the editor gives a file may be left out.
    """
    if text in sl.boards() or re.fullmatch(r"-?\d{1,30}", text):
        return None
    if os.path.isfile(text):  # noqa: PTH113 (Path's can raise)
        return Path(text)
    try:
        sl.boards().find(text)
    except sl.BoardError:
        if os.path.isfile(f"{text}.toml"):  # noqa: PTH113
            return Path(f"{text}.toml")
        return None if re.fullmatch(r"[\w -]{0,100}", text) else Path(text)
    return None


def find_board(
    text: str, snakes: int | None = None, ladders: int | None = None, seed: int = 0
) -> sl.Board:
    """The board that a name, a number of squares or a file's path stands for."""
    if re.fullmatch(r"-?\d{1,30}", text):
        return sl.Board.generate(int(text), snakes, ladders, seed)
    if snakes is not None or ladders is not None:
        raise sl.BoardError("--snakes and --ladders need a number of squares, as in --board 80")
    file = board_file(text)
    return sl.load_board(file) if file else sl.boards()[sl.boards().find(text)]
