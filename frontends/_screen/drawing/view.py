"""All that the picture of a game in progress depends on."""

from collections.abc import Iterator

import attrs

import snakeladder as sl

from .animation import Frame

_MEMORY = 40
"""How many steps the screen looks back over, so that a long game draws as fast as a short one."""


@attrs.frozen
class View:
    game: sl.Game
    frame: Frame | None = None
    """A moment of the game's last step, while that is being shown."""
    cursor: int | None = None
    """The choice that a person has highlighted."""
    chances: tuple[str, ...] = ()
    chances_fresh: bool = True
    status: str = ""
    """Replaces the program's name in the title bar."""
    doing: str = ""
    """Replaces what the game waits for, in the title bar."""
    hints: tuple[str, ...] = ()
    """A few words on each choice."""
    teaching: str = ""
    """The game's instructions, for the panel to show until a person has had a go."""
    replaying: bool = False
    story_read: bool = False
    move_seen: bool = False
    """Whether the view may leave the pawn that moved last for the one that is due."""
    scroll: int = 0
    """How many rows of squares the player has scrolled up from there."""

    @property
    def state(self) -> sl.State:
        """Until a step has been shown, the state before it, so as not to give it away."""
        return self.game.undo().state if self.frame else self.game.state

    def recent(self) -> Iterator[sl.Game]:
        """The game at its last steps, latest first."""
        step = self.game.step
        return map(self.game.at, range(step, max(-1, step - _MEMORY), -1))
