"""A grid of styled characters to draw on, and text measured in its columns."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from typing import TypeVar

from prompt_toolkit.utils import _CHAR_SIZES_CACHE, get_cwidth

from .theme import Theme

Span = tuple[str, str]
"""Names of the theme's styles, parted by spaces, and text in that style."""
Line = list[Span]
_Item = TypeVar("_Item")
RESHAPING = "\u200d\ufe0f"
"""These join or widen emoji in some terminals only, so that nothing after them would line up."""

# Terminals give a column to a spacing vowel sign, such as those of Hindi. prompt_toolkit gives it
# none, which garbles the rest of the line. Its windows and its renderer all measure through this
# private cache, and it has no public way to correct a width.
_CHAR_SIZES_CACHE.update(
    (char, 1) for char in map(chr, range(0x900, 0xAC00)) if unicodedata.category(char) == "Mc"
)


def width_of(text: str) -> int:
    return len(text) if text.isascii() else sum(map(get_cwidth, text))


def line_width(line: Iterable[Span]) -> int:
    return sum(width_of(text) for _, text in line)


def _head(text: str, width: int) -> str:
    for index, char in enumerate(text):
        if (width := width - get_cwidth(char)) < 0:
            return text[:index]
    return text


def wrap(text: str, width: int) -> list[str]:
    """As `textwrap.wrap`, but counting a wide character as two columns."""
    width, lines = max(2, width), [""]
    for word in re.findall(r"[^ ]+", text):
        if lines[-1] and width_of(lines[-1]) + 1 + width_of(word) <= width:
            lines[-1] += f" {word}"
            continue
        while word:
            lines.append(_head(word, width))
            word = word[len(lines[-1]) :]
    return lines[1:]


def styled(text: str, width: int, style: str = "") -> list[Line]:
    return [[(style, line)] for line in wrap(text, width)]


def flow(entries: Iterable[Line], width: int, gap: str) -> list[Line]:
    """The entries side by side, as many to a line as fit."""
    lines: list[Line] = []
    for entry in entries:
        if lines and line_width(lines[-1] + entry) + len(gap) <= width:
            lines[-1] += [("", gap), *entry]
        else:
            lines.append(list(entry))
    return lines


def centred(lines: Iterable[Line], width: int) -> list[Line]:
    return [[("", " " * ((width - line_width(line)) // 2)), *line] for line in lines]


def parted(*parts: Sequence[Line]) -> list[Line]:
    """One after another, with an empty line between those that have any lines."""
    return [line for part in parts if part for line in ([], *part)][1:]


def reads_leftward(text: str) -> bool:
    """Whether it has letters of a script such as Arabic or Hebrew."""
    return not text.isascii() and any(unicodedata.bidirectional(c) in ("R", "AL") for c in text)


def window(items: Sequence[_Item], focus: int, size: int) -> Sequence[_Item]:
    """At most `size` items, with the one at `focus` as near their middle as can be."""
    first = max(0, min(focus - size // 2, len(items) - size))
    return items[first : first + max(0, size)]


def _clear_halves(row: Line, start: int, stop: int) -> None:
    """Rub out any wide character of which writing on these cells would leave only half."""
    if not row[start][1]:
        row[start - 1] = (row[start - 1][0], " ")
    if stop < len(row) and not row[stop][1]:
        row[stop] = (row[stop][0], " ")


class Canvas:
    """Whatever is drawn outside it is cut off, so no size of window is an error."""

    def __init__(self, width: int, height: int, theme: Theme) -> None:
        self.width = width
        self.height = height
        self.theme = theme
        self.rows: list[list[Span]] = [[("", " ")] * width for _ in range(height)]
        """A cell a column. The column that a wide character spills into holds no text."""

    def clip(self, text: str, width: int) -> str:
        """The text, shortened with a mark if it is wider than this."""
        if width_of(text) <= width:
            return text
        return _head(text, width - 1) + self.theme.glyphs["more"] if width > 0 else ""

    def fit(self, text: str, width: int) -> str:
        """The text, shortened or padded to exactly this width."""
        text = self.clip(text, width)
        return text + " " * (width - width_of(text))

    def write(self, x: int, y: int, *spans: Span) -> int:
        """Draw spans from left to right, and return the column after them."""
        if not 0 <= y < self.height:
            return x
        row = self.rows[y]
        for style, text in spans:
            for char in text:
                size = get_cwidth(char)
                if char in RESHAPING:
                    continue
                if not size and 0 < x <= self.width:
                    base = x - 1 if row[x - 1][1] else x - 2
                    row[base] = (row[base][0], row[base][1] + char)
                elif size and 0 <= x <= self.width - size:
                    _clear_halves(row, x, x + size)
                    row[x : x + size] = [(style, char), (style, "")][:size]
                x += size
        return x

    def write_over(self, x: int, y: int, style: str, text: str) -> None:
        """Draw narrow text, keeping each cell's first style, which is its background."""
        if 0 <= y < self.height:
            row = self.rows[y]
            for column, char in enumerate(text, x):
                if 0 <= column < self.width:
                    _clear_halves(row, column, column + 1)
                    row[column] = (f"{row[column][0].partition(' ')[0]} {style}", char)

    def write_lines(self, x: int, y: int, lines: Iterable[Line]) -> None:
        for row, line in enumerate(lines, y):
            self.write(x, row, *line)

    def centre(self, y: int, *spans: Span) -> None:
        self.write((self.width - line_width(spans)) // 2, y, *spans)

    def fill(self, y: int, style: str, char: str = " ") -> None:
        if 0 <= y < self.height:
            self.rows[y] = [(style, char)] * self.width

    def title(self, left: str, middle: str = "", right: str = "") -> None:
        """The bar along the top. The left text gives way to the others."""
        right = self.clip(right, max(self.width // 3, self.width - 26 - width_of(middle)))
        end = self.width - 1 - width_of(right)
        centre = min((self.width - width_of(middle)) // 2, end - 2 - width_of(middle))
        centre = max(centre, min(width_of(left) + 4, end - 2 - width_of(middle)))
        self.fill(0, "bar")
        self.write(1, 0, ("bar label", self.clip(left, (centre if middle else end) - 3)))
        self.write(centre, 0, ("bar", middle))
        self.write(end, 0, ("bar label", right))

    def paste(self, x: int, y: int, other: "Canvas") -> None:
        """Copy another canvas onto a part of this one that holds no wide character."""
        for row, cells in zip(self.rows[y:], other.rows, strict=False):
            row[x : x + other.width] = cells[: max(0, self.width - x)]
