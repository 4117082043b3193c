"""Screens that are only read: instructions and statistics."""

from collections.abc import Callable, Sequence

from prompt_toolkit.layout import Container, HSplit

import snakeladder as sl

from ..._shared import phrases
from ..._shared.records import Records, called, score_line
from ..._shared.view import View
from ..._text import listed
from ..background.worker import Worker
from ..controls import now
from ..drawing.canvas import Canvas, Line, styled, width_of
from ..drawing.marks import legend
from ..keys import Key
from ..parts import indented, rule_under
from ..shell import Scene, Shell

Content = Callable[[Canvas], list[Line]]
_MEASURE = 96
_LEGEND = "S1 marks a snake's head and L1 a ladder's foot, each with the square that it leads to."


class Page(Scene):
    """Text that scrolls."""

    def __init__(self, shell: Shell, title: str, content: Content) -> None:
        super().__init__(shell)
        self._title = title
        self._top = 0
        self._text = shell.text(
            lambda width, height: content(Canvas(width, height, shell.theme)),
            cursor=lambda: self._top,
            get_vertical_scroll=lambda _: self._top,
        )

    def layout(self) -> Container:
        shell, text = self.shell, self._text
        title = shell.picture(self.draw_title, height=2)
        return HSplit([title, indented(text), rule_under(shell, text)])

    def draw_title(self, canvas: Canvas) -> None:
        canvas.title(self._title)

    def keys(self) -> Sequence[Key]:
        return Key("escape enter ?", "Back", self.shell.back), *self.scroll_keys()

    def scroll_keys(self) -> Sequence[Key]:
        return (
            Key("down", "Scroll", lambda: self._scroll(1), caption="up-down"),
            Key("up", "", lambda: self._scroll(-1)),
            Key("pagedown space", "", lambda: self._scroll(10)),
            Key("pageup", "", lambda: self._scroll(-10)),
        )

    def _scroll(self, lines: int) -> None:
        if shown := self._text.render_info:
            self._top = max(0, min(self._top + lines, shown.content_height - shown.window_height))


def _section(canvas: Canvas, heading: str, *paragraphs: str) -> list[Line]:
    width = min(canvas.width, _MEASURE)
    body = [line for text in paragraphs for line in styled(text, width)]
    return [[("heading", heading)], *body, []]


def instructions(view: View, rules: str, keys: Sequence[Key]) -> Content:
    """This game's rules, its story so far, all that the panel may lack room for, and the keys."""
    base, *variants = rules.split("\n\n")
    players = view["players"]
    sections = [(title, text) for title, _, text in (v.partition(": ") for v in variants)]
    sections += [
        (view["level"], view["story"]),
        ("Sides", view["line_up"] and f"{view['line_up']}."),
    ]
    details = {
        "Hands": [f"{p['name']} holds {listed(p['cards'])}" for p in players if p["cards"]],
        "Badges": [f"{p['name']}: {badge}" for p in players for badge in p["badges"]],
        "Computers": [f"{p['name']} plays at {p['computer']}" for p in players if p["computer"]],
    }
    sections += [(title, " ".join(map(phrases.sentence, told))) for title, told in details.items()]

    def content(canvas: Canvas) -> list[Line]:
        lines = _section(canvas, "The game", f"{base} {_LEGEND}")
        if marks := legend(canvas, view["legend"]):
            lines += [[("heading", "Marks")], *marks, []]
        lines += [
            line for title, text in sections if text for line in _section(canvas, title, text)
        ]
        lines.append([("heading", "Keys")])
        buttons = [key.button(canvas.theme) for key in keys if now(key.label)]
        across = max(1, min(canvas.width, _MEASURE) // 25)
        for first in range(0, len(buttons), across):
            row = buttons[first : first + across]
            spans = ((("key", f"{key:>10}"), ("", f"{label:<15}")) for (_, key), (_, label) in row)
            lines.append([span for pair in spans for span in pair])
        return lines

    return content


def general_instructions(canvas: Canvas) -> list[Line]:
    """The base rules, and every variant that is installed."""
    base = (
        f"{phrases.HOW_TO_PLAY} The last square is home, and takes an exact roll. The first pawn "
        f"home wins. Your score is the square that your pawn is on. {_LEGEND}"
    )
    sections = [("The game", base)]
    for variant in sorted(sl.variants().values(), key=lambda v: (v.menu == "house", v.title)):
        kind = {"mode": " (mode)", "setup": ""}.get(variant.menu, " (house rule)")
        sections.append((variant.title + kind, variant.text))
    return [line for section in sections for line in _section(canvas, *section)]


def columns(canvas: Canvas, rows: Sequence[Sequence[str]], width: int) -> list[Line]:
    """A table under its first row. Names are on the left, and are what gives way."""
    sizes = [max(map(width_of, column)) + 2 for column in zip(*rows, strict=True)]
    room = min(sizes[0], width - sum(sizes[1:]))
    return [
        [
            ("strong" if number else "faint", canvas.fit(name, room)),
            ("" if number else "faint", "".join(map(str.rjust, cells, sizes[1:]))),
        ]
        for number, (name, *cells) in enumerate(rows)
    ]


class Statistics(Page):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell, "Statistics", self._tables)
        self._counter = Worker(Records.of)
        self._records = self._counter.wait_a_moment(shell.folder)

    def tick(self, now: float) -> bool:
        before, self._records = self._records, self._counter.poll(self.shell.folder)
        return self._records is not before

    def _tables(self, canvas: Canvas) -> list[Line]:
        if not (records := self._records) or not records.careers:
            return [[("", phrases.NO_RESULTS if records else "Counting...")]]
        head = ("Player", "Wins", "Losses", "Total score")
        rows = [
            (called(c), f"{c.wins:,}", f"{c.losses:,}", f"{c.score:,}") for c in records.careers
        ]
        pairs = _section(canvas, "Head to head", *map(score_line, records.pairs))
        return [
            *columns(canvas, [head, *rows], canvas.width),
            [],
            *(pairs if records.pairs else ()),
        ]
