"""A game that people are playing, saved at every step."""

import contextlib
import itertools
import os
import re
import warnings
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Self

import snakeladder as sl
from snakeladder.storage import Folder

from .._text import escaped
from .halts import explained
from .paths import typed_path
from .phrases import command_line, sentence
from .rolls import amend_roll
from .save_file import GameFiles, make
from .sitting import NotSaved, Sitting
from .view import view_of

_RECENT_SAVES = 40


def person_is_due(state: sl.State) -> bool:
    return state.current is not None and state.current.computer is None


def computer_is_due(state: sl.State) -> bool:
    return state.current is not None and state.current.computer is not None


@contextlib.contextmanager
def warnings_into(notices: list[str]) -> Iterator[None]:
    """Collect what the loaders warn of, which would otherwise be printed over the screen."""
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always", UserWarning)
        yield
    notices += [str(warning.message) for warning in caught if warning.category is UserWarning]


def _played_further(folder: Folder, game: sl.Game) -> Path | None:
    """A recent save with more of this game. Continuing from the menu updates only the autosave."""
    recent = itertools.islice(folder.saves(), _RECENT_SAVES)
    longer = (s.path for s in recent if s.setup == game.setup and s.last_step > game.last_step)
    return next(longer, None)


class Session(Sitting):
    """The game is kept in an autosave in the folder, and also in the player's `file` if any.

    A failure to save never stops play: it is added to `notices`, for the frontend to show.
    """

    def __init__(
        self, folder: Folder, game: sl.Game, autosave: Path, file: Path | None = None
    ) -> None:
        super().__init__(folder, game)
        self._files = GameFiles(folder, autosave, file)
        # Merely looking at a finished game must not enter it in the statistics.
        self._only_looking = game.state.over
        self._copy: tuple[sl.Game, Path] | None = None
        """What the player last saved by name, and where."""
        self._save()

    @classmethod
    def begin(cls, folder: Folder, game: sl.Game, file: Path | None = None) -> Self:
        """Sit down to a new game."""
        return cls(folder, game, folder.new_path(), file)

    @classmethod
    def resume(cls, folder: Folder, game: sl.Game, source: Path) -> Self:
        """Go on with a save, in its own file."""
        if folder.is_autosave(source):
            return cls(folder, game, source)
        autosave = folder.path_for(game)
        further = None if autosave.exists() else _played_further(folder, game)
        session = cls(folder, game, autosave, source)
        if further:
            session.notices.append(escaped(f"This game was played further in {further}."))
        return session

    @classmethod
    def branch(cls, folder: Folder, game: sl.Game, source: Path | None = None) -> Self:
        """Go on with a game, and leave the file that it came from as it is."""
        path = source if source and folder.is_autosave(source) else folder.path_for(game)
        if source and path.exists():  # It holds the first game, whose result is to stand.
            path = folder.new_path(same_game_as=path)
        return cls(folder, game, path)

    # Playing.

    def acts_for(self, name: str) -> bool:
        return True

    def can_reseat(self, name: str) -> bool:
        return True

    @property
    def can_rematch(self) -> bool:
        return True

    def rematch(self) -> Self:
        return self.begin(self.folder, self.game.rematch())

    def give(self, command: sl.Command) -> None:
        with explained(self.game.state, lambda: self.can_undo):
            self.go_to(self.game.apply(command))

    def computer_step(self, game: sl.Game) -> sl.Game:
        """It changes nothing, so that a computer can think on another thread."""
        with explained(game.state, lambda: self.can_undo):
            return game.play_step()

    def let_computers_play(self) -> None:
        try:
            self.go_to(self.game.advance())
        except sl.SnakeLadderError as error:
            self.go_to(error.game or self.game)
            if error.code != "stuck":  # The view says so.
                with explained(self.game.state, lambda: self.can_undo):
                    raise

    def go_to(self, game: sl.Game) -> None:
        """Make this the game, and save it."""
        self.game, self._only_looking = game, False
        self._save()

    @property
    def can_undo(self) -> bool:
        """Whether a person has made a step."""
        return self._before_last_move(self.game) is not None

    def undo(self) -> None:
        """Take back the last step that a person made, and the computers' replies to it.

        A stuck game goes back to before it was, with new dice: the old would only stick again.
        """
        if (game := self._before_last_move(self.game)) is None:
            raise sl.IllegalCommand("there is nothing to undo")
        if view_of(self.game)["stuck"]:
            while view_of(game)["stuck"] and (earlier := self._before_last_move(game)):
                game = earlier
            game = game.reseed()
            self.notices.append("The dice are new, so the game can go another way.")
        self.go_to(game)

    @staticmethod
    def _before_last_move(game: sl.Game) -> sl.Game | None:
        for step in range(game.step, 0, -1):
            before, first = game.at(step - 1), game.at(step).last_events[0]
            if person_is_due(before.state) and not isinstance(first, sl.Reseeded):
                return before
        return None

    def redo(self) -> None:
        """Put back what `undo` took."""
        game = self.game.redo()
        while game.can_redo and computer_is_due(game.state):
            game = game.redo()
        self.go_to(game)

    def amend(self, step: int, faces: Sequence[int]) -> str:
        """Mend the roll at an earlier step, and say how many of the later steps still fitted."""
        game, told = amend_roll(self.game, step, faces)
        self.go_to(game)
        return told

    # Saving at every step.

    @property
    def path(self) -> Path:
        return self._files.path

    @property
    def saved(self) -> bool:
        return self._files.saved

    @property
    def status(self) -> str:
        return "" if self.saved else "NOT SAVED"

    def _save(self) -> None:
        if not self._only_looking:
            self.notices += self._files.write(self.game)

    def close(self) -> None:
        """Make sure that the game is on the disk. It is safe to do so again."""
        self._save()  # A file may have been changed or deleted since the last step.
        self._files.close()

    def leave(self) -> str:
        """Close, and return what to tell the player. Raises `NotSaved` if steps would be lost."""
        self.close()
        told = [sentence(notice) for notice in self.notices]
        if self._only_looking:
            return "\n".join([*told, "The game is over, and nothing was changed."])
        if self.saved:
            path = self.path
        elif self._copy and self._copy[0] is self.game:
            path = self._copy[1]
        else:
            fault = escaped(f"the last steps could not be saved to {self.path}.")
            raise NotSaved("\n".join([fault, *told]))
        hint = "" if self.game.state.over else f" Go on with: {command_line('resume', str(path))}"
        return "\n".join([*told, escaped(f"The game is saved in {path}.{hint}")])

    # Saving when the player asks.

    def file_named(self, name: str) -> Path:
        """A bare name is a save in the folder, where the menu lists it. The rest are paths."""
        name = name.strip()
        if not name:
            raise sl.SaveError("type a name for the save", code="cannot-write")
        if re.fullmatch(r"[\w -]+", name):
            make(self.folder)
            return self.folder.path / f"{name}.jsonl"
        return Path(typed_path(name))

    def would_overwrite(self, path: Path) -> bool:
        """Whether saving there would replace something other than this game's own files."""
        return os.path.lexists(path) and not self._is_kept_in(path)

    def save_copy(self, path: Path) -> str:
        """Save the game as it stands, and say so."""
        if not self._is_kept_in(path):
            sl.save(self.game, path)
        self._copy = self.game, path
        return escaped(f"Saved to {path}.")

    def _is_kept_in(self, path: Path) -> bool:
        self._save()  # It gives up any file that another program has taken.
        return not self._only_looking and self._files.include(path)
