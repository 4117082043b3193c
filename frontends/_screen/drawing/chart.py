"""Charts of a game, step by step: how far along each pawn was, or each player's chance to win."""

import functools
import itertools
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence

import attrs

import snakeladder as sl

from .board import pawns, seat_style
from .canvas import Canvas, line_width
from .grid import Cell
from .pens import DOT_PENS

_MARGIN = 8
_MOST_PAWNS = 8
_ROOM_FOR_AXES = (40, 5)


@attrs.frozen(eq=False)
class Chart:
    """`heights` gives each seat's height at a step, from 0 at the `bottom` to 1 at the `top`."""

    game: sl.Game
    title: str
    top: str
    bottom: str
    heights: Callable[[int], Sequence[float]]

    @classmethod
    def of_race(cls, game: sl.Game) -> "Chart":
        def heights(step: int) -> list[float]:
            state = game.at(step).state
            return [player.square / state.board.squares for player in state.players]

        return cls(game, "The race", "Home", "Start", heights)

    @classmethod
    def of_chances(cls, game: sl.Game, chances: Sequence[Sequence[float]]) -> "Chart":
        return cls(game, "Chance to win", "100%", "0%", chances.__getitem__)


@attrs.frozen
class Plot:
    """Where a chart's curves lie on its canvas, and the step at which they end."""

    left: int
    width: int
    height: int
    last: int

    def column(self, step: int) -> int:
        return self.left + int((self.width - 0.01) * step / max(1, self.last))

    def step_at(self, column: int) -> int:
        return max(0, min(round(self.last * (column - self.left) / (self.width - 1)), self.last))


def draw_chart(
    canvas: Canvas, chart: Chart, *, cursor: int | None = None, turning_point: int | None = None
) -> Plot:
    """The pawns stand at the `cursor`, or else at the end. A small canvas gets no axes."""
    names, last = chart.game.state.names, chart.game.step
    if canvas.width >= _ROOM_FOR_AXES[0] and canvas.height >= _ROOM_FOR_AXES[1]:
        right = max(min(_MOST_PAWNS, len(names)), len(f" {last:,}"))
        plot = Plot(_MARGIN, canvas.width - _MARGIN - right, canvas.height - 2, last)
        _draw_axes(canvas, chart, plot, turning_point)
    else:
        plot = Plot(1, canvas.width - 1, canvas.height, last)
    if cursor is not None:
        for y in range(plot.height):
            canvas.write(plot.column(cursor), y, ("key", canvas.theme.glyphs["axis"]))
    for (x, y), (seat, dots) in _curves(chart, plot).items():
        mark = dots if canvas.theme.curves else pawns(names)[seat][1].lower()
        canvas.write(plot.left + x, y, (seat_style(seat), mark))

    column = plot.left + plot.width if cursor is None else plot.column(cursor)
    heights = chart.heights(last if cursor is None else cursor)
    rows = [int(_depth(height, plot) / 2) for height in heights]
    for row in set(rows):
        crowd = [pawn for pawn, y in zip(pawns(names), rows, strict=True) if y == row]
        canvas.write(max(plot.left, min(column, canvas.width - line_width(crowd))), row, *crowd)
    return plot


def _draw_axes(canvas: Canvas, chart: Chart, plot: Plot, turning_point: int | None) -> None:
    glyphs, room = canvas.theme.glyphs, _MARGIN - 2
    for y in range(plot.height):
        name = {0: chart.top, plot.height - 1: chart.bottom}.get(y, "")
        canvas.write(0, y, ("faint", f"{name:>{room}} {glyphs['axis']}"))
    axis = glyphs["frame"][2] + glyphs["rule"] * plot.width
    canvas.write(0, plot.height, ("faint", f"{'Step 0':>{room}} {axis} {plot.last:,}"))
    if turning_point is not None:
        x, words = plot.column(turning_point), "turning point"
        start = x + 2 if x + 2 + len(words) <= canvas.width else x - 1 - len(words)
        canvas.write(x, plot.height + 1, ("heading", glyphs["up"]))
        canvas.write(start, plot.height + 1, ("faint", words))


def _depth(height: float, plot: Plot) -> float:
    """In half rows from the top, as a pen counts."""
    return (2 * plot.height - 0.01) * (1 - max(0, min(height, 1)))


@functools.lru_cache(maxsize=4)
def _curves(chart: Chart, plot: Plot) -> dict[Cell, tuple[int, str]]:
    """The dots in each cell, and a seat that has some of them.

    It reads no more steps than it has dots for, however long the game was.
    """
    samples = max(1, min(plot.last, 2 * plot.width))
    steps = (chart.heights(plot.last * n // samples) for n in range(samples + 1))
    stride, pen = (plot.width - 0.01) / samples, DOT_PENS["dots"]
    curves = [
        list(_joined([complex(n * stride, _depth(h, plot)) for n, h in enumerate(course)]))
        for course in zip(*steps, strict=True)
    ]
    sharing = defaultdict(list)
    for seat, curve in enumerate(curves):
        for cell in pen.plot(curve):
            sharing[cell].append(seat)
    # A cell has one colour, so where curves overlap, their colours alternate.
    return {
        cell: (sharing[cell][cell[0] % len(sharing[cell])], dots)
        for cell, dots in pen.plot(itertools.chain(*curves)).items()
    }


def _joined(points: Sequence[complex]) -> Iterator[complex]:
    for start, end in itertools.pairwise(points):
        parts = 1 + int(2 * abs(end - start))
        yield from (start + (end - start) * n / parts for n in range(parts + 1))
