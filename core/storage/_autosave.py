"""Add to a save as its game is played, at a cost that does not grow with the game."""

import contextlib
import os
import zlib
from io import FileIO
from pathlib import Path
from typing import Self

from .._errors import SaveError
from .._game import Game, place_of
from .._log.writer import Addition, Writer
from .._text import escaped
from ._files import PathLike, Stamp, failing_to, replacing
from ._saves import encoded, refuse_if_too_big


class SaveConflict(SaveError):
    """Another program has replaced, changed or deleted the file since this one last wrote it."""

    code = "conflict"


class Autosave:
    """A save that follows a game: `write` appends whatever is new, an undo included.

    The first `write` replaces the file with one of this object's own making, and only that file
    is ever appended to. So two programs never mix their steps, and no lock can be left behind:
    the one that came first gets a `SaveConflict`, and can go on in another file.
    """

    # The file is open only during a write, because Windows cannot replace one that is open.

    def __init__(self, path: PathLike) -> None:
        self.path = Path(path)
        self._stamp: Stamp | None = None
        """The file as this object left it, once it has made one."""
        self._writer = Writer()
        self._checksum = 0

    def write(self, game: Game) -> None:
        """Make the file open as this game. After a `SaveError` it is as it was.

        The file keeps every step and comment that it was given. Only another game replaces it, and
        one that was loaded or trimmed counts as another.
        """
        history, cursor = place_of(game)
        with failing_to("write", self.path):
            if self._stamp is not None:
                with self._reopened() as file:
                    if self._writer.has_begun(history):
                        self._append(file, self._writer.addition(history, cursor))
                        return
            self._replace((writer := Writer()), writer.addition(history, cursor))

    def _replace(self, writer: Writer, whole: Addition) -> None:
        text = encoded(whole.entries)
        refuse_if_too_big(self.path, len(text))
        with replacing(self.path) as file:
            file.write(text)
        writer.commit(whole)
        self._writer, self._checksum = writer, zlib.crc32(text)
        # Not the draft's stamp: on some drives a file's id changes when it is renamed.
        self._stamp = Stamp.of(self.path.stat())._replace(size=len(text))

    def _append(self, file: FileIO, addition: Addition) -> None:
        text, end = encoded(addition.entries), file.seek(0, os.SEEK_END)
        refuse_if_too_big(self.path, end + len(text))
        try:
            done = 0
            while done < len(text):
                done += file.write(text[done:])
        except BaseException:
            with contextlib.suppress(OSError):
                file.truncate(end)
            raise
        self._writer.commit(addition)
        self._checksum = zlib.crc32(text, self._checksum)
        self._stamp = Stamp.of(os.fstat(file.fileno()))

    def _reopened(self) -> FileIO:
        with contextlib.suppress(FileNotFoundError), contextlib.ExitStack() as unless_ours:
            file = unless_ours.enter_context(FileIO(self.path, "r+"))
            if self._is_as_left(file):
                unless_ours.pop_all()
                return file
        raise SaveConflict(escaped(f"another program has changed {self.path}"))

    def _is_as_left(self, file: FileIO) -> bool:
        left, found = self._stamp, Stamp.of(os.fstat(file.fileno()))
        if left is None or (found.identity, found.size) != (left.identity, left.size):
            return False
        # A new time may be a new file that was given the old id, a write that was taken back, or
        # only a drive that is slow to set it.
        return found.modified == left.modified or zlib.crc32(file.readall()) == self._checksum

    def close(self) -> None:
        """Flush the file to disk and let go of it. A further `write` would replace it again."""
        if self._stamp is not None:
            with contextlib.suppress(OSError, SaveConflict), self._reopened() as file:
                os.fsync(file.fileno())
            self._stamp = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
