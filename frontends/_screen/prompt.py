"""A question at the foot of the screen."""

import re
from collections.abc import Callable

import attrs

from .._text import is_plain
from .drawing.canvas import Line, width_of, wrap

_LONGEST = 1000


@attrs.define
class Prompt:
    """If `accept` raises a `SnakeLadderError`, that is shown and the question stays open."""

    question: str
    accept: Callable[[str], object]
    text: str = ""
    pattern: str = "."
    """The characters that may be typed."""
    yes_or_no: bool = False
    _offered: bool = attrs.field(default=True, init=False)
    """Whether the text is only a suggestion, which typing replaces."""

    def takes(self, key: str) -> bool:
        typed = len(key) == 1 and is_plain(key)
        return typed and not self.yes_or_no and bool(re.fullmatch(self.pattern, key))

    def press(self, key: str) -> None:
        kept = "" if self._offered else self.text
        if key == "backspace":
            self.text = kept[:-1]
        elif key == "c-u":
            self.text = ""
        elif self.takes(key):
            self.text = (kept + key)[:_LONGEST]
        elif key not in ("right", "end"):
            return
        self._offered = False

    def lines(self, width: int) -> list[Line]:
        *rows, last = [f" {line} " for line in wrap(self.question, width - 20)]
        text, room = self.text[-width:], width - width_of(last) - 1
        while width_of(text) > room:
            text = text[1:]
        answer = [("cursor" if self._offered else "card label", text), ("cursor", " ")]
        return [
            *([("card", row + " " * (width - width_of(row)))] for row in rows),
            [("card", last), *answer, ("card", " " * (room - width_of(text)))],
        ]
