"""The screen on which a game is played."""

import functools
from collections.abc import Callable, Sequence
from pathlib import Path

import attrs

import snakeladder as sl

from ..._shared.halts import Halt
from ..._shared.session import Session, computer_is_due, read_faces
from ..._shared.sitting import Sitting, leads_to
from ..._text import escaped
from ..background.worker import Worker
from ..controls import Click
from ..drawing.canvas import Canvas, Line
from ..drawing.table import draw_table, news
from ..drawing.victory import victory
from ..drawing.view import View
from ..keys import Action, Key
from ..parts import card_size
from ..prompt import Prompt
from ..shell import Shell
from .choices import Choices, digit_keys
from .end import End
from .hints import Hinter
from .replay import Replay
from .seats import Seats
from .stage import Stage

_PAUSE = 0.6
"""Seconds that a computer waits, so that a person can follow what it does."""
_BACKLOG = 12
"""The most steps that are shown one by one. A screen that is further behind jumps ahead."""
_THINKING = 0.3
"""Seconds after which a computer that has not moved is shown to be thinking."""
_MOVE_SEEN = 1.5
"""Seconds after which the view leaves the pawn that moved, for the one that is due."""
_WIN_SEEN = 1.0
"""Seconds without a key before the one that rolls can dismiss a win, so that tapping cannot."""
_JUST_ROLL = sl.Choice("Roll", then="roll")
"""What the engine offers beside anything that a rule allows before a roll."""
_PAGE = 5
"""Rows of squares."""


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
        self._hints = Hinter(shell)
        self._cursor = self._scroll = 0
        self._move_seen = self._win_seen = True
        self._celebrating = False
        self._last_key: float | None = None

    def draw(self, canvas: Canvas) -> None:
        self._scroll = draw_table(canvas, self.view()).scroll

    def view(self) -> View:
        view = super().view()
        untaught = not view.state.over and _has_people(self.game) and not news(view)[-1].step
        return attrs.evolve(
            view,
            cursor=self._cursor if self._may_choose() else None,
            status=self._hints.progress or self._session.status,
            doing=self._waiting(),
            hints=self._hints.texts if self._may_choose() else (),
            teaching=self.instructions() if untaught else "",
            move_seen=self._move_seen,
            scroll=self._scroll,
        )

    def _waiting(self) -> str:
        player = self.game.state.current
        elsewhere = player and not player.computer and not self._session.acts_for(player.name)
        return f"Waiting for {player.name}" if player and elsewhere else ""

    def card(self, width: int) -> list[Line]:
        if self._celebrating and self._is_over():
            buttons = [key.button(self.shell.theme) for key in self._win_keys() if key.when()]
            return victory(self.game, *card_size(), buttons)
        return self._hints.card(width) or super().card(width)

    def instructions(self) -> str:
        return self._session.instructions

    def at_rest(self) -> bool:
        return not self.moving and self.game is self._session.game

    def _may_act(self) -> bool:
        return self.at_rest() and self._session.is_up

    def may_roll(self) -> bool:
        return self._may_act() and not self.game.state.choices

    def _may_choose(self) -> bool:
        return self._may_act() and bool(self.game.state.choices)

    def _is_over(self) -> bool:
        return self.at_rest() and self.game.state.over

    def keys(self) -> Sequence[Key]:
        def may_reseat() -> bool:
            state = self.game.state
            return not state.over and any(map(self._session.can_reseat, state.names))

        def scroll(rows: int) -> Action:
            return lambda: setattr(self, "_scroll", self._scroll + rows)

        return (
            Key("space enter", "Skip", self.interrupt, when=lambda: not self.at_rest()),
            *self._win_keys(),
            Key("space enter", "Roll", lambda: self.give(sl.Roll()), when=self.may_roll),
            *self._choice_keys(),
            Key("h", "Hint", self._hint, listed=self._may_act),
            *self.own_keys(),
            *self.common_keys(),
            Key("escape m", "Menu", self.shell.home),
            Key("p", "Players", self._show_seats, when=may_reseat),
            Key("pageup", "Scroll", scroll(_PAGE), listed=False, caption="PgUp/Dn"),
            Key("pagedown", "", scroll(-_PAGE)),
            Key("up", "", scroll(1)),
            Key("down", "", scroll(-1)),
        )

    def _win_keys(self) -> Sequence[Key]:
        def seen() -> bool:
            return self._is_over() and self._win_seen

        return self._rematch_key(), Key("space enter", "Results", self._show_results, when=seen)

    def _rematch_key(self) -> Key:
        def rematch() -> None:
            if (session := self._session.rematch()) is not self._session:
                sit_down(self.shell, session)

        return Key(
            "n", "Rematch", rematch, when=lambda: self._is_over() and self._session.can_rematch
        )

    def own_keys(self) -> Sequence[Key]:
        return ()

    def _choice_keys(self) -> Sequence[Key]:
        key = functools.partial(Key, when=self._may_choose)

        def count() -> int:
            return len(self.game.state.choices)

        def may_just_roll() -> bool:
            return self._may_choose() and self.game.state.choices[0] == _JUST_ROLL

        def roll() -> None:
            self._choose(0)
            if self._session.is_up and self._session.game.state.phase == "roll":
                self.give(sl.Roll())

        def highlight(by: int) -> None:
            self._cursor = (self._cursor + by) % count()

        return [
            Key("space", "Roll", roll, when=may_just_roll),
            key("", "Choose", self.interrupt, caption=lambda: f"1-{min(9, count())}"),
            *digit_keys(count, self._choose, self._may_choose),
            key("enter", "Pick", lambda: self._choose(self._cursor), caption="up-down-enter"),
            key("down right tab", "", lambda: highlight(1)),
            key("up left", "", lambda: highlight(-1)),
            key("c", "All choices", self._show_choices, listed=False),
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

    def interrupt(self) -> None:
        super().interrupt()
        self._last_key = None

    def tick(self, now: float) -> bool:
        if self._last_key is None or self.moving:
            self._last_key = now
        seen = not self._win_seen and now - self._last_key >= _WIN_SEEN
        self._win_seen |= seen
        return super().tick(now) | self._hints.poll() | seen

    def next_move(self, rested: float) -> bool:
        seen = not (self._move_seen or self._scroll) and rested >= _MOVE_SEEN
        self._move_seen |= seen
        return self._catch_up() | seen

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
        self._cursor = self._scroll = 0
        self._celebrating, self._win_seen = game.state.over, not game.state.over
        self._move_seen, self._last_key = False, None
        self._hints.forget()
        super().show(game, animated=animated)

    def _hint(self) -> None:
        if not self._may_act():
            raise sl.IllegalCommand("hints are for your own go. Press ? for help")
        self._hints.toggle(self.game)

    def _show_results(self) -> None:
        shell, session = self.shell, self._session
        source = session.path if isinstance(session, Session) else None
        replay = Key("r", "Replay", lambda: watch(shell, self.game, source))
        self._celebrating = False
        shell.open(End(shell, session, [self._rematch_key(), replay]))

    def _show_choices(self) -> None:
        self.shell.open(Choices(self.shell, self.game, self._cursor, self._hints, self._choose))

    def _show_seats(self) -> None:
        self.shell.open(Seats(self.shell, self._session, self.give))


def _has_people(game: sl.Game) -> bool:
    return not all(player.computer for player in game.state.players)


class PlayHere(Play):
    """A game that this program holds. It plays the computers, and offers undo, dice and saves."""

    _session: Session

    def __init__(self, shell: Shell, session: Session) -> None:
        super().__init__(shell, session)
        self._computer = Worker(session.computer_step)
        self._hurried = False
        self._dots = 0
        """After "is thinking", which is shown while there are any."""
        self._stalled = False
        """Whether a computer's step failed, so that it is not tried without end."""

    def view(self) -> View:
        view = super().view()
        if self._stalled:
            return attrs.evolve(view, status=view.status or "Stopped")
        thinking = f"{view.state.roller.name} is thinking{'.' * self._dots:<3}"
        return attrs.evolve(view, doing=thinking) if self._dots else view

    def own_keys(self) -> Sequence[Key]:
        def hurry() -> str:
            return "Try again" if self._stalled else "Hurry"

        return (
            Key("space enter", hurry, self._hurry, when=self._computer_is_due),
            Key("d", "Real dice", self._ask_for_faces, when=self.may_roll),
            Key("u backspace", "Undo", lambda: self._travel(self._session.undo)),
            Key("r", "Redo", lambda: self._travel(self._session.redo), lambda: self.game.can_redo),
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
