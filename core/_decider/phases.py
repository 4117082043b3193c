"""The phases of play. Each is a function that does its part of a step, and returns the next."""

from enum import IntEnum, auto

from .._model.events import Then


class Phase(IntEnum):
    """In the order in which a game meets them. It is an `IntEnum`, which is quicker to look up."""

    BEGIN_LEVEL = auto()
    BEFORE_PLAY = auto()
    NEXT_GO = auto()
    BEFORE_ROLL = auto()
    AWAIT_ROLL = auto()
    MOVE = auto()
    MOVE_BY_CHOICE = auto()
    LAND = auto()
    REST = auto()
    DONE = auto()
    ROLL_AGAIN = auto()
    PASS = auto()
    END_GO = auto()
    END_TURN = auto()
    END_LEVEL = auto()
    AFTER_LEVEL = auto()


Next = Phase | None
"""The phase that follows, or `None` once the game waits for a command or is over."""

AFTER_CHOICE: dict[Then, Phase] = {
    "before-roll": Phase.BEFORE_ROLL,
    "roll": Phase.AWAIT_ROLL,
    "move": Phase.MOVE_BY_CHOICE,
    "land": Phase.LAND,
    "rest": Phase.REST,
    "done": Phase.DONE,
    "pass": Phase.PASS,
}
"""Where play goes on after a move or a choice, by its `then`."""
