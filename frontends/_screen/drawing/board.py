"""The picture of a board, with its pawns, its marks and the squares that choices aim at."""

import functools
import math
from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from types import MappingProxyType

import attrs

import snakeladder as sl

from ..._shared.view import View
from .canvas import Canvas, Span, line_width, reads_leftward
from .figures import draw_figure, fill_square
from .grid import Grid
from .layout import BoardLayout, layout_for
from .lettering import EYES, letter_jump
from .marks import symbols_by_square
from .theme import Theme

SMALLEST_SQUARE = (4, 2)
_SEAT_COLOURS = 8
_SOLID = "▀▄▌▐▛▜▙▟█"
_ROWS_OF_A_TALL_BOARD = 12
_EDGES = 2
"""A board that scrolls has a line above and below it, for what is out of view."""


@attrs.frozen
class Transit:
    """A pawn `part` of the way along the snake or ladder that begins on square `origin`."""

    origin: int
    part: float


Place = int | Transit


def seat_style(seat: int) -> str:
    return f"seat{seat % _SEAT_COLOURS}"


@functools.lru_cache(maxsize=8)
def pawns(names: tuple[str, ...]) -> tuple[Span, ...]:
    """Each player's pawn: their letter, in their seat's colour. It may be two cells wide.

    After a letter that reads leftward, a terminal would reverse the numbers of the squares. So such
    a name gets a spare letter.
    """
    letters = enumerate(sl.pawn_letters(["" if reads_leftward(name) else name for name in names]))
    return tuple((f"pawn {seat_style(seat)}", letter) for seat, letter in letters)


def pawn_of(view: View, name: str) -> Span:
    names = tuple(player["name"] for player in view["players"])
    return pawns(names)[names.index(name)]


def grid_for(board: sl.Board, width: int, height: int) -> Grid:
    """The largest squares that show the whole board in this space, or else ones that scroll.

    They always hold their words. It has the board's own number of columns, if that many fit.
    """
    narrowest = max(SMALLEST_SQUARE[0], len(str(board.squares)) + 1)
    columns = max(1, min(board.columns, width // narrowest))
    rows = math.ceil(board.squares / columns)
    across = max(narrowest, width // columns)
    shown = rows if rows * SMALLEST_SQUARE[1] <= height else _ROWS_OF_A_TALL_BOARD
    down = max(SMALLEST_SQUARE[1], min(height // shown, across // 2))
    if down == SMALLEST_SQUARE[1] and not _words_fit(board, min(across, 4 * down), down):
        down += 1
    return Grid(rows, columns, min(across, 4 * down), down)


def _words_fit(board: sl.Board, width: int, height: int) -> bool:
    ends, labels = board.jumps, reversed(board.labels.items())
    return all(letter_jump(at, ends[at], label, " ", width, height) for at, label in labels)


class Picture(Canvas):
    """Some rows of a board. `scroll` is how many of them it lies above those around the focus."""

    def __init__(self, layout: BoardLayout, rows: range, scroll: int) -> None:
        grid, edge = layout.grid, int(len(rows) < layout.grid.rows)
        height = grid.height * len(rows) + _EDGES * edge
        super().__init__(grid.width * grid.columns, height, layout.theme)
        self.scroll = scroll
        self.top = rows.start * grid.height - edge
        """The whole board's line that would be this picture's first."""
        squares = grid.squares_in(rows)
        self.squares = range(squares.start, min(squares.stop, layout.squares + 1))
        self._grid = grid

    def corner(self, square: int) -> tuple[int, int]:
        x, y = self._grid.corner(square)
        return x, y - self.top

    def square_at(self, x: int, y: int) -> int | None:
        """The square that covers a cell of the picture, if any does."""
        place = x // self._grid.width, (y + self.top) // self._grid.height
        return next((square for square in self.squares if self._grid.place(square) == place), None)


def draw_board(
    board: sl.Board,
    grid: Grid,
    theme: Theme,
    height: int,
    *,
    focus: Place = 1,
    placed: Sequence[tuple[Span, Place]] = (),
    aims: Mapping[int, Span] = MappingProxyType({}),
    marks: Sequence[sl.Marked] = (),
    scroll: int = 0,
    cursor: int | None = None,
    faults: Collection[int] = (),
    lit: Collection[int] = (),
    level: int = 1,
    settled: sl.Board | None = None,
) -> Picture:
    """As many rows as fit the height, around `focus` or `scroll` rows above it.

    `aims` has choices' keys by square. On a crowded board a jump is drawn strongly if it begins
    on a square that is `lit` or is being taken, or if either end is under the `cursor`.
    Jumps that are also on the `settled` board lie as they do there.
    """
    layout = layout_for(board, grid, theme, settled)
    rows, scroll = _rows_in_view(layout, height, focus, scroll)
    picture = Picture(layout, rows, scroll)
    taken = [place.origin for _, place in placed if isinstance(place, Transit)]
    jumps, strong = layout.crossing(rows), {*lit, *taken}
    strong |= {at for at in jumps if cursor in (at, layout.jumps[at])}
    picture.paste(0, 0, _background(layout, rows, level))
    for origin in jumps if layout.crowded else ():
        if origin in strong:
            _draw_jump(picture, layout, origin, rows, strong=True)
    shades = dict.fromkeys([*aims, cursor or 0], "aim") | dict.fromkeys(faults, "fault")
    for square in shades.keys() & picture.squares:
        _shade(picture, grid, square, shades[square])
    for square in picture.squares:
        _write_words(picture, layout, square, strong=square in strong, pointed=square == cursor)

    crowds: dict[int, list[Span]] = defaultdict(list)
    for figure, place in (*placed, *((number, square) for square, number in aims.items())):
        if isinstance(place, int):
            crowds[place].append(figure)
    symbols = symbols_by_square([*(sl.Marked(square, "!") for square in faults), *marks], theme)
    for square in picture.squares:
        if square in crowds or square in symbols:
            words, corner = layout.lettering(square), picture.corner(square)
            fill_square(picture, corner, grid.width, words, symbols[square], crowds.get(square, ()))
    for pawn, place in placed:
        if isinstance(place, Transit):
            x, y = layout.along(place.origin, place.part)
            draw_figure(picture, x, y - picture.top, pawn, tall=True)
    if len(rows) < grid.rows:
        _draw_edges(picture, board, crowds)
    return picture


def _rows_in_view(layout: BoardLayout, height: int, focus: Place, scroll: int) -> tuple[range, int]:
    grid = layout.grid
    if grid.rows * grid.height <= height:
        return range(grid.rows), 0
    count = max(1, (height - _EDGES) // grid.height)
    y = (
        grid.corner(focus)[1]
        if isinstance(focus, int)
        else layout.along(focus.origin, focus.part)[1]
    )
    resting = max(0, min(y // grid.height - count // 2, grid.rows - count))
    first = max(0, min(resting - scroll, grid.rows - count))
    return range(first, first + count), resting - first


@functools.lru_cache(maxsize=16)
def _background(layout: BoardLayout, rows: range, level: int) -> Picture:
    """The squares and the jumps, which stay the same from key to key."""
    picture, grid, usual = Picture(layout, rows, 0), layout.grid, layout.theme.shades(level)
    for square in picture.squares:
        x, y = picture.corner(square)
        blank = "home" if square == layout.squares else usual[square % 2], " "
        for row in picture.rows[y : y + grid.height]:
            row[x : x + grid.width] = [blank] * grid.width
    for origin in layout.crossing(rows):
        _draw_jump(picture, layout, origin, rows, strong=not layout.crowded)
    return picture


def _shade(picture: Picture, grid: Grid, square: int, shade: str) -> None:
    """Change a square's background, which is each cell's first style."""
    x, y = picture.corner(square)
    for row in picture.rows[y : y + grid.height]:
        for column, (names, char) in enumerate(row[x : x + grid.width], x):
            row[column] = " ".join([shade, *names.split()[1:]]), char


def _draw_jump(
    picture: Picture, layout: BoardLayout, origin: int, rows: range, *, strong: bool
) -> None:
    style = layout.style(origin)
    # Only a snake in Unicode has heavier characters. Any other track is highlighted instead.
    if strong and not layout.curved and (style == "ladder" or not picture.theme.curves):
        style = f"on-{style}"
    for (x, y), char in layout.ink(origin, rows, strong=strong).items():
        if y // layout.grid.height in rows:
            picture.write_over(x, y - picture.top, style, char)


def _write_words(
    picture: Picture, layout: BoardLayout, square: int, *, strong: bool, pointed: bool
) -> None:
    (x, y), words = picture.corner(square), layout.lettering(square)
    style, rows = layout.style(square), words.rows
    if square in layout.jumps:
        style = f"on-{style}" if strong else f"{style} sign label"
    elif any(rows[1:]) or " " in rows[0]:
        # Words such as "S1 tail" are left out where they would cut a passing snake in two.
        rows = [str(square)] if _hides_a_snake(picture, x, y, rows, style) else rows
        style = f"{style} sign"
    number, _, beside = rows[0].partition(" ")
    if words.eyes:
        _draw_face(picture, layout, square, x + words.eyes[0], y + words.eyes[1])
    if beside:
        picture.write_over(x + len(number), y, "", " ")
        picture.write_over(x + len(number) + 1, y, style, beside)
    for row, text in enumerate(rows[1:], 1):
        picture.write_over(x, y + row, style, text)
    if not picture.theme.curves:
        # Tracks of ordinary characters would read as part of the number.
        for column in (x - 1, x + len(number)):
            picture.write_over(column, y, "", " ")
    # A number that falls on a solid snake is written on its back, so as not to cut it in two.
    cells = picture.rows[y][x : x + len(number)]
    under = [names.split()[-1] for names, char in cells if char in _SOLID and "snake" in names]
    on_snake = 2 * len(under) > len(number)
    style = "choice chosen" if pointed else f"on-{under[0]}" if on_snake else "number"
    picture.write_over(x, y, style, number)


def _hides_a_snake(picture: Picture, x: int, y: int, rows: Sequence[str], own: str) -> bool:
    """Whether a square's words, other than its number, would lie on a snake not of this style."""
    spans = ((row, 0 if row else len(rows[0].split()[0]), len(t)) for row, t in enumerate(rows))
    under = (cell for row, a, b in spans for cell in picture.rows[y + row][x + a : x + b])
    return any("snake" in names and own not in names for names, _ in under)


def _draw_face(picture: Picture, layout: BoardLayout, head: int, x: int, y: int) -> None:
    glyphs, style = picture.theme.glyphs, layout.style(head)
    picture.write_over(x, y, f"on-{style}", glyphs["eyes"])
    if layout.curved:
        for column, jaw in zip((x - 1, x + EYES), glyphs["jaws"], strict=True):
            names, char = picture.rows[y][column]
            neck = char in _SOLID and style in names.split()
            picture.write_over(column, y, style, _SOLID[-1] if neck else jaw)
        faces_right = layout.grid.spot(layout.jumps[head])[0] <= layout.grid.spot(head)[0]
        column = x + EYES + 1 if faces_right else x - 2
        picture.write_over(column, y, "tongue", glyphs["tongues"][faces_right])


def _draw_edges(picture: Picture, board: sl.Board, crowds: Mapping[int, list[Span]]) -> None:
    """Above and below the board: which squares are out of view, and who is on them."""
    above = range(picture.squares.stop, board.squares + 1)
    below = range(1, picture.squares.start)
    for y, way, hidden in ((0, "up", above), (picture.height - 1, "down", below)):
        if not hidden:
            continue
        x = picture.write(0, y, ("faint", f"{picture.theme.glyphs[way]} {hidden[0]}-{hidden[-1]}"))
        unseen = [square for square in sorted(crowds) if square in hidden]
        # Pawns come before the numbers of choices, in case there is no room for all.
        for square in sorted(unseen, key=lambda square: "pawn" not in crowds[square][0][0]):
            entry = *crowds[square], ("strong", f" on {square}")
            if x + 2 + line_width(entry) >= picture.width:
                picture.write(x, y, ("faint", picture.theme.glyphs["more"]))
                break
            x = picture.write(x + 2, y, *entry)
