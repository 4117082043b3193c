"""How long a race of independent pawns lasts. They take goes in turn until so many are home."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
from scipy import sparse

from ..._model.state import State
from .._explore.ways import NotSolvable
from .best_play import can_stall, endless
from .go_table import NEGLIGIBLE, GoTable
from .table import Floats, Matrix, Meter

UNFINISHED = 1e-13
"""Play is followed until the chance that the game is still on is below this."""
_TOO_LONG = 10_000
"""A lone pawn that can need this many rolls on average is not followed as far as that."""
_USUAL_GOES, _USUAL_TAIL = 2_000, 0.01
"""It is followed for at least this many goes, and until the chance is below this."""

Opening = tuple[float, State]
"""A state in which a game may begin, with its chance."""


class Runner(NamedTuple):
    """A pawn in a race: its table, and the node from which it sets out."""

    goes: GoTable
    start: int


class LengthDistribution(NamedTuple):
    """How long a game takes, and what else is found by following it to its end."""

    chances: Floats
    """That it takes 0, 1, 2... rolls in all."""
    fewest: int
    tally: Floats
    won: Floats = np.zeros(0)
    """Each seat's chance to win, and last that nobody does. A model fills it in."""
    tail: Floats = np.zeros(2)
    """What any games that are too long for `chances` add to the mean, and to the mean square."""

    @property
    def mean(self) -> float:
        return float(self.chances @ np.arange(len(self.chances)) + self.tail[0])

    @property
    def tail_variance(self) -> float:
        """What those games add to the variance."""
        if not self.tail.any():
            return 0.0
        mean, share = self.mean, 1 - self.chances.sum()
        return float(self.tail[1] - 2 * mean * self.tail[0] + mean**2 * share)


def with_nobody(won: Floats) -> Floats:
    """Rows that have a 1 for each winner, with one more column that has a 1 if there is none."""
    return np.column_stack([won, ~won.any(axis=1)])


class _Rolls(NamedTuple):
    """Chances for `least`, `least + 1`... rolls. They sum to the chance of whatever they count."""

    least: int
    chances: Floats

    def plus(self, other: "_Rolls") -> "_Rolls":
        """The rolls of both together."""
        return _Rolls(self.least + other.least, np.convolve(self.chances, other.chances))


def _either(cases: Sequence[_Rolls]) -> _Rolls:
    """The sum of cases that exclude each other."""
    if len(cases) == 1:
        return cases[0]
    least = min(case.least for case in cases)
    chances = np.zeros(max(case.least + len(case.chances) for case in cases) - least)
    for case in cases:
        chances[case.least - least :][: len(case.chances)] += case.chances
    return _Rolls(least, chances)


_NO_ROLLS, _NEVER = _Rolls(0, np.ones(1)), _Rolls(0, np.zeros(1))


class _Standing(NamedTuple):
    """A pawn's rolls so far if it is not home, the same if it is, and the chance that it is not."""

    running: _Rolls
    home: _Rolls
    runs: float


class _PawnDistribution:
    """Where one pawn may be, and after how many rolls, as the turns pass."""

    def __init__(self, runner: Runner, *, others_play_on: bool) -> None:
        goes, self._size = runner.goes, len(runner.goes.nodes)
        self._others_play_on = others_play_on
        self._costs = sorted(goes.by_rolls)
        self._onward = sparse.vstack([goes.by_rolls[cost].T for cost in self._costs], format="csr")
        self._where = np.zeros((self._size, 1))
        self._where[goes.rows(np.array(runner.start))] = 1
        self.before = self.now = _Standing(_NO_ROLLS, _NEVER, 1)
        self.visits = np.zeros(self._size)

    def take_go(self, meter: Meter) -> None:
        costs, width = self._costs, self._where.shape[1]
        least = self.now.running.least + costs[0]
        self.was = self._where.sum(axis=1) if width > 1 else self._where[:, 0]
        meter.spend(self._onward.nnz * width)
        layers = (self._onward @ self._where).reshape(len(costs), -1, width)
        after = layers[0]
        if len(layers) > 1:
            after = np.zeros((len(after), width + costs[-1] - costs[0]))
            for cost, layer in zip(costs, layers, strict=True):
                after[:, cost - costs[0] :][:, :width] += layer
        self.arrived = _Rolls(least, after[self._size])
        running = after[: self._size].sum(axis=0)
        kept = np.flatnonzero(running > NEGLIGIBLE).tolist() or [0]
        self._where = after[: self._size, kept[0] : kept[-1] + 1]
        still = _Rolls(least + kept[0], running[kept[0] : kept[-1] + 1])
        home = _either([self.now.home, self.arrived]) if self._others_play_on else _NEVER
        self.before, self.now = self.now, _Standing(still, home, running.sum())


def race_lengths(runners: Sequence[Runner], needed: int) -> LengthDistribution:
    """The race of these runners, as they next play, until `needed` of them are home."""
    fewest = _fewest(runners, needed)
    if len(runners) == 1 and (found := _with_a_long_tail(runners[0], fewest)):
        return found
    pawns = {
        runner: _PawnDistribution(runner, others_play_on=needed > 1) for runner in set(runners)
    }
    field = [pawns[runner] for runner in runners]
    endings, meter, unfinished = [_NEVER], Meter(), 1.0
    while unfinished > UNFINISHED:
        for pawn in pawns.values():
            pawn.take_go(meter)
        endings.append(_ending_now(field, needed))
        unfinished = _count_visits(field, needed)
    tally = np.sum([s.visits @ runner.goes.tally for runner, s in pawns.items()], axis=0)
    return LengthDistribution(_either(endings).chances, fewest, tally)


def _with_a_long_tail(runner: Runner, fewest: int) -> LengthDistribution | None:
    """For a lone pawn that may wait far too long to be followed, as under heavily loaded dice.

    Its mean, variance and tally come from linear equations. Only its usual lengths are followed.
    """
    goes, start = runner.goes, runner.goes.rows(np.array(runner.start))
    if can_stall(goes.table):
        raise endless()
    costs = goes.by_rolls.items()
    onward = sparse.eye_array(len(goes.nodes)) - sum(moves[:, :-1] for _, moves in costs)
    equations: Matrix = sparse.linalg.splu(sparse.csc_array(onward))
    means = equations.solve(sum(rolls * moves.sum(axis=1) for rolls, moves in costs))
    if means.max() < _TOO_LONG:
        return None
    after = np.append(means, 0)
    squares = equations.solve(sum(rolls * moves @ (rolls + 2 * after) for rolls, moves in costs))
    visits = equations.solve(np.eye(1, len(means), int(start))[0], trans="T")

    pawn, endings, meter = _PawnDistribution(runner, others_play_on=False), [_NEVER], Meter()
    while pawn.now.runs > _USUAL_TAIL or len(endings) < _USUAL_GOES:
        pawn.take_go(meter)
        endings.append(pawn.arrived)
    chances = _either(endings).chances
    followed = [chances @ np.arange(len(chances)) ** power for power in (1, 2)]
    tail = np.array([means[start], squares[start]]) - followed
    return LengthDistribution(chances, fewest, visits @ goes.tally, tail=tail)


def _ending_now(field: Sequence[_PawnDistribution], needed: int) -> _Rolls:
    """The rolls of the games that end in this turn.

    The pawns are added one by one. Games are kept apart by how many of those pawns are home, and
    by whether one of them has ended the game, so that the rest did not have their go.
    """
    games = {(0, False): _NO_ROLLS}
    for left, pawn in zip(range(len(field))[::-1], field, strict=True):
        cases: dict[tuple[int, bool], list[_Rolls]] = {}
        for (count, ended), rolls in games.items():
            standing = pawn.before if ended else pawn.now
            fates = [(count, ended, standing.running), (count + 1, ended, standing.home)]
            fates += [] if ended else [(count + 1, True, pawn.arrived)]
            for home, over, own in fates:
                if own is not _NEVER and needed - left <= home <= needed - (not over):
                    cases.setdefault((home, over), []).append(rolls.plus(own))
        games = {key: _either(found) for key, found in cases.items()}
    return games.get((needed, True), _NEVER)


def _count_visits(field: Sequence[_PawnDistribution], needed: int) -> float:
    """Count each pawn's go by the chance that it is played. Gives the chance of another turn."""

    def with_pawn(chances: list[float], runs: float) -> list[float]:
        return [runs * a + (1 - runs) * b for a, b in zip(chances, [0, *chances], strict=False)]

    # The chance that at most 0, 1... of the later pawns are home, and just so many of the earlier.
    later = [[1.0] * needed]
    for pawn in field[:0:-1]:
        later.append(with_pawn(later[-1], pawn.before.runs))
    earlier = [1.0] + [0.0] * (needed - 1)
    for pawn in field:
        pawn.visits += np.dot(earlier, later.pop()[::-1]) * pawn.was
        earlier = with_pawn(earlier, pawn.now.runs)
    return sum(earlier)


def _fewest(runners: Sequence[Runner], needed: int) -> int:
    """The fewest rolls of all the pawns together in which the race can end."""
    quickest = {runner: runner.goes.quickest(runner.start) for runner in set(runners)}
    longest = max((goes for ways in quickest.values() for goes, _ in ways), default=0)
    rivals = set(runners) if len(runners) > 1 else ()
    unended = {
        runner: runner.goes.fewest_rolls_without_ending(runner.start, longest) for runner in rivals
    }

    def fates(place: int, goes: int) -> Iterable[tuple[float, float]]:
        """Each other pawn's fewest rolls to be home, and to be running, when that go is played."""
        for other, runner in enumerate(runners):
            if other != place:
                had = goes - (other > place)
                home = (rolls for within, rolls in quickest[runner] if within <= had)
                yield min(home, default=np.inf), unended[runner][had]

    def least(pairs: Iterable[tuple[float, float]]) -> float:
        by_count = [0.0] + [np.inf] * (needed - 1)
        for home, running in pairs:
            one_fewer = [np.inf, *by_count]
            by_count = [
                min(a + running, b + home) for a, b in zip(by_count, one_fewer, strict=False)
            ]
        return by_count[-1]

    fewest = min(
        (
            rolls + least(fates(place, goes))
            for place, runner in enumerate(runners)
            for goes, rolls in quickest[runner]
        ),
        default=np.inf,
    )
    if fewest == np.inf:
        raise NotSolvable("it never ends")
    return int(fewest)
