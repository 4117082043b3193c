"""Move snakes and ladders about until the board looks good and its estimate is on target."""

import math
import operator
from collections.abc import Callable, Iterator
from typing import NamedTuple

import attrs
import numpy as np

from ..._model.board import Board
from ..._model.draws import Draws
from ..._model.generator import too_crowded
from .estimate import Estimator, Floats, Forecast, Squares
from .looks import Lines, awkwardness, interference, obstruction
from .rewiring import Rewiring

SLACK = 0.004
"""An estimate that is within this share of the aim is on target."""

_NEARBY, _TRIES = 100, 150
"""A jump is tried on this many free squares around it, in this many new places."""
_MOST_STEPS, _FEWEST_STEPS = 240, 50
_MOVES, _WORK = 800, 5_000_000
"""Steps are cut to fit this many moves, and this much of the estimator's size."""
_RESTARTS = 8
"""A search that is stuck begins anew, this often divided by the number of jumps."""
_GROUPS = 15
"""On a board with more jumps than this, a step moves several."""


class Layout(NamedTuple):
    """Where each jump begins and ends. The snakes come first."""

    origins: Squares
    targets: Squares


class _Weights(NamedTuple):
    """What a step of the annealing weighs, each in units of ugliness."""

    urgency: float
    """The cost of missing the aim by a factor of e, for each jump on the board."""
    temperature: float = 0.0
    """How much worse a place may be, and still be taken by chance."""
    inertia: float = 0.0
    """The cost of moving an end by one square of the drawing."""
    origins_stay: bool = False


class Search:
    """The layouts of so many snakes and ladders on one bare board."""

    def __init__(
        self, bare: Board, snakes: int, ladders: int, estimator: Estimator, seed: int
    ) -> None:
        self._bare, self._snakes, self._ladders = bare, snakes, ladders
        self._estimator, self._count = estimator, snakes + ladders
        # NumPy promises that this older generator gives the same numbers in every release.
        self._luck = np.random.RandomState(Draws(f"design {seed}").below(2**32))
        places = map(bare.position, range(bare.squares + 1))
        self._points = np.array([complex(column, -row) for row, column in places])
        self._spacing = 0.8 * math.sqrt(bare.squares / max(1, self._count))
        longest = max(2.0, min(0.6 * math.sqrt(bare.squares), 2.6 * self._spacing, 7))
        self._lengths = np.concatenate(
            [self._luck.permutation(np.geomspace(longest, 1.8, n)) for n in (snakes, ladders)]
        )
        self._group = max(1, math.ceil(self._count / _GROUPS))
        affordable = min(_MOST_STEPS, _MOVES // self._group, _WORK // estimator.size)
        self._steps = max(_FEWEST_STEPS, affordable) if self._count else 0

    @property
    def size(self) -> int:
        """The squares, times the ways for a roll to go."""
        return self._estimator.size

    def board(self, layout: Layout) -> Board:
        jumps = list(zip(layout.origins.tolist(), layout.targets.tolist(), strict=True))
        snakes, ladders = sorted(jumps[: self._snakes]), sorted(jumps[self._snakes :])
        return attrs.evolve(self._bare, snakes=snakes, ladders=ladders)

    def estimate(self, layout: Layout) -> float:
        return self._estimator.forecast(*layout).mean

    def fresh(self, aim: float, on_progress: Callable[[float], None]) -> Layout:
        """A new layout. Looks count for most at first, and the aim more and more."""
        layout = self._scattered()
        shares = np.linspace(0, 1, self._steps).tolist()
        schedule = [_Weights(400 ** (share**2), 0.5 * (1 - share) ** 2) for share in shares]
        steps = self._walk(layout, aim, schedule, self._estimator)
        for share in shares:
            layout, _ = next(steps)
            on_progress(share)
        return layout

    def nearest_of_several(self, aim: float, on_step: Callable[[], None]) -> Layout:
        """Of some new layouts, the nearest to the aim. With few jumps, each soon gets stuck."""
        found: list[tuple[float, Layout]] = []
        for _ in range(max(1, _RESTARTS // max(1, self._count))):
            layout = self.nudged(self.fresh(aim, lambda share: on_step()), aim)
            found.append((abs(math.log(self.estimate(layout) / aim)), layout))
            if found[-1][0] <= SLACK:
                break
        return min(found, key=operator.itemgetter(0))[1]

    def nudged(self, layout: Layout, aim: float, rewiring: Rewiring | None = None) -> Layout:
        """The layout changed only a little, so that what the estimate overlooks stays alike.

        With a `rewiring`, that gives the estimates, and only the jumps' far ends are moved.
        """
        urgencies = np.geomspace(10, 1000, self._steps // 2).tolist()
        schedule = [
            _Weights(urgency, inertia=1, origins_stay=bool(rewiring)) for urgency in urgencies
        ]
        latest = layout
        for latest, mean in self._walk(layout, aim, schedule, rewiring or self._estimator):
            if abs(math.log(mean / aim)) <= SLACK:
                return latest
        return latest

    def _scattered(self) -> Layout:
        """Jumps of each kind, evenly from the bottom to the top, each where it looks best."""
        layout = Layout(*np.zeros((2, self._count), np.intp))
        kinds = self._snakes, self._ladders
        shares = [(n + 0.5) / count for count in kinds for n in range(count)]
        for jump in self._luck.permutation(self._count).tolist():
            places = self._places(layout, jump, round(shares[jump] * self._bare.squares))
            if not len(places.origins):
                raise too_crowded(self._bare.squares, self._count)
            best = self._ugliness(layout, jump, places).argmin()
            layout.origins[jump], layout.targets[jump] = places.origins[best], places.targets[best]
        return layout

    def _walk(
        self, layout: Layout, aim: float, schedule: list[_Weights], estimator: Estimator | Rewiring
    ) -> Iterator[tuple[Layout, float]]:
        """The layout and its estimate after each step. A step that does harm is taken back."""
        forecast, group = estimator.forecast(*layout), self._group
        for weights in schedule:
            trial = Layout(layout.origins.copy(), layout.targets.copy())
            mean, harm = forecast.mean, 0.0
            for jump in self._luck.permutation(self._count)[:group].tolist():
                mean, uglier = self._move(trial, jump, forecast, mean, aim, weights)
                harm += uglier
            if not np.array_equal(trial, layout):
                result = estimator.forecast(*trial)
                before, after = self._miss(np.array([forecast.mean, result.mean]), aim, weights)
                if harm + after - before <= weights.temperature * group * self._luck.exponential():
                    layout, forecast = trial, result
            yield layout, forecast.mean

    def _move(
        self,
        layout: Layout,
        jump: int,
        forecast: Forecast,
        mean: float,
        aim: float,
        weights: _Weights,
    ) -> tuple[float, float]:
        """Put a jump in its best place. Gives the likely mean, and the gain in ugliness."""
        origin, target = layout.origins[jump], layout.targets[jump]
        new = self._places(layout, jump, self._luck.choice([origin, target]))
        if weights.origins_stay:
            new = Layout(*np.array(new)[:, new.origins == origin])
        places = Layout(np.append(origin, new.origins), np.append(target, new.targets))
        effects, ugly = forecast.effect(*places), self._ugliness(layout, jump, places)
        means = mean * np.exp(((effects - effects[0]) / mean).clip(-2, 2))
        moved = sum(abs(self._points[ends] - self._points[ends[0]]) for ends in places)
        chance = (weights.temperature + 0.2) * self._luck.gumbel(size=len(ugly))
        best = np.argmin(ugly + self._miss(means, aim, weights) + weights.inertia * moved - chance)
        layout.origins[jump], layout.targets[jump] = places.origins[best], places.targets[best]
        return float(means[best]), float(ugly[best] - ugly[0])

    def _miss(self, means: Floats, aim: float, weights: _Weights) -> Floats:
        misses: Floats = (abs(np.log(means / aim)) - SLACK / 2).clip(0)
        return weights.urgency * self._count * misses

    def _places(self, layout: Layout, jump: int, near: int) -> Layout:
        """Places for a jump around a square: some new, and all that keep one of its ends."""
        own = [end for end in (layout.origins[jump], layout.targets[jump]) if end]
        is_free = np.ones(self._bare.squares, bool)
        is_free[[0, 1]] = is_free[layout.origins] = is_free[layout.targets] = False
        is_free[own] = True
        free = np.flatnonzero(is_free)
        free = free[abs(self._points[free] - self._points[near]).argsort(kind="stable")[:_NEARBY]]
        kept = (np.stack([np.full_like(free, end), free]) for end in own)
        pairs = np.hstack([self._luck.choice(free, (2, _TRIES)), *kept])
        low, high = np.sort(pairs[:, np.not_equal(*self._points[pairs].imag)], axis=0)
        return Layout(high, low) if jump < self._snakes else Layout(low, high)

    def _ugliness(self, layout: Layout, jump: int, places: Layout) -> Floats:
        tried, others = (Lines(*self._points[np.array(ends)]) for ends in (places, layout))
        middle = tried.middles.mean()
        reach = abs(np.array(tried) - middle).max() + abs(others.spans) / 2 + 2 * self._spacing
        matters = (abs(others.middles - middle) < reach) & (layout.origins > 0)
        matters[jump] = False
        others = Lines(others.origins[matters], others.targets[matters])
        return (
            awkwardness(tried, self._lengths[jump], abs(places.targets - places.origins))
            + obstruction(tried, self._points[[1, -1]])
            + interference(tried, others, self._spacing)
        )
