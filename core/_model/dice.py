"""Dice: how many, of how many faces, and how they are loaded."""

import itertools
import math
import re
from collections.abc import Iterable, Iterator
from typing import Self

import attrs

from .. import _limits
from .._errors import IllegalCommand
from .._text import listed, safe_repr
from .values import plain_int


def _weights(weights: Iterable[int]) -> tuple[int, ...]:
    return tuple(map(plain_int, itertools.islice(weights, _limits.FACES + 1)))


@attrs.frozen(cache_hash=True)
class Dice:
    """`count` dice, each numbered 1 to `faces`.

    With no `weights` they are fair. A face whose weight is 0 never comes up.
    """

    count: int = attrs.field(default=1, converter=plain_int)
    faces: int = attrs.field(default=6, converter=plain_int)
    weights: tuple[int, ...] = attrs.field(default=(), converter=_weights)

    def __attrs_post_init__(self) -> None:
        for what, number, low, high in (
            ("the number of dice", self.count, 1, _limits.DICE),
            ("the number of faces", self.faces, 1, _limits.FACES),
            *(("a weight", weight, 0, _limits.WEIGHT) for weight in self.weights),
        ):
            if type(number) is not int or not low <= number <= high:
                raise IllegalCommand(
                    f"{what} must be a whole number from {low} to {high:,}, not {safe_repr(number)}"
                )
        if self.count * self.faces > _limits.PIPS:
            most = _limits.PIPS
            raise IllegalCommand(f"dice may add up to {most:,}, unlike {self.count}d{self.faces}")
        if len(self.weights) not in (0, self.faces):
            given = len(self.weights)
            raise IllegalCommand(f"{self.faces} faces need {self.faces} weights, not {given}")
        if self.weights and not any(self.weights):
            raise IllegalCommand("a die needs a weight above 0 on at least one face")

    @classmethod
    def parse(cls, text: str, weights: Iterable[int] = ()) -> Self:
        """Read dice written as `2d6` or `d20`."""
        match = isinstance(text, str) and re.fullmatch(r"\s*(\d{0,9})[dD](\d{1,9})\s*", text)
        if not match:
            raise IllegalCommand(f"dice are written like 1d6 or 2d8, not {safe_repr(text)}")
        return cls(int(match[1] or 1), int(match[2]), weights)

    def __str__(self) -> str:
        loaded = f" weighted {','.join(map(str, self.weights))}" if self.weights else ""
        return f"{self.count}d{self.faces}{loaded}"

    @property
    def sides(self) -> dict[int, int]:
        """Each face that one die can show, with its weight."""
        weights = self.weights or (1,) * self.faces
        return {face: weight for face, weight in enumerate(weights, 1) if weight}

    def totals(self) -> dict[int, int]:
        """Each sum that the dice can show, with its weight."""
        # One die is a polynomial, with a power for each face. Held as the digits of one huge
        # number, it is raised to the count of dice in a single step.
        sides = self.sides
        width = (sum(sides.values()) ** self.count).bit_length() // 8 + 1
        die = sum(weight << 8 * width * face for face, weight in sides.items())
        digits = (die**self.count).to_bytes(width * (self.count * self.faces + 1), "little")
        ways = (digits[start : start + width] for start in range(0, len(digits), width))
        weights = (int.from_bytes(digit, "little") for digit in ways)
        return {total: weight for total, weight in enumerate(weights) if weight}


def ways_to_fall(dice: Dice) -> int:
    """How many rolls `every_roll` gives."""
    ways: int = len(dice.sides) ** dice.count
    return ways


def every_roll(dice: Dice) -> Iterator[tuple[int, int, tuple[int, ...]]]:
    """Each way that the dice can fall: its weight, the weight of all ways, and its faces."""
    sides = dice.sides
    whole = sum(sides.values()) ** dice.count
    for faces in itertools.product(sides, repeat=dice.count):
        yield math.prod([sides[face] for face in faces]), whole, faces


def fault_in_roll(dice: Dice, faces: tuple[int, ...]) -> str | None:
    """Why these dice cannot show these faces, if they cannot."""
    if len(faces) != dice.count:
        return (
            f"this roll is of {dice.count} {'die' if dice.count == 1 else 'dice'}, not {len(faces)}"
        )
    for face in faces:
        if type(face) is not int or not 1 <= face <= dice.faces:
            return f"a die shows 1 to {dice.faces}, not {safe_repr(face)}"
        if dice.weights and not dice.weights[face - 1]:
            return f"these dice show only {listed(dice.sides, 'or')}, not {face}"
    return None
