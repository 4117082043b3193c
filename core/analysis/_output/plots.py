"""Odds and reviews as pictures. No window is opened, and names are never read as formulas."""

import os

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from .._odds import Odds
from .._review import Review

_READABLE_SQUARES = 200
_GREEN, _RED = "#2e7d5b", "#c0392b"


def plot_odds(odds: Odds, path: str | os.PathLike[str]) -> None:
    figure = Figure(figsize=(12, 5.5), layout="constrained")
    lengths, board = figure.add_subplot(1, 2, 1), figure.add_subplot(1, 2, 2)
    shown = np.diff([0, *odds.finished_by])[: np.searchsorted(odds.finished_by, 0.999) + 1]
    lengths.stairs(shown, np.arange(len(shown) + 1) - 0.5, fill=True, color=_GREEN)
    lengths.axvline(odds.mean_rolls, color=_RED, label=f"mean {odds.mean_rolls:.1f}")
    lengths.set(title=f"Length of a game ({odds.method})", xlabel="rolls", ylabel="chance")
    lengths.yaxis.set_major_formatter(PercentFormatter(1))
    lengths.legend()
    _heat_map(odds, board, figure)
    figure.savefig(path)


def _heat_map(odds: Odds, axes: Axes, figure: Figure) -> None:
    board, labels = odds.board, odds.board.labels
    heat = np.array([[odds.visits[n] if n else np.nan for n in row] for row in board.grid])
    small = board.squares <= _READABLE_SQUARES
    image = axes.imshow(heat, cmap="YlOrRd", vmin=0, aspect="equal" if small else "auto")
    figure.colorbar(image, label="mean landings in a game")
    axes.set(title="Where pawns land", xticks=[], yticks=[])
    for y, row in enumerate(board.grid if small else ()):
        for x, square in enumerate(row):
            if square:
                text = f"{square}\n{labels.get(square, '')}".strip()
                ink = "white" if heat[y, x] > 0.7 * np.nanmax(heat) else "black"
                axes.text(x, y, text, ha="center", va="center", fontsize=8, color=ink)


def plot_review(review: Review, path: str | os.PathLike[str]) -> None:
    figure = Figure(figsize=(10, 5), layout="constrained")
    axes = figure.add_subplot()
    lines = axes.plot(review.chances)
    labels = [player.name for player in review.players]
    if review.turning_point is not None:
        lines.append(axes.axvline(review.turning_point, color="grey", linestyle=":"))
        labels.append("turning point")
    for text in axes.legend(lines, labels).get_texts():
        text.set_parse_math(False)
    axes.set(title=f"Chance to win ({review.method})", xlabel="step", ylim=(-0.02, 1.02))
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    figure.savefig(path)
