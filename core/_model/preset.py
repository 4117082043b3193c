"""A ready-made setup."""

from collections.abc import Iterable
from typing import Any, TypeVar

import attrs

from .board import Board
from .content import Question, Special
from .values import line_of_text

_Record = TypeVar("_Record", Question, Special)


def _rules(rules: Iterable[Any]) -> tuple[Any, ...]:
    return tuple(rules)


@attrs.frozen
class Preset:
    """A setup but for its players. `board`, `rules` and `dice` are as `Game.new` takes them."""

    title: str = attrs.field(converter=line_of_text)
    text: str = attrs.field(converter=line_of_text)
    """A sentence on whom or what it suits, or how it is played."""
    board: str | Board = "starter"
    rules: tuple[Any, ...] = attrs.field(default=(), converter=_rules)
    """Each variant as text, or as an instance if it holds questions or special squares."""
    dice: str = "1d6"

    @property
    def questions(self) -> tuple[Question, ...]:
        """The questions that its rules hold."""
        return self._records(Question)

    @property
    def specials(self) -> tuple[Special, ...]:
        """The special squares that its rules hold."""
        return self._records(Special)

    def _records(self, kind: type[_Record]) -> tuple[_Record, ...]:
        instances = (r for r in self.rules if attrs.has(type(r)))
        options = (value for rule in instances for value in attrs.astuple(rule, recurse=False))
        tuples = (value for value in options if isinstance(value, tuple))
        return tuple(item for value in tuples for item in value if isinstance(item, kind))
