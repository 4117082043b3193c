"""The odds of a game, as values and as a report."""

import math
import os
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any, Literal, Self

import attrs
import numpy as np

from ..._errors import IllegalCommand
from ..._model.board import Board
from ..._text import counted, safe_repr
from ..._upgrades import default_missing_fields
from .result import Result

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_BARS, _BAR_WIDTH = 16, 40
_ROLL_SECONDS, _QUESTION_SECONDS = 15, 30
MOST_ROWS = 20
SLACK = 1e-12
"""Rounding must not decide a median or a mode that is an exact tie."""

Method = Literal["exact", "sampled"]


class Hints(tuple[float, ...]):
    """The chooser's chance to win after each choice. `method` and `margin` are as in `Chances`."""

    method: Method
    margin: float
    best: tuple[int, ...] = ()
    """The index of the choice to take, or of several that are about equal."""

    def __new__(
        cls,
        chances: Iterable[float] = (),
        method: Method = "exact",
        margin: float = 0.0,
        best: Iterable[int] = (),
    ) -> Self:
        hints = super().__new__(cls, chances)
        hints.method, hints.margin, hints.best = method, margin, tuple(best)
        return hints

    def to_dict(self) -> dict[str, Any]:
        """Plain data, as JSON holds it."""
        figures = {"method": self.method, "win_chance": list(self), "margin": self.margin}
        return figures | {"best": list(self.best)}


@attrs.frozen
class Chances(Result):
    """Each seat's chance to win, in listed order, and the rolls that are left.

    `margin` is half the width of their 95% intervals, and 0 if they are exact. `policy` says how
    choices are taken to be made, if there are any: by `best play`, or as it names.
    """

    method: Method
    win_chance: tuple[float, ...]
    margin: float
    policy: str | None
    mean_rolls: float = attrs.field(default=0.0, kw_only=True)
    mean_margin: float = attrs.field(default=0.0, kw_only=True)
    min_rolls: int = attrs.field(default=0, kw_only=True)
    """If they are sampled, only the fewest that were seen."""


@attrs.frozen(repr=False)
class Odds(Chances):
    """A setup's odds. `print` gives a report. Rolls are those of all players together."""

    names: tuple[str, ...]
    board: Board
    mean_rolls: float
    mean_margin: float
    min_rolls: int
    median_rolls: int
    mode_rolls: int
    finished_by: tuple[float, ...]
    """The chance that the game is over within 0, 1, 2... rolls."""
    jump_uses: Mapping[int, float]
    """The mean uses in a game of each snake and ladder of the first board, by first square."""
    visits: tuple[float, ...]
    """The mean arrivals in a game on each square of the first board, from square 0."""
    games: int | None = None
    """How many games were sampled, if any."""
    nobody_wins: float = 0.0
    """The chance that the game ends with no winner."""
    mean_questions: float = 0.0
    answers: str = ""
    """What was assumed of the answers, if a rule keeps them secret."""
    tail_variance: float = 0.0
    """What any games that are too long for `finished_by` add to the variance."""

    @property
    def mean_minutes(self) -> float:
        """Roughly how long people take, at 15 seconds a roll and 30 more for each question."""
        return (_ROLL_SECONDS * self.mean_rolls + _QUESTION_SECONDS * self.mean_questions) / 60

    @property
    def variance_rolls(self) -> float:
        """The variance of the rolls in a game."""
        chances = np.diff([0, *self.finished_by])
        return (
            float(chances @ (np.arange(len(chances)) - self.mean_rolls) ** 2) + self.tail_variance
        )

    def percentile(self, percent: float) -> int:
        """The fewest rolls within which this many of every 100 games are over."""
        if not 0 < percent < 100:
            raise IllegalCommand(f"a percentile is above 0 and below 100, not {safe_repr(percent)}")
        rolls = int(np.searchsorted(self.finished_by, percent / 100 - SLACK))
        if self.tail_variance and rolls == len(self.finished_by):
            raise IllegalCommand(f"that percentile is over {rolls:,} rolls", code="too-big")
        return max(self.min_rolls, rolls)

    def to_dict(self) -> dict[str, Any]:
        """Plain data, as JSON holds it, without the board."""
        derived = {"variance_rolls": self.variance_rolls, "mean_minutes": self.mean_minutes}
        return self._plain("board", "tail_variance", **derived)

    def __repr__(self) -> str:
        chances = ", ".join(f"{chance:.4f}" for chance in self.win_chance)
        return f"<Odds, {self.method}: {self.mean_rolls:.4f} rolls, win chances {chances}>"

    def __str__(self) -> str:
        return _report(self)

    def plot(self, path: str | os.PathLike[str] | None = None) -> "Figure":
        """The distribution of the length, and a heat map of the board. Saved to any `path`."""
        from .plots import plot_odds, saved  # Matplotlib is slow to load.

        figure = plot_odds(self.board, self.method, self.mean_rolls, self.finished_by, self.visits)
        return saved(figure, path)


default_missing_fields(Chances, Odds)


def policy_lines(policy: str | None) -> list[str]:
    if policy is None:
        return []
    return [f"Choices: {policy if ' ' in policy else f'as the {policy} computer makes them'}."]


def _report(odds: Odds) -> str:
    exact = odds.method == "exact"
    margin = max(0.1, odds.mean_margin)  # "+/- 0.0" would say that a sample is exact.
    mean = f"{odds.mean_rolls:.6f}" if exact else f"{odds.mean_rolls:.1f} +/- {margin:.1f}"
    lines = [
        f"{counted(len(odds.names), 'player')} on {odds.board.summary}.",
        "Method: exact." if exact else f"Method: sampled, {odds.games:,} games, 95% intervals.",
        *policy_lines(odds.policy),
        *([f"Answers: {odds.answers}"] if odds.answers else []),
        "",
        *_playing_time(odds),
        "",
        f"Rolls in a game: mean {mean}, median {odds.median_rolls}, mode {odds.mode_rolls}, "
        f"fewest {'' if exact else 'seen '}{odds.min_rolls}",
        *_histogram(odds),
        "",
        "Chance to win",
    ]
    rows = list(zip(odds.names, odds.win_chance, strict=True))
    if odds.nobody_wins > SLACK:
        rows.append(("nobody wins", odds.nobody_wins))
    for name, chance in rows:
        share = f"{chance:9.4%}" if exact else f"{chance:6.1%} +/- {odds.margin:.1%}"
        lines.append(f"  {share}  {name}")
    board, uses = odds.board, odds.jump_uses
    if uses:
        labels, ends = board.labels, board.jumps
        busiest = sorted(uses, key=lambda square: -uses[square])[:MOST_ROWS]
        cut = f", the {MOST_ROWS} busiest" if len(uses) > MOST_ROWS else ""
        lines += ["", f"Mean uses in a game{cut}"]
        lines += [f"  {uses[s]:7.3f}  {labels[s]:<4} {s} to {ends[s]}" for s in busiest]
    return "\n".join(lines)


def _playing_time(odds: Odds) -> list[str]:
    seats, minutes = len(odds.names), odds.mean_minutes
    length = f"A game takes about {counted(round(odds.mean_rolls), 'roll')}"
    length += f" ({odds.mean_rolls / seats:,.0f} for each player)" if seats > 1 else ""
    pace = f"a roll takes {_ROLL_SECONDS} seconds"
    if odds.mean_questions:
        length += f" and {counted(round(odds.mean_questions), 'question')}"
        pace += f" and a question {_QUESTION_SECONDS} more"
    long = math.ceil(minutes * odds.percentile(90) / max(1, odds.mean_rolls))
    return [
        f"{length}.",
        f"That is roughly {counted(max(1, round(minutes)), 'minute')}, if {pace}.",
        f"Nine games in ten are over within {counted(long, 'minute')}.",
    ]


def _histogram(odds: Odds) -> list[str]:
    finished = np.array([0, *odds.finished_by])
    first, last = (np.searchsorted(finished, [1e-4, 0.99]) - 1).tolist()
    width = math.ceil((last - first + 1) / _BARS)
    first = max(odds.min_rolls, first - width) if first - width <= odds.min_rolls else first
    edges = list(range(first, last + width + 1, width))
    reached = finished[np.minimum(edges, len(finished) - 1)]
    bars = [
        (f"{low}-{low + width - 1}" if width > 1 else f"{low}", share)
        for low, share in zip(edges, np.diff(reached), strict=False)
    ]
    bars.append((f"{edges[-1]}+", max(0, 1 - reached[-1])))
    tallest, margin = max(share for _, share in bars), max(len(label) for label, _ in bars)
    return [
        f"  {label:>{margin}} {share:6.1%} {'#' * round(_BAR_WIDTH * share / tallest)}".rstrip()
        for label, share in bars
    ]
