"""A board, and what stands on it, as a picture for print and notebooks.

The picture has no ids and no style sheet, which would leak between pictures in one notebook.
For a page that moves its own pawns, each square has `data-square`, and each snake has a path from
head to tail whose `data-snake` is the square of its head.
"""

import itertools
import math
from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Protocol
from xml.etree.ElementTree import Element, tostring

from .._text import counted
from . import lettering
from .elements import INK, PAPER, add, box, write
from .jumps import DARK_WOOD, ladder, snake
from .legend import draw_legend, draw_name
from .tokens import Mark, Pawn, draw_pawn, draw_symbol

CELL = 72
MARGIN = 16
LEGEND_WIDTH = 6 * CELL
# Offsets from the top left of a square. Jumps and pawns keep clear of the number.
NUMBER, LABEL, SPOT, CAPTION, SYMBOL = 6 + 17j, 55 + 12j, 38 + 42j, 36 + 67j, 13 + 59j
SYMBOL_OVER_WORDS, SYMBOL_BESIDE_JUMP = 61 + 11j, 11 + 33j

WORD_SIZES = (12, 11, 10, 9, 8)
MOST_CHARACTERS = 150
"""No more can fit on a square, so no time is spent on trying."""
WORDS_WIDTH, WORDS_BOTTOM, WORDS_LINE = CELL - 6, CELL - 2, 1.2
WORDS_TOP, WORDS_TOP_UNDER_JUMP = 21, 50

SHADES = ("#f3e4c0", "#fdf7e6")
START, HOME, MARKED = "#c9e7c0", "#ffd966", "#cfe3f7"
SKINS = ("#2f8f4e", "#c8452f", "#2f78b7", "#8b52ad", "#158a88", "#c2417f")

Corners = Mapping[int, complex]


class Layout(Protocol):
    """What is drawn of a board."""

    @property
    def name(self) -> str: ...
    @property
    def squares(self) -> int: ...
    @property
    def start(self) -> int: ...
    @property
    def columns(self) -> int: ...
    @property
    def jumps(self) -> Mapping[int, int]: ...
    @property
    def labels(self) -> Mapping[int, str]: ...
    def position(self, square: int) -> tuple[int, int]: ...


def draw(
    board: Layout, pawns: Sequence[Pawn] = (), marks: Sequence[Mark] = (), *, legend: bool = True
) -> str:
    """The board as an SVG document. With a `legend`, its name is above and a key to it below."""
    corners = {
        square: complex(*reversed(board.position(square))) * CELL
        for square in range(min(1, board.start, *(p.square for p in pawns)), board.squares + 1)
    }
    if 0 in corners:
        corners[0] += MARGIN / 2 * 1j
    width = max(board.columns * CELL, LEGEND_WIDTH if legend and (pawns or marks) else 0)
    top, bottom = 0.0, corners[min(corners)].imag + CELL

    svg = Element("svg", xmlns="http://www.w3.org/2000/svg", role="img")
    add(svg, "title", f"{board.name or 'Snakes and Ladders'}, {counted(board.squares, 'square')}")
    paper = add(svg, "rect", class_="paper", fill=PAPER)
    page = add(svg, "g", font_family="Verdana, 'DejaVu Sans', sans-serif", font_weight="bold")
    page.set("direction", "ltr")  # Whatever the direction of a page that it is put in.
    _squares(page, board, corners, marks)
    _jumps(page, board, corners)
    _numbers(page, board, corners)
    if legend:
        top = draw_name(page, board.name, board.columns * CELL) if board.name else top
        bottom = draw_legend(page, pawns, marks, width, bottom)
    _marks(page, board, marks, corners)
    _pawns(page, pawns, corners)

    edges = (-MARGIN, top - MARGIN, width + 2 * MARGIN, bottom - top + 2 * MARGIN)
    x, y, across, down = (f"{edge:.0f}" for edge in edges)
    paper.attrib |= {"x": x, "y": y, "width": across, "height": down}
    # Some renderers draw nothing at a height of `auto`, so only the width is held in.
    view = {"viewBox": f"{x} {y} {across} {down}", "style": "max-width: 100%"}
    svg.attrib |= {"width": across, "height": down, **view}
    return tostring(svg, encoding="unicode")


def _squares(page: Element, board: Layout, corners: Corners, marks: Sequence[Mark]) -> None:
    group = add(page, "g", stroke="#c4ad7f")
    special = {mark.square: MARKED for mark in marks} | {board.start: START, board.squares: HOME}
    for square, corner in corners.items():
        shade = special.get(square, SHADES[square % 2])
        box(group, corner, CELL * (1 + 1j), fill=shade, data_square=square)


def _jumps(page: Element, board: Layout, corners: Corners) -> None:
    ladders, bodies, heads, labels = (add(page, "g", stroke_linejoin="round") for _ in range(4))
    labels.set("class", "labels")
    skins = itertools.cycle(SKINS)
    for origin, label in board.labels.items():
        target = board.jumps[origin]
        ends, colour = (corners[origin] + SPOT, corners[target] + SPOT), DARK_WOOD
        if target > origin:
            ladder(add(ladders, "g", class_="ladder"), *ends)
        else:
            colour = next(skins)
            body = add(bodies, "g", class_="snake", fill=colour, stroke=INK)
            snake(body, add(heads, "g", class_="head", fill=colour, stroke=INK), *ends, origin)
        at, size = corners[origin] + LABEL, complex(6 + 7.5 * len(label), 16)
        box(labels, at - size / 2, size, rx=8, fill=colour, stroke=PAPER)
        write(labels, at + 4j, label, font_size=10, fill="white", text_anchor="middle")


def _haloed(page: Element, kind: str, thickness: int) -> tuple[Element, Element]:
    """Two layers to write the same on, so that it can be read where a jump passes under it."""
    halo = {"stroke": PAPER, "stroke_width": thickness, "stroke_linejoin": "round"}
    under = add(page, "g", class_=f"{kind} halo", fill=PAPER, **halo)
    return under, add(page, "g", class_=kind, fill=INK)


def _numbers(page: Element, board: Layout, corners: Corners) -> None:
    look = {"class_": "caption", "font_size": 11, "text_anchor": "middle"}
    for layer in _haloed(page, "numbers", 4):
        layer.set("font-size", "14" if board.squares < 1000 else "9")
        for square, corner in corners.items():
            write(layer, corner + NUMBER, str(square))
        for square, caption in ((board.start, "START"), (board.squares, "HOME")):
            write(layer, corners[square] + CAPTION, caption, **look)


def _marks(page: Element, board: Layout, marks: Sequence[Mark], corners: Corners) -> None:
    """Each square's symbols, and its words too if it has only one mark and they fit."""
    on_square = defaultdict(list)
    for mark in marks:
        if mark.square in corners:
            on_square[mark.square].append(mark)
    layers = _haloed(page, "words", 5)
    for layer in layers:
        layer.attrib |= {"font-weight": "normal", "text-anchor": "middle"}
    ends = {*board.jumps, *board.jumps.values()}
    for square, (first, *others) in on_square.items():
        corner = corners[square]
        top = WORDS_TOP_UNDER_JUMP if square in ends else WORDS_TOP
        has_room = not others and square not in (board.start, board.squares)
        if has_room and _write_words(layers, corner, top, first.text):
            place = SYMBOL_BESIDE_JUMP if square in ends else SYMBOL_OVER_WORDS
            draw_symbol(page, corner + place, first.symbol, 16)
            continue
        pitch = min(23, 46 / max(1, len(others)))
        for index, mark in enumerate([first, *others]):
            draw_symbol(page, corner + SYMBOL + index * pitch, mark.symbol)


def _write_words(layers: Sequence[Element], corner: complex, top: float, text: str) -> bool:
    """Write as large as fits below `top` with no word broken. Returns whether any size did."""
    if not 0 < len(text.strip()) <= MOST_CHARACTERS:
        return False
    longest = max(lettering.width(word.rstrip()) for word in lettering.words(text))
    direction = "rtl" if lettering.is_right_to_left(text) else "ltr"
    for size in WORD_SIZES:
        lines = lettering.wrap(text, WORDS_WIDTH / size)
        spare = WORDS_BOTTOM - top - len(lines) * size * WORDS_LINE
        if spare >= 0 and longest * size <= WORDS_WIDTH:
            for layer, (row, line) in itertools.product(layers, enumerate(lines)):
                at = complex(CELL / 2, top + spare / 2 + size * (0.9 + row * WORDS_LINE))
                write(layer, corner + at, line, font_size=size, direction=direction)
            return True
    return False


def _pawns(page: Element, pawns: Sequence[Pawn], corners: Corners) -> None:
    crowds = defaultdict(list)
    for seat, pawn in enumerate(pawns):
        crowds[pawn.square].append((pawn.letter, seat))
    for square, crowd in crowds.items():
        columns = math.ceil(math.sqrt(len(crowd) * 1.5)) if len(crowd) > 4 else min(len(crowd), 2)
        rows = math.ceil(len(crowd) / columns)
        pitch = min(32, 66 / columns, 44 / rows)
        middle = corners[square] + complex(CELL / 2, SPOT.imag - 2)
        for index, (letter, seat) in enumerate(crowd):
            row, column = divmod(index, columns)
            place = complex(column - (columns - 1) / 2, row - (rows - 1) / 2)
            draw_pawn(page, middle + place * pitch, pitch / 2, letter, seat)
