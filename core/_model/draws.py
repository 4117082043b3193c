"""The only source of chance: a hash of a seed and a count of draws.

The `random` module promises the same sequence across Python versions only for `random()`
itself, and could not resume from a count. The hashing here is part of the save format.
"""

import secrets
from bisect import bisect
from collections.abc import Sequence
from hashlib import blake2b
from itertools import accumulate
from typing import SupportsIndex

from .. import _limits
from .._errors import IllegalCommand
from .._text import safe_repr
from .dice import Dice
from .values import plain_int

_SPARE_BITS = 64
"""A draw is this much longer than its bound, so that the remainder has no bias to speak of."""


def fault_in_seed(seed: object) -> str | None:
    """Why this cannot be a seed, if it cannot."""
    if type(seed) is int and abs(seed) <= _limits.NUMBER:
        return None
    return f"a seed is a whole number of up to 64 bits, not {safe_repr(seed)}"


def seed_from(given: SupportsIndex | None) -> int:
    """The seed that was given, or an unguessable one that any JSON reader keeps exactly."""
    seed: int = secrets.randbits(53) if given is None else plain_int(given)
    if fault := fault_in_seed(seed):
        raise IllegalCommand(fault)
    return seed


class Draws:
    """A stream of draws. Streams with different keys have nothing in common."""

    __slots__ = ("count", "key")

    def __init__(self, key: int | str | None, count: int = 0) -> None:
        self.key = key
        self.count = count

    def skip(self) -> None:
        """Use up a draw without looking at it."""
        self.count += 1

    def below(self, bound: int) -> int:
        """A whole number from 0 up to, but not including, `bound`."""
        if self.key is None:
            raise IllegalCommand("this game has no seed, so it cannot draw", code="no-seed")
        self.count += 1
        text = f"{self.key}:{self.count}".encode()
        number = int.from_bytes(blake2b(text).digest())
        while number >> _SPARE_BITS < bound:
            text += b"+"
            number = number << 512 | int.from_bytes(blake2b(text).digest())
        return number % bound

    def pick(self, weights: Sequence[int]) -> int:
        """The index of one of the weights."""
        bounds = list(accumulate(weights))
        return bisect(bounds, self.below(bounds[-1]))

    def roll(self, dice: Dice) -> tuple[int, ...]:
        """The faces of one roll, which is one draw however many dice there are."""
        if dice.count == 1 and not dice.weights:
            return (1 + self.below(dice.faces),)
        bounds = list(accumulate(dice.weights or [1] * dice.faces))
        ways = bounds[-1]
        number = self.below(ways**dice.count)
        return tuple([1 + bisect(bounds, number // ways**die % ways) for die in range(dice.count)])
