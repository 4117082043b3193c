"""Opening a game or a replay, and the screen of a game that this program holds."""

import functools
from collections.abc import Callable, Sequence

import attrs

import snakeladder as sl

from ..._shared.replay import Replay
from ..._shared.session import Session, computer_is_due
from ..._shared.sitting import Sitting
from ..._text import escaped
from ..background.worker import Worker
from ..drawing import cards
from ..drawing.snapshot import Snapshot
from ..keys import Key
from ..prompt import Prompt
from ..shell import Shell
from .replay import ReplayScene
from .rolls import RealRolls, ask_for_faces
from .sitting import SittingScene

_PAUSE = 0.6
"""Seconds that a computer waits, so that a person can follow what it does."""
_READING_SPEED = 15
"""Characters a second. A computer also waits while the words on a card are read."""
_THINKING = 0.3
"""Seconds after which a computer that has not moved is shown to be thinking."""


def sit_down(shell: Shell, session: Sitting) -> None:
    """Leave every screen but the menu, and play."""
    shell.home()
    shell.sittings.append(session)
    again = functools.partial(sit_down, shell)
    if isinstance(session, Session):
        shell.open(SessionScene(shell, session, again))
    else:
        shell.open(SittingScene(shell, session, again))


def watch(shell: Shell, replay: Replay) -> None:
    shell.open(ReplayScene(shell, replay, functools.partial(sit_down, shell)))


class SessionScene(SittingScene):
    """It also plays the computers, and offers undo, dice and saves."""

    _session: Session

    def __init__(self, shell: Shell, session: Session, sit_down: Callable[[Sitting], None]) -> None:
        super().__init__(shell, session, sit_down)
        self._computer = Worker(session.computer_step)
        self._hurried = False
        self._dots = 0
        """How many dots follow "is thinking". With none, those words are not shown."""
        self._stalled = False
        """Whether a computer's step failed, so that it is not tried without end."""

    def snapshot(self) -> Snapshot:
        snapshot = super().snapshot()
        if self._stalled:
            return attrs.evolve(snapshot, status=snapshot.status or "Stopped")
        thinking = f"{snapshot.view['current']} is thinking{'.' * self._dots:<3}"
        return attrs.evolve(snapshot, doing=thinking) if self._dots else snapshot

    def own_keys(self) -> Sequence[Key]:
        def hurry() -> str:
            return "Try again" if self._stalled else "Hurry"

        session = self._session
        return (
            Key("space enter", hurry, self._hurry, when=self._computer_is_due),
            Key("d", "Real dice", self._ask_for_faces, when=self.may_roll),
            self._undo_key(),
            Key("r", "Redo", lambda: self._travel(session.redo), lambda: session.game.can_redo),
            Key("f", "Fix", self._show_rolls, self._has_real_dice),
            Key("s", "Save", self._ask_where_to_save),
        )

    def _undo_key(self) -> Key:
        return Key("u backspace", "Undo", lambda: self._travel(self._session.undo))

    def ways_out(self) -> Sequence[Key]:
        return [*([self._undo_key()] if self._session.can_undo else []), *super().ways_out()]

    def _computer_is_due(self) -> bool:
        return self.at_rest() and computer_is_due(self.game.state) and not self.view["stuck"]

    def _pause(self) -> float:
        """How long a computer waits before its step."""
        if self._hurried:
            return 0
        texts = [*cards.to_read(self.snapshot()), self.view["prompt"]] if self.has_people() else []
        return _PAUSE * self.shell.settings.animation + sum(map(len, texts)) / _READING_SPEED

    def next_move(self, rested: float) -> bool:
        if self._stalled or not self._computer_is_due():
            return super().next_move(rested)
        try:
            after = self._computer.poll(self.game)
        except sl.SnakeLadderError:
            self._stalled = True
            raise
        if after is not None and rested >= self._pause():
            self._session.go_to(after)
        beats = int(rested / _THINKING) if after is None else 0
        before, self._dots = self._dots, beats and 1 + (beats - 1) % 3
        return super().next_move(rested) | (self._dots != before)

    def show(self, game: sl.Game, *, animated: bool = False) -> None:
        self._hurried = self._stalled = False
        self._dots = 0
        super().show(game, animated=animated)

    def _travel(self, go: Callable[[], None]) -> None:
        go()
        self.show(self._session.game)

    def _hurry(self) -> None:
        if self._stalled:
            self._computer = Worker(self._session.computer_step)
        self._hurried, self._stalled = True, False

    def _ask_for_faces(self) -> None:
        ask_for_faces(self.shell, self.game.state, lambda faces: self.give(sl.Roll(faces)))

    def _show_rolls(self) -> None:
        self.shell.open(RealRolls(self.shell, self._session))

    def _has_real_dice(self) -> bool:
        return any(roll.real for roll in self.snapshot().recent_rolls())

    def _ask_where_to_save(self) -> None:
        def accept(name: str) -> None:
            path = self._session.file_named(name)

            def save(_: str = "") -> None:
                self.shell.tell(self._session.save_copy(path))

            if self._session.would_overwrite(path):
                question = escaped(f"{path} exists. Overwrite it?")
                self.shell.ask(Prompt(question, save, yes_or_no=True))
            else:
                save()

        self.shell.ask(Prompt("Save as (a name or a path):", accept, "my game"))
