"""The picture of a board, with its pawns, its marks and the squares that choices aim at."""

import functools
import math
import string
from collections import defaultdict
from collections.abc import Mapping, Sequence

import attrs

import snakeladder as sl

from .canvas import Canvas, Span, width_of, window
from .marks import drawable, plate
from .pens import DOT_PENS, stroke
from .shapes import Grid, Ladder, Shape, Snake
from .theme import Theme

_SNAKE_COLOURS = 4
_SEAT_COLOURS = 8
_SOLID = "▀▄▌▐▛▜▙▟█"
SMALLEST_SQUARE = (4, 2)
_WIDEST_SYMBOL = 2
_LARGEST_SCALE = 16
"""Beyond this, a snake would be too thick for the pen to fill."""


@attrs.frozen
class Transit:
    """A pawn `part` of the way along the snake or ladder that begins on square `origin`."""

    origin: int
    part: float


Place = int | Transit


@attrs.frozen
class _ThisBoard:
    """A key for caches. Boards that are equal may still label their jumps differently."""

    board: sl.Board = attrs.field(eq=id)


def seat_style(seat: int) -> str:
    return f"seat{seat % _SEAT_COLOURS}"


@functools.lru_cache(maxsize=8)
def pawns(names: tuple[str, ...]) -> tuple[Span, ...]:
    """Each player's pawn. Its letter is their initial where that is free, or else another."""
    letters = [name.strip()[0].upper() for name in names]
    spare = [letter for letter in string.ascii_uppercase if letter not in letters]
    for seat, letter in enumerate(letters):
        if letter not in set(string.ascii_uppercase) or letter in letters[:seat]:
            letters[seat] = spare.pop(0) if spare else "*"
    return tuple((f"pawn {seat_style(seat)}", letter) for seat, letter in enumerate(letters))


def grid_for(board: sl.Board, width: int, height: int) -> Grid:
    """The largest squares that show the whole board in this space, or else ones that scroll.

    It has the board's own number of columns, unless that many of the smallest do not fit.
    """
    columns = max(1, min(board.columns, width // SMALLEST_SQUARE[0]))
    rows = math.ceil(board.squares / columns)
    across = max(SMALLEST_SQUARE[0], width // columns)
    down = max(SMALLEST_SQUARE[1], min(height // rows, across // 2))
    return Grid(rows, columns, min(across, 4 * down), down)


def draw_board(
    board: sl.Board,
    grid: Grid,
    theme: Theme,
    height: int,
    *,
    focus: Place,
    placed: Sequence[tuple[Span, Place]],
    aims: Mapping[int, Span],
    marks: Sequence[sl.Marked] = (),
) -> Canvas:
    """As many rows around `focus` as fit the height. `aims` has choices' numbers by square."""
    middle = int(_point(board, grid, focus).imag / 2 / grid.height)
    rows = window(range(grid.rows), middle, max(1, height // grid.height))
    canvas = Canvas(grid.width * grid.columns, grid.height * len(rows), theme)
    for index, row in enumerate(rows):
        canvas.paste(0, index * grid.height, _strip(_ThisBoard(board), grid, theme, row))
    top = rows[0] * grid.height

    crowds: dict[int, list[Span]] = defaultdict(list)
    for pawn, place in placed:
        if isinstance(place, int) and place:
            crowds[place].append(pawn)
    for square, number in aims.items():
        _light_up(canvas, grid, square, top)
        crowds[square].append(number)
    symbols: dict[int, list[str]] = defaultdict(list)
    for mark in drawable(marks, theme):
        if mark.square and grid.place(mark.square)[1] in rows:
            symbols[mark.square].append(mark.symbol)
    taken = {
        square: _mark(canvas, board, grid, square, top, signs, crowds.get(square, []))
        for square, signs in symbols.items()
    }
    for square, crowd in crowds.items():
        _stand(canvas, grid, square, top, crowd, taken.get(square, 0))
    for (style, letter), place in placed:
        if isinstance(place, Transit):
            point = _point(board, grid, place)
            canvas.write(round(point.real - 1.5), int(point.imag / 2) - top, (style, f" {letter} "))
    return canvas


def _shape(board: sl.Board, grid: Grid, origin: int) -> Shape:
    kind, jumps = (Snake, board.snakes) if origin in board.snakes else (Ladder, board.ladders)
    scale = min(grid.width, 3 * grid.height, _LARGEST_SCALE)
    return kind(grid.anchor(origin), grid.anchor(jumps[origin]), scale)


def _point(board: sl.Board, grid: Grid, place: Place) -> complex:
    if isinstance(place, int):
        return grid.anchor(place)
    shape = _shape(board, grid, place.origin)
    return shape.at(place.part * shape.length)


def _light_up(canvas: Canvas, grid: Grid, square: int, top: int) -> None:
    column, row = grid.place(square)
    for y in range(row * grid.height - top, (row + 1) * grid.height - top):
        if 0 <= y < canvas.height:
            for x in range(column * grid.width, (column + 1) * grid.width):
                style, char = canvas.rows[y][x]
                canvas.rows[y][x] = (f"aim {style.partition(' ')[2]}", char)


def _mark(
    canvas: Canvas,
    board: sl.Board,
    grid: Grid,
    square: int,
    top: int,
    symbols: list[str],
    crowd: list[Span],
) -> int:
    """Draw in the bottom left corner, and return how much of the pawns' row that takes."""
    label = _label_widths(_ThisBoard(board)).get(square, 0)
    room = grid.width - (0 if _fits_beside(grid, square, label) else label)
    shared = grid.height // 2 == grid.height - 1
    if shared:
        free = grid.width - sum(len(text) for _, text in crowd)
        # Pawns make way for one symbol, as long as they can spill into the row above.
        room = min(room, max(free, min(_WIDEST_SYMBOL, free + grid.width)))
    (column, row), sign = grid.place(square), plate(symbols, canvas.theme, room)
    canvas.write(column * grid.width, (row + 1) * grid.height - 1 - top, sign)
    return width_of(sign[1]) if shared else 0


@functools.lru_cache(maxsize=8)
def _label_widths(key: _ThisBoard) -> dict[int, int]:
    labels = key.board.labels
    by_length = sorted(labels, key=lambda origin: len(labels[origin]))
    ends = {key.board.jumps[origin]: labels[origin] for origin in by_length}
    return {square: len(label) for square, label in (ends | labels).items()}


def _stand(
    canvas: Canvas, grid: Grid, square: int, top: int, crowd: list[Span], taken: int
) -> None:
    """Pawns squeeze together as a square fills, and then spill into the row above."""
    (column, row), room = grid.place(square), grid.width - taken
    size = max(1, min(3, (room - sum(len(text) - 1 for _, text in crowd)) // len(crowd)))
    cells = [(style, char) for style, text in crowd for char in text.center(size)]
    front, back = cells[:room], cells[room : room + grid.width]
    x, y = column * grid.width, row * grid.height + grid.height // 2 - top
    canvas.write(x + max(taken, (grid.width - len(front) + 1) // 2), y, *front)
    canvas.write(x + grid.width - len(back), y - 1, *back)


@functools.lru_cache(maxsize=256)
def _strip(key: _ThisBoard, grid: Grid, theme: Theme, row: int) -> Canvas:
    """One row of squares. Drawing by rows makes a huge board cost what a small one does."""
    board, columns = key.board, grid.columns
    canvas = Canvas(grid.width * columns, grid.height, theme)
    first = (grid.rows - 1 - row) * columns + 1
    squares = range(first, min(first + columns, board.squares + 1))
    for square in squares:
        shade = "home" if square == board.squares else "light" if square % 2 else "dark"
        for y in range(grid.height):
            canvas.write(grid.place(square)[0] * grid.width, y, (shade, " " * grid.width))

    jumps = [(foot, top, "ladder") for foot, top in board.ladders.items()]
    for number, (head, tail) in enumerate(board.snakes.items()):
        jumps.append((head, tail, f"snake{number % _SNAKE_COLOURS}"))
    reach = range(first - columns, first + 2 * columns)
    jumps = [jump for jump in jumps if min(jump[:2]) < reach.stop and max(jump[:2]) >= reach.start]
    for origin, _, style in jumps:
        _ink(canvas, _shape(board, grid, origin), row * grid.height, style)

    for square in squares:
        _letter(canvas, grid.place(square)[0] * grid.width, 0, "number", str(square))
    labels = board.labels
    for origin, target, style in jumps:
        if target in squares and target not in labels:
            _label(canvas, grid, target, style, labels[origin].lower())
        if origin in squares:
            label, way = labels[origin], theme.glyphs["down" if target < origin else "up"]
            if target < origin:
                _head(canvas, grid, origin, target, style)
            _label(canvas, grid, origin, f"{style} label", f"{label}{way}{target}", label)
    return canvas


def _ink(canvas: Canvas, shape: Shape, top: int, style: str) -> None:
    kind = "snake" if isinstance(shape, Snake) else "ladder"
    pen, edges = canvas.theme.pens[kind], (2 * top, 2 * (top + canvas.height))
    if pen in DOT_PENS:
        marks = DOT_PENS[pen].plot(shape.points(*edges))
    else:
        marks = stroke(shape, canvas.theme.glyphs[f"{kind}-strokes"], *edges)
    for (x, y), char in marks.items():
        canvas.write_over(x, y - top, style, char)


def _head(canvas: Canvas, grid: Grid, square: int, tail: int, style: str) -> None:
    glyphs, anchor = canvas.theme.glyphs, grid.anchor(square)
    x, y = int(anchor.real) - 2, grid.height // 2
    for column, jaw in zip((x, x + 3), glyphs["jaws"], strict=True):
        names, char = canvas.rows[y][column]
        neck = char in _SOLID and style in names.split()
        canvas.write_over(column, y, style, _SOLID[-1] if neck else jaw)
    canvas.write_over(x + 1, y, f"{style} head", glyphs["eyes"])
    faces_right = grid.anchor(tail).real <= anchor.real
    canvas.write_over(x + 4 if faces_right else x - 1, y, "tongue", glyphs["tongues"][faces_right])


def _fits_beside(grid: Grid, square: int, label_width: int) -> bool:
    return len(str(square)) + label_width <= grid.width


def _label(canvas: Canvas, grid: Grid, square: int, style: str, *texts: str) -> None:
    """The first text that fits beside the square's number, or else the last, below it."""
    digits, x = len(str(square)), grid.place(square)[0] * grid.width
    text = next((text for text in texts if digits + len(text) < grid.width), texts[-1])
    if _fits_beside(grid, square, len(text)):
        _letter(canvas, x + min(digits + 1, grid.width - len(text)), 0, style, text)
    else:
        _letter(canvas, x + grid.width - len(text), grid.height - 1, style, text)


def _letter(canvas: Canvas, x: int, y: int, style: str, text: str) -> None:
    """Text that falls on a solid snake is written on its back, so as not to cut it in two."""
    cells = canvas.rows[y][max(0, x) : x + len(text)]
    under = [names for names, char in cells if char in _SOLID or names.endswith(" head")]
    on_snake = 2 * len(under) >= len(text)
    canvas.write_over(x, y, f"{under[0].split()[1]} head" if on_snake else style, text)
