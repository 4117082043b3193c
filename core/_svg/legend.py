"""The words around a board: its name above, and what its pawns and marks are below."""

from collections import defaultdict
from collections.abc import Sequence
from xml.etree.ElementTree import Element

from .elements import INK, add, write
from .lettering import is_right_to_left, wrap
from .tokens import Mark, Pawn, draw_pawn, draw_symbol

_NAME_SIZE, _NAME_LINE = 22, 30
_BOLD = 1.15
"""How much wider bold letters are."""
_SIZE, _LINE, _GAP = 14, 20, 12
_KEY, _INDENT = 13, 33
"""How far from the edge an entry's pawn or symbol is, and its words."""


def draw_name(page: Element, name: str, width: float) -> float:
    """Above the board, whose top is at 0. Returns where the picture now begins."""
    lines = wrap(name, width / _NAME_SIZE / _BOLD)
    top = -_NAME_LINE * len(lines) - _GAP / 2
    group = add(page, "g", class_="name", font_size=_NAME_SIZE, fill=INK, text_anchor="middle")
    direction = "rtl" if is_right_to_left(name) else "ltr"
    for row, line in enumerate(lines):
        at = complex(width / 2, top + _NAME_SIZE + row * _NAME_LINE)
        write(group, at, line, direction=direction)
    return top


def draw_legend(
    page: Element, pawns: Sequence[Pawn], marks: Sequence[Mark], width: float, top: float
) -> float:
    """An entry for each pawn and each kind of mark, from `top` down. Returns where they end."""
    group = add(page, "g", class_="legend", font_size=_SIZE, fill=INK)

    def entry(text: str, *, mirrored: bool) -> complex:
        """Write the words, and return the place of their key."""
        nonlocal top
        key, edge = (width - _KEY, width - _INDENT) if mirrored else (_KEY, _INDENT)
        middle = top + _GAP + _LINE / 2
        lines = wrap(text, (width - _INDENT) / _SIZE)
        look = {"font_weight": "normal", "direction": "rtl" if mirrored else "ltr"}
        for row, line in enumerate(lines):
            write(group, complex(edge, middle + 5 + row * _LINE), line, **look)
        top += _GAP + _LINE * len(lines)
        return complex(key, middle)

    for seat, pawn in enumerate(pawns):
        about = "; ".join([f"{pawn.name}, on {pawn.square}", *pawn.about])
        draw_pawn(group, entry(about, mirrored=False), 12, pawn.letter, seat)
    squares = defaultdict(list)
    for mark in marks:
        squares[mark.symbol, mark.text].append(str(mark.square))
    for (symbol, text), numbers in squares.items():
        about = ", ".join(numbers) + (text and f": {text}")
        draw_symbol(group, entry(about, mirrored=is_right_to_left(text)), symbol)
    return top
