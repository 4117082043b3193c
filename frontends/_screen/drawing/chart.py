"""The chart of a race: how far along each pawn was, step by step."""

import itertools
from collections.abc import Iterator, Sequence

import snakeladder as sl

from .board import pawns, seat_style
from .canvas import Canvas
from .pens import DOT_PENS

_MARGIN = 8


def draw_chart(canvas: Canvas, game: sl.Game, turning_point: int | None) -> None:
    """It reads no more steps than it has dots for, however long the game was."""
    width, height = canvas.width - _MARGIN - min(8, len(game.state.names)), canvas.height - 1
    glyphs, last = canvas.theme.glyphs, max(1, game.step)
    for y in range(height):
        name = {0: "Home", height - 1: "Start"}.get(y, "")
        canvas.write(0, y, ("faint", f"{name:>{_MARGIN - 2}} {glyphs['axis']}"))
    axis = f" {game.step:,} steps".rjust(width, glyphs["rule"])
    canvas.write(_MARGIN - 1, height, ("faint", glyphs["frame"][2] + axis))
    if turning_point is not None:
        column = _MARGIN + min(width - 1, width * turning_point // last)
        canvas.write(column, height, ("heading", glyphs["up"]))

    samples = min(last, 2 * width)
    states = [game.at(game.step * n // samples).state for n in range(samples + 1)]
    flags: dict[int, int] = {}
    for seat, pawn in enumerate(pawns(game.state.names)):
        course = [
            complex(
                (width - 0.01) * n / samples,
                (2 * height - 0.01) * (1 - state.players[seat].square / state.board.squares),
            )
            for n, state in enumerate(states)
        ]
        for (x, y), char in DOT_PENS["dots"].plot(_joined(course)).items():
            canvas.write(
                _MARGIN + x, y, (seat_style(seat), char if canvas.theme.curves else pawn[1])
            )
        row = int(course[-1].imag / 2)
        flags[row] = canvas.write(flags.get(row, _MARGIN + width), row, pawn)


def _joined(points: Sequence[complex]) -> Iterator[complex]:
    for start, end in itertools.pairwise(points):
        parts = 1 + int(2 * abs(end - start))
        yield from (start + (end - start) * n / parts for n in range(parts + 1))
