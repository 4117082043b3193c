"""The control through which prompt_toolkit shows our styled lines, and reports clicks on them."""

import functools
from collections.abc import Callable, Sequence
from typing import Any, TypeAlias, TypeVar

import attrs
from prompt_toolkit.data_structures import Point
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.layout import UIContent, UIControl
from prompt_toolkit.mouse_events import MouseButton, MouseEvent, MouseEventType

from .drawing.canvas import Line, width_of

_Value = TypeVar("_Value")
Live: TypeAlias = _Value | Callable[[], _Value]
"""A value, or a function that gives it when it is needed."""
_WHEEL = {MouseEventType.SCROLL_UP: "up", MouseEventType.SCROLL_DOWN: "down"}


def now(value: Live[_Value]) -> _Value:
    return value() if callable(value) else value


@attrs.frozen
class Click:
    """A column and a line. Text whose style has a name such as `@u` gives that as the `tag`."""

    x: int
    y: int
    tag: str


@functools.cache
def classes(names: str) -> str:
    """The prefix keeps a theme's styles apart from those that prompt_toolkit has built in."""
    return " ".join(f"class:sl-{name}" for name in names.split() if name[0] != "@")


@attrs.define(eq=False)
class Lines(UIControl):
    """Shows what `lines` gives for a width and a height, and keeps the line `cursor` in view."""

    lines: Callable[[int, int], Sequence[Live[Line]]]
    encoding: str
    click: Callable[[Click], None]
    cursor: Callable[[], int]
    _shown: Sequence[Live[Line]] = ()

    def preferred_height(self, width: int, max_available_height: int, *_: Any, **__: Any) -> int:
        return len(self.lines(width, max_available_height))

    def create_content(self, width: int, height: int) -> UIContent:
        self._shown = self.lines(width, height)
        cursor = Point(0, min(self.cursor(), max(0, len(self._shown) - 1)))
        return UIContent(self._fragments, len(self._shown), cursor, show_cursor=False)

    def _fragments(self, y: int) -> StyleAndTextTuples:
        # A window would report a click on a line with no text as one on its first line.
        line = now(self._shown[y]) or [("", " ")]
        return [(classes(names), self._printable(text)) for names, text in line]

    def _printable(self, text: str) -> str:
        if self.encoding == "utf-8":
            return text
        return "".join(c if c.encode(self.encoding, "ignore") else "?" * width_of(c) for c in text)

    def mouse_handler(self, mouse_event: MouseEvent) -> object:
        (index, y), kind = mouse_event.position, mouse_event.event_type
        if kind in _WHEEL:
            self.click(Click(-1, -1, _WHEEL[kind]))
        elif (kind, mouse_event.button) == (MouseEventType.MOUSE_DOWN, MouseButton.LEFT):
            line = now(self._shown[y]) if y < len(self._shown) else []
            cells = [(names, char) for names, text in line for char in self._printable(text)]
            tag = cells[index][0].partition("@")[2].partition(" ")[0] if index < len(cells) else ""
            self.click(Click(sum(width_of(char) for _, char in cells[:index]), y, tag))
        else:
            return NotImplemented
        return None
