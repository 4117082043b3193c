"""Parts that several scenes put in their layouts."""

from collections.abc import Iterable

from prompt_toolkit.layout import Container, Dimension, HSplit, VSplit, Window

from .drawing.canvas import Canvas, Line, flow, parted, styled
from .drawing.table import PANEL_WIDTH
from .drawing.theme import Theme
from .keys import Key
from .shell import Shell


def title_bar(shell: Shell, title: str) -> Container:
    """The bar along the top, with an empty line under it."""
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
    return parted(*(styled(text, width) for text in texts))


def buttons(keys: Iterable[Key], width: int, theme: Theme) -> list[Line]:
    """The keys, as many to a line as fit. Where there is room they keep off the edge."""
    margin = " " * (width > PANEL_WIDTH)
    lines = flow((key.button(theme) for key in keys), width - len(margin), " ")
    return [[("", margin), *line] for line in lines]
