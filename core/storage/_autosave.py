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
from ._files import PathLike, complaint, replace
from ._saves import lines


class SaveConflict(SaveError):
    """Another program has replaced or changed the file since this one last wrote it."""


class Autosave:
    """A save that follows a game: `write` appends new steps and cuts off undone ones.

    The first `write` replaces the file with one of this object's own making, and only that file
    is ever appended to. So two programs never mix their steps, and no lock can be left behind:
    the one that came first gets a `SaveConflict`, and can go on in another file.
    """

    def __init__(self, path: PathLike) -> None:
        self.path = Path(path)
        self._file: FileIO | None = None
        self._identity: os.stat_result | None = None
        self._written: list[tuple[tuple[Event, ...], int]] = []
        """Each step in the file, with the offset at which it ends."""

    def write(self, game: Game) -> None:
        """Make the file hold the game. After a `SaveError` it still holds whole steps."""
        try:
            if self._file is None:
                self._claim(game)
            else:
                self._follow(self._file, game)
        except (OSError, ValueError) as error:
            raise SaveError(complaint("write", self.path, error)) from error

    def _claim(self, game: Game) -> None:
        texts, self._written, end = [], [], 0
        for events in game.steps:
            texts.append(lines(events).encode())
            self._written.append((events, end := end + len(texts[-1])))
        self._identity = replace(self.path, texts)
        self._file = FileIO(self.path, "r+")

    def _follow(self, file: FileIO, game: Game) -> None:
        written, mine = self._written, os.fstat(file.fileno())
        assert self._identity is not None
        if not (
            self.path.exists()
            and os.path.samestat(mine, self._identity)
            and os.path.samestat(mine, self.path.stat())
            and mine.st_size == written[-1][1]
        ):
            raise SaveConflict(escaped(f"another program has changed {self.path}"))
        # Games that share a step's very object share all the steps before it.
        shared = min(len(written), game.step + 1)
        while shared and game.at(shared - 1).last_events is not written[shared - 1][0]:
            shared -= 1
        if not shared:
            self.close()
            self._claim(game)
            return
        if shared < len(written):
            file.truncate(written[shared - 1][1])
            del written[shared:]
        for step in range(shared, game.step + 1):
            self._append(file, game.at(step).last_events)

    def _append(self, file: FileIO, events: tuple[Event, ...]) -> None:
        text, end = lines(events).encode(), self._written[-1][1]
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
        """Flush the file to disk and let go of it."""
        if self._file is not None:
            with self._file, contextlib.suppress(OSError):
                os.fsync(self._file.fileno())
            self._file = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
