"""How prompt_toolkit shows our styled lines and canvases, and reports clicks on them."""

import functools
from collections.abc import Callable, Sequence
from typing import Any, TypeAlias, TypeVar

import attrs
from prompt_toolkit.cache import FastDictCache
from prompt_toolkit.data_structures import Point
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.layout import (
    AnyDimension,
    Container,
    Dimension,
    UIContent,
    UIControl,
    to_dimension,
)
from prompt_toolkit.layout.mouse_handlers import MouseHandlers
from prompt_toolkit.layout.screen import Char, Screen, WritePosition
from prompt_toolkit.mouse_events import MouseButton, MouseEvent, MouseEventType

from .drawing.canvas import RESHAPING, Canvas, Line, Span, line_width, width_of

_Value = TypeVar("_Value")
Live: TypeAlias = _Value | Callable[[], _Value]
"""A value, or a function that gives it when it is needed."""
_WITHOUT_RESHAPING = dict.fromkeys(map(ord, RESHAPING))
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


@attrs.frozen
class LazyLines(Sequence[Line]):
    """So many lines, each made only if it is shown.

    Blank ones fill the `height`, since a window takes a click below its lines for one on the last.
    """

    line: Callable[[int], Line]
    lines: int
    height: int

    def __len__(self) -> int:
        return max(self.lines, self.height)

    def __getitem__(self, y: Any) -> Any:
        return self.line(y) if range(len(self))[y] < self.lines else []


@attrs.define(eq=False)
class Lines(UIControl):
    """Shows what `lines` gives for a width and a height, and keeps the line `cursor` in view."""

    lines: Callable[[int, int], Sequence[Line]]
    encoding: str
    click: Callable[[Click], None]
    cursor: Callable[[], int]
    _shown: Sequence[Line] = ()

    def preferred_height(self, width: int, max_available_height: int, *_: Any, **__: Any) -> int:
        return len(self.lines(width, max_available_height))

    def create_content(self, width: int, height: int) -> UIContent:
        self._shown = self.lines(width, height)
        cursor = Point(0, min(self.cursor(), max(0, len(self._shown) - 1)))
        return UIContent(self._fragments, len(self._shown), cursor, show_cursor=False)

    def _fragments(self, y: int) -> StyleAndTextTuples:
        # A window would report a click on a line with no text as one on its first line.
        line = self._shown[y] or [("", " ")]
        return [(classes(names), _printable(text, self.encoding)) for names, text in line]

    def mouse_handler(self, mouse_event: MouseEvent) -> object:
        index, y = mouse_event.position
        line = self._shown[y] if y < len(self._shown) else []
        cells = [(names, char) for names, text in line for char in _printable(text, self.encoding)]
        x = line_width(cells[:index])
        return _report(mouse_event, self.click, x, y, cells[index][0] if index < len(cells) else "")


@attrs.define(eq=False)
class CanvasWindow(Container):
    """Copies a canvas onto the screen, whose cells are just like its own.

    A `Window` would map each cell back to its place in a text. For a large board that takes longer
    than all the drawing.
    """

    paint: Callable[[int, int], Canvas]
    encoding: str
    click: Callable[[Click], None]
    height: AnyDimension

    def reset(self) -> None:
        pass

    def get_children(self) -> list[Container]:
        return []

    def preferred_width(self, max_available_width: int) -> Dimension:
        return Dimension()

    def preferred_height(self, width: int, max_available_height: int) -> Dimension:
        return to_dimension(self.height)

    def write_to_screen(
        self,
        screen: Screen,
        mouse_handlers: MouseHandlers,
        write_position: WritePosition,
        parent_style: str,
        erase_bg: bool,
        z_index: int | None,
    ) -> None:
        left, top = write_position.xpos, write_position.ypos
        if write_position.width <= 0 or write_position.height <= 0:
            return
        canvas = self.paint(write_position.width, write_position.height)
        char = _chars(parent_style, self.encoding).__getitem__
        for y, cells in enumerate(canvas.rows, top):
            screen.data_buffer[y].update(enumerate(map(char, cells), left))
        right, bottom = left + canvas.width, top + canvas.height
        screen.height = max(screen.height, bottom)

        def clicked(event: MouseEvent) -> object:
            x, y = event.position.x - left, event.position.y - top
            return _report(event, self.click, x, y, canvas.rows[y][x][0])

        mouse_handlers.set_mouse_handler_for_range(left, right, top, bottom, clicked)


@functools.cache
def _chars(parent_style: str, encoding: str) -> FastDictCache[Span, Char]:
    return FastDictCache(
        lambda names, text: Char(_printable(text, encoding), f"{parent_style} {classes(names)}")
    )


def _printable(text: str, encoding: str) -> str:
    text = text.translate(_WITHOUT_RESHAPING)
    if encoding == "utf-8":
        return text
    return "".join(c if c.encode(encoding, "ignore") else "?" * width_of(c) for c in text)


def _report(event: MouseEvent, to: Callable[[Click], None], x: int, y: int, names: str) -> object:
    if event.event_type in _WHEEL:
        to(Click(-1, -1, _WHEEL[event.event_type]))
    elif (event.event_type, event.button) == (MouseEventType.MOUSE_DOWN, MouseButton.LEFT):
        to(Click(x, y, names.partition("@")[2].partition(" ")[0]))
    else:
        return NotImplemented
    return None
