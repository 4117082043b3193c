"""Typing the roll of real dice, and mending one that was mistyped."""

import functools
from collections.abc import Callable, Sequence

import snakeladder as sl

from ..._shared.rolls import read_faces, real_rolls
from ..._shared.session import Session
from ..prompt import Prompt
from ..shell import Shell
from .menu import Menu, Row

_ABOUT = (
    "Type what the dice really showed. The later steps are played again for as long as they fit, "
    "and the game as it was stays in the save as another line."
)


def ask_for_faces(shell: Shell, state: sl.State, accept: Callable[[list[int]], None]) -> None:
    count = state.rolling.count
    question = "Your die shows:" if count == 1 else f"Your {count} dice show (with spaces):"
    shell.ask(Prompt(question, lambda text: accept(read_faces(text)), pattern="[0-9 +,]"))


class RealRolls(Menu):
    """A list of the rolls of real dice, the latest first, from which to pick one to fix."""

    title = "Fix a roll"

    def __init__(self, shell: Shell, session: Session) -> None:
        super().__init__(shell)
        self._session = session
        self._rows = [
            Row(told, "", _ABOUT, "Fix", functools.partial(self._ask, step))
            for step, told in real_rolls(session.game).items()
        ]
        if not self._rows:
            raise sl.IllegalCommand("only a roll of real dice can be fixed, and there is none")

    def rows(self) -> Sequence[Row]:
        return self._rows

    def _ask(self, step: int) -> None:
        def amend(faces: list[int]) -> None:
            self.shell.tell(self._session.amend(step, faces))
            self.shell.back()

        ask_for_faces(self.shell, self._session.game.at(step - 1).state, amend)
