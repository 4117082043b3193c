"""The marks that rules put on squares, and the legend that explains them."""

import itertools
from collections import Counter
from collections.abc import Sequence

import attrs

import snakeladder as sl

from ..._shared.report import marked_squares
from .canvas import Canvas, Line, Span, width_of, wrap
from .theme import Theme


def drawable(marks: Sequence[sl.Marked], theme: Theme) -> Sequence[sl.Marked]:
    """The marks, with a stand-in for each symbol that the theme cannot draw."""
    symbols, stand_ins = {mark.symbol for mark in marks}, theme.glyphs["stand-ins"]
    foreign = sorted(symbol for symbol in symbols if not symbol.isascii())
    if not (stand_ins and foreign):
        return marks
    pairs = map("".join, itertools.product(stand_ins, repeat=2))
    spare = (sign for sign in itertools.chain(stand_ins, pairs) if sign not in symbols)
    signs = dict(zip(foreign, spare, strict=False))
    return [attrs.evolve(mark, symbol=signs.get(mark.symbol, mark.symbol)) for mark in marks]


def plate(symbols: Sequence[str], theme: Theme, room: int) -> Span:
    """A square's symbols. Where they do not fit, the edges go first, and then the last symbols."""
    left, right = list(theme.glyphs["mark-edges"])
    whole, more = "".join(symbols), theme.glyphs["more"]
    shortened = ("".join(symbols[:count]) + more for count in range(len(symbols) - 1, 0, -1))
    forms = (left + whole + right, whole, *shortened, symbols[0], more)
    return "mark", next((form for form in forms if width_of(form) <= room), "")


def legend(canvas: Canvas, marks: Sequence[sl.Marked], height: int) -> list[Line]:
    """What the marks mean. Short of height, each gets one line, and then the last are left out."""
    meanings = marked_squares(mark for mark in drawable(marks, canvas.theme) if mark.text)
    uses = Counter(symbol for symbol, _ in meanings)
    whole: list[Line] = []
    brief: list[Line] = []
    for (symbol, text), squares in meanings.items():
        sign = plate([symbol], canvas.theme, canvas.width)
        indent = width_of(sign[1]) + 2
        # A symbol with several meanings needs its squares to tell them apart.
        words = f"{','.join(squares)}: {text}" if uses[symbol] > 1 else text
        room = canvas.width - indent
        first, *rest = wrap(words, room) or [""]
        whole.append([("", " "), sign, ("", f" {first}")])
        whole += [[("", " " * indent + line)] for line in rest]
        brief.append([("", " "), sign, ("", f" {canvas.clip(words, room)}")])
    if len(whole) <= height:
        return whole
    if len(brief) <= height:
        return brief
    return [*brief[: height - 1], [("key", " [?]"), ("", f" {len(brief) - height + 1} more marks")]]
