"""The board that is being edited: its history, its file, and a spare copy of unsaved work."""

import contextlib
import os
import secrets
from pathlib import Path

import snakeladder as sl
from snakeladder.storage import Folder

from ..._shared.save_file import make
from ..._text import escaped

_SPARE = "unsaved-board-{}.toml"


def left_unsaved(folder: Folder) -> Path | None:
    """The spare copy of an editor that was ended before it could ask, if there is one."""
    return min(folder.path.glob(_SPARE.format("*")), default=None)


def _alike(one: sl.Board, other: sl.Board | None) -> bool:
    """Unlike `==`, it minds what is only for display."""
    return other == one and (other.name, other.columns) == (one.name, one.columns)


class Draft:
    """While it is `unsaved`, a copy in the folder outlives a terminal that is closed."""

    def __init__(self, folder: Folder, board: sl.Board, file: Path | None = None) -> None:
        self.file = file
        self._folder = folder
        self._boards = [board]
        self._step = 0
        self._saved = board
        self._written: bytes | None = None
        self._spare = folder.path / _SPARE.format(secrets.token_hex(4))

    @property
    def board(self) -> sl.Board:
        return self._boards[self._step]

    @property
    def previous(self) -> sl.Board:
        """The board before the last change, if there has been one."""
        return self._boards[max(0, self._step - 1)]

    @property
    def title(self) -> str:
        file = escaped(self.file.name) if self.file else ""
        return ", ".join(filter(None, (self.board.name, file)))

    @property
    def unsaved(self) -> bool:
        return not _alike(self.board, self._saved)

    def change(self, board: sl.Board) -> None:
        if not _alike(board, self.board):
            self._boards[self._step + 1 :] = [board]
            self.go(1)

    def can_go(self, steps: int) -> bool:
        return 0 <= self._step + steps < len(self._boards)

    def go(self, steps: int) -> None:
        """Back through the history, or forward."""
        self._step += steps
        if self.unsaved:
            make(self._folder)
            sl.save_board(self.board, self._spare)
        else:
            self.discard()

    def recover(self, spare: Path) -> None:
        """Take over what `left_unsaved` found."""
        self.change(sl.load_board(spare))
        with contextlib.suppress(OSError):
            spare.unlink()

    def would_overwrite(self, path: Path) -> bool:
        """Whether anything is there but what this draft last wrote to its own file."""
        own = path == self.file and self._written is not None and _contents(path) == self._written
        return os.path.lexists(path) and not own

    def save(self, path: Path) -> None:
        sl.save_board(self.board, path)
        self.file, self._saved, self._written = path, self.board, _contents(path)
        self.discard()

    def discard(self) -> None:
        """Remove the spare copy."""
        with contextlib.suppress(OSError):
            self._spare.unlink()


def _contents(path: Path) -> bytes | None:
    with contextlib.suppress(OSError):
        if path.is_file():
            return path.read_bytes()
    return None
