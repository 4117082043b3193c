"""A table for each pawn, in a game whose pawns are shown not to affect each other."""

from collections.abc import Iterable, Sequence

from ..._model.state import State, changed
from ..._rules.rulebook import Rulebook
from .._explore.legs import Chooser
from .._explore.pawn_walk import PawnWalk, refuse_if_dependent
from .._explore.read_tracking import Reads
from .._explore.ways import NotSolvable
from .._progress import edges_walked
from .finish import Finish, finish_of, is_won_at_home
from .table import Table

HOME = -1
"""The node of a pawn that is home, while others play on."""


class Pawns:
    """Seats that play alike share a table."""

    def __init__(
        self,
        rules: Rulebook,
        openings: Sequence[State],
        budget: int,
        chooser: Chooser | None = None,
        harmless: Iterable[str] = (),
    ) -> None:
        ordered = rules.before_play or rules.next_player
        if ordered or any(s.team or s.sides or s.turn_limit or s.home for s in openings):
            raise NotSolvable("its pawns depend on each other, or on a turn limit")
        names = openings[0].names
        self.walks: list[PawnWalk] = []
        self.tables: list[Table] = []
        # With no rules all seats play alike. A rule may tell them apart by name, unnoticed.
        for seat in range(len(names) if rules.rules else 1):
            walk = PawnWalk(rules, seat, chooser, harmless)
            walk.explore(openings, budget, edges_walked)
            twins = (t for t, w in zip(self.tables, self.walks, strict=True) if _alike(w, walk))
            self.tables.append(next(twins, None) or Table.of(walk))
            self.walks.append(walk)
        self.tables += self.tables[:1] * (len(names) - len(self.tables))

        reads: Reads = set().union(*(walk.reads for walk in self.walks))
        refuse_if_dependent(reads)
        if "ending" not in reads and all(is_won_at_home(rules, _arrivals(w)) for w in self.walks):
            self.finish = Finish.first_wins(len(names))
        else:
            self.finish = finish_of(rules, openings[0], budget)
        if self.finish.needed > 1 and "home" in reads:
            raise NotSolvable("its pawns depend on who is home")

    def nodes(self, state: State) -> list[int]:
        """Each seat's node in its table."""
        return [
            HOME if name in state.home and seat != state.seat else self._node(state, seat)
            for seat, name in enumerate(state.names)
        ]

    def _node(self, state: State, seat: int) -> int:
        if seat < len(self.walks):
            return self.walks[seat].locate(state)
        # The first seat's walk stands for them all.
        first = changed(state.players[0], square=state.players[seat].square)
        return self.walks[0].locate(changed(state, players=(first,), seat=int(state.seat != seat)))


def _alike(one: PawnWalk, other: PawnWalk) -> bool:
    return (one.kinds, one.actions, one.tallies) == (other.kinds, other.actions, other.tallies)


def _arrivals(walk: PawnWalk) -> list[State]:
    ends = zip(walk.kinds, walk.places, strict=True)
    return [walk.positions.state(position) for kind, position in ends if kind == "over"]
