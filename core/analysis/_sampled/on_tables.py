"""Play many games at once on a model's tables."""

import itertools
from collections.abc import Callable, Mapping, Sequence

import numpy as np
from scipy import sparse

from ... import _limits
from ..._model.state import State
from .._exact.finish import Finish
from .._exact.go_table import GoTable
from .._exact.lengths import Runner
from .._exact.models import Model
from .._exact.solved import Solved
from .._exact.table import END, NEW_TURN, ROLL, Flags, Floats, Ints, Matrix, Table
from .playing import too_long

Games = tuple[Ints, Flags]
"""Each game's rolls, and its winners by seat."""
Player = Callable[[Ints, np.random.Generator], Games]
"""Plays a game from each of the openings whose numbers it is given."""

_BUCKETS = 256


def _bounds(outcomes: Matrix) -> Floats:
    """For each entry: its row, plus the chance of the entries of that row up to and with it."""
    counts, total = np.diff(outcomes.indptr), outcomes.data.cumsum()
    before = np.append(0, total)[outcomes.indptr]
    within = (total - np.repeat(before[:-1], counts)) / np.repeat(np.diff(before), counts)
    bounds: Floats = np.repeat(np.arange(len(counts)), counts) + within
    return bounds


class GoSampler:
    """Draws how a go turns out, from a random byte and one look-up.

    Each node has 256 buckets, and is held as the index of its first. The few buckets that lead
    home or straddle two outcomes are marked, and settled by a further draw, so the chances are
    exact. One more node, `resting`, is for pawns that are home.
    """

    def __init__(self, goes: GoTable) -> None:
        size, costs = len(goes.nodes), sorted(goes.by_rolls)
        outcomes = sparse.hstack([goes.by_rolls[cost] for cost in costs], format="csr")
        layer, column = np.divmod(outcomes.indices.astype(np.intp), size + 1)
        self.resting = size * _BUCKETS
        self.same_rolls = costs[0] if len(costs) == 1 else None
        self._rolls = np.append(np.array(costs)[layer], 0)
        self._target = np.append(np.where(column < size, column * _BUCKETS, -1), self.resting)
        self._bounds = np.append(_bounds(outcomes), size + 1) * _BUCKETS
        buckets = np.arange(self.resting + _BUCKETS)
        first = np.searchsorted(self._bounds, buckets, side="right")
        self._bucket_target = np.where(self._bounds[first] >= buckets + 1, self._target[first], -1)
        self._bucket_rolls = self._rolls[first]

    def draw(
        self, places: Ints, rolls: Ints | None, random: np.random.Generator
    ) -> tuple[Ints, Ints]:
        """Each pawn's next place, and which pawns have just got home. It adds to any `rolls`."""
        noise = random.bit_generator.random_raw(len(places) // 8 + 1).astype("<u8", copy=False)
        places += noise.view(np.uint8)[: len(places)]
        targets = self._bucket_target.take(places)
        marked = np.flatnonzero(targets < 0)
        outcomes = np.searchsorted(self._bounds, places[marked] + random.random(len(marked)))
        targets[marked] = settled = self._target[outcomes]
        if rolls is not None:
            taken = self._bucket_rolls.take(places)
            taken[marked] = self._rolls[outcomes]
            rolls += taken
        arrived = marked[settled < 0]
        targets[arrived] = self.resting
        return targets, arrived


def _race(
    field: Mapping[int, Runner],
    samplers: Mapping[GoTable, GoSampler],
    finish: Finish,
    games: int,
    random: np.random.Generator,
) -> Games:
    """Games of independent pawns."""
    lengths, last = np.zeros((2, games), dtype=np.intp)
    earlier = np.zeros((games, len(field) if finish.needed > 1 else 0), dtype=bool)
    places = [np.full(games, r.goes.rows(np.array(r.start)) * _BUCKETS) for r in field.values()]
    playing, rolls, rolls_of_all = np.arange(games), np.zeros(games, dtype=np.intp), 0
    going, left = np.ones(games, dtype=bool), games
    turns = itertools.cycle(enumerate(field.items()))
    for place, (seat, runner) in itertools.islice(turns, _limits.AUTOMATIC_STEPS):
        sampler = samplers[runner.goes]
        # It is much quicker to count just once what every game rolls alike.
        alike = sampler.same_rolls if finish.needed == 1 else None
        places[place], arrived = sampler.draw(places[place], None if alike else rolls, random)
        rolls_of_all += alike or 0

        arrived = arrived[going[arrived]]
        enough = earlier[playing[arrived]].sum(axis=1) == finish.needed - 1
        if not enough.all():
            earlier[playing[arrived[~enough]], seat] = True
        ended = arrived[enough]
        lengths[playing[ended]], last[playing[ended]] = rolls[ended] + rolls_of_all, seat
        going[ended], left = False, left - len(ended)
        if not left:
            return lengths, finish.winners(earlier, last)
        # Finished games idle on until there are enough of them to be worth clearing away.
        if left < 0.8 * len(going):
            keep = np.flatnonzero(going)
            playing, rolls, going = playing[keep], rolls[keep], going[keep]
            places = [each[keep] for each in places]
    raise too_long()


def _whole_games(table: Table, bounds: Floats, starts: Ints, random: np.random.Generator) -> Games:
    """Games on a whole game's table. Each starts with so many turns to follow, and at a node."""
    later, nodes = starts.T
    playing, (lengths, ends) = np.arange(len(starts)), np.zeros((2, len(starts)), dtype=np.intp)
    for _ in range(_limits.AUTOMATIC_STEPS):
        kinds = table.kind[nodes]
        if (over := kinds == END).any():
            ends[playing[over]] = nodes[over]
            playing, nodes, kinds, later = (each[~over] for each in (playing, nodes, kinds, later))
            if not len(playing):
                return lengths, table.won[ends] > 0
        lengths[playing] += kinds == ROLL
        actions = table.first[nodes] + ((kinds == NEW_TURN) & (later <= 0))
        later = later - (kinds == NEW_TURN)
        nodes = _drawn(table.moves, bounds, actions, random.random(len(actions)))
    raise too_long()


def _drawn(moves: Matrix, bounds: Floats, actions: Ints, luck: Floats) -> Ints:
    """Where each action leads. Most have even chances, so few need a search."""
    first = moves.indptr[actions]
    entries = first + (luck * (moves.indptr[actions + 1] - first)).astype(np.intp)
    luck += actions
    uneven = (luck >= bounds[entries]) | (luck < bounds[entries - 1])
    entries[uneven] = np.searchsorted(bounds, luck[uneven], side="right")
    nodes: Ints = moves.indices[entries]
    return nodes


def player_of(model: Model, openings: Sequence[State]) -> Player:
    """What plays on a model that has no choices left in it."""
    if isinstance(model, Solved):
        table, starts = model.table, np.array(list(map(model.place, openings)))
        bounds = _bounds(table.moves)
        return lambda drawn, random: _whole_games(table, bounds, starts[drawn], random)
    fields, finish = model.runners(openings), model.pawns.finish
    samplers = {goes: GoSampler(goes) for goes in {r.goes for f in fields for r in f.values()}}

    def play(drawn: Ints, random: np.random.Generator) -> Games:
        rolls, won = np.zeros_like(drawn), np.zeros((len(drawn), len(fields[0])), dtype=bool)
        for number, field in enumerate(fields):
            if len(games := np.flatnonzero(drawn == number)):
                rolls[games], won[games] = _race(field, samplers, finish, len(games), random)
        return rolls, won

    return play
