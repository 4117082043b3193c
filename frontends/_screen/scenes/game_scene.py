"""What playing and replaying share: a game on show, its animation, card and win chances."""

from collections import deque
from collections.abc import Mapping, Sequence

from prompt_toolkit.layout import Container

import snakeladder as sl

from ..._shared.view import view_of
from ..background import odds
from ..background.worker import Refiner
from ..card import Card, card_size
from ..drawing import cards
from ..drawing.animation import Frame, frames_of
from ..drawing.board import Picture
from ..drawing.canvas import Line, parted
from ..drawing.snapshot import Snapshot
from ..drawing.steps import actor
from ..keys import Key
from ..shell import Scene, Shell
from .pages import Page, instructions


class GameScene(Scene):
    """A scene that shows `game`. Its `next_move` is asked whenever the pawns are at rest."""

    def __init__(self, shell: Shell, game: sl.Game) -> None:
        super().__init__(shell)
        self.game = game
        self.view = self._view_before = view_of(game)
        self.speed = 1.0
        self.scroll = 0
        """How many rows of squares the player has scrolled the board up."""
        self._frames: deque[Frame] = deque()
        self._since: float | None = None
        """When the frame, or the rest after the last one, began."""
        self._last_read = -1
        self._odds = Refiner(odds.chances)
        self._chances: Mapping[str, str] | None = None
        """The win chances at this step. `None` hides their column until the first have come."""
        self._card = Card(shell, self.body(), self.card, self.click)

    @property
    def moving(self) -> bool:
        return bool(self._frames)

    def layout(self) -> Container:
        return self._card

    def body(self) -> Container:
        """What the card floats over."""
        return super().layout()

    def card(self, width: int) -> list[Line]:
        snapshot = self.snapshot()
        return parted(cards.level(snapshot, width), cards.reading(snapshot, width))

    def board_drawn(self, board: Picture) -> None:
        """Note how far it could be scrolled, and which half of the window the card must avoid."""
        state = self.game.state
        watched = state.roller if state.choices else state.player(actor(self.game))
        self.scroll = board.scroll
        self._card.low = 2 * board.corner(watched.square)[1] < card_size()[1]

    def snapshot(self) -> Snapshot:
        chances = self._chances if self.shell.settings.chances else None
        return Snapshot(
            self.game,
            self._view_before if self.moving else self.view,
            frame=self._frames[0] if self.moving else None,
            chances={} if chances and self.moving else chances,
            last_read=self._last_read,
            scroll=self.scroll,
        )

    def show(self, game: sl.Game, *, animated: bool = False) -> None:
        self.game, self.view, self._since, self.scroll = game, view_of(game), None, 0
        self._frames = deque(frames_of(game) if animated and self.shell.settings.animation else ())
        if self._frames:
            self._view_before = view_of(game.undo())
        self._last_read = min(self._last_read, game.step - 1)
        self._chances = None if self._chances is None else {}
        self._card.rewind()

    def interrupt(self) -> None:
        """A key skips the animation if there is one, and otherwise puts the card away."""
        if not self._frames and not self._card.overflows:
            self._last_read = self.game.step
        self._frames.clear()

    def tick(self, now: float) -> bool:
        if self._since is None:
            self._since = now
        changed = self._update_chances()
        if not self._frames:
            return changed | self.next_move(now - self._since)
        before = len(self._frames)
        while self._frames and now >= (end := self._since + self._frames[0].seconds / self.speed):
            self._frames.popleft()
            self._since = end
        return len(self._frames) < before

    def next_move(self, rested: float) -> bool:
        """Move the game on if it is time to, after so many seconds, and return whether it was."""
        raise NotImplementedError

    def _update_chances(self) -> bool:
        found = self._odds.poll(self.game) if self.shell.settings.chances else None
        if changed := bool(found) and found != self._chances:
            self._chances = found
        return changed

    def scroll_keys(self, rows: int) -> Sequence[Key]:
        """For a card that is too tall, or else for the board by so many rows."""
        return (
            *self._card.keys(),
            Key("pageup", "Scroll", lambda: self.scroll_by(rows), listed=False, caption="PgUp/Dn"),
            Key("pagedown", "", lambda: self.scroll_by(-rows)),
        )

    def scroll_by(self, rows: int) -> None:
        self.scroll += rows

    def common_keys(self) -> Sequence[Key]:
        shell = self.shell
        return (
            Key("? h i f1", "Help", self._explain),
            Key("w", "Win chances", lambda: shell.toggle("chances", "Win chances"), listed=False),
            Key("a", "Animation", lambda: shell.toggle("animation", "Animation"), listed=False),
        )

    def instructions(self) -> str:
        return self.game.instructions

    def _explain(self) -> None:
        page = instructions(self.view, self.instructions(), self.shell.keys())
        self.shell.open(Page(self.shell, "How to play", page))
