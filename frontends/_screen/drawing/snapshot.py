"""All that the picture of a game in progress depends on."""

from collections.abc import Iterator, Mapping, Sequence

import attrs

import snakeladder as sl

from ..._shared.rolls import last_roll
from ..._shared.session import person_is_due
from ..._shared.view import StepView, View, step_view
from .animation import Frame
from .board import Place

_MEMORY = 40
"""How many steps the screen looks back over, so that a long game draws as fast as a short one."""


@attrs.frozen
class Snapshot:
    """The view that every frontend shares, with what only the screen keeps track of."""

    game: sl.Game
    view: View
    """The view of `state`, which during an animation is the state before the step."""
    frame: Frame | None = None
    """A moment of the game's last step, while that is being animated."""
    cursor: int | None = None
    """The choice that a person has highlighted."""
    chances: Mapping[str, str] | None = None
    """Each player's chance to win, or `None` if they are not shown. Empty until they are known."""
    status: str = ""
    """Goes first in the title bar."""
    doing: str = ""
    """Replaces what the game waits for, in the title bar."""
    hints: tuple[str, ...] = ()
    """A few words on each choice."""
    instructions: str = ""
    """For the panel to show until a person has had a go."""
    replaying: bool = False
    last_read: int = -1
    """The last step whose cards the player has put away."""
    move_seen: bool = False
    """Whether the board may scroll from the pawn that moved last to the one that is due."""
    scroll: int = 0
    """How many rows of squares the player has scrolled up from there."""

    @property
    def state(self) -> sl.State:
        """Until a step has been animated, the state before it, so as not to give it away."""
        return self.game.undo().state if self.frame else self.game.state

    @property
    def places(self) -> Sequence[Place]:
        """Where each pawn is drawn, in listed order."""
        return self.frame.places if self.frame else [p.square for p in self.state.players]

    def recent(self) -> Iterator[sl.Game]:
        """The game at its last steps, latest first."""
        step = self.game.step
        return map(self.game.at, range(step, max(-1, step - _MEMORY), -1))

    def recent_rolls(self) -> Iterator[sl.Rolled]:
        return filter(None, map(last_roll, self.recent()))

    def news(self) -> list[sl.Game]:
        """The steps since a person last acted, that one included, latest first."""
        games = []
        for game in self.recent():
            games.append(game)
            if self.replaying or not game.step or person_is_due(game.undo().state):
                break
        return games

    def unread(self) -> list[StepView]:
        """The steps of the `news` whose cards the player has not put away."""
        steps = [] if self.frame else self.news()
        return [last_step_of(game) for game in steps if game.step > self.last_read]


def state_before(game: sl.Game) -> sl.State:
    """Before the last step. Step 0 has none before it, so it gives its own."""
    return game.at(max(0, game.step - 1)).state


def last_step_of(game: sl.Game) -> StepView:
    return step_view(game.step, game.last_events, state_before(game))
