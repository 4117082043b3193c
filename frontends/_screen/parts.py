"""Parts that several scenes put in their layouts."""

from collections.abc import Callable, Iterable, Sequence

from prompt_toolkit.application import get_app
from prompt_toolkit.layout import Container, Dimension, Float, HSplit, VSplit, Window, WindowAlign

from .drawing.canvas import Canvas, Line, line_width, wrap
from .drawing.theme import Theme
from .keys import Key
from .shell import Shell

_CARD = 64
_PANEL = 20
_LOG = 2


def title_bar(shell: Shell, title: str) -> Container:
    """With an empty line under it."""
    return shell.picture(lambda canvas: canvas.title(title), height=2)


def filling(*rows: Container) -> Container:
    """One above the other, in whatever height there is, so that they need not be measured first."""
    return HSplit(rows, height=Dimension())


def indented(*contents: Container) -> Container:
    return VSplit([Window(width=2), *contents, Window(width=1)])


def rule_under(shell: Shell, scrolling: Window) -> Container:
    """A line across the screen, which says if the window above it has more to show."""

    def draw(canvas: Canvas) -> None:
        canvas.fill(0, "faint", canvas.theme.glyphs["rule"])
        if (shown := scrolling.render_info) and not shown.bottom_visible:
            more = f" More below {canvas.theme.glyphs['down']} "
            canvas.write(canvas.width - len(more) - 2, 0, ("heading @pagedown", more))

    return shell.picture(draw, height=1)


def paragraphs(texts: Iterable[str], width: int) -> list[Line]:
    """The texts, wrapped and parted by empty lines."""
    return [[("", line)] for text in texts for line in ("", *wrap(text, width))][1:]


def buttons(keys: Iterable[Key], width: int, theme: Theme) -> list[Line]:
    """The keys, as many to a line as fit. Where there is room they keep off the edge."""
    margin = int(width > _PANEL)
    room = width - margin
    lines: list[Line] = []
    for button in (key.button(theme) for key in keys):
        if lines and line_width(lines[-1] + button) < room:
            lines[-1] += [("", " "), *button]
        else:
            lines.append(button)
    return [[("", " " * margin), *line] for line in lines]


def card_size() -> tuple[int, int]:
    """The columns and lines that a card holds inside its frame, between the title and the log."""
    rows, columns = get_app().output.get_size()
    return min(columns - _PANEL, _CARD) - 4, rows - _LOG - 4


def card(shell: Shell, content: Callable[[int], Sequence[Line]], *, low: bool = False) -> Float:
    """A frame over the top or the foot of the board, whenever `content` has lines for a width."""

    def lines(_: int, height: int) -> list[Line]:
        room, _ = card_size()
        if not (body := content(room)):
            return []
        *corners, across, down = list(shell.theme.glyphs["frame"])
        rows: list[Line] = [[("", corners[0] + across * (room + 2) + corners[1])]]
        for line in body[: height - 2]:
            spare = " " * (room - line_width(line))
            rows.append([("", f"{down} "), *line, ("", f"{spare} {down}")])
        rows.append([("", corners[2] + across * (room + 2) + corners[3])])
        return [[(f"card {style}", text) for style, text in row] for row in rows]

    window = shell.text(lines, dont_extend_height=True, align=WindowAlign.CENTER)
    top, bottom = (None, _LOG) if low else (1, None)
    return Float(window, top=top, bottom=bottom, left=0, right=_PANEL, transparent=True)
