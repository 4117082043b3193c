"""The screen on which a game is played."""

import functools
from collections.abc import Callable, Sequence
from pathlib import Path

import attrs

import snakeladder as sl

from ..._session import halts
from ..._session.session import Session, computer_is_due, person_is_due, read_faces
from ..._text import escaped
from ..background.worker import Worker
from ..drawing.canvas import Canvas
from ..drawing.table import draw_table
from ..keys import Key
from ..prompt import Prompt
from ..shell import Shell
from .end import End
from .replay import Replay
from .stage import Stage

_PAUSE = 0.6
"""Seconds that a computer waits, so that a person can follow what it does."""
_DIGITS = "123456789"


def sit_down(shell: Shell, session: Session) -> None:
    """Leave every screen but the menu, and play."""
    shell.home()
    shell.session = session
    shell.open(Play(shell, session))


def watch(shell: Shell, game: sl.Game, source: Path) -> None:
    """Replay a game, with the offer to play on from any step of it."""

    def play_on(game: sl.Game) -> None:
        sit_down(shell, Session.branch(shell.folder, game, source))

    shell.open(Replay(shell, game, play_on))


class Play(Stage):
    def __init__(self, shell: Shell, session: Session) -> None:
        super().__init__(shell, session.game)
        self._session = session
        self._cursor = 0
        self._computer = Worker(sl.Game.play_step)
        self._hurried = False
        self._stalled = False
        """Whether a computer's step failed, so that it is not tried without end."""

    def draw(self, canvas: Canvas) -> None:
        cursor = self._cursor if person_is_due(self.game.state) else None
        status = "NOT SAVED" if not self._session.saved else "Stopped" if self._stalled else ""
        draw_table(canvas, attrs.evolve(self.view(), cursor=cursor, status=status))

    def keys(self) -> Sequence[Key]:
        return (
            *self._keys_to_go_on(),
            Key("u backspace", "Undo", lambda: self._travel(self._session.undo)),
            Key("r", "Redo", lambda: self._travel(self._session.redo)),
            Key("s", "Save", self._ask_where_to_save),
            *self.common_keys(),
            Key("escape m", "Menu", self.shell.home),
        )

    def _keys_to_go_on(self) -> Sequence[Key]:
        state = self.game.state
        if self.moving:
            return [Key("space enter", "Skip", self.interrupt)]
        if state.over:
            return [Key("space enter", "Results", self._show_results)]
        if computer_is_due(state):
            return [Key("space enter", "Try again" if self._stalled else "Hurry", self._hurry)]
        if not state.choices:
            return [
                Key("space enter", "Roll", lambda: self._play(sl.Roll())),
                Key("d", "Real dice", self._ask_for_faces),
            ]
        digits = _DIGITS[: len(state.choices)]
        first, *others = (
            Key(digit, "", functools.partial(self._choose, index))
            for index, digit in enumerate(digits)
        )
        return [
            attrs.evolve(first, label="Choose", caption=f"1-{digits[-1]}"),
            *others,
            Key("enter", "Pick", lambda: self._choose(self._cursor), caption="up-down-enter"),
            Key("down right tab", "", lambda: self._highlight(1)),
            Key("up left", "", lambda: self._highlight(-1)),
        ]

    def next_move(self, rested: float) -> bool:
        if self._stalled or not computer_is_due(self.game.state):
            return False
        try:
            with halts.explained(self._session):
                after = self._computer.poll(self.game)
        except sl.SnakeLadderError:
            self._stalled = True
            raise
        patient = self.shell.settings.animation and not self._hurried
        if after is None or (patient and rested < _PAUSE):
            return False
        self._step(after)
        return True

    def _play(self, command: sl.Command) -> None:
        """A halt is told, not raised, which closes any question so that undo and save work."""
        try:
            with halts.explained(self._session):
                self._step(self.game.apply(command))
        except halts.Halt as halt:
            self.shell.tell(halt)

    def _step(self, game: sl.Game) -> None:
        self._travel(lambda: self._session.go_to(game), animated=True)

    def _travel(self, go: Callable[[], None], *, animated: bool = False) -> None:
        go()
        self._cursor, self._hurried, self._stalled = 0, False, False
        self.show(self._session.game, animated=animated)

    def _hurry(self) -> None:
        if self._stalled:
            self._computer = Worker(sl.Game.play_step)
        self._hurried, self._stalled = True, False

    def _highlight(self, by: int) -> None:
        self._cursor = (self._cursor + by) % len(self.game.state.choices)

    def _choose(self, index: int) -> None:
        self._play(sl.Choose(index))

    def _ask_for_faces(self) -> None:
        def roll(text: str) -> None:
            self._play(sl.Roll(tuple(read_faces(text))))

        count = self.game.state.rolling.count
        question = "Your die shows:" if count == 1 else f"Your {count} dice show (with spaces):"
        self.shell.ask(Prompt(question, roll, pattern="[0-9 +,]"))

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

    def _show_results(self) -> None:
        shell, game, source = self.shell, self.game, self._session.path
        shell.open(End(shell, game, lambda: watch(shell, game, source)))
