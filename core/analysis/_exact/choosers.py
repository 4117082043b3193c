"""Computer levels as fixed ways of choosing, which a walk can ask once at each choice."""

from collections.abc import Iterable
from typing import Self

import attrs

from ..._decider.computers import liked_choices, strategy_of
from ..._explore.ways import Unwalkable
from ..._model.events import Seat
from ..._model.state import State
from ..._rules.rulebook import Rulebook
from ...hooks import Strategy


@attrs.frozen
class AsLevels:
    """Each seat chooses as its own computer does, or every seat as one `level`."""

    rules: Rulebook
    level: str | None
    _strategies: tuple[Strategy, ...]
    """A level's name may come to mean another strategy, and then no model of it may be reused."""

    @classmethod
    def of(cls, rules: Rulebook, seats: Iterable[Seat], level: str | None = None) -> Self:
        seats = [Seat(seat.name, level or seat.computer) for seat in seats]
        return cls(rules, level, tuple([strategy_of(seat, {}) for seat in seats]))

    def __call__(self, state: State) -> list[int]:
        liked = liked_choices(state, self.rules, {}, self.level)
        # One that draws its own lots must be left to play. It is soon caught in two minds.
        if liked != liked_choices(state, self.rules, {}, self.level):
            raise Unwalkable("a computer does not always choose alike")
        return liked
