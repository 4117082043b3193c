"""What every format of board file is made of: values that know their line, and their meaning."""

import re
from collections.abc import Mapping
from decimal import Decimal

import attrs

from ..._text import folded, shown, unknown


class Fault(Exception):
    """What is wrong with a board file, and on which line if any one is to blame."""

    def __init__(self, line: int | None, cause: str) -> None:
        super().__init__(cause)
        self.line = line


@attrs.frozen
class Text:
    """A key, number or name as it was typed. No parser has guessed at its type."""

    line: int
    text: str


@attrs.frozen
class Items:
    """A list."""

    line: int
    items: list["Value"]


@attrs.frozen
class Entries:
    """A mapping, with any repeated keys still in it."""

    line: int
    entries: list[tuple["Value", "Value"]]


Value = Text | Items | Entries

_NUMBER = re.compile(r"[+-]?\d+(_\d{3})*(\.\d+)?([eE][+-]?\d\d?)?")
_THOUSANDS = re.compile(r"\d{1,3}[.,]\d{3}")
_BETWEEN_WORDS = re.compile(r"[\s,;:=|()\[\]\u2192\u2013]+|[-=]+>|(?<=\d)-(?=\d)|(?<=\s)-(?=\s)")


def described(value: Value) -> str:
    """The value, for a message."""
    match value:
        case Text(text=text):
            return shown(text) if text else "nothing"
        case Items(items=items):
            return f"a list of {len(items):,}"
        case Entries():
            return "a mapping"


def number(value: Value) -> int:
    """A whole number in decimal, also as a spreadsheet writes it: `12.0` or `1.2E+01`."""
    text = value.text.strip() if isinstance(value, Text) else ""
    if len(text) > 30:
        raise Fault(value.line, f"{shown(text)} is too long to be a square's number")
    if _THOUSANDS.fullmatch(text):
        raise Fault(value.line, f"{shown(text)} is ambiguous; write the number in digits only")
    if not _NUMBER.fullmatch(text) or Decimal(text) != int(Decimal(text)):
        raise Fault(value.line, f"expected a whole number, found {described(value)}")
    return int(Decimal(text))


def words(value: Text) -> list[Text]:
    """The parts of a line such as `16 6`, `16-6` or `snake: 16 -> 6`."""
    return [Text(value.line, word) for word in _BETWEEN_WORDS.split(value.text) if word]


def spellings(**meanings: str) -> dict[str, str]:
    """A vocabulary, from each meaning and its other spellings."""
    return {word: key for key, others in meanings.items() for word in (key, *others.split())}


def look_up(what: str, word: Value, vocabulary: Mapping[str, str]) -> str:
    """The word's meaning. An unknown word is refused with the nearest that is known."""
    if not isinstance(word, Text) or not word.text:
        raise Fault(word.line, f"expected a {what}, found {described(word)}")
    if folded(word.text) not in vocabulary:
        raise Fault(word.line, unknown(what, word.text, vocabulary))
    return vocabulary[folded(word.text)]
