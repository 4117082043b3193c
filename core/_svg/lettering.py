"""Breaking text into lines. SVG does not do it, and the viewer's fonts are not known.

Widths are therefore estimates, in ems, and err on the wide side.
"""

import re
import unicodedata
from collections.abc import Iterator

_NARROW, _BROAD = " !'(),-./:;Ifijlrt", "%@MWmw"


def width(text: str) -> float:
    return sum(map(_width_of, text))


def _width_of(char: str) -> float:
    if char.isascii():
        return 0.4 if char in _NARROW else 1 if char in _BROAD else 0.74 if char.isupper() else 0.63
    if _is_wide(char):
        return 1.25 if unicodedata.category(char) == "So" else 1
    if unicodedata.category(char) in ("Mn", "Me", "Cf"):
        return 0
    return 0.55 if is_right_to_left(char) else 0.7


def _is_wide(char: str) -> bool:
    return unicodedata.east_asian_width(char) in "WF"


def is_right_to_left(text: str) -> bool:
    """Whether its first letter is of such a script, as HTML's `dir="auto"` decides."""
    kinds = map(unicodedata.bidirectional, text)
    return next((kind for kind in kinds if kind in ("L", "R", "AL")), "L") != "L"


def wrap(text: str, room: float) -> list[str]:
    """Lines of at most this width. A word that is wider is broken."""
    lines, left = [""], room
    for word in words(text):
        for piece in _characters(word) if width(word.rstrip()) > room else [word]:
            if lines[-1] and width(piece.rstrip()) > left:
                lines.append("")
                left = room
            lines[-1] += piece
            left -= width(piece)
    return [line.strip() for line in lines]


def words(text: str) -> Iterator[str]:
    """The pieces between which a line may end. In Chinese and Japanese, each character is one."""
    for word in re.findall(r"\S+\s*", text):
        yield from _characters(word) if _is_wide(word[0]) else [word]


def _characters(word: str) -> list[str]:
    """Each with the marks and punctuation that must stay on its line."""
    pieces = [""]
    for char in word:
        if pieces[-1] and unicodedata.category(char)[0] in "LNS":
            pieces.append("")
        pieces[-1] += char
    return pieces
