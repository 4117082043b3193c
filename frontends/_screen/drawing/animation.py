"""The animation of a step: where the pawns are at each moment of it."""

from collections.abc import Iterator

import attrs

import snakeladder as sl

from ..._shared.choices import Motion
from .board import Place, Transit

_LOOK = 0.3
"""Seconds for which a roll, or a pawn that is about to jump, is held still."""
_HOP = 0.11
_LONGEST_WALK = 14
"""In hops. A longer walk skips squares."""
_JUMP = 0.7
_JUMP_FRAMES = 18


@attrs.frozen
class Frame:
    """Every pawn's place in listed order, the seat to keep in view, and for how long.

    The board and its marks are as they were at that moment, since a step may change them.
    """

    places: tuple[Place, ...]
    mover: int
    seconds: float
    board: sl.Board
    marks: tuple[sl.Marked, ...]


def frames_of(game: sl.Game) -> list[Frame]:
    """The frames of the last step, within the level where it began. None if no pawn moved."""
    state = game.undo().state
    places: list[Place] = [player.square for player in state.players]
    frames = []
    for event in game.last_events:
        if isinstance(event, sl.LevelBegan):
            break
        if isinstance(event, Motion):
            seat = state.names.index(event.player)
            for places[seat], seconds in _way(event, state.board):
                frames.append(Frame(tuple(places), seat, seconds, state.board, state.marks))
        state = sl.evolve(state, event)
    return frames


def _way(event: Motion, board: sl.Board) -> Iterator[tuple[Place, float]]:
    origin, target = event.origin, event.target
    yield origin, _LOOK
    if isinstance(event, sl.Moved | sl.Bounced):
        hops = min(abs(target - origin), _LONGEST_WALK)
        for hop in range(1, hops):
            yield origin + round((target - origin) * hop / hops), _HOP
    elif isinstance(event, sl.Slid | sl.Climbed) and board.jumps[origin] == target:
        for frame in range(1, _JUMP_FRAMES):
            yield Transit(origin, frame / _JUMP_FRAMES), _JUMP / _JUMP_FRAMES
    yield target, _HOP
