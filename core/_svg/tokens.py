"""Pawns and marks, as they are drawn both on the board and in its legend."""

import math
from collections.abc import Sequence
from typing import NamedTuple, Protocol
from xml.etree.ElementTree import Element

from .elements import INK, add, box, disc, write

PAWN_COLOURS = (
    *("#c1121f", "#1550b8", "#b86e00", "#14702f", "#b5177e", "#006d77", "#6d2b9e", "#3d3d3d"),
)
"""Seat by seat, the hues that pawns have in a terminal."""


class Pawn(NamedTuple):
    name: str
    letter: str
    square: int
    about: Sequence[str] = ()
    """What else the legend says of its player."""


class Mark(Protocol):
    """What a rule has put on a square."""

    @property
    def square(self) -> int: ...
    @property
    def symbol(self) -> str: ...
    @property
    def text(self) -> str: ...


def draw_pawn(parent: Element, at: complex, radius: float, letter: str, seat: int) -> None:
    pawn, colour = add(parent, "g", class_="pawn"), PAWN_COLOURS[seat % len(PAWN_COLOURS)]
    disc(pawn, at, radius, fill=colour, stroke="white", stroke_width=radius / 7)
    size = radius * 1.2 / math.sqrt(len(letter))
    write(pawn, at + 0.36j * size, letter, font_size=size, fill="white", text_anchor="middle")


def draw_symbol(parent: Element, at: complex, symbol: str, side: float = 22) -> None:
    mark = add(parent, "g", class_="mark")
    box(mark, at - side * (0.5 + 0.5j), side * (1 + 1j), rx=4, fill="white", stroke=INK)
    # An asterisk is small, and hangs above the middle of its line.
    share, drop = (1.2, 0.52) if symbol == "*" else (0.72 if len(symbol) == 1 else 0.55, 0.36)
    size = share * side
    write(mark, at + 1j * drop * size, symbol, font_size=size, fill=INK, text_anchor="middle")
