"""The only source of chance: a hash of a seed and a count of draws.

The `random` module promises the same sequence across Python versions only for `random()`
itself, and could not resume from a count. The hashing here is part of the save format.
"""

from bisect import bisect
from collections.abc import Sequence
from hashlib import shake_128
from itertools import accumulate

from ._dice import Dice


class Luck:
    """A stream of draws. Streams with different keys have nothing in common."""

    __slots__ = ("count", "key")

    def __init__(self, key: int | str, count: int = 0) -> None:
        self.key = key
        self.count = count

    def _draw(self, size: int) -> int:
        self.count += 1
        return int.from_bytes(shake_128(f"{self.key}:{self.count}".encode()).digest(size))

    def below(self, bound: int) -> int:
        """A whole number from 0 up to, but not including, `bound`."""
        return self._draw(16) % bound

    def pick(self, weights: Sequence[int]) -> int:
        """The index of one of the weights."""
        bounds = list(accumulate(weights))
        return bisect(bounds, self.below(bounds[-1]))

    def roll(self, dice: Dice) -> tuple[int, ...]:
        """The faces of one roll, which is one draw however many dice there are."""
        number = self._draw(8 + 4 * dice.count)
        bounds = list(accumulate(dice.weights)) if dice.weights else None
        faces: tuple[int, ...] = ()
        for _ in range(dice.count):
            number, digit = divmod(number, bounds[-1] if bounds else dice.faces)
            faces += (1 + (bisect(bounds, digit) if bounds else digit),)
        return faces
