"""The files in which a session keeps its game."""

import contextlib
import os
from pathlib import Path

import snakeladder as sl
from snakeladder.storage import Autosave, Folder, SaveConflict

from .._text import escaped


def make(folder: Folder) -> None:
    """Create the folder if possible. If not, the write that follows says what is wrong."""
    with contextlib.suppress(OSError):
        folder.path.mkdir(parents=True, exist_ok=True)


class SaveFile:
    """An `Autosave` that makes a deleted file again, and never replaces another program's steps.

    An `Autosave` takes its file over at its first write. That can come long after the player
    opened the file, if the disk was full or the game was over.
    """

    def __init__(self, path: Path) -> None:
        self.path = path
        self.failing = False
        """Whether the last write failed."""
        self._autosave: Autosave | None = None
        """Set while the file is taken over."""
        self._replaceable = self._contents()
        """The file's bytes when it was opened or last closed. Any others are another program's."""
        self._written: sl.Game | None = None

    def write(self, game: sl.Game) -> None:
        """Raises `SaveConflict` if the file is now another program's."""
        self.failing = True
        if self._autosave and os.path.lexists(self.path):
            self._autosave.write(game)
        elif (contents := self._contents()) not in (b"", self._replaceable):
            raise SaveConflict(escaped(f"another program has changed {self.path}"))
        elif not contents or game is not self._written:
            autosave = Autosave(self.path)
            autosave.write(game)
            self._autosave = autosave
        self._written, self.failing = game, False

    def close(self) -> None:
        """Straight after a write: flush the file to disk, and let go of it until the next."""
        if self._autosave and not self.failing:
            self._autosave.close()
            self._autosave, self._replaceable = None, self._contents()

    def write_and_close(self, game: sl.Game) -> None:
        self.write(game)
        self.close()

    def is_at(self, path: Path) -> bool:
        try:
            return self.path.samefile(path)
        except (OSError, ValueError):
            return False

    def _contents(self) -> bytes:
        """The file's bytes, or none if it cannot be read."""
        with contextlib.suppress(OSError):
            if self.path.is_file():
                return self.path.read_bytes()
        return b""


class GameFiles:
    """A game's autosave in the folder, and the player's own file if there is one."""

    def __init__(self, folder: Folder, autosave: Path, own: Path | None) -> None:
        self._folder = folder
        self._autosave = SaveFile(autosave)
        self._own = SaveFile(own) if own else None

    @property
    def path(self) -> Path:
        """Where the player will look for the game."""
        return (self._own if self._own and not self._own.failing else self._autosave).path

    @property
    def saved(self) -> bool:
        """Whether the last write reached `path`."""
        return not all(file.failing for file in self._all)

    @property
    def _all(self) -> list[SaveFile]:
        return [file for file in (self._own, self._autosave) if file]

    def include(self, path: Path) -> bool:
        """Whether the last write reached that file."""
        return any(file.is_at(path) and not file.failing for file in self._all)

    def write(self, game: sl.Game) -> list[str]:
        """Returns what to tell the player. A file that another program has taken is given up."""
        make(self._folder)
        notices: list[str] = []
        lost_autosave = not _try_to_write(self._autosave, game, notices)
        if lost_autosave:
            self._autosave = SaveFile(self._folder.new_path(same_game_as=self._autosave.path))
            _try_to_write(self._autosave, game, notices)
        lost_own = self._own and not _try_to_write(self._own, game, notices)
        if lost_own:
            self._own = None
        if lost_autosave or lost_own:
            notices.append(escaped(f"This game goes on in {self._autosave.path}."))
        return notices

    def close(self) -> None:
        for file in self._all:
            file.close()


def _try_to_write(file: SaveFile, game: sl.Game, notices: list[str]) -> bool:
    """Write the game, and return `False` if another program has taken the file."""
    told = file.failing
    try:
        file.write(game)
    except SaveConflict as error:
        notices.append(str(error))
        return False
    except sl.SaveError as error:
        if not told:
            notices.append(f"Not saved: {error}. You can play on.")
    return True
