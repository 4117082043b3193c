"""Every choice that is on offer, where the panel has too little room for them."""

import functools
from collections.abc import Callable, Sequence

import snakeladder as sl

from ..keys import Key
from ..shell import Shell
from .hints import Hinter
from .menu import Menu, Row


def digit_keys(
    count: Callable[[], int], choose: Callable[[int], None], when: Callable[[], bool] = lambda: True
) -> list[Key]:
    """Each takes the choice of its number, or says which keys would."""

    def press(number: int) -> None:
        if not 1 <= number <= count():
            keys = f"a key from 1 to {min(9, count())}" if count() > 1 else "1"
            raise sl.IllegalCommand(f"press {keys}: the number in front of your choice")
        choose(number - 1)

    return [Key(str(n), "", functools.partial(press, n), when=when) for n in range(10)]


class Choices(Menu):
    def __init__(
        self, shell: Shell, game: sl.Game, cursor: int, hints: Hinter, choose: Callable[[int], None]
    ) -> None:
        super().__init__(shell)
        self.title = f"{game.state.roller.name} to choose"
        self.cursor = cursor
        self._game = game
        self._hints = hints
        self._choose = choose

    def rows(self) -> Sequence[Row]:
        choices, hints = self._game.state.choices, self._hints.texts
        return [
            Row(
                f"{index + 1:>2}) {choice.label}" + (f" ({hints[index]})" if hints else ""),
                "",
                self._hints.progress or choice.label,
                "Pick",
                functools.partial(self._take, index),
            )
            for index, choice in enumerate(choices)
        ]

    def own_keys(self) -> Sequence[Key]:
        digits = digit_keys(lambda: len(self._game.state.choices), self._take)
        return [Key("h", "Hint", lambda: self._hints.toggle(self._game)), *digits]

    def tick(self, now: float) -> bool:
        return self._hints.poll()

    def _take(self, index: int) -> None:
        self.shell.back()
        self._choose(index)
