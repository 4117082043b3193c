"""What every format of board file is made of: values that know where they stand."""

import re
from decimal import Decimal
from typing import NamedTuple

from ..._text import safe_repr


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

_NUMBER = re.compile(r"[+-]?\d+(_\d{3})*(\.\d+)?([eE][+-]?\d\d?)?")
_THOUSANDS = re.compile(r"\d{1,3}[.,]\d{3}")
_BETWEEN_WORDS = re.compile(r"[\s,;:=|()\[\]\u2192\u2013]+|[-=]+>|(?<=\d)-(?=\d)|(?<=\s)-(?=\s)")


def described(value: Value) -> str:
    """The value, for a message."""
    if isinstance(value, Text):
        return safe_repr(value.text) if value.text else "nothing"
    return f"a list of {len(value.items):,}" if isinstance(value, Items) else "a mapping"


def number(value: Value) -> int:
    """A whole number in decimal, also as a spreadsheet writes it: `12.0` or `1.2E+01`."""
    text = value.text.strip() if isinstance(value, Text) else ""
    if _THOUSANDS.fullmatch(text):
        raise Fault(value.where, f"{safe_repr(text)} is ambiguous; write the number in digits only")
    if len(text) > 30 or not _NUMBER.fullmatch(text) or Decimal(text) != int(Decimal(text)):
        raise Fault(value.where, f"expected a whole number, found {described(value)}")
    return int(Decimal(text))


def words(text: str) -> list[str]:
    """The parts of a line such as `16 6`, `16-6` or `snake: 16 -> 6`."""
    return [word for word in _BETWEEN_WORDS.split(text) if word]
