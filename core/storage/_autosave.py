"""Keep a file equal to a game as it is played, at a cost that does not grow with the game."""

import contextlib
import os
from io import FileIO
from pathlib import Path
from typing import Self

from .._errors import SaveError
from .._game import Game
from .._model.events import Event
from .._text import escaped
from ._files import PathLike, Stamp, failing_to, replacing
from ._saves import encoded, refuse_if_too_big


class SaveConflict(SaveError):
    """Another program has replaced, changed or deleted the file since this one last wrote it."""

    code = "conflict"


class Autosave:
    """A save that follows a game: `write` appends new steps and cuts off undone ones.

    The first `write` replaces the file with one of this object's own making, and only that file
    is ever appended to. So two programs never mix their steps, and no lock can be left behind:
    the one that came first gets a `SaveConflict`, and can go on in another file.
    """

    # The file is open only during a write, because Windows cannot replace one that is open.

    def __init__(self, path: PathLike) -> None:
        self.path = Path(path)
        self._stamp: Stamp | None = None
        """The file as this object left it, once it has made one."""
        self._written: list[tuple[tuple[Event, ...], int]] = []
        """Each step in the file, with the offset at which it ends."""

    def write(self, game: Game) -> None:
        """Make the file hold the game. After a `SaveError` it still holds whole steps."""
        with failing_to("write", self.path):
            if self._stamp is None or not self._follow(game):
                self._claim(game)

    def _claim(self, game: Game) -> None:
        written = []
        with replacing(self.path) as file:
            for events in game.steps:
                file.write(encoded(events))
                written.append((events, end := file.tell()))
                refuse_if_too_big(self.path, end)
        # Not the draft's stamp: on some drives a file's id changes when it is renamed.
        self._written, self._stamp = written, Stamp.of(self.path.stat())

    def _follow(self, game: Game) -> bool:
        """Returns whether the file held any of this game."""
        written = self._written
        with self._reopened() as file:
            # Games that share a step's very object share all the steps before it.
            shared = min(len(written), game.step + 1)
            while shared and game.at(shared - 1).last_events is not written[shared - 1][0]:
                shared -= 1
            if not shared:
                return False
            try:
                if shared < len(written):
                    file.truncate(written[shared - 1][1])
                    del written[shared:]
                for step in range(shared, game.step + 1):
                    self._append(file, game.at(step).last_events)
            finally:
                self._stamp = Stamp.of(os.fstat(file.fileno()))
        return True

    def _reopened(self) -> FileIO:
        with contextlib.suppress(FileNotFoundError), contextlib.ExitStack() as unless_ours:
            file = unless_ours.enter_context(FileIO(self.path, "r+"))
            if self._is_as_left(file):
                unless_ours.pop_all()
                return file
        raise SaveConflict(escaped(f"another program has changed {self.path}"))

    def _is_as_left(self, file: FileIO) -> bool:
        left, found = self._stamp, Stamp.of(os.fstat(file.fileno()))
        if left is None or (found.identity, found.size) != (left.identity, self._written[-1][1]):
            return False
        # A new time may be a new file that was given the old id, or only a drive that is slow
        # to set it.
        return found.modified == left.modified or file.readall() == b"".join(
            encoded(events) for events, _ in self._written
        )

    def _append(self, file: FileIO, events: tuple[Event, ...]) -> None:
        text, end = encoded(events), self._written[-1][1]
        refuse_if_too_big(self.path, end + len(text))
        try:
            file.seek(end)
            done = 0
            while done < len(text):
                done += file.write(text[done:])
            self._written.append((events, end + done))
        except BaseException:
            with contextlib.suppress(OSError):
                file.truncate(self._written[-1][1])
            raise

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
