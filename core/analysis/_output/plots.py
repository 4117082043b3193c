"""Odds and reviews as pictures. No window is opened, and names are never read as formulas."""

import io
import os
from collections.abc import Sequence

import numpy as np
from matplotlib import font_manager
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from ..._model.board import Board

_READABLE_SQUARES = 200
_GREEN, _RED = "#2e7d5b", "#c0392b"


class _Plot(Figure):
    def _repr_png_(self) -> bytes:
        """Notebooks show other figures only once pyplot has been imported."""
        picture = io.BytesIO()
        self.savefig(picture, format="png")
        return picture.getvalue()


def saved(figure: Figure, path: str | os.PathLike[str] | None) -> Figure:
    if path is not None:
        figure.savefig(path)
    return figure


def plot_odds(
    board: Board,
    method: str,
    mean_rolls: float,
    finished_by: Sequence[float],
    visits: Sequence[float],
) -> Figure:
    figure = _Plot(figsize=(12, 5.5), layout="constrained")
    lengths, landings = figure.add_subplot(1, 2, 1), figure.add_subplot(1, 2, 2)
    shown = np.diff([0, *finished_by])[: np.searchsorted(finished_by, 0.999) + 1]
    lengths.stairs(shown, np.arange(len(shown) + 1) - 0.5, fill=True, color=_GREEN)
    lengths.axvline(mean_rolls, color=_RED, label=f"mean {mean_rolls:.1f}")
    lengths.set(title=f"Length of a game ({method})", xlabel="rolls", ylabel="chance")
    lengths.yaxis.set_major_formatter(PercentFormatter(1))
    lengths.legend()
    _heat_map(board, visits, landings, figure)
    return figure


def _heat_map(board: Board, visits: Sequence[float], axes: Axes, figure: Figure) -> None:
    labels = board.labels
    heat = np.array([[visits[n] if n else np.nan for n in row] for row in board.grid])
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


def plot_review(
    names: Sequence[str], method: str, chances: Sequence[Sequence[float]], turning_point: int | None
) -> Figure:
    figure = _Plot(figsize=(10, 5), layout="constrained")
    axes = figure.add_subplot()
    lines = axes.plot(chances)
    fonts = [_font_for(name) for name in names]
    labels = [names[seat] if font else f"seat {seat + 1}" for seat, font in enumerate(fonts)]
    if turning_point is not None:
        lines.append(axes.axvline(turning_point, color="grey", linestyle=":"))
        labels.append("turning point")
    for text, font in zip(axes.legend(lines, labels).get_texts(), fonts, strict=False):
        text.set_parse_math(False)
        if font:
            text.set_fontproperties(font_manager.FontProperties(fname=font))
    axes.set(title=f"Chance to win ({method})", xlabel="step", ylim=(-0.02, 1.02))
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    return figure


def _font_for(name: str) -> str | None:
    """The file of the usual font, or of another that is installed, that has all of its letters."""
    usual = font_manager.findfont(font_manager.FontProperties())
    # Matplotlib's font of last resort has a placeholder for every letter.
    others = (f.fname for f in font_manager.fontManager.ttflist if "Last Resort" not in f.name)
    for file in (usual, *sorted(others)):
        if all(font_manager.get_font(file).get_char_index(ord(letter)) for letter in name):
            return file
    return None
