"""The hints for the step that is due, worked out between keys."""

import snakeladder as sl

from ..._shared.hints import Hints, hints_for, rules_for_hints
from ..background.worker import Worker, abandon, in_process
from ..drawing.canvas import Line, wrap
from ..parts import card_size
from ..shell import Shell
from .pages import Page


def _work_out(game: sl.Game) -> Hints:
    rules = rules_for_hints(game)
    if game.state.choices:
        return in_process(hints_for, game.state, rules)
    return hints_for(game.state, rules)


def _lines(hints: Hints, width: int) -> list[Line]:
    lines: list[Line] = [[("heading", line)] for line in wrap(hints.heading, width)]
    margin = max(text.index(":") for text in hints.texts)
    for roll, _, deeds in (text.partition(": ") for text in hints.texts):
        for number, line in enumerate(wrap(deeds, width - margin - 2)):
            lines.append([("key", f"{'' if number else roll:>{margin}}  "), ("", line)])
    return lines


def _fit_a_card(hints: Hints) -> bool:
    width, height = card_size()
    return len(_lines(hints, width)) <= height


class _HintPage(Page):
    back_keys = f"{Page.back_keys} h"


class Hinter:
    def __init__(self, shell: Shell) -> None:
        self._shell = shell
        self._worker = Worker(_work_out)
        self._game: sl.Game | None = None
        """The game for which hints are wanted."""
        self._found: Hints | None = None

    def toggle(self, game: sl.Game) -> None:
        wanted = None if self._game else game
        self.forget()
        self._game = wanted

    def forget(self) -> None:
        """A hint can take a minute, which the next one must not wait for."""
        abandon(hints_for)
        self._worker, self._game, self._found = Worker(_work_out), None, None

    def poll(self) -> bool:
        """Returns whether they have just come."""
        if not (game := self._game) or self._found:
            return False
        try:
            hints = self._found = self._worker.poll(game)
        except sl.SnakeLadderError:
            self.forget()
            raise
        if hints and not hints.texts:
            self.forget()
            self._shell.tell(hints.heading)
        elif hints and hints.estimated:
            self._shell.tell(hints.heading)
        elif hints and not game.state.choices and not _fit_a_card(hints):
            self.forget()
            self._shell.open(_HintPage(self._shell, "Hint", lambda page: _lines(hints, page.width)))
        return hints is not None

    @property
    def progress(self) -> str:
        return "Working out a hint..." if self._game and not self._found else ""

    @property
    def texts(self) -> tuple[str, ...]:
        return self._found.texts if self._found else ()

    def card(self, width: int) -> list[Line]:
        """What each roll would do."""
        rolling = self._game and not self._game.state.choices
        return _lines(self._found, width) if self._found and rolling else []
