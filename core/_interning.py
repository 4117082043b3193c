"""Share equal values instead of making them again."""

import functools
from collections.abc import Callable
from typing import ParamSpec, TypeVar, cast

_Arguments = ParamSpec("_Arguments")
_Value = TypeVar("_Value")


def interned(make: Callable[_Arguments, _Value]) -> Callable[_Arguments, _Value]:
    """A maker of frozen values that reuses recent ones.

    A game is the same few hundred events over and over. Looking one up is five times quicker
    than building it, and a long history then holds little more than pointers.
    """
    return cast("Callable[_Arguments, _Value]", functools.lru_cache(maxsize=8192)(make))
