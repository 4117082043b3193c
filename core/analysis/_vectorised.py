"""Play many games at once on a transition table."""

import itertools
from collections.abc import Mapping

import numpy as np
from scipy import sparse

from .. import _limits
from ._goes import Goes
from ._race import Runner
from ._sampling import too_long
from ._table import Flags, Ints

_BUCKETS = 256


class Wheel:
    """Draws how a go turns out, from a random byte and one look-up.

    Each node has 256 buckets. The few that straddle two outcomes are marked, and settled by a
    further draw, so the chances are exact.
    """

    def __init__(self, goes: Goes) -> None:
        self.goes, size = goes, len(goes.nodes)
        costs = sorted(goes.by_rolls)
        outcomes = sparse.hstack([goes.by_rolls[cost] for cost in costs], format="csr")
        layer, column = np.divmod(outcomes.indices.astype(np.intp), size + len(goes.results))
        self.rolls = np.array(costs)[layer]
        self.same_rolls = costs[0] if len(costs) == 1 else None
        # A node is held as the index of its first bucket, and an end as -1 - its result.
        self.target = np.where(column < size, column * _BUCKETS, size - 1 - column)
        counts, total = np.diff(outcomes.indptr), outcomes.data.cumsum()
        before = np.append(0, total)[outcomes.indptr]
        within = (total - np.repeat(before[:-1], counts)) / np.repeat(np.diff(before), counts)
        self.bounds = (np.repeat(np.arange(size), counts) + within) * _BUCKETS
        buckets = np.arange(size * _BUCKETS)
        first = np.searchsorted(self.bounds, buckets, side="right")
        self.guide = np.where(self.bounds[first] >= buckets + 1, first, -1)

    def spin(self, places: Ints, random: np.random.Generator) -> Ints:
        """An outcome for each place, as an index into `rolls` and `target`."""
        noise = random.bit_generator.random_raw(len(places) // 8 + 1).astype("<u8", copy=False)
        buckets = places + noise.view(np.uint8)[: len(places)]
        outcomes = self.guide.take(buckets)
        unsure = np.flatnonzero(outcomes < 0)
        outcomes[unsure] = np.searchsorted(
            self.bounds, buckets[unsure] + random.random(len(unsure))
        )
        return outcomes


def race(
    field: Mapping[int | None, Runner],
    wheels: Mapping[Goes, Wheel],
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
        wheel = wheels[runner.goes]
        outcomes = wheel.spin(places[place], random)
        places[place] = targets = wheel.target.take(outcomes)
        if wheel.same_rolls is None:
            rolls += wheel.rolls.take(outcomes)
        else:
            rolls_of_all += wheel.same_rolls

        arrived = np.flatnonzero(targets < 0)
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
