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
        self._autosave = Autosave(path)
        self._taken_over = False
        self._replaceable = self._contents()
        """What taking the file over may replace: what the player opened, or left in it."""
        self._game: sl.Game | None = None
        """What was last written."""

    def write(self, game: sl.Game) -> None:
        """Raises `SaveConflict` if the file is now another program's."""
        self.failing = True
        if self._taken_over and not os.path.lexists(self.path):
            self.close()
        if not self._taken_over and self._contents() not in (b"", self._replaceable):
            raise SaveConflict(escaped(f"another program has changed {self.path}"))
        self._autosave.write(game)
        self._game, self._taken_over, self.failing = game, True, False

    def close(self) -> None:
        """Flush the file to disk, and let go of it until the next write."""
        self._autosave.close()
        if self._game is not None:
            self._taken_over, self._replaceable = False, sl.dumps(self._game).encode()

    def holds(self, game: sl.Game) -> bool:
        """Whether the file on the disk is this game's save."""
        return self._contents() == sl.dumps(game).encode()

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
