"""The exact model of a race: independent pawns, each of which makes for home as fast as it can."""

import functools
from collections.abc import Sequence

import numpy as np

from ..._model.state import State
from .best_play import BEST_PLAY, BestPlay
from .go_table import GoTable
from .lengths import LengthDistribution, Opening, Runner, race_lengths, with_nobody
from .pawns import HOME, Pawns
from .race_chances import ways_to_finish
from .table import BETWEEN_GOES, ROLL, Floats, Ints, Table

FEWEST_GOES = "each takes the fewest goes on average"


def seats_in_order(state: State) -> list[int]:
    """The seats as they next play, beginning with the one that acts."""
    seats = [state.names.index(name) for name in state.order]
    place = seats.index(state.seat)
    return seats[place:] + seats[:place]


def fastest(table: Table, counted: int) -> Ints:
    """The policy that passes the fewest nodes of this kind, on average."""
    best = BestPlay(table)
    if table.has_choices:
        best.for_speed((table.kind == counted).astype(float))
    return best.policy


class Race:
    """Each pawn takes the fewest goes. That is best play only if there is one player."""

    def __init__(self, pawns: Pawns) -> None:
        self.pawns, alone = pawns, len(pawns.tables) == 1
        self.policy: str | None = None
        if any(table.has_choices for table in pawns.tables):
            self.policy = BEST_PLAY if alone else FEWEST_GOES
        counted = ROLL if alone else BETWEEN_GOES
        self._policies = {table: fastest(table, counted) for table in set(pawns.tables)}

    def _goes(self, nodes: Ints) -> list[GoTable]:
        tables, goes = self.pawns.tables, {}
        for table, policy in self._policies.items():
            starts = nodes[:, [each is table for each in tables]]
            goes[table] = GoTable(table.following(policy), starts[starts != HOME])
        return [goes[table] for table in tables]

    def runners(self, states: Sequence[State]) -> list[dict[int, Runner]]:
        """For each state, the pawns that are not home, by seat and as they next play."""
        nodes = np.array([self.pawns.nodes(state) for state in states])
        goes = self._goes(nodes)
        return [
            {
                seat: Runner(goes[seat], goes[seat].earliest(starts[seat]))
                for seat in seats_in_order(state)
                if starts[seat] != HOME
            }
            for state, starts in zip(states, nodes.tolist(), strict=True)
        ]

    def chances(self, states: Sequence[State]) -> Floats:
        return self._ways_to_finish(states) @ self.pawns.finish.won

    def _ways_to_finish(self, states: Sequence[State]) -> Floats:
        nodes = np.array([self.pawns.nodes(state) for state in states])
        orders = np.array([seats_in_order(state) for state in states])
        return ways_to_finish(self._goes(nodes), nodes, orders, self.pawns.finish)

    def _races(self, states: Sequence[State]) -> list[LengthDistribution]:
        run = functools.cache(race_lengths)
        spare = len(self.pawns.tables) - self.pawns.finish.needed
        return [run(tuple(field.values()), len(field) - spare) for field in self.runners(states)]

    def lengths(self, openings: Sequence[Opening]) -> LengthDistribution:
        weights, states = np.array([chance for chance, _ in openings]), [s for _, s in openings]
        ways = self._ways_to_finish(states)  # First, as it is quick to refuse a race too long.
        races = self._races(states)
        chances = np.zeros(max(len(each.chances) for each in races))
        for weight, each in zip(weights, races, strict=True):
            chances[: len(each.chances)] += weight * each.chances
        return LengthDistribution(
            chances,
            min(each.fewest for each in races),
            weights @ [each.tally for each in races],
            weights @ ways @ with_nobody(self.pawns.finish.won),
            weights @ [each.tail for each in races],
        )

    def rolls_left(self, state: State) -> tuple[float, int]:
        """The mean, and the fewest."""
        [lengths] = self._races([state])
        return lengths.mean, lengths.fewest

    def choice(self, state: State) -> int:
        walk, policy = self.pawns.walks[state.seat], self._policies[self.pawns.tables[state.seat]]
        return walk.choice_for(state, int(policy[walk.locate(state)]))
