"""What the game's values are made of."""

import functools
from collections.abc import Callable
from numbers import Integral
from typing import Any, ParamSpec, TypeVar, cast

from .. import _limits
from .._errors import SnakeLadderError
from .._text import is_plain, safe_repr

_Arguments = ParamSpec("_Arguments")
_Value = TypeVar("_Value")


def plain_int(number: Any) -> Any:
    """One of NumPy's integers, say, as an `int`. What is no integer is left to be refused."""
    if type(number) in (int, bool) or not isinstance(number, Integral):
        return number
    return int(number)


def whole_number(value: Any) -> int:
    """The value as a number that a log can hold."""
    number = value if type(value) is int else plain_int(value)
    if type(number) is not int or abs(number) > _limits.NUMBER:
        raise SnakeLadderError(f"expected a whole number, not {safe_repr(value)}")
    return number


def line_of_text(value: Any) -> str:
    """The value as text that a log can hold and a terminal will only display."""
    if not is_plain(value):
        hint = "; give its `.name`" if hasattr(value, "name") else ""
        raise SnakeLadderError(f"expected one line of plain text, not {safe_repr(value)}{hint}")
    return value if type(value) is str else str.__str__(value)


def reusing(make: Callable[_Arguments, _Value]) -> Callable[_Arguments, _Value]:
    """A maker of frozen values that hands out recent ones again, which is five times as quick.

    Use it only where equal arguments of the same type cannot be told apart: for text and
    numbers, but never for a board, or for a tuple that a rule has made.
    """
    return cast("Callable[_Arguments, _Value]", functools.lru_cache(4096, typed=True)(make))


ADDED = {"added": True}
"""Marks a field that format 1 did not begin with. At its default it is left out of its row."""
