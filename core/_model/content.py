"""What a game file holds besides its board. A variant takes it with an option of such records."""

import re
import zlib
from collections.abc import Iterable

import attrs

from .._errors import BoardError
from .._text import safe_repr
from .values import line_of_text, whole_number

TEXT_LENGTH = 500
QUESTIONS = 2_000
SPECIALS = 2_000
ANSWERS = 10
_ABOUT_THE_OTHERS = re.compile(r"(?i)(all|none|both|neither|any) of (the above|these|them)\b")


def short_text(value: str) -> str:
    """The value as a line of text that is short enough for a square or a card."""
    text = line_of_text(value)
    if len(text) > TEXT_LENGTH:
        raise BoardError(f"a text has at most {TEXT_LENGTH} characters; shorten {safe_repr(text)}")
    return text


def _short_texts(values: Iterable[str]) -> tuple[str, ...]:
    return tuple(map(short_text, [values] if isinstance(values, str) else values))


@attrs.frozen
class Special:
    """A square with words, an action such as `miss a go`, or both."""

    square: int = attrs.field(converter=whole_number)
    text: str = attrs.field(default="", converter=short_text)
    action: str = attrs.field(default="", converter=short_text)


@attrs.frozen
class Question:
    """A question to pick the answer to, an open one if none is `wrong`, or a bare prompt."""

    text: str = attrs.field(converter=short_text)
    answer: str = attrs.field(default="", converter=short_text)
    wrong: tuple[str, ...] = attrs.field(default=(), converter=_short_texts)

    def __attrs_post_init__(self) -> None:
        if not self.text.strip():
            raise BoardError("the question is missing; write one, or remove its answers")
        if self.wrong and not self.answer:
            raise BoardError("there are wrong answers but no right one; add the right answer")
        if self.answer in self.wrong:
            raise BoardError(f"{safe_repr(self.answer)} is both right and wrong; remove one")
        if len(self.wrong) >= ANSWERS:
            raise BoardError(f"a question has at most {ANSWERS} answers; remove some")

    @property
    def answers(self) -> tuple[str, ...]:
        """The answers to pick from, if any, in an order that does not depend on which is right."""

        def place(answer: str) -> tuple[bool, int, str]:
            comes_last = bool(_ABOUT_THE_OTHERS.match(answer))
            return comes_last, zlib.crc32(f"{answer}{self.text}".encode()), answer

        return tuple(sorted({self.answer, *self.wrong}, key=place)) if self.wrong else ()
