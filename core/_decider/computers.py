"""Seats that play by themselves."""

from collections.abc import Iterable
from numbers import Integral
from typing import Any

import attrs

from .._errors import RuleError, SnakeLadderError
from .._model.luck import Luck
from .._model.state import State, automatic_index
from .._rules.registry import registry
from .._text import escaped, shown

DEFAULT_LEVEL = "normal"


@attrs.frozen
class Computer:
    """A seat for `Game.new` that is played by the strategy registered as `level`."""

    name: str
    level: str = DEFAULT_LEVEL


def plain_int(number: Any) -> Any:
    """One of NumPy's integers, say, as an `int`. What is no integer is left to be refused."""
    return number if isinstance(number, int) or not isinstance(number, Integral) else int(number)


def automatic_choice(
    state: State, rules: tuple[object, ...], luck: Luck, level: str | None = None
) -> int:
    """What the acting seat, or a computer of this level in it, chooses."""
    if (index := automatic_index(state)) is not None:
        return index
    level = level or state.roller.computer or DEFAULT_LEVEL
    strategy = registry().computer(level)
    try:
        answer = strategy(state, rules)
        indexes: list[int] = list(
            map(plain_int, answer if isinstance(answer, Iterable) else [answer])
        )
    except SnakeLadderError:
        raise
    except Exception as error:
        cause = escaped(f"{type(error).__name__}: {error}")
        raise RuleError(f"the computer level {level} failed: {cause}") from error
    if not indexes or not all(type(i) is int and 0 <= i < len(state.choices) for i in indexes):
        raise RuleError(f"the computer level {level} chose {shown(answer)}, which is not on offer")
    return indexes[luck.below(len(indexes))]
