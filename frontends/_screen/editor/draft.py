"""The game that is being edited: its history, its file, and a spare copy of unsaved work."""

import contextlib
import os
import secrets
from pathlib import Path

import attrs

import snakeladder as sl
from snakeladder.storage import Folder, replacing

from ..._shared.save_file import make
from ..._text import escaped
from .game_file import board_of, updated, written
from .words import with_board

_SPARE = "unsaved-board-{}.toml"


def left_unsaved(folder: Folder) -> Path | None:
    """The spare copy that an editor left when it was ended with unsaved work, if any."""
    return min(folder.path.glob(_SPARE.format("*")), default=None)


def _alike(one: sl.Preset, other: sl.Preset) -> bool:
    """Unlike `==`, this also compares the boards' names and columns."""
    mine, theirs = board_of(one), board_of(other)
    return one == other and (mine.name, mine.columns) == (theirs.name, theirs.columns)


class Draft:
    """While it is `unsaved`, a copy in the folder outlives a terminal that is closed."""

    def __init__(
        self, folder: Folder, game: sl.Preset | sl.Board, file: Path | None = None
    ) -> None:
        game = sl.Preset("", "", game) if isinstance(game, sl.Board) else game
        self.file = file
        self._folder = folder
        self._saved = attrs.evolve(game, board=board_of(game))
        self._games = [self._saved]
        self._step = 0
        self._written: bytes | None = None
        self._spare = folder.path / _SPARE.format(secrets.token_hex(4))

    @property
    def game(self) -> sl.Preset:
        return self._games[self._step]

    @property
    def board(self) -> sl.Board:
        return board_of(self.game)

    @property
    def previous(self) -> sl.Board:
        """The board before the last change, if there has been one."""
        return board_of(self._games[max(0, self._step - 1)])

    @property
    def title(self) -> str:
        file = escaped(self.file.name) if self.file else ""
        name = "" if self.file and self.board.name == self.file.stem else self.board.name
        return ", ".join(filter(None, (name, file)))

    @property
    def unsaved(self) -> bool:
        return not _alike(self.game, self._saved)

    def named(self, file: Path | None) -> sl.Preset:
        """The game with its board's name as its title. A board with no name takes the file's."""
        name = self.board.name or (escaped(file.stem)[:100] if file else "")
        board = attrs.evolve(self.board, name=name)
        return attrs.evolve(self.game, title=name or "Your board", board=board)

    def change(self, game: sl.Preset) -> None:
        if not _alike(game, self.game):
            self._games[self._step + 1 :] = [game]
            self.go(1)

    def change_board(self, board: sl.Board) -> list[int]:
        """Returns the squares whose words or actions had to go."""
        before = set(self.game.specials)
        self.change(with_board(self.game, board))
        return sorted(special.square for special in before - set(self.game.specials))

    def can_go(self, steps: int) -> bool:
        return 0 <= self._step + steps < len(self._games)

    def go(self, steps: int) -> None:
        """Back through the history, or forward."""
        self._step += steps
        if self.unsaved:
            make(self._folder)
            _write(self._spare, written(self.named(self.file) if self.file else self.game))
        else:
            self.discard()

    def recover(self, spare: Path) -> None:
        """Take over what `left_unsaved` found."""
        game = sl.load_preset(spare)
        if game.title == spare.stem:
            game = attrs.evolve(game, board=attrs.evolve(board_of(game), name=""))
        self.change(game)
        with contextlib.suppress(OSError):
            spare.unlink()

    def would_overwrite(self, path: Path) -> bool:
        """Whether anything is there but what this draft last wrote to its own file."""
        own = path == self.file and self._written is not None and _contents(path) == self._written
        return os.path.lexists(path) and not own

    def would_lose_something(self, path: Path) -> bool:
        """Whether saving there could drop what the editor does not know of, such as comments."""
        if path.suffix.lower() != ".toml" and not self._is_only_a_board():
            return True
        return self.would_overwrite(path) and self._update_of(path) is None

    def save(self, path: Path) -> None:
        game = self.named(path)
        if path.suffix.lower() == ".toml":
            _write(path, self._update_of(path) or written(game))
        elif self._is_only_a_board():
            sl.save_board(self.board, path)
        else:
            fault = "the editor writes words, rules and questions only to a .toml file"
            raise sl.SaveError(fault, code="cannot-write")
        self.file, self._saved, self._written = path, self.game, _contents(path)
        self.discard()

    def _is_only_a_board(self) -> bool:
        return self.game == sl.Preset(self.game.title, "", self.board)

    def _update_of(self, path: Path) -> str | None:
        """The text of the draft's own TOML file with its changes made, if they can be."""
        if path != self.file or path.suffix.lower() != ".toml" or not (data := _contents(path)):
            return None
        with contextlib.suppress(UnicodeError):
            return updated(data.decode("utf-8-sig"), self.named(path), path.name)
        return None

    def discard(self) -> None:
        """Remove the spare copy."""
        with contextlib.suppress(OSError):
            self._spare.unlink()


def _write(path: Path, text: str) -> None:
    with replacing(path) as file:
        file.write(text.encode())


def _contents(path: Path) -> bytes | None:
    with contextlib.suppress(OSError):
        if path.is_file():
            return path.read_bytes()
    return None
