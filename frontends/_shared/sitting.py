"""What the screen and plain mode need of a game, whether it is held here or elsewhere."""

import abc
import threading
from collections.abc import Sequence
from typing import Self

import snakeladder as sl
from snakeladder.storage import Folder


class NotSaved(sl.SaveError):
    """The player has left a game whose last steps are in no file."""

    code = "cannot-write"


def leads_to(earlier: sl.Game, later: sl.Game) -> bool:
    """Whether the later game has only gone on from the earlier, and is not undone or another."""
    return earlier.step <= later.step and later.at(earlier.step).state == earlier.state


class Sitting(abc.ABC):
    """A game that this terminal takes part in.

    Undo, real dice, saving and playing the computers are for a `Session`, which holds its game.
    Any other kind only passes commands on, and reports with `moved_on` and `tell` what it hears.
    """

    def __init__(self, folder: Folder, game: sl.Game) -> None:
        self.folder = folder
        """Where this terminal's settings and statistics are."""
        self.game = game
        """The latest that is known. Frontends show the steps up to it in turn."""
        self.notices: list[str] = []
        """Frontends take these out as they show them."""
        self._news = threading.Condition()

    @abc.abstractmethod
    def acts_for(self, name: str) -> bool:
        """Whether that seat is this terminal's, when no computer has it."""

    @abc.abstractmethod
    def give(self, command: sl.Command) -> None:
        """Return once `game` has the command's step, or raise a `SnakeLadderError` to refuse it."""

    @abc.abstractmethod
    def close(self) -> None:
        """The player has left the game. It is safe to do so again."""

    @abc.abstractmethod
    def leave(self) -> str:
        """Close, and return what to tell the player."""

    @property
    def saved(self) -> bool:
        """Whether the last step is kept, here or on a server."""
        return True

    def can_reseat(self, name: str) -> bool:
        """Whether this terminal may `give` a `Reseat` of that player."""
        return False

    @property
    def can_rematch(self) -> bool:
        return False

    def rematch(self) -> Self:
        """Start the next game, and return its sitting. That is this one, if `game` moves to it."""
        raise sl.IllegalCommand("there is no rematch in this game")

    @property
    def instructions(self) -> str:
        return self.game.instructions

    @property
    def status(self) -> str:
        """A word or two for the title bar."""
        return ""

    @property
    def is_up(self) -> bool:
        """Whether the game waits for a person at this terminal."""
        player = self.game.state.current
        return player is not None and player.computer is None and self.acts_for(player.name)

    # Any thread may call these.

    def moved_on(self, game: sl.Game) -> None:
        with self._news:
            self.game = game
            self._news.notify_all()

    def tell(self, notice: str) -> None:
        with self._news:
            self.notices.append(notice)
            self._news.notify_all()

    def wait(self, seen: sl.Game) -> None:
        """Until the game has moved on from the one seen, or there is a notice."""
        with self._news:
            while self.game is seen and not self.notices:
                self._news.wait(0.5)  # Windows hears Ctrl-C only between waits.


def leave_all(sittings: Sequence[Sitting]) -> str:
    """Leave the games of one run, and return what to tell the player of the last.

    An earlier game that could not be saved is tried again, and is told of too.
    Raises `NotSaved` if steps of any would be lost.
    """
    told, faults = [], []
    for sitting in sittings:
        is_last = sitting is sittings[-1]
        if is_last or not sitting.saved:
            try:
                told.append(("" if is_last else "An earlier game: ") + sitting.leave())
            except NotSaved as error:
                faults.append(("" if is_last else "in an earlier game, ") + str(error))
    if faults:
        failure = NotSaved("\n".join([*faults, *told]))
        failure.game = sittings[-1].game
        raise failure
    return "\n".join(told)
