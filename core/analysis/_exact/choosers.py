"""Computer levels as fixed ways of choosing, which a walk can ask once at each choice."""

from collections.abc import Iterable
from typing import Self

import attrs

from ..._decider.computers import DEFAULT_LEVEL, liked_choices, strategy_of
from ..._model.events import Seat
from ..._model.state import State
from ..._rules.rulebook import Rulebook
from ...hooks import Strategy


@attrs.frozen
class AsLevels:
    """Each seat chooses as its own computer does, or every seat as one `level`."""

    rules: Rulebook
    _levels: tuple[str, ...]
    _strategies: tuple[Strategy, ...]
    """Part of the cache's key, since a plugin may give a level's name to another strategy."""

    @classmethod
    def of(cls, rules: Rulebook, seats: Iterable[Seat], level: str | None = None) -> Self:
        levels = {seat.name: level or seat.computer or DEFAULT_LEVEL for seat in seats}
        strategies = [strategy_of(Seat(*seat), {}) for seat in levels.items()]
        return cls(rules, tuple(levels.values()), tuple(strategies))

    def __call__(self, state: State) -> list[int]:
        seat = state.seat
        return liked_choices(state, self.rules, self._strategies[seat], self._levels[seat])
