"""A list of rows to move through, with a few words on the highlighted one."""

from collections.abc import Callable, Sequence

import attrs
from prompt_toolkit.layout import Container, Dimension, ScrollOffsets

from ..controls import Click, LazyLines, Live, now
from ..drawing.canvas import Canvas, Line, width_of, wrap
from ..keys import Action, Key
from ..parts import filling, indented, rule_under, title_bar
from ..shell import Scene

_LABEL = 24
_MEASURE = 100
_ROWS = 7
"""The least height of the list, which the smallest window has beside three lines of help."""


@attrs.frozen
class Row:
    """Enter does `verb`, by calling `enter`. Left and Right call `shift` with -1 and 1."""

    label: str
    value: str
    help: Live[str]
    verb: str
    enter: Action
    shift: Callable[[int], object] | None = None
    other: Action | None = None
    """What the menu's `other_key` does on this row."""
    heading: str | None = None
    """If this row begins a group, the group's name."""


class Menu(Scene):
    title = ""
    cursor = 0
    help_rows = Dimension(min=3, max=7)

    def rows(self) -> Sequence[Row]:
        """At least one."""
        raise NotImplementedError

    @property
    def row(self) -> Row:
        rows = self.rows()
        self.cursor = min(self.cursor, len(rows) - 1)
        return rows[self.cursor]

    def keys(self) -> Sequence[Key]:
        def move(to: Callable[[int], int]) -> Action:
            return lambda: setattr(self, "cursor", to(len(self.rows())))

        def shift(by: int) -> Action:
            return lambda: (change := self.row.shift) and change(by)

        def shifts() -> bool:
            return self.row.shift is not None

        return [
            Key("enter space", lambda: self.row.verb, lambda: self.row.enter()),
            Key("down tab", "Move", move(lambda n: (self.cursor + 1) % n), caption="up-down"),
            Key("up s-tab", "", move(lambda n: (self.cursor - 1) % n)),
            Key("home", "", move(lambda n: 0)),
            Key("end", "", move(lambda n: n - 1)),
            Key("pagedown", "", move(lambda n: min(self.cursor + 10, n - 1))),
            Key("pageup", "", move(lambda n: max(self.cursor - 10, 0))),
            Key("right", "Change", shift(1), caption="left-right", when=shifts),
            Key("left", "", shift(-1), when=shifts),
            *self.own_keys(),
            Key("escape", "Back", self.shell.back),
        ]

    def own_keys(self) -> Sequence[Key]:
        return ()

    def other_key(self, names: str, label: str) -> Key:
        def act() -> object:
            return (other := self.row.other) and other()

        return Key(names, label, act, when=lambda: self.row.other is not None)

    def layout(self) -> Container:
        shell = self.shell
        rows = shell.text(
            self._lines,
            self.click,
            cursor=lambda: self._places().index(self.cursor),
            scroll_offsets=ScrollOffsets(top=2, bottom=2),
            height=Dimension(min=_ROWS),
        )
        about = shell.text(self._help, height=self.help_rows, dont_extend_height=True)
        column = filling(indented(rows), rule_under(shell, rows), indented(about))
        return filling(title_bar(shell, self.title), self.arranged(column))

    def arranged(self, column: Container) -> Container:
        """The rows and their help, with whatever this menu shows beside them."""
        return column

    def click(self, click: Click) -> None:
        """A click on a value that can be changed only brings its arrows up."""
        places = self._places()
        if click.y < len(places) and (index := places[click.y]) is not None:
            self.cursor = index
            if not (click.tag == "value" and self.row.shift):
                self.row.enter()

    def _help(self, width: int, height: int) -> list[Line]:
        lines = wrap(now(self.row.help), width := min(width, _MEASURE))
        if 0 < height < len(lines):
            rest = " ".join(lines[height - 1 :])
            lines[height - 1 :] = [Canvas(0, 0, self.shell.theme).clip(rest, width)]
        return [[("", line)] for line in lines]

    def _places(self) -> list[int | None]:
        """For each line, its row's index, or `None` for the gap above a heading."""
        places: list[int | None] = []
        for index, row in enumerate(self.rows()):
            places += [None, index] if index and row.heading is not None else [index]
        return places

    def _lines(self, width: int, height: int) -> Sequence[Line]:
        rows, chosen = self.rows(), self.row
        canvas, glyphs = Canvas(0, 0, self.shell.theme), self.shell.theme.glyphs
        margin = max(len(row.heading) + 1 if row.heading else 0 for row in rows)

        def line(index: int | None) -> Line:
            if index is None:
                return []
            row, here = rows[index], index == self.cursor
            label = f"{glyphs['pointer'] if here else ' '} {row.label}"
            room = min(width - margin, max(_LABEL, 0 if row.value else width_of(label) + 1))
            left, right = (
                glyphs[way] if here and chosen.shift else " " for way in ("left", "right")
            )
            return [
                ("heading", canvas.fit(row.heading or "", margin)),
                ("cursor" if here else "strong", canvas.fit(label, room)),
                ("@left" if here else "@value", f" {left} "),
                ("@value", canvas.clip(row.value, width - margin - room - 5)),
                ("@right" if here else "@value", f" {right}"),
                ("@value", " "),
            ]

        places = self._places()
        return LazyLines(lambda y: line(places[y]), len(places), height)
