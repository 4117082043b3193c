"""The screen that begins a new game: the ready-made ones, each with its board."""

import contextlib
import functools
import warnings
from collections.abc import Sequence

import attrs
from prompt_toolkit.application import get_app
from prompt_toolkit.layout import Container, Dimension, HSplit, VSplit

import snakeladder as sl

from ..._shared.offer import PLAIN_RACE, Offer, find_preset, own_folder, summary
from ..._shared.paths import typed_path
from ..._shared.setup import Setup
from ..._text import listed
from ..drawing.canvas import Canvas
from ..keys import Key
from ..prompt import Prompt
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
        last, offer = shell.settings.last_setup, Offer.read(own_folder())
        self._forms: list[SetupForm] = []
        self._rows: list[Row] = []
        if shell.settings.played:
            self._forms.append(again := SetupForm(shell, "As last time", last))
            about = f"{listed(seat.name for seat in last.seats)} play the same game again."
            change = functools.partial(self._open, again)
            self._rows.append(Row("As last time", "", about, "Start", again.start, other=change))
        about = "The first pawn home wins. Add any board, modes and house rules on the next screen."
        self._offer(PLAIN_RACE.title, about, Setup(last.seats))
        for name, preset in offer.presets.items():
            about = preset.text if name in sl.presets() else summary(preset)
            with contextlib.suppress(sl.RuleError):  # It lacks one of its rules.
                setup = attrs.evolve(Setup.of_preset(preset, last.seats), preset=name)
                self._offer(preset.title, about, setup)
        for name, fault in offer.faults.items():
            self._offer(name, fault, Setup(last.seats, name, board=""))

    def _offer(self, title: str, about: str, setup: Setup) -> None:
        self._forms.append(form := SetupForm(self.shell, title, setup))
        self._rows.append(Row(title, "", about, "Choose", functools.partial(self._open, form)))

    def rows(self) -> Sequence[Row]:
        return self._rows

    def own_keys(self) -> Sequence[Key]:
        start = Key("s", "Start", lambda: self._forms[self.cursor].start(), listed=self._asks_first)
        ask = functools.partial(self.shell.ask, Prompt("Game file:", self._open_file))
        return [self.other_key("c right", "Change"), start, Key("o", "Open a file", ask)]

    def _open_file(self, text: str) -> None:
        with warnings.catch_warnings(action="ignore"):  # The form tells them.
            preset = find_preset(path := typed_path(text))
        setup = Setup.of_preset(preset, self.shell.settings.last_setup.seats)
        self._open(SetupForm(self.shell, preset.title, attrs.evolve(setup, preset=path)))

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
