"""A board, and what stands on it, as a picture for print and notebooks.

The picture has no ids and no style sheet, which would leak between pictures in one notebook.
For a page that moves its own pawns, each square has `data-square`, and each snake has a path from
head to tail whose `data-snake` is the square of its head.
"""

import itertools
import math
import textwrap
from collections.abc import Mapping, Sequence
from typing import NamedTuple, Protocol
from xml.etree.ElementTree import Element, tostring

from .._text import counted
from .elements import INK, PAPER, add, box, disc, write
from .jumps import DARK_WOOD, ladder, snake

CELL = 72
MARGIN = 16
LINE = 32
LEGEND_WIDTH = 6 * CELL
LETTER_WIDTH = 9.5
# Offsets from the top left of a square. Jumps and pawns keep clear of the number.
NUMBER, LABEL, SPOT, CAPTION, SIGN = 6 + 17j, 55 + 12j, 38 + 42j, 36 + 67j, 13 + 59j

SHADES = ("#f3e4c0", "#fdf7e6")
START, HOME, MARKED = "#c9e7c0", "#ffd966", "#cfe3f7"
SKINS = ("#2f8f4e", "#c8452f", "#2f78b7", "#8b52ad", "#158a88", "#c2417f")
PAWNS = ("#c1121f", "#1550b8", "#b86e00", "#14702f", "#b5177e", "#006d77", "#6d2b9e", "#3d3d3d")
"""Seat by seat, the hues that pawns have in a terminal."""

Corners = Mapping[int, complex]
Look = tuple[str, str]
"""A pawn's letter and colour."""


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


class Pawn(NamedTuple):
    name: str
    letter: str
    square: int
    about: Sequence[str] = ()
    """What else the legend says of its player."""


class Sign(NamedTuple):
    square: int
    symbol: str
    text: str


def draw(board: Layout, pawns: Sequence[Pawn] = (), signs: Sequence[Sign] = ()) -> str:
    """The board as an SVG document, over a legend of its pawns and signs."""
    corners = {
        square: complex(*reversed(board.position(square))) * CELL
        for square in range(min(1, board.start, *(p.square for p in pawns)), board.squares + 1)
    }
    if 0 in corners:
        corners[0] += MARGIN / 2 * 1j
    width = max(board.columns * CELL, LEGEND_WIDTH if pawns else 0)
    bottom = corners[min(corners)].imag + CELL

    svg = Element("svg", xmlns="http://www.w3.org/2000/svg", role="img")
    add(svg, "title", f"{board.name or 'Snakes and Ladders'}, {counted(board.squares, 'square')}")
    paper = box(svg, -MARGIN * (1 + 1j), 0j, fill=PAPER)
    page = add(svg, "g", font_family="Verdana, 'DejaVu Sans', sans-serif", font_weight="bold")
    looks = list(zip((pawn.letter for pawn in pawns), itertools.cycle(PAWNS)))
    _squares(page, board, corners, signs)
    _jumps(page, board, corners)
    _numbers(page, board, corners)
    bottom = _legend(page, pawns, looks, signs, complex(width, bottom))
    _pawns(page, pawns, looks, corners)
    _signs(page, signs, corners)

    across, down = f"{width + 2 * MARGIN:.0f}", f"{bottom + 2 * MARGIN:.0f}"
    paper.attrib |= {"width": across, "height": down}
    # Some renderers draw nothing at a height of `auto`, so only the width is held in.
    view = {"viewBox": f"{-MARGIN} {-MARGIN} {across} {down}", "style": "max-width: 100%"}
    svg.attrib |= {"width": across, "height": down, **view}
    return tostring(svg, encoding="unicode")


def _squares(page: Element, board: Layout, corners: Corners, signs: Sequence[Sign]) -> None:
    group = add(page, "g", stroke="#c4ad7f")
    special = {sign.square: MARKED for sign in signs} | {board.start: START, board.squares: HOME}
    for square, corner in corners.items():
        shade = special.get(square, SHADES[square % 2])
        box(group, corner, CELL * (1 + 1j), fill=shade, data_square=square)


def _jumps(page: Element, board: Layout, corners: Corners) -> None:
    ladders, bodies, heads, labels = (add(page, "g", stroke_linejoin="round") for _ in range(4))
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


def _numbers(page: Element, board: Layout, corners: Corners) -> None:
    size = 14 if board.squares < 1000 else 9
    # A halo first, so that a number can be read where a jump passes under it.
    halo = add(page, "g", fill=PAPER, stroke=PAPER, stroke_width=4, stroke_linejoin="round")
    for layer in (halo, add(page, "g", class_="numbers", fill=INK)):
        layer.set("font-size", str(size))
        for square, corner in corners.items():
            write(layer, corner + NUMBER, str(square))
        for square, caption in ((board.start, "START"), (board.squares, "HOME")):
            write(layer, corners[square] + CAPTION, caption, font_size=11, text_anchor="middle")


def _legend(
    page: Element,
    pawns: Sequence[Pawn],
    looks: Sequence[Look],
    signs: Sequence[Sign],
    room: complex,
) -> float:
    """A line or more for each pawn and each kind of sign, below `room`. Returns where it ends."""
    entries: list[tuple[Look | str, str]] = [
        (look, "; ".join([f"{pawn.name}, on {pawn.square}", *pawn.about]))
        for pawn, look in zip(pawns, looks, strict=True)
    ]
    entries += dict.fromkeys((sign.symbol, sign.text) for sign in signs if sign.text)
    bottom = room.imag
    for key, words in entries:
        at = complex(13, bottom + MARGIN / 2 + LINE / 2)
        if isinstance(key, str):
            _sign(page, at, key)
        else:
            _pawn(page, at, 12, *key)
        lines = textwrap.wrap(words, int((room.real - 33) / LETTER_WIDTH))
        for number, line in enumerate(lines):
            write(page, at + 20 + 5j + 20j * number, line, font_size=14, fill=INK)
        bottom += LINE + 20 * (len(lines[1:]))
    return bottom


def _signs(page: Element, signs: Sequence[Sign], corners: Corners) -> None:
    for square, together in itertools.groupby(signs, lambda sign: sign.square):
        symbols = [sign.symbol for sign in together]
        pitch = min(23, 46 / max(1, len(symbols) - 1))
        for place, symbol in enumerate(symbols):
            _sign(page, corners[square] + SIGN + place * pitch, symbol)


def _sign(page: Element, at: complex, symbol: str) -> None:
    sign = add(page, "g", class_="mark")
    box(sign, at - 11 - 11j, 22 + 22j, rx=4, fill="white", stroke=INK)
    # An asterisk is small, and hangs above the middle of its line.
    size, drop = (26, 0.52) if symbol == "*" else (16 if len(symbol) == 1 else 12, 0.36)
    write(sign, at + 1j * drop * size, symbol, font_size=size, fill=INK, text_anchor="middle")


def _pawns(page: Element, pawns: Sequence[Pawn], looks: Sequence[Look], corners: Corners) -> None:
    crowds: dict[int, list[Look]] = {}
    for pawn, look in zip(pawns, looks, strict=True):
        crowds.setdefault(pawn.square, []).append(look)
    for square, crowd in crowds.items():
        columns = math.ceil(math.sqrt(len(crowd) * 1.5)) if len(crowd) > 4 else min(len(crowd), 2)
        rows = math.ceil(len(crowd) / columns)
        pitch = min(32, 66 / columns, 44 / rows)
        middle = corners[square] + complex(CELL / 2, SPOT.imag - 2)
        for index, look in enumerate(crowd):
            row, column = divmod(index, columns)
            place = complex(column - (columns - 1) / 2, row - (rows - 1) / 2)
            _pawn(page, middle + place * pitch, pitch / 2, *look)


def _pawn(page: Element, at: complex, radius: float, letter: str, colour: str) -> None:
    pawn = add(page, "g", class_="pawn")
    disc(pawn, at, radius, fill=colour, stroke="white", stroke_width=radius / 7)
    size = radius * 1.2 / math.sqrt(len(letter))
    write(pawn, at + 0.36j * size, letter, font_size=size, fill="white", text_anchor="middle")
