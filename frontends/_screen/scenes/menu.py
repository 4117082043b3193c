"""A list of rows to move through, with a few words on the highlighted one."""

from collections.abc import Callable, Sequence

import attrs

from ..drawing.canvas import Canvas, Line, width_of, window, wrap
from ..keys import Key
from ..shell import Scene, Shell

_LABEL = 24
_HELP_ROWS = 3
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
            Key("up s-tab", "", move(cursor - 1)),
            Key("home", "", move(0)),
            Key("end", "", move(-1)),
            Key("pagedown", "", move(min(cursor + 10, len(rows) - 1))),
            Key("pageup", "", move(max(cursor - 10, 0))),
        ]
        if (shift := row.shift) is not None:
            keys.append(Key("right", "Change", lambda: shift(1), caption="left-right"))
            keys.append(Key("left", "", lambda: shift(-1)))
        return [*keys, *row.keys, Key("escape", "Back", self.shell.back)]

    def draw(self, canvas: Canvas) -> None:
        rows, glyphs = self.rows(), canvas.theme.glyphs
        cursor, width = min(self.cursor, len(rows) - 1), min(canvas.width - 4, _MEASURE)
        margin = max(len(row.heading) + 1 if row.heading else 0 for row in rows)
        # Each line of the list is a row's index, or `None` for the gap above a heading.
        lines: list[int | None] = []
        for index, row in enumerate(rows):
            lines += [index] if row.heading is None else [None, index]

        def line(index: int | None) -> Line:
            if index is None:
                return []
            row, chosen = rows[index], index == cursor
            value = row.value and f"   {row.value}"
            if chosen and row.shift:
                value = f" {glyphs['left']} {row.value} {glyphs['right']}"
            label = f"{glyphs['pointer'] if chosen else ' '} {row.label}"
            room = max(_LABEL, 0 if value else min(width_of(label) + 1, width - margin))
            return [
                ("heading", canvas.fit(row.heading or "", margin)),
                ("cursor" if chosen else "strong", canvas.fit(label, room)),
                ("", canvas.clip(value, width + 1 - margin - room)),
            ]

        words = wrap(rows[cursor].help, width)
        foot = canvas.height - min(max(_HELP_ROWS, len(words)), canvas.height // 3) - 1
        shown = window(lines, lines.index(cursor), foot - 2)
        more = f"More below {glyphs['down']}" if shown[-1] != lines[-1] else ""
        canvas.title(self.title, right=more)
        canvas.write_lines(2, 2, map(line, shown))
        canvas.fill(foot, "faint", glyphs["rule"])
        canvas.write_lines(2, foot + 1, ([("", line)] for line in words))
