"""The exact model of a game whose pawns are shown not to affect each other."""

from collections.abc import Sequence

import numpy as np

from ..._decider.read_tracking import Reads
from ..._explore.pawn_walk import PawnWalk, refuse_if_dependent
from ..._explore.walk import Unwalkable, ways
from ..._model.state import State, changed
from ..._rules.rulebook import Rulebook
from .go_table import GoTable
from .race import Runner, chances
from .table import BETWEEN_GOES, ROLL, Floats, Ints, Table


def _fixed(state: State) -> tuple[object, ...]:
    """What a pawn's walk takes never to change."""
    return (
        state.level,
        state.board,
        state.team,
        state.sides,
        state.square_points,
        state.turn_limit,
        state.title,
        state.story,
    )


class Pawns:
    """One table for each seat. Seats that play alike share theirs."""

    def __init__(self, rules: Rulebook, openings: Sequence[State], budget: int) -> None:
        first = openings[0]
        self._fixed = _fixed(first)
        if (
            first.team
            or first.sides
            or first.turn_limit
            or any(_fixed(s) != self._fixed for s in openings)
        ):
            raise Unwalkable("its pawns depend on each other")
        self._walks: list[PawnWalk] = []
        self.tables: list[Table] = []
        for seat in range(len(first.names)):
            # Only a rule can tell the seats apart, but it may do so by name, which is not watched.
            walk = _walk(rules, seat, openings, budget) if rules.rules or not seat else None
            twin = self._twin(walk) if walk else 0
            self._walks.append(walk or self._walks[0])
            self.tables.append(Table.of(self._walks[-1]) if twin is None else self.tables[twin])

        refuse_if_dependent(set().union(*(walk.reads for walk in self._walks)))

    def _twin(self, walk: PawnWalk) -> int | None:
        def shape(w: PawnWalk) -> tuple[object, ...]:
            return w.actions, [state.phase for state in w.states]

        return next((s for s, other in enumerate(self._walks) if shape(other) == shape(walk)), None)

    def nodes(self, state: State) -> list[int]:
        """Each seat's node in its table."""
        nodes = []
        for seat, walk in enumerate(self._walks):
            seen = state
            if walk.seat != seat:
                seen = changed(state, players=(state.players[seat],), seat=int(state.seat != seat))
            nodes.append(walk.nodes.get(walk.key(seen), -1))
        if -1 in nodes or _fixed(state) != self._fixed:
            raise Unwalkable("the position does not follow from its opening")
        return nodes


def _walk(rules: Rulebook, seat: int, openings: Sequence[State], budget: int) -> PawnWalk:
    walk = PawnWalk(rules, seat)
    walk.explore(openings, budget)
    walk.merge_choices()
    reads: Reads = set()
    for state in walk.states:
        if state.over:
            home = changed(state, phase="playing")
            for _, step in ways(rules, home, lambda step: step.run(step.end_level), reads):
                if reads or not step.state.over or step.state.winners != (state.roller.name,):
                    raise Unwalkable("it is not simply won by the first pawn home")
    return walk


def seats_in_order(state: State) -> list[int]:
    """The seats as they next play, beginning with the one that acts."""
    seats = [state.names.index(name) for name in state.order]
    place = seats.index(state.seat)
    return seats[place:] + seats[:place]


class Race:
    """The pawns, each choosing for speed alone. That is best play only for a lone player."""

    def __init__(self, pawns: Pawns) -> None:
        self.pawns, alone = pawns, len(pawns.tables) == 1
        self.policy: str | None = None
        if any(table.has_choices for table in pawns.tables):
            self.policy = "best play" if alone else "each takes the fewest goes on average"
        self.optimal = alone
        self._policies = {
            t: _fastest(t, ROLL if alone else BETWEEN_GOES) for t in set(pawns.tables)
        }

    def _goes(self, nodes: Ints) -> list[GoTable]:
        tables = self.pawns.tables
        goes = {
            table: GoTable(table.following(policy), nodes[:, [t is table for t in tables]].ravel())
            for table, policy in self._policies.items()
        }
        return [goes[table] for table in tables]

    def runners(self, states: Sequence[State]) -> list[dict[int | None, Runner]]:
        nodes = np.array([self.pawns.nodes(state) for state in states])
        goes = self._goes(nodes)
        return [
            {
                seat: Runner(goes[seat], goes[seat].earliest(starts[seat]))
                for seat in seats_in_order(state)
            }
            for state, starts in zip(states, nodes.tolist(), strict=True)
        ]

    def chances(self, states: Sequence[State]) -> Floats:
        nodes = np.array([self.pawns.nodes(state) for state in states])
        return chances(self._goes(nodes), nodes, np.array([seats_in_order(s) for s in states]))

    def choice(self, state: State) -> int:
        policy = self._policies[self.pawns.tables[state.seat]]
        return int(policy[self.pawns.nodes(state)[state.seat]])


def _fastest(table: Table, counted: int) -> Ints:
    if not table.has_choices:
        return np.zeros(len(table.kind), dtype=np.intp)
    return table.best_policy((table.kind == counted).astype(float), -np.ones(len(table.kind)))
