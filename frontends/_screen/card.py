"""A frame that floats over the board, with whatever is to be read before playing on."""

from collections.abc import Callable, Sequence

from prompt_toolkit.application import get_app
from prompt_toolkit.layout import Container, Dimension, HSplit
from prompt_toolkit.layout.mouse_handlers import MouseHandlers
from prompt_toolkit.layout.screen import Screen, WritePosition

from .controls import Click
from .drawing.canvas import Line, line_width, reads_leftward
from .drawing.table import LOG_HEIGHT, PANEL_WIDTH
from .keys import Key
from .shell import Shell

_WIDTH = 64
_WIDEST = 100
_FRAME = 4
"""The columns that the frame takes, with a space inside it on each side."""


def card_size() -> tuple[int, int]:
    """The columns and lines that a card holds beside the panel, between the title and the log."""
    rows, columns = get_app().output.get_size()
    return min(columns - PANEL_WIDTH, _WIDTH) - _FRAME, rows - LOG_HEIGHT - 4


class Card(HSplit):
    """It lies over the `body` whenever `lines` has any for a width, at its foot while `low`.

    If it would be too tall beside the panel, it covers that too, and after that it scrolls.
    """

    def __init__(
        self,
        shell: Shell,
        body: Container,
        lines: Callable[[int], Sequence[Line]],
        click: Callable[[Click], None],
    ) -> None:
        super().__init__([body], height=Dimension())
        self.low = False
        self._shell, self._lines = shell, lines
        self._window = shell.text(lambda *_: self._framed, click)
        self._framed: list[Line] = []
        self._top = self._hidden = 0
        self._highlighted: int | None = None

    def get_children(self) -> list[Container]:
        return [*super().get_children(), self._window]

    def keys(self) -> Sequence[Key]:
        def scroll(pages: int) -> None:
            self._top += pages * (card_size()[1] - 1)

        return (
            Key("pagedown", "", lambda: scroll(1), when=lambda: self.overflows),
            Key("pageup", "", lambda: scroll(-1), when=lambda: self.overflows),
        )

    @property
    def overflows(self) -> bool:
        return self._hidden > 0

    def rewind(self) -> None:
        self._top = 0

    def write_to_screen(
        self,
        screen: Screen,
        mouse_handlers: MouseHandlers,
        write_position: WritePosition,
        parent_style: str,
        erase_bg: bool,
        z_index: int | None,
    ) -> None:
        """The body is drawn first, since that decides where the card goes."""
        super().write_to_screen(
            screen, mouse_handlers, write_position, parent_style, erase_bg, z_index
        )
        if place := self._place(write_position.width, write_position.height):
            self._window.write_to_screen(screen, mouse_handlers, place, parent_style, True, 1)

    def _place(self, columns: int, rows: int) -> WritePosition | None:
        room, height = card_size()
        lines, span = self._lines(room), columns - PANEL_WIDTH
        # A terminal that reorders text from right to left would mix it with what is beside it.
        leftward = any(reads_leftward(text) for line in lines for _, text in line)
        if leftward or len(lines) > height:
            room = (columns if leftward else min(columns, _WIDEST)) - _FRAME
            lines, span = self._lines(room), columns
        self._scroll_within(lines, height)
        if not lines:
            return None
        self._framed = self._frame(lines[self._top : self._top + height], room)
        width, height = room + _FRAME, len(self._framed)
        top = rows - LOG_HEIGHT - height if self.low else 1
        return WritePosition((span - width) // 2, top, width, height)

    def _scroll_within(self, lines: Sequence[Line], height: int) -> None:
        """Go to a choice when it is highlighted, and never past either end."""
        marked = (y for y, line in enumerate(lines) if any("cursor" in style for style, _ in line))
        highlighted = next(marked, None)
        if highlighted is not None and highlighted != self._highlighted:
            self._top = highlighted
        self._highlighted, self._hidden = highlighted, max(0, len(lines) - height)
        self._top = max(0, min(self._top, self._hidden))

    def _frame(self, lines: Sequence[Line], room: int) -> list[Line]:
        *corners, across, down = list(self._shell.theme.glyphs["frame"])

        def edge(left: str, right: str, key: str, more: str) -> Line:
            return [
                ("", left + across * (room + 2 - len(more))),
                (f"key @{key}", more),
                ("", right),
            ]

        above = " [PgUp] More " if self._top else ""
        below = " [PgDn] More " if self._top < self._hidden else ""
        rows = [edge(corners[0], corners[1], "pageup", above)]
        for line in lines:
            spare = " " * (room - line_width(line))
            rows.append([("", f"{down} "), *line, ("", f"{spare} {down}")])
        rows.append(edge(corners[2], corners[3], "pagedown", below))
        return [[(f"card {style}", text) for style, text in row] for row in rows]
