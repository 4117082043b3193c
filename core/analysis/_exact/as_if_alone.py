"""How rivals choose in a whole game that has no best play: as they would in a race.

So the figures do not depend on whether the pawns could be shown to be independent.
"""

from collections.abc import Sequence

from ..._errors import RuleError
from ..._model.state import State
from ..._rules.rulebook import Rulebook
from .._explore.pawn_walk import PawnWalk
from .._explore.positions import Position
from .._explore.read_tracking import Reads, own_part
from .._explore.ways import NotSolvable
from .race import fastest
from .table import BETWEEN_GOES, Ints, Table


class _LonePawnWalk(PawnWalk):
    """A walk that goes on even if the rules read other pawns, which it leaves at the start."""

    def check(self, position: Position) -> None:
        pass


def walk_alone(rules: Rulebook, seat: int, roots: Sequence[State], budget: int) -> PawnWalk:
    """One seat's game as if nobody else moved, whatever the rules read."""

    def walked(may_keep: Reads) -> PawnWalk:
        walk = _LonePawnWalk(rules, seat)
        walk.may_keep = may_keep
        walk.explore(roots, budget)
        return walk

    walk = walked({"marks"})
    # If this pawn changes the marks, then the others may change them too.
    return walked(set()) if "marking" in walk.reads else walk


class AsIfAlone:
    """A `Chooser` that takes the fewest goes. A choice that no lone pawn meets is `NotSolvable`."""

    def __init__(self, rules: Rulebook, openings: Sequence[State], budget: int) -> None:
        self._rules, self._openings, self._budget = rules, openings, budget
        self._plans: dict[int, tuple[PawnWalk, Ints]] = {}

    def __call__(self, state: State) -> list[int]:
        state = own_part(state)
        try:
            walk, policy = self._plans.get(state.seat) or self._plan(state.seat)
            return [walk.choice_for(state, int(policy[walk.locate(state)]))]
        except (RuleError, ValueError):
            raise NotSolvable("its choices depend on the other pawns") from None

    def _plan(self, seat: int) -> tuple[PawnWalk, Ints]:
        walk = walk_alone(self._rules, seat, self._openings, self._budget)
        self._plans[seat] = walk, fastest(Table.of(walk), BETWEEN_GOES)
        return self._plans[seat]
