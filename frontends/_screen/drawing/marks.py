"""The marks that rules put on squares, and the legend that explains them."""

import itertools
from collections import defaultdict
from collections.abc import Collection, Sequence

import snakeladder as sl

from ..._shared.view import MarkView
from .canvas import Canvas, Line, Span, width_of, wrap
from .theme import Theme

_FEW_SQUARES = 2
"""A longer list of squares goes after the words, so that it is what a short legend cuts off."""


def _stand_ins(symbols: Collection[str], theme: Theme) -> dict[str, str]:
    """What to draw in place of each symbol that the theme cannot draw."""
    signs = theme.glyphs["stand-ins"]
    foreign = sorted(symbol for symbol in symbols if not symbol.isascii())
    pairs = map("".join, itertools.product(signs, repeat=2))
    spare = (sign for sign in itertools.chain(signs, pairs) if sign not in symbols)
    return dict(zip(foreign, spare, strict=False))


def symbols_by_square(marks: Sequence[sl.Marked], theme: Theme) -> defaultdict[int, list[str]]:
    stand_ins, symbols = _stand_ins({mark.symbol for mark in marks}, theme), defaultdict(list)
    for mark in marks:
        symbols[mark.square].append(stand_ins.get(mark.symbol, mark.symbol))
    return symbols


def plate(symbols: Sequence[str], theme: Theme, room: int) -> Span:
    """A square's symbols. Where they do not fit, the edges go first, and then the last symbols."""
    left, right = list(theme.glyphs["mark-edges"])
    whole, more = "".join(symbols), theme.glyphs["more"]
    shortened = ("".join(symbols[:count]) + more for count in range(len(symbols) - 1, 0, -1))
    forms = (left + whole + right, whole, *shortened, symbols[0], more)
    return "mark", next((form for form in forms if width_of(form) <= room), "")


def legend(canvas: Canvas, marks: Sequence[MarkView], height: int | None = None) -> list[Line]:
    """What the marks mean and where they are.

    Short of height, each gets one line, and then the last are left out.
    """
    stand_ins = _stand_ins({mark["symbol"] for mark in marks}, canvas.theme)
    marks = [mark for mark in marks if mark["text"]]
    whole: list[Line] = []
    brief: list[Line] = []
    for mark in marks if height is None else marks[: height + 1]:
        sign = plate([stand_ins.get(mark["symbol"], mark["symbol"])], canvas.theme, canvas.width)
        squares, text = ", ".join(map(str, mark["squares"])), mark["text"]
        few = len(mark["squares"]) <= _FEW_SQUARES
        words = f"{squares}: {text}" if few else f"{text} ({squares})"
        indent = width_of(sign[1]) + 2
        first, *rest = wrap(words, canvas.width - indent)
        whole.append([("", " "), sign, ("", f" {first}")])
        whole += [[("", " " * indent + line)] for line in rest]
        brief.append([("", " "), sign, ("", f" {canvas.clip(words, canvas.width - indent)}")])
    if height is None or len(whole) <= height:
        return whole
    if len(brief) <= height:
        return brief
    more = [("key @?", " [?]"), ("@?", f" {len(marks) - height + 1} more marks")]
    return [*brief[: height - 1], more]
