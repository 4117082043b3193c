"""The hints for the step that is due, worked out between keys."""

from collections.abc import Callable

import snakeladder as sl

from ..._shared.hints import Hints
from ..._shared.phrases import sentence
from ..background import odds
from ..background.worker import Refiner
from ..drawing.canvas import Line, styled, wrap
from ..shell import Shell


def _lines(hints: Hints, width: int) -> list[Line]:
    lines = styled(hints.heading, width, "heading")
    margin = max(text.index(":") for text in hints.texts)
    for roll, _, result in (text.partition(": ") for text in hints.texts):
        for number, line in enumerate(wrap(result, width - margin - 2)):
            lines.append([("key", f"{'' if number else roll:>{margin}}  "), ("", line)])
    return lines


class Hinter:
    """Hints for the game that `present` gives, from when they are asked for until `forget`."""

    def __init__(self, shell: Shell, present: Callable[[], sl.Game]) -> None:
        self._shell, self._present = shell, present
        self._refiner: Refiner[sl.Game, Hints] | None = None
        self._found: Hints | None = None

    def toggle(self) -> None:
        self._refiner, self._found = None if self._refiner else Refiner(odds.hints), None

    def forget(self) -> None:
        self._refiner = self._found = None

    def poll(self) -> bool:
        """Returns whether they have just come, or been refined."""
        try:
            hints = self._refiner and self._refiner.poll(self._present())
        except sl.SnakeLadderError:
            self.forget()
            raise
        if not hints or hints is self._found:
            return False
        self._found = hints
        if not hints.texts:
            self.forget()
            self._shell.tell(hints.heading)
        return True

    @property
    def progress(self) -> str:
        return "Working out a hint..." if self._refiner and not self._found else ""

    @property
    def texts(self) -> tuple[str, ...]:
        return self._found.texts if self._found else ()

    def card(self, width: int) -> list[Line]:
        """The choice to take and what the figures beside them are, or what each roll would do."""
        if not (hints := self._found):
            return []
        if not hints.advice:
            return _lines(hints, width)
        about = hints.heading and sentence(hints.heading)
        return styled(hints.advice, width, "heading") + styled(about, width)
