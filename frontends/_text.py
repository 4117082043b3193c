"""Words for the frontends' messages."""

import re
from collections.abc import Iterable

_QUOTED = 60
# Control codes, line separators, direction overrides, lone surrogates and non-characters.
_UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")


def is_plain(text: str) -> bool:
    """Whether this is one line of text that a terminal will only display."""
    return not _UNSAFE.search(text)


def escaped(text: str) -> str:
    """The text, with whatever is not plain spelt out as an escape."""
    return _UNSAFE.sub(lambda match: ascii(match[0])[1:-1], text)


def quoted(typed: str) -> str:
    """What someone typed, short and harmless enough to put in a message."""
    return repr(typed if len(typed) <= _QUOTED else f"{typed[:_QUOTED]}...")


def listed(items: Iterable[str]) -> str:
    """The items as a phrase: `a, b and c`."""
    *rest, last = list(items) or ["none"]
    return f"{', '.join(rest)} and {last}" if rest else last


def counted(number: int, noun: str) -> str:
    """A number with its noun: `1 turn`, `2 turns`."""
    return f"{number:,} {noun}" + ("" if number == 1 else "s")


def ordinal(number: int) -> str:
    """`1st`, `2nd`, `11th`."""
    endings = {} if 10 < number % 100 < 14 else {1: "st", 2: "nd", 3: "rd"}
    return f"{number}{endings.get(number % 10, 'th')}"
