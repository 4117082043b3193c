"""The screen on which any game is played, whether it is held here or on a server."""

from collections.abc import Callable, Sequence

import attrs

import snakeladder as sl

from ..._shared.choices import ChoiceView
from ..._shared.halts import Halt
from ..._shared.replay import Replay
from ..._shared.sitting import Sitting, leads_to
from ..card import card_size
from ..controls import Click
from ..drawing import cards
from ..drawing.canvas import Canvas, Line
from ..drawing.snapshot import Snapshot
from ..drawing.table import draw_table
from ..keys import Key
from ..shell import Shell
from .choices import Choices, Chooser
from .end import End
from .game_scene import GameScene
from .hints import Hinter
from .replay import ReplayScene
from .seats import Seats

_BACKLOG = 12
"""The most steps that are shown one by one. A screen that is further behind jumps ahead."""
_MOVE_SEEN = 1.5
"""Seconds after which a large board scrolls from the pawn that moved to the one that is due."""
_WIN_SEEN = 1.0
"""Seconds without a key before Space dismisses a win, so that tapping on cannot skip it."""
_JUST_ROLL = sl.Choice("Roll", then="roll")
"""What the engine offers beside anything that a rule allows before a roll."""
_PAGE = 5
"""How many rows of squares PgUp and PgDn scroll the board."""


class SittingScene(GameScene):
    """`game` follows the session's, a step at a time. `sit_down` opens the game that follows it."""

    def __init__(self, shell: Shell, session: Sitting, sit_down: Callable[[Sitting], None]) -> None:
        super().__init__(shell, session.game)
        self._session, self._sit_down = session, sit_down
        self._hints = Hinter(shell, lambda: self.game)
        self._chooser = Chooser(self.view, self._offered, self._choose)
        self._move_seen = self._win_seen = True
        self._celebrating = False
        self._last_key: float | None = None

    def draw(self, canvas: Canvas) -> None:
        self.board_drawn(draw_table(canvas, self.snapshot()))

    def snapshot(self) -> Snapshot:
        snapshot = super().snapshot()
        opening = not self.view["over"] and self.has_people() and not snapshot.news()[-1].step
        return attrs.evolve(
            snapshot,
            cursor=self._chooser.cursor if self._offered() else None,
            status=self._session.status,
            doing=self._hints.progress or self._waiting(),
            hints=self._hints.texts if self._offered() else (),
            instructions=self.instructions() if opening else "",
            move_seen=self._move_seen,
        )

    def has_people(self) -> bool:
        return not all(player["computer"] for player in self.view["players"])

    def _waiting(self) -> str:
        player = None if self.view["stuck"] else self.game.state.current
        elsewhere = player and not player.computer and not self._session.acts_for(player.name)
        return f"Waiting for {player.name}" if player and elsewhere else ""

    def card(self, width: int) -> list[Line]:
        if self._celebrating and self._is_over():
            buttons = self._buttons(self._win_keys())
            return cards.victory(self.snapshot(), width, card_size()[1], buttons)
        if self._is_stuck():
            return cards.stuck(self.view, width, self._buttons(self.ways_out()))
        return self._hints.card(width) or super().card(width)

    def _buttons(self, keys: Sequence[Key]) -> list[Line]:
        return [key.button(self.shell.theme) for key in keys if key.when()]

    def instructions(self) -> str:
        return self._session.instructions

    def at_rest(self) -> bool:
        return not self.moving and self.game is self._session.game

    def _may_act(self) -> bool:
        return self.at_rest() and self._session.is_up and not self.view["stuck"]

    def may_roll(self) -> bool:
        return self._may_act() and not self.view["choices"]

    def _offered(self) -> Sequence[ChoiceView]:
        """The choices that a person at this terminal may take now."""
        return self.view["choices"] if self._may_act() else ()

    def _is_over(self) -> bool:
        return self.at_rest() and self.view["over"]

    def _is_stuck(self) -> bool:
        return self.at_rest() and bool(self.view["stuck"])

    def keys(self) -> Sequence[Key]:
        def may_reseat() -> bool:
            state = self.game.state
            return not state.over and any(map(self._session.can_reseat, state.names))

        def has_hint() -> bool:
            return self._may_act() and not self.view["prompt"]

        return (
            Key("space enter", "Skip", self.interrupt, when=lambda: not self.at_rest()),
            self._roll_first_key(),
            *self._chooser.keys(),
            Key("c", "All choices", self._show_choices, False, when=lambda: bool(self._offered())),
            *self._win_keys(),
            Key("space enter", "Roll", lambda: self.give(sl.Roll()), when=self.may_roll),
            Key("h", "Hint", self._hint, listed=has_hint),
            *self.own_keys(),
            *self.common_keys(),
            Key("escape m", "Menu", self.shell.home),
            Key("p", "Players", self._show_seats, when=may_reseat),
            self._replay_key("v", listed=False),
            *self.scroll_keys(_PAGE),
            Key("up", "", lambda: self.scroll_by(1)),
            Key("down", "", lambda: self.scroll_by(-1)),
        )

    def _win_keys(self) -> Sequence[Key]:
        def seen() -> bool:
            return self._is_over() and self._win_seen

        return self._rematch_key(), Key("space enter", "Results", self._show_results, when=seen)

    def _rematch_key(self) -> Key:
        def rematch() -> None:
            if (session := self._session.rematch()) is not self._session:
                self._sit_down(session)

        def offered() -> bool:
            return (self._is_over() or self._is_stuck()) and self._session.can_rematch

        return Key("n", "Rematch", rematch, when=offered)

    def ways_out(self) -> Sequence[Key]:
        """The keys that the card of a stuck game offers."""
        return [self._rematch_key()]

    def own_keys(self) -> Sequence[Key]:
        return ()

    def _roll_first_key(self) -> Key:
        """Where a rule offers something else before the roll, Space still rolls."""

        def offered() -> bool:
            return bool(self._offered()) and self.game.state.choices[0] == _JUST_ROLL

        def roll() -> None:
            self._choose(0)
            if self._session.is_up and self._session.game.state.phase == "roll":
                self.give(sl.Roll())

        return Key("space", "Roll", roll, when=offered)

    def click(self, click: Click) -> None:
        if click.tag.startswith("choice") and self._offered():
            self._choose(int(click.tag.removeprefix("choice")))

    def _choose(self, index: int) -> None:
        if index < len(self.game.state.choices):
            self.give(sl.Choose(index))

    def give(self, command: sl.Command) -> None:
        """A halt is shown and not raised, so that any prompt closes and Undo and Save work."""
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
        seen = not (self._move_seen or self.scroll) and rested >= _MOVE_SEEN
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
        self._celebrating, self._win_seen = game.state.over, not game.state.over
        self._move_seen, self._last_key = False, None
        self._hints.forget()
        super().show(game, animated=animated)
        self._chooser.reset(self.view)

    def _hint(self) -> None:
        if not self._may_act():
            raise sl.IllegalCommand("hints are for your own go. Press ? for help")
        self._hints.toggle()

    def _replay_key(self, names: str, *, listed: bool) -> Key:
        def watch() -> None:
            self.shell.open(ReplayScene(self.shell, Replay.of(self._session), self._sit_down))

        return Key(names, "Replay", watch, listed)

    def _show_results(self) -> None:
        offers = [self._rematch_key(), self._replay_key("r v", listed=True)]
        self._celebrating = False
        self.shell.open(End(self.shell, self._session, self.view, offers))

    def _show_choices(self) -> None:
        cursor = self._chooser.cursor or 0
        self.shell.open(Choices(self.shell, self.view, cursor, self._hints, self._choose))

    def _show_seats(self) -> None:
        self.shell.open(Seats(self.shell, self._session, self.give))
