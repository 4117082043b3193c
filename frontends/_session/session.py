"""A game that people are playing, saved at every step."""

import os
import re
from pathlib import Path
from typing import Self

import snakeladder as sl
from snakeladder._text import escaped, shown
from snakeladder.storage import Autosave, SaveConflict

from .folder import Folder


def person_is_due(state: sl.State) -> bool:
    return state.current is not None and state.current.computer is None


def computer_is_due(state: sl.State) -> bool:
    return state.current is not None and state.current.computer is not None


def read_faces(text: str) -> list[int]:
    """The faces of real dice, typed as `4`, `3 5` or `3+5`."""
    if not re.fullmatch(r"\s*[0-9]{1,9}([\s+,]+[0-9]{1,9})*\s*", text):
        raise sl.IllegalCommand(f"type the number on each die, not {shown(text)}")
    return [int(face) for face in re.findall(r"[0-9]+", text)]


def typed_path(text: str) -> str:
    """A path as a shell would have passed it on."""
    return os.path.expanduser(text.strip())  # noqa: PTH111 (Path's raises on an unknown user)


class Session:
    """The game is kept in an autosave in the folder, and also in the player's `file` if any.

    A failure to save never stops play: it is added to `notices`, for the frontend to show.
    """

    def __init__(
        self, folder: Folder, game: sl.Game, autosave: Path, file: Path | None = None
    ) -> None:
        self.folder = folder
        self.game = game
        self.notices: list[str] = []
        self._autosave = Autosave(autosave)
        self._file = Autosave(file) if file else None
        self._failing: set[Path] = set()
        # Merely looking at a finished game must not enter it in the statistics.
        if not game.state.over:
            self.go_to(game)

    @classmethod
    def begin(cls, folder: Folder, game: sl.Game, file: Path | None = None) -> Self:
        """Sit down to a new game."""
        return cls(folder, game, folder.new_file(), file)

    @classmethod
    def resume(cls, folder: Folder, game: sl.Game, source: Path) -> Self:
        """Go on with a save, in its own file."""
        if folder.owns(source):
            return cls(folder, game, source)
        return cls(folder, game, folder.file_for_copy(game), source)

    @classmethod
    def branch(cls, folder: Folder, game: sl.Game, source: Path | None = None) -> Self:
        """Go on with a game, and leave the file that it came from as it is."""
        if source and folder.owns(source):
            return cls(folder, game, folder.further_file(source))
        return cls(folder, game, folder.file_for_copy(game))

    @property
    def path(self) -> Path:
        """Where the player will look for this game."""
        if self._file and self._file.path not in self._failing:
            return self._file.path
        return self._autosave.path

    @property
    def saved(self) -> bool:
        """Whether `path` holds every step."""
        return self.path not in self._failing

    def go_to(self, game: sl.Game) -> None:
        """Make this the game, and save it."""
        self.game = game
        self.folder.make()
        if not self._write(self._autosave):
            self._autosave = Autosave(self.folder.further_file(self._autosave.path))
            self._write(self._autosave)
            self._carry_on()
        if self._file and not self._write(self._file):
            self._file = None
            self._carry_on()

    def _write(self, save: Autosave) -> bool:
        """Returns whether the file is still this session's to write."""
        try:
            save.write(self.game)
        except SaveConflict as error:
            save.close()
            self.notices.append(str(error))
            return False
        except sl.SaveError as error:
            if save.path not in self._failing:
                self.notices.append(f"Not saved: {error}. You can play on.")
            self._failing.add(save.path)
        else:
            self._failing.discard(save.path)
        return True

    def _carry_on(self) -> None:
        self.notices.append(escaped(f"This game goes on in {self._autosave.path}."))

    def undo(self) -> None:
        """Take back the last step that a person made, and the computers' replies to it."""
        for step in reversed(range(self.game.step)):
            if person_is_due(self.game.at(step).state):
                return self.go_to(self.game.at(step))
        raise sl.IllegalCommand("there is nothing to undo")

    def redo(self) -> None:
        """Put back what `undo` took."""
        game = self.game.redo()
        while game.can_redo and computer_is_due(game.state):
            game = game.redo()
        self.go_to(game)

    def file_named(self, name: str) -> Path:
        """A bare name is a save in the folder, where the menu lists it. The rest are paths."""
        name = name.strip()
        if not name:
            raise sl.SaveError("type a name for the save")
        if re.fullmatch(r"[\w -]+", name):
            self.folder.make()
            return self.folder.path / f"{name}.jsonl"
        return Path(typed_path(name))

    def would_overwrite(self, path: Path) -> bool:
        """Whether saving there would replace something other than this game's own files."""
        return os.path.lexists(path) and not self._follows(path)

    def save_copy(self, path: Path) -> str:
        """Save the game as it stands, and say so."""
        if not self._follows(path):
            sl.save(self.game, path)
        return escaped(f"Saved to {path}.")

    def _follows(self, path: Path) -> bool:
        saves = [s for s in (self._autosave, self._file) if s and s.path not in self._failing]
        return any(os.path.realpath(save.path) == os.path.realpath(path) for save in saves)

    def close(self) -> None:
        self._autosave.close()
        if self._file:
            self._file.close()

    @property
    def farewell(self) -> str:
        """What to tell a player who leaves."""
        if not self.saved:
            return escaped(f"The last steps could not be saved to {self.path}.")
        file = "" if self.path == self._autosave.path else f" {self.path}"
        hint = "" if self.game.state.over else f" Go on with: snakeladder resume{file}"
        return escaped(f"The game is saved in {self.path}.{hint}")
