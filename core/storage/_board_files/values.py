"""What every format of board file is made of: values that know where they stand."""

import re
import unicodedata
from decimal import Decimal
from typing import NamedTuple

from ..._text import is_plain, safe_repr


class Fault(Exception):
    """A place and what is wrong there. A place is `line 3`, `snakes[2]`, or empty for the file."""


class Text(NamedTuple):
    where: str
    text: str  # A key, number or name as it was typed.


class Items(NamedTuple):
    where: str
    items: list["Value"]


class Entries(NamedTuple):
    where: str
    entries: list[tuple["Value", "Value"]]  # A mapping, with any repeated keys still in it.


Value = Text | Items | Entries
Notices = list[tuple[str, str]]
"""What was assumed or left out, each with its place."""

UNREADABLE = "#{}!"
"""With a cell's address, it stands for a date or the like, whose text a workbook does not hold.
It is refused only when it is used, since it may be in a column that is ignored."""

_UNREADABLE = re.compile(UNREADABLE.format(r"([A-Z]{1,3}\d+)"))
_SPREADSHEET_ERROR = re.compile(r"#(VALUE!|REF!|NAME\?|DIV/0!|N/A|NUM!|NULL!|ERROR!)")
_DIRECTION_MARKS = re.compile("[\u202a-\u202e\u2066-\u2069]")
_NUMBER = re.compile(r"[+-]?\d+(_\d{3})*(\.\d+)?([eE][+-]?\d\d?)?")
_THOUSANDS = re.compile(r"\d{1,3}[.,]\d{3}")
_BETWEEN_WORDS = re.compile(r"[\s,;:=|()\[\]\u2192\u2013]+|[-=]+>|(?<=\d)-(?=\d)|(?<=\s)-(?=\s)")


def is_blank(value: Value) -> bool:
    return isinstance(value, Text) and not value.text


def described(value: Value) -> str:
    """The value, for a message."""
    if isinstance(value, Text):
        return safe_repr(value.text) if value.text else "nothing"
    return f"a list of {len(value.items):,}" if isinstance(value, Items) else "a mapping"


def number(value: Value) -> int:
    """A whole number in decimal, also as a spreadsheet writes it: `12.0` or `1.2E+01`."""
    text = value.text.strip() if isinstance(value, Text) else ""
    _refuse_error_cell(value.where, text)
    if _THOUSANDS.fullmatch(text):
        raise Fault(value.where, f"{safe_repr(text)} is ambiguous; write the number in digits only")
    if len(text) > 30 or not _NUMBER.fullmatch(text) or Decimal(text) != int(Decimal(text)):
        raise Fault(value.where, f"expected a whole number, found {described(value)}")
    return int(Decimal(text))


def line_of(value: Value) -> str:
    """Words on one line, less the unseen codes that come with text pasted from right to left."""
    if not isinstance(value, Text):
        raise Fault(value.where, f"expected words, found {described(value)}")
    line = " ".join(unicodedata.normalize("NFC", _DIRECTION_MARKS.sub("", value.text)).split())
    _refuse_error_cell(value.where, line)
    if not is_plain(line):
        raise Fault(value.where, f"{safe_repr(line)} has a control code in it; type it again")
    return line


def _refuse_error_cell(where: str, text: str) -> None:
    if _SPREADSHEET_ERROR.fullmatch(text):
        raise Fault(where, f"a cell holds a formula with no result ({text}); type its value")
    if cell := _UNREADABLE.fullmatch(text):
        advice = "type it again with an apostrophe before it, as in '1/2"
        raise Fault(where, f"cell {cell[1]} holds a date, a time or a fraction; {advice}")


def words(text: str) -> list[str]:
    """The parts of a line such as `16 6`, `16-6` or `snake: 16 -> 6`."""
    return [word for word in _BETWEEN_WORDS.split(text) if word]


def is_words(text: str) -> bool:
    """Whether this is something to say on a square, and not a mistyped number such as `l4`."""
    return any(sum(map(str.isalpha, word)) > 1 and word.lower() != "to" for word in words(text))
