"""What a replay can do besides stepping: change line, comment on a step, and play on."""

from collections import defaultdict
from collections.abc import Callable
from pathlib import Path
from typing import Self

import snakeladder as sl
from snakeladder.storage import Folder

from .lines import ending, on_line
from .save_file import SaveFile
from .session import Session
from .sitting import Sitting


class Replay:
    """One line of a game is on show. Looking at another never changes which one the save is on."""

    def __init__(
        self,
        folder: Folder,
        game: sl.Game,
        source: Path | None = None,
        *,
        salvaged: bool = False,
        session: Session | None = None,
    ) -> None:
        self.folder = folder
        self._game = game
        self.source = source
        self._keep: Callable[[sl.Game], None] | None = None
        """Saves the game with a new comment, if there is a save that may be changed."""
        if source and not salvaged:
            self._keep = session.go_to if session else SaveFile(source).write_and_close
        self._lines = game.lines
        self.show_line(game.line + 1)

    @classmethod
    def of(cls, sitting: Sitting) -> Self:
        """The replay of a game in play. Its session saves any comments, as it owns the files."""
        if isinstance(sitting, Session):
            return cls(sitting.folder, sitting.game, sitting.path, session=sitting)
        return cls(sitting.folder, sitting.game)

    def show_line(self, number: int) -> None:
        self.line = on_line(self._game, number)
        """The game at the end of the line on show."""
        self.number = number
        self._comments = self.line.comments
        forks = defaultdict(list)
        for other, line in enumerate(self._lines, 1):
            if other != number:
                forks[line.common_step(self.line)].append(other)
        self.forks: dict[int, list[int]] = dict(sorted(forks.items()))
        """The numbers of the other lines, by the last step that they share with this one."""

    @property
    def title(self) -> str:
        return f"Line {self.number:,} of {len(self._lines):,}" if self.forks else ""

    def notes(self, step: int) -> list[str]:
        """A step's comment, and the lines that part after it."""
        comment, others = self._comments.get(step), self.forks.get(step, [])
        notes = [f"Comment: {comment}"] if comment else []
        if others:
            notes.append(f"Line {others[0]:,} parts here, and {ending(self._lines[others[0] - 1])}")
        if others[1:]:
            notes.append(f"It is one of {len(others):,} lines that part here.")
        return notes

    def change_line(self, step: int, number: int | None = None) -> tuple[int, str]:
        """Show that line, or the next. Returns the step to go to, and how the two lines ended.

        It is the first step at which they differ, unless the step on show comes before that.
        """
        if number is None and not self.forks:
            raise sl.IllegalCommand("this game has only one line")
        old, old_number = self.line, self.number
        self.show_line(old_number % len(self._lines) + 1 if number is None else number)
        told = f"Line {self.number:,} {ending(self.line)}"
        if self.number == old_number:
            return step, told
        shared = self.line.common_step(old)
        told += f" Line {old_number:,} {ending(old)} They part after step {shared:,}."
        return (step if step < shared else shared + 1), told

    def comment(self, step: int, text: str) -> None:
        """Save a comment on a step of the line on show. An empty one removes it."""
        if self._keep is None:
            raise sl.IllegalCommand("this game has no save of its own that could hold a comment")
        commented = self.line.at(step).comment(text.strip())
        game = commented.lines[self._game.line].at(self._game.step)
        self._keep(game)
        self._game, self.line = game, commented.at(commented.last_step)
        self._comments = self.line.comments

    def play_on(self, step: int, same_dice: bool = False) -> Session:
        """Play from a step, in a new file. The dice are new, or the same game would follow."""
        game, told = self.line.at(step), []
        if same_dice:
            told = ["The dice are the same as before, so the same moves lead to the same game."]
        elif not game.state.over:
            game, told = game.reseed(), ["You play on with new dice. The first game is kept."]
        session = Session.branch(self.folder, game, self.source)
        session.notices += told
        return session
