"""A shortcut for games with no variant, which adds no rule of its own."""

from .._model.events import Event
from .._model.state import Player, changed, next_up
from .engine import Step

_MOST_REMEMBERED = 20_000
_played: dict[object, tuple[tuple[Event, ...], Player, int]] = {}
"""For a situation: the roll's events, the roller after them, and the seat that rolls next."""


class PlainStep(Step):
    """With no hook to ask, a roll depends on little and changes little, so the engine and the
    reducer play each situation only once."""

    __slots__ = ()

    def roll(self, faces: tuple[int, ...], real: bool) -> None:
        state = self.state
        seat, (follower, new_turn) = state.seat, next_up(state)
        situation = state.board, state.names, state.players[seat], faces, real, follower
        if known := _played.get(situation):
            players = list(state.players)
            events, players[seat], seat = known
            self.events += events
            self.state = changed(
                state, players=tuple(players), seat=seat, turn=state.turn + new_turn
            )
            return
        super().roll(faces, real)
        if len(_played) > _MOST_REMEMBERED:
            _played.clear()
        if not self.state.over:  # The last roll changes much more.
            _played[situation] = tuple(self.events), self.state.players[seat], self.state.seat
