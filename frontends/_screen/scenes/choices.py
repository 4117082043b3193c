"""The keys that take choices, and a list of them all for when the panel has too little room."""

import functools
import string
from collections.abc import Callable, Sequence

import snakeladder as sl

from ..._shared.choices import ChoiceView, choice_meant
from ..._shared.view import View
from ..keys import Key
from ..shell import Shell
from .hints import Hinter
from .menu import Menu, Row


def _key_range(choices: Sequence[ChoiceView], between: str) -> str:
    """The first and the last of their keys that are one press, as in `1-3`."""
    keys = [choice["key"] for choice in choices if len(choice["key"]) == 1]
    return between.join(dict.fromkeys(keys[:1] + keys[-1:]))


def _no_choice(choices: Sequence[ChoiceView]) -> sl.IllegalCommand:
    return sl.IllegalCommand(
        f"press {_key_range(choices, ' to ')}: the key in front of your choice"
    )


def _choice_keys(
    offered: Callable[[], Sequence[ChoiceView]], choose: Callable[[int], None]
) -> list[Key]:
    """A choice is taken by its key, or by a label of one character. Other digits get advice."""

    def meant(char: str) -> int | None:
        choices = offered()
        # Someone who types 16 must not be taken to have answered 1, or 6.
        if char.isdigit() and sum(char in choice["label"] for choice in choices) > 1:
            return next((i for i, choice in enumerate(choices) if choice["key"] == char), None)
        return choice_meant(choices, char)

    def works(char: str) -> bool:
        return bool(offered()) and (char.isdigit() or meant(char) is not None)

    def press(char: str) -> None:
        if (index := meant(char)) is None:
            raise _no_choice(offered())
        choose(index)

    return [
        Key(char, "", functools.partial(press, char), when=functools.partial(works, char))
        for char in string.digits + string.ascii_lowercase
    ]


class Chooser:
    """The highlighted choice, and the keys that work while any are `offered`."""

    cursor: int | None

    def __init__(
        self, view: View, offered: Callable[[], Sequence[ChoiceView]], choose: Callable[[int], None]
    ) -> None:
        self._offered, self._choose = offered, choose
        self.reset(view)

    def reset(self, view: View) -> None:
        """No answer to a question is highlighted, or the Enter that rolls might give it unread."""
        self.cursor = None if view["prompt"] and len(view["choices"]) > 1 else 0

    def keys(self) -> list[Key]:
        key = functools.partial(Key, when=lambda: bool(self._offered()))
        return [
            key("", "Choose", lambda: None, caption=lambda: _key_range(self._offered(), "-")),
            *_choice_keys(self._offered, self._choose),
            key("enter", "Pick", self._pick, caption="up-down-enter"),
            key("down right tab", "", lambda: self._move(1)),
            key("up left", "", lambda: self._move(-1)),
        ]

    def _move(self, by: int) -> None:
        to = min(by, 0) if self.cursor is None else self.cursor + by
        self.cursor = to % len(self._offered())

    def _pick(self) -> None:
        if self.cursor is None:
            raise _no_choice(self._offered())
        self._choose(self.cursor)


class Choices(Menu):
    def __init__(
        self, shell: Shell, view: View, cursor: int, hints: Hinter, choose: Callable[[int], None]
    ) -> None:
        super().__init__(shell)
        self.title = view["due"]
        self.cursor = cursor
        self._choices = view["choices"]
        self._hints = hints
        self._choose = choose

    def rows(self) -> Sequence[Row]:
        hints = self._hints.texts or [""] * len(self._choices)
        return [
            Row(
                f"{choice['key']:>2}) {choice['label']}" + (hint and f" ({hint})"),
                "",
                self._hints.progress or ", ".join([choice["label"], *choice["leads"]]),
                "Pick",
                functools.partial(self._take, index),
            )
            for index, (choice, hint) in enumerate(zip(self._choices, hints, strict=True))
        ]

    def own_keys(self) -> Sequence[Key]:
        return [
            *_choice_keys(lambda: self._choices, self._take),
            Key("h", "Hint", self._hints.toggle),
        ]

    def tick(self, now: float) -> bool:
        return self._hints.poll()

    def _take(self, index: int) -> None:
        self.shell.back()
        self._choose(index)
