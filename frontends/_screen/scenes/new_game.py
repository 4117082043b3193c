"""The screen that begins a new game: the ready-made ones, each with its board."""

import contextlib
import functools
from collections.abc import Sequence

from prompt_toolkit.application import get_app
from prompt_toolkit.layout import Container, Dimension, HSplit, VSplit

import snakeladder as sl

from ..._shared.setup import Setup
from ..._text import listed
from ..drawing.canvas import Canvas
from ..keys import Key
from ..shell import Shell
from .menu import Menu, Row
from .preview import draw_preview
from .setup import SetupForm

_LIST = 20
"""The least width of the list. The rest of a window of 80 holds ten squares of a board."""


class NewGame(Menu):
    title = "New game"
    help_rows = Dimension(min=3, preferred=11)

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        last = shell.settings.last_setup
        about = "The first pawn home wins. Add any board, modes and house rules on the next screen."
        offers = {("Plain race", about): Setup(last.seats)}
        for name, preset in sl.presets().items():
            with contextlib.suppress(sl.RuleError):  # It lacks one of its rules.
                offers[preset.title, preset.text] = Setup.of_preset(name, last.seats)
        self._forms = [SetupForm(shell, title, setup) for (title, _), setup in offers.items()]
        self._rows = [
            Row(title, "", text, "Choose", functools.partial(self._open, form))
            for (title, text), form in zip(offers, self._forms, strict=True)
        ]
        if shell.settings.played:
            again = SetupForm(shell, "As last time", last)
            about = f"{listed(seat.name for seat in last.seats)} play the same game again."
            change = functools.partial(self._open, again)
            self._forms.insert(0, again)
            self._rows.insert(0, Row("As last time", "", about, "Start", again.start, other=change))

    def rows(self) -> Sequence[Row]:
        return self._rows

    def own_keys(self) -> Sequence[Key]:
        start = Key("s", "Start", lambda: self._forms[self.cursor].start(), listed=self._asks_first)
        return [self.other_key("c right", "Change"), start]

    def _asks_first(self) -> bool:
        return self.row.verb != "Start"

    def arranged(self, column: Container) -> Container:
        def draw(canvas: Canvas) -> None:
            draw_preview(canvas, self._forms[self.cursor].board)

        def width() -> int:
            return max(_LIST, get_app().output.get_size().columns // 5)

        return VSplit([HSplit([column], width=width), self.shell.picture(draw)])

    def _open(self, form: SetupForm) -> None:
        self.shell.open(form)
        if not self.shell.settings.played:
            form.ask_for_names()
