"""The exact model of a race: independent pawns, each of which makes for home as fast as it can."""

import functools
from collections.abc import Sequence

import numpy as np

from ..._model.state import State
from .best_play import BEST_PLAY, BestPlay
from .course import Course, Opening, Runner, course
from .go_table import GoTable
from .pawns import HOME, Pawns
from .race_chances import chances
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
    """Speed alone is best play only for a lone player."""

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
        nodes = np.array([self.pawns.nodes(state) for state in states])
        orders = np.array([seats_in_order(state) for state in states])
        return chances(self._goes(nodes), nodes, orders, self.pawns.finish)

    def course(self, openings: Sequence[Opening]) -> Course:
        run, seats = functools.cache(course), len(self.pawns.tables)
        fields = self.runners([state for _, state in openings])
        spare = seats - self.pawns.finish.needed
        courses = [run(tuple(field.values()), len(field) - spare) for field in fields]
        lengths = np.zeros(max(len(each.lengths) for each in courses))
        for (chance, _), each in zip(openings, courses, strict=True):
            lengths[: len(each.lengths)] += chance * each.lengths
        tally = np.array([chance for chance, _ in openings]) @ [each.tally for each in courses]
        return Course(lengths, min(each.fewest for each in courses), tally)

    def rolls_left(self, state: State) -> tuple[float, int]:
        """The mean, and the fewest."""
        lengths, fewest, *_ = self.course([(1, state)])
        return float(lengths @ np.arange(len(lengths))), fewest

    def choice(self, state: State) -> int:
        walk, policy = self.pawns.walks[state.seat], self._policies[self.pawns.tables[state.seat]]
        return walk.choice_for(state, int(policy[walk.locate(state)]))
