"""What playing and replaying share: a game on show, its animation and its win chances."""

from collections import deque
from collections.abc import Sequence

from prompt_toolkit.application import get_app
from prompt_toolkit.layout import Container, Float, FloatContainer

import snakeladder as sl

from ..background import odds
from ..background.worker import Worker
from ..drawing.animation import Frame, film
from ..drawing.canvas import Line
from ..drawing.table import opening
from ..drawing.view import View
from ..keys import Key
from ..parts import card, paragraphs
from ..shell import Scene, Shell
from .pages import Page, instructions


class Stage(Scene):
    """A scene that shows `game`. Its `next_move` is asked whenever the pawns are at rest."""

    def __init__(self, shell: Shell, game: sl.Game) -> None:
        super().__init__(shell)
        self.game = game
        self.speed = 1.0
        self._frames: deque[Frame] = deque()
        self._since: float | None = None
        """When the frame, or the rest after the last one, began."""
        self._story_read = False
        self._odds = Worker(odds.chances)
        self._chances: tuple[str, ...] = ()
        self._chances_for: sl.Game | None = None

    @property
    def moving(self) -> bool:
        return bool(self._frames)

    def layout(self) -> Container:
        def at(low: bool) -> Float:
            """A card keeps to the half of the board that the watched pawn is not on."""

            def content(width: int) -> list[Line]:
                state = self.game.state
                high = state.over or 2 * self.watched().square > state.board.squares
                return self.card(width) if high == low else []

            return card(self.shell, content, low=low)

        return FloatContainer(self.body(), [at(low=False), at(low=True)])

    def body(self) -> Container:
        """What the card floats over."""
        return super().layout()

    def watched(self) -> sl.Player:
        return self.game.state.roller

    def card(self, width: int) -> list[Line]:
        """What floats over the board."""
        return paragraphs(opening(self.view(), get_app().output.get_size().columns - 3), width)

    def view(self) -> View:
        return View(
            self.game,
            frame=self._frames[0] if self._frames else None,
            chances=self._chances if self.shell.settings.chances else (),
            chances_fresh=self._chances_for is self.game,
            story_read=self._story_read,
        )

    def show(self, game: sl.Game, *, animated: bool = False) -> None:
        if not game.step or game.state.level != self.game.state.level:
            self._story_read = False
        self.game, self._since = game, None
        self._frames = deque(film(game) if animated and self.shell.settings.animation else ())

    def interrupt(self) -> None:
        self._frames.clear()
        self._story_read = True

    def tick(self, now: float) -> bool:
        if self._since is None:
            self._since = now
        if not self._frames:
            return self._update_chances() | self.next_move(now - self._since)
        before = len(self._frames)
        while self._frames and now >= (end := self._since + self._frames[0].seconds / self.speed):
            self._frames.popleft()
            self._since = end
        return len(self._frames) < before

    def next_move(self, rested: float) -> bool:
        """Move the game on if it is time to, after so many seconds, and return whether it was."""
        raise NotImplementedError

    def _update_chances(self) -> bool:
        if not self.shell.settings.chances or self._chances_for is self.game:
            return False
        if (chances := self._odds.poll(self.game)) is not None:
            self._chances, self._chances_for = chances, self.game
        return chances is not None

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
        page = instructions(self.game, self.instructions(), self.shell.keys())
        self.shell.open(Page(self.shell, "How to play", page))
