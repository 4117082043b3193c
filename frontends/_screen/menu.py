"""A list of rows to move through, with a few words on the highlighted one."""

from collections.abc import Callable, Sequence

import attrs

from .canvas import Canvas, Line, window, wrap
from .keys import Key
from .shell import Scene, Shell

_HELP_ROWS = 4
_MEASURE = 100


@attrs.frozen
class Row:
    """Enter does `verb`, by calling `enter`. Left and Right call `shift` with -1 and 1."""

    label: str
    value: str
    help: str
    verb: str
    enter: Callable[[], object]
    shift: Callable[[int], object] | None = None
    keys: Sequence[Key] = ()
    heading: str | None = None
    """If this row begins a group, the group's name."""


class Menu(Scene):
    title = ""
    label_width = 26

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self.cursor = 0

    def rows(self) -> Sequence[Row]:
        """At least one."""
        raise NotImplementedError

    def keys(self) -> Sequence[Key]:
        rows = self.rows()
        cursor = min(self.cursor, len(rows) - 1)
        row = rows[cursor]

        def move(to: int) -> Callable[[], None]:
            return lambda: setattr(self, "cursor", to % len(rows))

        keys = [
            Key("enter space", row.verb, row.enter),
            Key("down tab", "Move", move(cursor + 1), caption="up-down"),
            Key("up s-tab", "", move(cursor - 1), listed=False),
            Key("home", "", move(0), listed=False),
            Key("end", "", move(-1), listed=False),
            Key("pagedown", "", move(min(cursor + 10, len(rows) - 1)), listed=False),
            Key("pageup", "", move(max(cursor - 10, 0)), listed=False),
        ]
        if (shift := row.shift) is not None:
            keys.append(Key("right", "Change", lambda: shift(1), caption="left-right"))
            keys.append(Key("left", "", lambda: shift(-1), listed=False))
        return [*keys, *row.keys, Key("escape", "Back", self.shell.back)]

    def draw(self, canvas: Canvas) -> None:
        rows, glyphs = self.rows(), canvas.theme.glyphs
        cursor, width = min(self.cursor, len(rows) - 1), min(canvas.width - 4, _MEASURE)
        lines: list[Line] = []
        focus = 0
        for index, row in enumerate(rows):
            if row.heading is not None:
                lines += [[], [("heading", row.heading)]] if row.heading else [[]]
            chosen = index == cursor
            focus = len(lines) if chosen else focus
            value = row.value
            if chosen and row.shift:
                value = f"{glyphs['left']} {value} {glyphs['right']}"
            label = f"{glyphs['pointer'] if chosen else ' '} {row.label}"
            label = canvas.fit(label, self.label_width if value else width)
            value = canvas.clip(f"{'' if chosen and row.shift else '  '}{value}", width - 26)
            lines.append([("cursor" if chosen else "strong", label), ("", f" {value}")])

        words = wrap(rows[cursor].help, width)
        foot = canvas.height - min(max(_HELP_ROWS - 1, len(words)), canvas.height // 3) - 1
        lines = lines if lines[0] else lines[1:]
        shown = window(lines, focus, foot - 2)
        more = f"More below {glyphs['down']}" if shown[-1] is not lines[-1] else ""
        canvas.title(self.title, right=more)
        canvas.write_lines(2, 2, shown)
        canvas.fill(foot, "faint", glyphs["rule"])
        canvas.write_lines(2, foot + 1, ([("", line)] for line in words))
