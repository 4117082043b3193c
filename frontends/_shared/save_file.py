"""One of the files in which a session keeps its game."""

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
        """What taking the file over may replace: what the player opened, or left in it."""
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
        """Nothing, if there is no file to read."""
        with contextlib.suppress(OSError):
            if self.path.is_file():
                return self.path.read_bytes()
        return b""
