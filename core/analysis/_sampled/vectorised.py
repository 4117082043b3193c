"""Play many games at once on a transition table."""

import itertools
from collections.abc import Mapping

import numpy as np
from scipy import sparse

from ... import _limits
from .._exact.go_table import GoTable
from .._exact.race import Runner
from .._exact.table import Flags, Ints
from .playing import too_long

_BUCKETS = 256


class GoSampler:
    """Draws how a go turns out, from a random byte and one look-up.

    Each node has 256 buckets. The few that hold an end or straddle two outcomes are marked, and
    settled by a further draw, so the chances are exact.
    """

    def __init__(self, goes: GoTable) -> None:
        self.goes, size = goes, len(goes.nodes)
        costs = sorted(goes.by_rolls)
        outcomes = sparse.hstack([goes.by_rolls[cost] for cost in costs], format="csr")
        layer, column = np.divmod(outcomes.indices.astype(np.intp), size + len(goes.results))
        self.same_rolls = costs[0] if len(costs) == 1 else None
        self._rolls = np.array(costs)[layer]
        # A node is held as the index of its first bucket, and an end as -1 - its result.
        self._target = np.where(column < size, column * _BUCKETS, size - 1 - column)
        counts, total = np.diff(outcomes.indptr), outcomes.data.cumsum()
        before = np.append(0, total)[outcomes.indptr]
        within = (total - np.repeat(before[:-1], counts)) / np.repeat(np.diff(before), counts)
        self._bounds = (np.repeat(np.arange(size), counts) + within) * _BUCKETS
        buckets = np.arange(size * _BUCKETS)
        first = np.searchsorted(self._bounds, buckets, side="right")
        self._bucket_target = np.where(self._bounds[first] >= buckets + 1, self._target[first], -1)
        self._bucket_rolls = self._rolls[first]

    def draw(self, places: Ints, rolls: Ints, random: np.random.Generator) -> tuple[Ints, Ints]:
        """Each pawn's next place, and which pawns are at an end.

        Unless every go takes the `same_rolls`, this go's are added to `rolls`.
        """
        noise = random.bit_generator.random_raw(len(places) // 8 + 1).astype("<u8", copy=False)
        places += noise.view(np.uint8)[: len(places)]
        targets = self._bucket_target.take(places)
        marked = np.flatnonzero(targets < 0)
        outcomes = np.searchsorted(self._bounds, places[marked] + random.random(len(marked)))
        targets[marked] = settled = self._target[outcomes]
        if self.same_rolls is None:
            taken = self._bucket_rolls.take(places)
            taken[marked] = self._rolls[outcomes]
            rolls += taken
        return targets, marked[settled < 0]


def race(
    field: Mapping[int | None, Runner],
    samplers: Mapping[GoTable, GoSampler],
    games: int,
    seats: int,
    random: np.random.Generator,
) -> tuple[Ints, Flags]:
    """Each game's rolls and winners. A runner without a seat is a whole game."""
    lengths, won = np.zeros(games, dtype=np.intp), np.zeros((games, seats), dtype=bool)
    places = [np.full(games, r.goes.rows(np.array(r.start)) * _BUCKETS) for r in field.values()]
    playing, rolls, rolls_of_all = np.arange(games), np.zeros(games, dtype=np.intp), 0
    going = np.ones(games, dtype=bool)
    left = games
    turns = itertools.cycle(enumerate(field.items()))
    for place, (seat, runner) in itertools.islice(turns, _limits.AUTOMATIC_STEPS):
        sampler = samplers[runner.goes]
        targets, arrived = sampler.draw(places[place], rolls, random)
        places[place] = targets
        rolls_of_all += sampler.same_rolls or 0

        ended = arrived[going[arrived]]
        lengths[playing[ended]] = rolls[ended] + rolls_of_all
        if seat is None:
            won[playing[ended]] = runner.goes.results[-1 - targets[ended]]
        else:
            won[playing[ended], seat] = True
        # Finished games idle on until there are enough of them to be worth clearing away.
        targets[arrived], going[ended], left = 0, False, left - len(ended)
        if not left:
            return lengths, won
        if left < 0.8 * len(going):
            keep = np.flatnonzero(going)
            playing, rolls, going = playing[keep], rolls[keep], going[keep]
            places = [each[keep] for each in places]
    raise too_long()
