"""A question at the foot of the screen, whose answer is edited as at any prompt."""

import functools
import re
from collections.abc import Callable

import attrs
from prompt_toolkit.buffer import Buffer
from prompt_toolkit.document import Document
from prompt_toolkit.layout import BufferControl, Window
from prompt_toolkit.selection import SelectionState

from .._text import is_plain

_LONGEST = 1000


@attrs.define(slots=False)
class Prompt:
    """If `accept` raises a `SnakeLadderError`, that is shown and the question stays open."""

    question: str
    accept: Callable[[str], object]
    suggestion: str = ""
    """It starts out selected, so that typing replaces it."""
    pattern: str = "."
    """The characters that may be typed."""
    yes_or_no: bool = False

    def takes(self, char: str) -> bool:
        return not self.yes_or_no and is_plain(char) and bool(re.fullmatch(self.pattern, char))

    @functools.cached_property
    def answer(self) -> Buffer:
        answer = Buffer(document=Document(self.suggestion), multiline=False)
        answer.on_text_changed += self._filter
        if self.suggestion:
            answer.selection_state = SelectionState(original_cursor_position=0)
            answer.selection_state.enter_shift_mode()
        return answer

    @functools.cached_property
    def field(self) -> Window:
        return Window(BufferControl(self.answer), height=1)

    def _filter(self, answer: Buffer) -> None:
        kept = "".join(filter(self.takes, answer.text))[:_LONGEST]
        if dropped := len(answer.text) - len(kept):
            answer.document = Document(kept, max(0, answer.cursor_position - dropped))
