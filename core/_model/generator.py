"""Seeded placement of snakes and ladders."""

from bisect import bisect_left, bisect_right
from collections.abc import Container

from .. import _limits
from .._errors import BoardError
from .._text import safe_repr
from .draws import Draws, fault_in_seed

Pairs = list[tuple[int, int]]

_LONGEST_JUMP = 40
_WALL = 6
"""This many snakes' heads in a row cannot be passed with one ordinary die."""


def lay_out(
    squares: int, snakes: int | None, ladders: int | None, seed: int, *, row: int | None = None
) -> tuple[Pairs, Pairs]:
    """The snakes and the ladders of a board, each from the bottom up.

    Given how many squares a `row` has, it keeps the two ends of each jump in different rows.
    """
    snakes, ladders = settle_counts(squares, snakes, ladders, seed, row)
    luck = Draws(f"board {seed}")
    reach = min(_LONGEST_JUMP, squares // 2)
    if row:
        return _across_rows(squares, snakes, ladders, row, max(reach, row), luck)
    while True:
        spans = _spans(_shuffled(list(range(2, squares)), luck), snakes + ladders, reach, luck)
        down = sorted((high, low) for low, high in spans[:snakes])
        heads = [head for head, _ in down]
        if all(b - a >= _WALL for a, b in zip(heads, heads[_WALL - 1 :], strict=False)):
            return down, sorted(spans[snakes:])
        # At a reach of 1, heads and tails alternate, so this ends.
        reach = max(1, reach * 2 // 3)


def settle_counts(
    squares: int, snakes: int | None, ladders: int | None, seed: int, row: int | None
) -> tuple[int, int]:
    """How many snakes and ladders to lay out. A request that cannot be met is refused."""
    sizes = _limits.GENERATED_SQUARES
    if type(squares) is not int or squares not in sizes:
        raise BoardError(
            f"a generated board has {sizes[0]} to {sizes[-1]:,} squares, not {safe_repr(squares)}"
        )
    if fault := fault_in_seed(seed):
        raise BoardError(fault)
    for count in (snakes, ladders):
        if count is not None and (type(count) is not int or count < 0):
            raise BoardError(f"snakes and ladders are counted from 0 up, not {safe_repr(count)}")
    room, usual = (squares - 2) // 2, max(1, squares // 14)
    if row:  # Every jump needs an end above the first row, and below home.
        room = min(room, max(0, squares - 1 - row))
    if snakes is None:
        snakes = max(0, min(usual, room - (ladders or 0)))
    if ladders is None:
        ladders = max(0, min(usual, room - snakes))
    if snakes + ladders > room:
        raise BoardError(
            f"{squares} squares have room for {room} snakes and ladders in all, "
            f"not {safe_repr(snakes + ladders)}"
        )
    return snakes, ladders


def too_crowded(squares: int, jumps: int) -> BoardError:
    return BoardError(
        f"{squares:,} squares are too crowded for {jumps:,} snakes and ladders "
        "that each leave their row: ask for fewer"
    )


def _across_rows(
    squares: int, snakes: int, ladders: int, row: int, reach: int, luck: Draws
) -> tuple[Pairs, Pairs]:
    """Place the jumps one by one. On a nearly full board, the last may find no place."""
    free = set(range(2, squares))
    down: dict[int, int] = {}
    up: dict[int, int] = {}
    for jumps, count, direction in ((down, snakes, -1), (up, ladders, 1)):
        origins = _shuffled(sorted(free), luck)
        while len(jumps) < count:
            if not origins:
                raise too_crowded(squares, snakes + ladders)
            origin = origins.pop()
            if origin not in free or (jumps is down and _makes_a_wall(origin, down)):
                continue
            near = (origin + direction * length for length in range(reach // 3, reach + 1))
            if ends := [n for n in near if n in free and (n - 1) // row != (origin - 1) // row]:
                jumps[origin] = ends[luck.below(len(ends))]
                free -= {origin, jumps[origin]}
    return sorted(down.items()), sorted(up.items())


def _makes_a_wall(head: int, heads: Container[int]) -> bool:
    walls = (range(first, first + _WALL) for first in range(head - _WALL + 1, head + 1))
    return any(all(square == head or square in heads for square in wall) for wall in walls)


def _spans(squares: list[int], count: int, reach: int, luck: Draws) -> Pairs:
    """Pair up the first of these squares, each with one about `reach` or less above it."""
    free, spans = sorted(squares[: 2 * count]), []
    while free:
        low = free.pop(0)
        near, far = bisect_left(free, low + reach // 3), bisect_right(free, low + reach)
        index = near + luck.below(far - near) if near < far else max(0, far - 1)
        spans.append((low, free.pop(index)))
    order = _shuffled(list(range(count)), luck)
    return [spans[index] for index in order]


def _shuffled(items: list[int], luck: Draws) -> list[int]:
    return sorted(items, key=lambda _: luck.below(2**64))
