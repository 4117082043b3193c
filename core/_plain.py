"""A shortcut for games with no variant, which adds no rule of its own."""

from ._engine import Step
from ._events import Event
from ._reducer import REDUCERS
from ._state import next_up

_MOST_REMEMBERED = 20_000
_decided: dict[object, tuple[Event, ...]] = {}


class PlainStep(Step):
    """With no hook to ask, a roll's events depend on very little, so each is decided only once."""

    __slots__ = ()

    def roll(self, faces: tuple[int, ...], real: bool) -> None:
        state = self.state
        situation = state.board, self.pawn, state.roller.square, faces, real, next_up(state)[0]
        if events := _decided.get(situation):
            for event in events:
                state = REDUCERS[type(event)](state, event)
            self.events += events
            self.state = state
            return
        super().roll(faces, real)
        if len(_decided) > _MOST_REMEMBERED:
            _decided.clear()
        if not self.state.over:  # The last roll also names everyone who lost.
            _decided[situation] = tuple(self.events)
