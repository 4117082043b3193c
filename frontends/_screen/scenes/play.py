"""The screen on which a game is played."""

import functools
from collections.abc import Callable, Sequence
from pathlib import Path

import attrs

import snakeladder as sl

from ..._session.halts import Halt
from ..._session.session import Session, computer_is_due, read_faces
from ..._session.sitting import Sitting, leads_to
from ..._text import escaped
from ..background.worker import Worker
from ..controls import Click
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
_BACKLOG = 12
"""The most steps that are shown one by one. A screen that is further behind jumps ahead."""
_DIGITS = "123456789"


def sit_down(shell: Shell, session: Sitting) -> None:
    """Leave every screen but the menu, and play."""
    shell.home()
    shell.session = session
    shell.open(PlayHere(shell, session) if isinstance(session, Session) else Play(shell, session))


def watch(shell: Shell, game: sl.Game, source: Path | None) -> None:
    """Replay a game, with the offer to play on from any step of it."""

    def play_on(game: sl.Game) -> None:
        sit_down(shell, Session.branch(shell.folder, game, source))

    shell.open(Replay(shell, game, play_on))


class Play(Stage):
    """Any game, wherever it is held. `game` follows the session's, a step at a time."""

    def __init__(self, shell: Shell, session: Sitting) -> None:
        super().__init__(shell, session.game)
        self._session = session
        self._cursor = 0

    def draw(self, canvas: Canvas) -> None:
        cursor = self._cursor if self._may_choose() else None
        draw_table(canvas, attrs.evolve(self.view(), cursor=cursor, status=self.status()))

    def status(self) -> str:
        return self._session.status

    def instructions(self) -> str:
        return self._session.instructions

    def at_rest(self) -> bool:
        return not self.moving and self.game is self._session.game

    def may_roll(self) -> bool:
        return self.at_rest() and self._session.is_up and not self.game.state.choices

    def _may_choose(self) -> bool:
        return self.at_rest() and self._session.is_up and bool(self.game.state.choices)

    def _is_over(self) -> bool:
        return self.at_rest() and self.game.state.over

    def keys(self) -> Sequence[Key]:
        return (
            Key("space enter", "Skip", self.interrupt, when=lambda: not self.at_rest()),
            Key("space enter", "Results", self._show_results, when=self._is_over),
            Key("space enter", "Roll", lambda: self.give(sl.Roll()), when=self.may_roll),
            *self._choice_keys(),
            *self.own_keys(),
            *self.common_keys(),
            Key("escape m", "Menu", self.shell.home),
        )

    def own_keys(self) -> Sequence[Key]:
        return ()

    def _choice_keys(self) -> Sequence[Key]:
        key = functools.partial(Key, when=self._may_choose)

        def digits() -> str:
            return f"1-{min(len(_DIGITS), len(self.game.state.choices))}"

        def highlight(by: int) -> None:
            self._cursor = (self._cursor + by) % len(self.game.state.choices)

        return [
            key("", "Choose", self.interrupt, caption=digits),
            *(key(n, "", functools.partial(self._choose, int(n) - 1)) for n in _DIGITS),
            key("enter", "Pick", lambda: self._choose(self._cursor), caption="up-down-enter"),
            key("down right tab", "", lambda: highlight(1)),
            key("up left", "", lambda: highlight(-1)),
        ]

    def click(self, click: Click) -> None:
        if click.tag.startswith("choice") and self._may_choose():
            self._choose(int(click.tag.removeprefix("choice")))

    def _choose(self, index: int) -> None:
        if index < len(self.game.state.choices):
            self.give(sl.Choose(index))

    def give(self, command: sl.Command) -> None:
        """A halt is told, not raised, which closes any question so that undo and save work."""
        try:
            self._session.give(command)
        except Halt as halt:
            self.shell.tell(halt)
        self._catch_up()

    def next_move(self, rested: float) -> bool:
        return self._catch_up()

    def _catch_up(self) -> bool:
        """Show the next step that the session has, and return whether there was one."""
        latest = self._session.game
        if latest is self.game:
            return False
        ahead = latest.step - self.game.step if leads_to(self.game, latest) else 0
        if 1 < ahead <= _BACKLOG and self.shell.settings.animation:
            self.show(latest.at(self.game.step + 1), animated=True)
        else:
            self.show(latest, animated=ahead == 1)
        return True

    def show(self, game: sl.Game, *, animated: bool = False) -> None:
        self._cursor = 0
        super().show(game, animated=animated)

    def _show_results(self) -> None:
        shell, session = self.shell, self._session
        source = session.path if isinstance(session, Session) else None
        shell.open(End(shell, session, lambda: watch(shell, self.game, source)))


class PlayHere(Play):
    """A game that this program holds. It plays the computers, and offers undo, dice and saves."""

    _session: Session

    def __init__(self, shell: Shell, session: Session) -> None:
        super().__init__(shell, session)
        self._computer = Worker(session.computer_step)
        self._hurried = False
        self._stalled = False
        """Whether a computer's step failed, so that it is not tried without end."""

    def status(self) -> str:
        return super().status() or ("Stopped" if self._stalled else "")

    def own_keys(self) -> Sequence[Key]:
        def hurry() -> str:
            return "Try again" if self._stalled else "Hurry"

        return (
            Key("space enter", hurry, self._hurry, when=self._computer_is_due),
            Key("d", "Real dice", self._ask_for_faces, when=self.may_roll),
            Key("u backspace", "Undo", lambda: self._travel(self._session.undo)),
            Key("r", "Redo", lambda: self._travel(self._session.redo)),
            Key("s", "Save", self._ask_where_to_save),
        )

    def _computer_is_due(self) -> bool:
        return self.at_rest() and computer_is_due(self.game.state)

    def next_move(self, rested: float) -> bool:
        if self._stalled or not self._computer_is_due():
            return super().next_move(rested)
        try:
            after = self._computer.poll(self.game)
        except sl.SnakeLadderError:
            self._stalled = True
            raise
        patient = self.shell.settings.animation and not self._hurried
        if after is not None and not (patient and rested < _PAUSE):
            self._session.go_to(after)
        return super().next_move(rested)

    def show(self, game: sl.Game, *, animated: bool = False) -> None:
        self._hurried = self._stalled = False
        super().show(game, animated=animated)

    def _travel(self, go: Callable[[], None]) -> None:
        go()
        self.show(self._session.game)

    def _hurry(self) -> None:
        if self._stalled:
            self._computer = Worker(self._session.computer_step)
        self._hurried, self._stalled = True, False

    def _ask_for_faces(self) -> None:
        def roll(text: str) -> None:
            self.give(sl.Roll(tuple(read_faces(text))))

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
