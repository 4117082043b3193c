"""The boards and ready-made games on offer: the package's, its plugins' and the user's own.

`find_preset` and `find_board` open any path that they are given, so they are not for a server.
"""

import contextlib
import os
import re
import warnings
from collections import Counter
from collections.abc import Collection, Sequence
from pathlib import Path

import attrs

import snakeladder as sl
from snakeladder.storage import Folder

from .._text import counted, is_plain, listed

PLAIN_RACE = sl.Preset("Plain race", "Roll, move, climb and slide. The first pawn home wins.")
"""What is played when no preset is named."""
COUNTS_NEED_SQUARES = "--snakes and --ladders need a number of squares, as in --board 80"

_SUFFIXES = (".toml", ".json", ".yaml", ".yml", ".csv", ".tsv", ".txt", ".xlsx")
_SQUARES = re.compile(r"-?\d{1,30}")
_NAME = re.compile(r"[\w -]{0,100}")


def own_folder() -> Path:
    """Where the user keeps boards and game files of their own. It need not exist."""
    return Folder().path / "games"


def own_files(folder: Path | None) -> dict[str, Path]:
    """By name: a file's stem, or its whole name if the stem would mean something else."""
    try:
        listing = sorted(folder.iterdir()) if folder else []
    except OSError:
        return {}
    files = [
        file
        for file in listing
        # Office programs keep a `~$` or hidden file beside one that is open.
        if file.suffix.lower() in _SUFFIXES and file.name[0] not in ".~" and is_plain(file.name)
    ]
    uses = Counter(map(_folded, (*sl.presets(), *sl.boards(), *(file.stem for file in files))))

    def name(file: Path) -> str:
        is_free = uses[_folded(file.stem)] == 1 and not _SQUARES.fullmatch(file.stem)
        return file.stem if is_free else file.name

    return {name(file): file for file in files}


def _folded(name: str) -> str:
    return re.sub(r"[\s_-]", "", name.casefold())


@attrs.frozen
class Offer:
    """The presets and boards that can be played, by name, with the user's own last."""

    presets: dict[str, sl.Preset]
    boards: dict[str, sl.Board]
    faults: dict[str, str]
    """Why each of the user's files that is left out cannot be played."""

    @staticmethod
    def read(folder: Path | None) -> "Offer":
        """Every file is a game. One with no words or questions is also a board, for any game."""
        offer = Offer(dict(sl.presets()), dict(sl.boards()), {})
        for name, file in own_files(folder).items():
            try:
                with warnings.catch_warnings(action="ignore"):  # They are told when it is played.
                    preset = offer.presets[name] = sl.load_preset(file)
            except sl.SnakeLadderError as error:
                if error.code != "holds-questions":
                    offer.faults[name] = str(error)
                continue
            if isinstance(preset.board, sl.Board) and not (preset.specials or preset.questions):
                offer.boards[name] = preset.board
        return offer


def preset_lines(offer: Offer) -> list[str]:
    """Each preset's name and purpose, and what it stands for."""
    return [f"{name}: {summary(preset)}" for name, preset in offer.presets.items()]


def summary(preset: sl.Preset) -> str:
    board = preset.board if isinstance(preset.board, str) else f"of {preset.board.summary}"
    rules = ", ".join(rule for rule in preset.rules if isinstance(rule, str)) or "none"
    content = contents(preset.specials, preset.questions)
    setup = f"Board {board}, dice {preset.dice}, rules {rules}{content and f'; {content}'}."
    return f"{preset.text} {setup}".strip()


def contents(specials: Sequence[sl.Special], questions: Sequence[sl.Question]) -> str:
    """Such as `5 special squares and 3 questions`, or nothing."""
    counts = {"special square": len(specials), "question": len(questions)}
    parts = [counted(count, noun) for noun, count in counts.items() if count]
    return listed(parts) if parts else ""


def find_preset(text: str) -> sl.Preset:
    """The preset of that name, or the game in that file."""
    if not text:
        return PLAIN_RACE
    file = preset_file(text)
    return sl.load_preset(file) if file else sl.presets()[sl.presets().find(text)]


def find_board(
    text: str, snakes: int | None = None, ladders: int | None = None, seed: int = 0
) -> sl.Board:
    """The board that a name, a number of squares or a file's path stands for."""
    if _SQUARES.fullmatch(text):
        return sl.Board.generate(int(text), snakes, ladders, seed)
    if snakes is not None or ladders is not None:
        raise sl.BoardError(COUNTS_NEED_SQUARES)
    file = board_file(text)
    if file is None:
        return sl.boards()[sl.boards().find(text)]
    board = sl.load_board(file)
    if file.parent == own_folder() and not board.name:
        with contextlib.suppress(sl.BoardError):  # A file's name may be too long for a board.
            return attrs.evolve(board, name=file.stem)
    return board


def preset_file(text: str) -> Path | None:
    """The file that this name or path stands for, if it stands for one."""
    return _file(text, sl.presets(), "preset", sl.RuleError)


def board_file(text: str) -> Path | None:
    """The file that this name or path stands for, if it stands for one."""
    return None if _SQUARES.fullmatch(text) else _file(text, sl.boards(), "board", sl.BoardError)


def _file(
    text: str, installed: Collection[str], noun: str, error: type[sl.SnakeLadderError]
) -> Path | None:
    """A file's path may leave out `.toml`, unless it is then the name of something on offer."""
    if not text or text in installed:
        return None
    if os.path.isfile(text):  # noqa: PTH113 (Path's can raise)
        return Path(text)
    files = dict.fromkeys(installed) | own_files(own_folder())
    try:
        return files[sl.Catalog(files, {}, noun, error).find(text)]
    except error:
        for file in (f"{text}.toml", own_folder() / text):
            if os.path.isfile(file):  # noqa: PTH113
                return Path(file)
        if _NAME.fullmatch(text):
            raise
    return Path(text)
