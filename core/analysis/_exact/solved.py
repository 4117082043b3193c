"""The exact model of a whole game's table, with or without a limit on its turns."""

import functools
from collections import defaultdict
from collections.abc import Sequence
from typing import Protocol

import attrs
import numpy as np
from scipy import sparse

from ..._model.state import State
from .._explore.ways import NotSolvable, TooBig
from .best_play import BEST_PLAY, BestPlay, Contest, can_stall, endless
from .go_table import NEGLIGIBLE
from .lengths import UNFINISHED, LengthDistribution, Opening, with_nobody
from .table import END, NEW_TURN, ROLL, Blend, Floats, Ints, Meter, Table, at_least, on_average

_MOST_NODES = 12_000_000
"""The most nodes of a table, times the turns that may be left."""


class Finder(Protocol):
    """Relates real states to a table's nodes."""

    def locate(self, state: State) -> int: ...
    def choice_for(self, state: State, action: int) -> int: ...


class NoBestPlay(NotSolvable):
    """Among three or more rivals, what is best for each depends on how the others play."""


class Solved:
    """A table, played perfectly wherever it has choices.

    Under a limit it is solved from the last turn backwards, once for each number of turns left.
    Within any turn but the last, a `NEW_TURN` node is like an end, whose worth is already known.
    """

    def __init__(
        self, table: Table, finder: Finder, turns: int = 0, policy: str | None = None
    ) -> None:
        self.table, self._finder = table, finder
        self.policy = BEST_PLAY if table.has_choices else policy
        self._new_turns = np.flatnonzero(table.kind == NEW_TURN)
        self.turns = turns if len(self._new_turns) else 1
        if self.turns * len(table.kind) > _MOST_NODES:
            raise TooBig
        self._last_turn = self._earlier_turn = table
        if len(self._new_turns):
            self._split_at_new_turns()
        self._contest = _contest(table) if table.has_choices else None
        self._contested: list[Floats] = []
        """By the turns that may follow: the first seat's chances, if there is a contest."""
        self._policies = self._best_policies()

    def _split_at_new_turns(self) -> None:
        table = self.table
        onward = table.first[self._new_turns]
        self._onward, self._onward_rows = table.moves[onward], table.tally_row[onward]
        self._last_turn = last = table.only(~np.isin(np.arange(table.first[-1]), onward))
        inside = last.each_action(last.kind != NEW_TURN)
        self._earlier_turn = attrs.evolve(
            last,
            kind=np.where(last.kind == NEW_TURN, END, last.kind),
            moves=(sparse.diags_array(inside.astype(float)) @ last.moves).tocsr(),
            tally_row=np.where(inside, last.tally_row, last.tallies.shape[0] - 1),
        )

    def _best_policies(self) -> list[Ints]:
        table, policies = self.table, []
        may_stall = functools.cache(can_stall)
        if not table.has_choices:
            if may_stall(self._last_turn) or may_stall(self._earlier_turn):
                raise endless()
            return [np.zeros(len(table.kind), dtype=np.intp)] * self.turns
        contest, chances, rolls = self._contest, None, None
        for part in map(self._part, range(self.turns)):
            best = BestPlay(part, may_stall=self.turns == 1 or may_stall(part))
            if contest:
                gain = self._with_later(contest.gain, chances)
                chances = best.for_winning(contest._replace(gain=gain))
                self._contested.append(chances)
            if self.turns > 1 or not best.settled:
                rolls = best.for_speed(self._with_later(_rolls_of(table), rolls))
            policies.append(best.policy.astype(np.min_scalar_type(np.diff(part.first).max())))
        return policies

    def _part(self, later: int) -> Table:
        """The table of a turn with so many turns after it."""
        return self._earlier_turn if later else self._last_turn

    def _with_later(self, gain: Floats, later: Floats | None, blend: Blend = on_average) -> Floats:
        """The gain within a turn, given the values of the turn that follows, if one does."""
        if later is not None:
            gain = gain.copy()
            gain[self._new_turns] = blend(self._onward, later)
        return gain

    def played(self, later: int) -> Table:
        """As `_part`, with each node's one best action."""
        return self._part(later).following(self._policies[later])

    def _by_turns(self, gain: Floats, blend: Blend, start: Floats | None = None) -> list[Floats]:
        found: list[Floats] = []
        for later in range(self.turns):
            within = self._with_later(gain, found[-1] if found else None, blend)
            found.append(self.played(later).values(within, blend=blend, start=start))
        return found

    @functools.cached_property
    def _chances(self) -> list[Floats]:
        return self._by_turns(self.table.won, on_average)

    @functools.cached_property
    def _mean_rolls(self) -> list[Floats]:
        return self._by_turns(_rolls_of(self.table), on_average)

    @functools.cached_property
    def _fewest_rolls(self) -> list[Floats]:
        unreached = np.full(len(self.table.kind), np.inf)
        return self._by_turns(_rolls_of(self.table), at_least, unreached)

    def place(self, state: State) -> tuple[int, int]:
        """How many turns may follow this state's, and its node."""
        later = (state.turns_left or 1) - 1 if len(self._new_turns) else 0
        if later >= self.turns:
            raise NotSolvable("the position does not follow from its opening")
        return later, self._finder.locate(state)

    def chances(self, states: Sequence[State]) -> Floats:
        places = map(self.place, states)
        if not self._contest:
            return np.array([self._chances[later][node] for later, node in places])
        first = np.array([[self._contested[later][node]] for later, node in places])
        allied = np.isin(range(self.table.won.shape[1]), self._contest.high)
        return np.where(allied, first, 1 - first)

    def rolls_left(self, state: State) -> tuple[float, int]:
        """The mean, and the fewest."""
        later, node = self.place(state)
        return float(self._mean_rolls[later][node]), int(self._fewest_rolls[later][node])

    def choice(self, state: State) -> int:
        later, node = self.place(state)
        return self._finder.choice_for(state, int(self._policies[later][node]))

    def lengths(self, openings: Sequence[Opening]) -> LengthDistribution:
        """Follow the chance of being at each node, roll by roll."""
        table, meter = self.table, Meter()
        rolling, ends = table.kind == ROLL, np.flatnonzero(table.kind == END)
        passing = ~rolling & (table.kind != END)
        passing_nodes = np.flatnonzero(passing)
        arriving = functools.lru_cache(maxsize=16)(lambda later: self.played(later).moves.T)
        # By the turns that may follow: where the game is, and how often it has left each node.
        where = defaultdict[int, Floats](lambda: np.zeros(len(rolling)))
        left = defaultdict[int, Floats](lambda: np.zeros(len(rolling)))
        for chance, state in openings:
            later, node = self.place(state)
            where[later][node] += chance

        def leave(later: int, nodes: Floats) -> None:
            meter.spend(table.moves.nnz)
            left[later] += nodes
            where[later] += arriving(later) @ nodes - nodes
            if later and nodes[self._new_turns].any():
                where[later - 1] += nodes[self._new_turns] @ self._onward

        lengths, ended = list[float](), np.zeros(len(ends))
        while not lengths or sum(map(np.sum, where.values())) > UNFINISHED:
            for later in list(where) if lengths else ():
                leave(later, where[later] * rolling)
            while busy := [n for n, at in where.items() if at[passing_nodes].sum() > NEGLIGIBLE]:
                leave(max(busy), where[max(busy)] * passing)
            lengths.append(sum(at[ends].sum() for at in where.values()))
            for later, at in list(where.items()):
                ended += at[ends]
                at[ends] = 0
                if at.sum() <= NEGLIGIBLE:
                    del where[later]

        taken = np.zeros(table.tallies.shape[0])
        for later, times in left.items():
            part = self._part(later)
            np.add.at(taken, part.tally_row[part.first[:-1] + self._policies[later]], times)
            if later:
                np.add.at(taken, self._onward_rows, times[self._new_turns])
        places = (self.place(state) for _, state in openings)
        fewest = int(min(self._fewest_rolls[later][node] for later, node in places))
        won = ended @ with_nobody(table.won[ends]) / ended.sum()
        return LengthDistribution(np.array(lengths), fewest, taken @ table.tallies, won)


def _rolls_of(table: Table) -> Floats:
    return np.where(table.kind == ROLL, 1.0, 0.0)


def _contest(table: Table) -> Contest | None:
    """What the players play for, or `None` if the result is the same whatever happens."""
    results, seats = table.won[table.kind == END], table.won.shape[1]
    if (results == results[:1]).all():
        return None
    # Each seat must win just when the first does, or just when it does not.
    allied = (results == results[:, :1]).all(axis=0)
    if not (allied | (results != results[:, :1]).all(axis=0)).all():
        raise NoBestPlay
    return Contest(table.won[:, 0].copy(), [seat for seat in range(seats) if allied[seat]])
