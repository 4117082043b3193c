"""A board, and the pawns on it, as a picture for print and notebooks.

A point is a complex number, so multiplying a direction by `1j` turns it a quarter.
The picture has no ids and no style sheet, which would leak between pictures in one notebook.
"""

import cmath
import itertools
import math
import string
from collections.abc import Iterable, Mapping, Sequence
from xml.etree.ElementTree import Element, SubElement, tostring

from .._model.board import COLUMNS, Board
from .._model.state import Player
from .._text import counted, escaped

CELL = 72
MARGIN = 16
LINE = 32
WIDTH = COLUMNS * CELL
# Offsets from the top left of a square. Jumps and pawns keep clear of the number.
NUMBER, LABEL, SPOT, CAPTION = 6 + 17j, 55 + 12j, 38 + 42j, 36 + 67j
TONGUE = "M13 0h7l4-3m-4 3l4 3"
SKULL = "M-11 0C-11-15 7-11 13-4Q16 0 13 4C7 11-11 15-11 0Z"

INK, PAPER, WOOD, DARK_WOOD = "#33291f", "#fffdf7", "#dba55c", "#7a4d1c"
SHADES = ("#f3e4c0", "#fdf7e6")
START, HOME = "#c9e7c0", "#ffd966"
SKINS = ("#2f8f4e", "#c8452f", "#2f78b7", "#8b52ad", "#158a88", "#c2417f")
PAWNS = ("#c1121f", "#1550b8", "#14702f", "#6d2b9e", "#b85400", "#006d77", "#b5177e", "#3d3d3d")

Corners = Mapping[int, complex]


def draw(board: Board, players: Sequence[Player] = ()) -> str:
    """The board as an SVG document, with a pawn and a line of legend for each player."""
    corners = {
        square: complex(column, row) * CELL
        for row, squares in enumerate(board.grid)
        for column, square in enumerate(squares)
        if square
    }
    bottom = corners[1].imag + CELL
    if 0 in (board.start, *(player.square for player in players)):
        corners[0] = complex(0, bottom + MARGIN / 2)
        bottom += CELL + MARGIN / 2
    size = complex(WIDTH, bottom + LINE * len(players)) + 2 * MARGIN * (1 + 1j)

    svg = Element("svg", xmlns="http://www.w3.org/2000/svg", role="img")
    svg.attrib |= {
        "width": f"{size.real:.0f}",
        "height": f"{size.imag:.0f}",
        "viewBox": f"{-MARGIN} {-MARGIN} {size.real:.0f} {size.imag:.0f}",
        "style": "max-width: 100%; height: auto",
    }
    _add(svg, "title", f"{board.name or 'Snakes and Ladders'}, {counted(board.squares, 'square')}")
    _box(svg, -MARGIN * (1 + 1j), size, fill=PAPER)
    page = _add(svg, "g", font_family="Verdana, 'DejaVu Sans', sans-serif", font_weight="bold")
    _squares(page, board, corners)
    _jumps(page, board, corners)
    _numbers(page, board, corners)
    _pawns(page, players, corners, legend=complex(0, bottom + MARGIN / 2))
    return tostring(svg, encoding="unicode")


def _squares(page: Element, board: Board, corners: Corners) -> None:
    group = _add(page, "g", stroke="#c4ad7f")
    special = {board.start: START, board.squares: HOME}
    for square, corner in corners.items():
        _box(group, corner, CELL * (1 + 1j), fill=special.get(square, SHADES[square % 2]))


def _jumps(page: Element, board: Board, corners: Corners) -> None:
    # In layers, so that no snake hides another's head.
    ladders, bodies, heads, labels = (_add(page, "g", stroke_linejoin="round") for _ in range(4))
    skins = dict(zip(board.snakes, itertools.cycle(SKINS)))
    for foot, top in board.ladders.items():
        _ladder(_add(ladders, "g", class_="ladder"), corners[foot] + SPOT, corners[top] + SPOT)
    for head, tail in board.snakes.items():
        spine = _spine(corners[head] + SPOT, corners[tail] + SPOT)
        _body(_add(bodies, "g", class_="snake", fill=skins[head], stroke=INK), spine)
        _head(_add(heads, "g", class_="head", fill=skins[head], stroke=INK), spine)
    for origin, label in board.labels.items():
        at = corners[origin] + LABEL
        size = complex(6 + 7.5 * len(label), 16)
        _box(labels, at - size / 2, size, rx=8, fill=skins.get(origin, DARK_WOOD), stroke=PAPER)
        _text(labels, at + 4j, label, font_size=10, fill="white", text_anchor="middle")


def _ladder(group: Element, foot: complex, top: complex) -> None:
    length = abs(top - foot)
    along = (top - foot) / length
    across, overhang = along * 9j, along * 8
    gap = length / round(length / 17)
    rails = " ".join(
        _path([foot + side - overhang, top + side + overhang]) for side in (across, -across)
    )
    for colour, thickness in ((DARK_WOOD, 5.5), (WOOD, 3.0)):
        # The rungs are the dashes of one broad line, however long the ladder is.
        rungs = _path([foot - along * thickness / 2, top + along * thickness / 2])
        dashes = f"{thickness} {gap - thickness:.3f}"
        _add(group, "path", d=rungs, stroke=colour, stroke_width=18, stroke_dasharray=dashes)
        _add(group, "path", d=rails, stroke=colour, stroke_width=thickness, stroke_linecap="round")


def _spine(head: complex, tail: complex) -> list[complex]:
    length = abs(tail - head)
    bends = min(max(2, round(length / 70)), 16)
    sway = (tail - head) / length * 1j * min(length / 8, 17)
    parts = [step / (10 * bends) for step in range(10 * bends + 1)]
    return [head + (tail - head) * part + sway * math.sin(math.pi * bends * part) for part in parts]


def _body(group: Element, spine: Sequence[complex]) -> None:
    left, right = [], []
    for step, (point, onward) in enumerate(itertools.pairwise(spine)):
        part = step / len(spine)
        girth = min(5.5 + 10 * part, 7.5) * (1 - part**3)
        side = (onward - point) / abs(onward - point) * 1j * girth
        left.append(point + side)
        right.append(point - side)
    _add(group, "path", d=_path([*left, spine[-1], *reversed(right)]) + "Z")
    spots = {"stroke_dasharray": "0.1 11", "stroke_linecap": "round", "stroke_width": 4.5}
    back = _path(spine[: len(spine) * 4 // 5])
    _add(group, "path", d=back, fill="none", stroke="#ffe9a8", **spots)


def _head(group: Element, spine: Sequence[complex]) -> None:
    facing = math.degrees(cmath.phase(spine[0] - spine[1]))
    group.set("transform", f"translate({_point(spine[0])}) rotate({facing:.0f})")
    _add(group, "path", d=TONGUE, fill="none", stroke="#d1112b", stroke_width=1.6)
    _add(group, "path", d=SKULL)
    for eye in (1 - 5j, 1 + 5j):
        _disc(group, eye, 3.6, fill="white", stroke_width=0.6)
        _disc(group, eye + 1, 1.8, fill=INK, stroke="none")


def _numbers(page: Element, board: Board, corners: Corners) -> None:
    size = 14 if board.squares < 1000 else 9
    # A halo first, so that a number can be read where a jump passes under it.
    halo = _add(page, "g", fill=PAPER, stroke=PAPER, stroke_width=4, stroke_linejoin="round")
    for layer in (halo, _add(page, "g", class_="numbers", fill=INK)):
        layer.set("font-size", str(size))
        for square, corner in corners.items():
            _text(layer, corner + NUMBER, str(square))
        for square, caption in ((board.start, "START"), (board.squares, "HOME")):
            _text(layer, corners[square] + CAPTION, caption, font_size=11, text_anchor="middle")


def _pawns(page: Element, players: Sequence[Player], corners: Corners, legend: complex) -> None:
    crowds: dict[int, list[tuple[str, str]]] = {}
    looks = zip(_letters(players), itertools.cycle(PAWNS))
    for seat, (player, look) in enumerate(zip(players, looks, strict=True)):
        crowds.setdefault(player.square, []).append(look)
        at = legend + complex(13, LINE * (seat + 0.5))
        _pawn(page, at, 12, *look)
        _text(page, at + 20 + 5j, f"{player.name}, on {player.square}", font_size=14, fill=INK)
    for square, crowd in crowds.items():
        columns = math.ceil(math.sqrt(len(crowd) * 1.5)) if len(crowd) > 4 else min(len(crowd), 2)
        rows = math.ceil(len(crowd) / columns)
        pitch = min(32, 66 / columns, 44 / rows)
        middle = corners[square] + complex(CELL / 2, SPOT.imag - 2)
        for index, look in enumerate(crowd):
            row, column = divmod(index, columns)
            place = complex(column - (columns - 1) / 2, row - (rows - 1) / 2)
            _pawn(page, middle + place * pitch, pitch / 2, *look)


def _letters(players: Sequence[Player]) -> list[str]:
    """For each pawn, the first letter of its player's name that no earlier pawn has."""
    letters: list[str] = []
    for seat, player in enumerate(players, 1):
        wishes = player.name.upper() + string.ascii_uppercase
        free = (letter for letter in wishes if letter.isalpha() and letter not in letters)
        letters.append(next(free, str(seat)))
    return letters


def _pawn(page: Element, at: complex, radius: float, letter: str, colour: str) -> None:
    pawn = _add(page, "g", class_="pawn")
    _disc(pawn, at, radius, fill=colour, stroke="white", stroke_width=radius / 7)
    size = radius * 1.2 / math.sqrt(len(letter))
    _text(pawn, at + 0.36j * size, letter, font_size=size, fill="white", text_anchor="middle")


def _add(parent: Element, tag: str, text: str = "", /, **attributes: object) -> Element:
    child = SubElement(parent, tag)
    for name, value in attributes.items():
        spelt = f"{value:.1f}" if isinstance(value, float) else str(value)
        child.set(name.rstrip("_").replace("_", "-"), spelt)
    # XML forbids control codes, and ElementTree would write them out.
    child.text = escaped(text)
    return child


def _text(parent: Element, at: complex, text: str, **attributes: object) -> None:
    _add(parent, "text", text, x=at.real, y=at.imag, **attributes)


def _box(parent: Element, at: complex, size: complex, **attributes: object) -> None:
    _add(parent, "rect", "", x=at.real, y=at.imag, width=size.real, height=size.imag, **attributes)


def _disc(parent: Element, at: complex, radius: float, **attributes: object) -> None:
    _add(parent, "circle", "", cx=at.real, cy=at.imag, r=radius, **attributes)


def _point(at: complex) -> str:
    return f"{at.real:.1f},{at.imag:.1f}"


def _path(points: Iterable[complex]) -> str:
    return "M" + " ".join(map(_point, points))
