"""The editor's screen: the board, a panel beside it, and two lines of advice under it."""

from collections.abc import Sequence

import attrs

import snakeladder as sl

from ..._shared.phrases import sentence
from ..._text import counted
from ..background.odds import installed
from ..drawing.board import SMALLEST_SQUARE, Picture, draw_board, grid_for
from ..drawing.canvas import Canvas, Line, wrap
from ..drawing.grid import Grid
from .edits import jump_at
from .measure import Fault, Measure

_PANEL = (20, 28)
"""The panel's least and greatest width."""
_ADVICE = 2
_LONGEST = 1_000_000
"""In rolls. A longer game's figure would not fit the panel, and its last digits would be noise."""


@attrs.frozen
class EditorView:
    """All that the screen shows."""

    board: sl.Board
    settled: sl.Board
    """The board without the jump that is being drawn."""
    specials: tuple[sl.Special, ...]
    title: str
    unsaved: bool
    cursor: int
    origin: int | None
    """Where the jump that is being drawn begins."""
    fault: Fault | None
    measure: Measure | None
    """The latest. Unless it is `fresh`, it is of the board as it was a moment ago."""
    fresh: bool
    rolls_before: float | None
    """The length before the last change."""


@attrs.frozen
class Placement:
    """Where the board was drawn, for the arrows and the mouse to find their squares."""

    picture: Picture
    left: int
    room: tuple[int, int]

    def square_at(self, x: int, y: int) -> int | None:
        return self.picture.square_at(x - self.left, y - 1)

    def grid(self, board: sl.Board) -> Grid:
        return grid_for(board, *self.room)


def draw_editor(canvas: Canvas, view: EditorView, buttons: Sequence[Line]) -> Placement:
    board, fault = view.board, view.fault
    canvas.title("Board editor", "not saved" if view.unsaved else "", view.title)
    spare = min(canvas.width // 6, canvas.width - board.columns * SMALLEST_SQUARE[0], _PANEL[1])
    panel = Canvas(max(_PANEL[0], spare), canvas.height - 1 - _ADVICE, canvas.theme)
    room = canvas.width - panel.width, panel.height
    picture = draw_board(
        board,
        grid_for(board, *room),
        canvas.theme,
        panel.height,
        settled=view.settled,
        focus=view.cursor,
        cursor=view.cursor,
        # Colour alone would not show the cursor on every terminal.
        aims={view.cursor: ("choice chosen", "+")},
        marks=[sl.Marked(special.square, "*") for special in view.specials],
        faults=[fault.square] if fault and fault.square else [],
    )
    left = (room[0] - picture.width) // 2
    canvas.paste(left, 1, picture)
    panel.write_lines(2, 0, [*_length(view), [], *_counts(board), [], *buttons])
    canvas.paste(left + picture.width, 1, panel)
    style, advice = ("notice", sentence(fault.message)) if fault else ("strong", _advice(view))
    lines = wrap(advice, canvas.width - 2)[: 2 * _ADVICE]
    top = canvas.height - max(_ADVICE, len(lines))
    canvas.write_lines(1, top, ([(style, canvas.fit(line, canvas.width - 2))] for line in lines))
    return Placement(picture, left, room)


def _length(view: EditorView) -> list[Line]:
    measure, note = view.measure, ""
    if measure and measure.fault:
        figure = "may never end"
    elif not installed():
        figure, note = "needs the", "analysis extra"
    elif not measure:
        figure = "..."
    elif measure.rolls is None:
        figure = "unknown"
    else:
        figure = f"{_rolls(measure.rolls)} rolls"
        if view.rolls_before and _rolls(view.rolls_before) != _rolls(measure.rolls):
            note = f"was {_rolls(view.rolls_before)}"
    style = "strong" if view.fresh and installed() else "faint"
    return [[("heading", "Mean length")], [(style, figure)], [("faint", note)]]


def _rolls(rolls: float) -> str:
    return f"{rolls:,.1f}" if 0 < rolls < _LONGEST else f"{_LONGEST:,}+"


def _counts(board: sl.Board) -> list[Line]:
    counts = {"square": board.squares, "snake": len(board.snakes), "ladder": len(board.ladders)}
    return [[("", counted(count, noun))] for noun, count in counts.items()]


def _advice(view: EditorView) -> str:
    board, cursor = view.board, view.cursor
    if view.origin == cursor:
        return f"From {cursor}, go down for a snake or up for a ladder. Esc cancels."
    if view.origin:
        return f"{_jump(board, view.origin)} Enter places it. Esc cancels."
    origin = jump_at(board, cursor)
    if special := next((each for each in view.specials if each.square == cursor), None):
        said = ", ".join(filter(None, (special.text and f'"{special.text}"', special.action)))
        return f"Square {cursor}: {said}. W changes that. {_jump(board, origin) if origin else ''}"
    if origin:
        enter = "moves its other end" if origin == cursor else "begins another here"
        return f"{_jump(board, origin)} X removes it. Enter {enter}."
    if cursor == board.squares:
        return f"Square {cursor} is home."
    return f"Square {cursor}. Enter begins a snake or a ladder here. W puts words on it."


def _jump(board: sl.Board, origin: int) -> str:
    kind = "Snake" if origin in board.snakes else "Ladder"
    unused = " Pawns that start there do not take it." if origin == board.start else ""
    return f"{kind} {board.labels[origin]} leads from {origin} to {board.jumps[origin]}.{unused}"
