"""Words for messages, and the one definition of text that is safe to print."""

import difflib
import re
import reprlib
import unicodedata
from collections.abc import Iterable

# Control codes, line separators, direction overrides lone surrogates and non-characters.
_UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")

_brief = reprlib.Repr()
_brief.maxstring = _brief.maxother = 60
_brief.maxlevel = 2


def is_plain(text: object) -> bool:
    """Whether this is one line of text that a terminal will only display."""
    return isinstance(text, str) and (text.isprintable() or not _UNSAFE.search(text))


def cells(text: str) -> int:
    """How many columns of a terminal the text takes."""
    visible = (char for char in text if unicodedata.category(char) not in ("Mn", "Me", "Cf"))
    return sum(2 if unicodedata.east_asian_width(char) in "WF" else 1 for char in visible)


def escaped(text: str) -> str:
    """The text, with whatever is not plain spelt out as an escape."""
    return _UNSAFE.sub(lambda match: ascii(match[0])[1:-1], text)


def safe_repr(value: object) -> str:
    """Any value, short and harmless enough to quote in a message."""
    try:
        return escaped(_brief.repr(value))
    except ValueError:  # Python will not print an integer of thousands of digits.
        return "a huge number"


def listed(items: Iterable[object], conjunction: str = "and") -> str:
    """The items as a phrase: `a, b and c`."""
    *rest, last = [str(item) for item in items] or ["none"]
    return f"{', '.join(rest)} {conjunction} {last}" if rest else last


def counted(number: int, noun: str) -> str:
    """A number with its noun: `1 turn`, `2 turns`."""
    return f"{number:,} {noun}" + ("" if abs(number) == 1 else "s")


def folded(text: str) -> str:
    """One spelling for `boardSize`, `board_size` and `Board size:`."""
    return re.sub(r"[\s_.:-]", "", unicodedata.normalize("NFKC", text)).casefold()


def match_name(word: object, known: Iterable[str]) -> str | None:
    """The one known name that this is, whatever its case or separators."""
    names = list(known)
    if isinstance(word, str) and word not in names:
        names = [name for name in names if folded(name) == folded(word)]
        return names[0] if len(names) == 1 else None
    return word if isinstance(word, str) else None


def unknown(kind: str, word: object, known: Iterable[str]) -> str:
    """The message for a name that does not exist, with the nearest one that does."""
    by_lower = {name.lower(): name for name in known}
    near = difflib.get_close_matches(str(word)[:100].lower(), by_lower, n=1)
    if near:
        return f"unknown {kind} {safe_repr(word)}; did you mean {by_lower[near[0]]!r}?"
    if not by_lower:
        return f"unknown {kind} {safe_repr(word)}; there are none"
    return f"unknown {kind} {safe_repr(word)}; choose from {listed(by_lower.values(), 'or')}"
