"""How long a board is, for the rules that must size a game to it.

Rules may use only whole numbers, so this works in fixed point and needs no NumPy.
"""

import functools
from collections import defaultdict
from collections.abc import Iterator
from itertools import accumulate

from snakeladder import Board, Dice

UNIT = 2**64
_MOST_PAIRS = 500_000
"""The most squares, times the sums that the dice can show, that are measured."""
_MOST_WORK = 3_000_000
"""The most multiplications, which very many long snakes can use up on a board within that."""


class TooLong(Exception):
    """It would take too long to measure this board with these dice."""


def sums(dice: Dice) -> int:
    """How many sums there are from the dice's lowest to their highest."""
    return dice.count * (max(dice.sides) - min(dice.sides)) + 1


@functools.lru_cache(maxsize=256)
def expected_rolls(board: Board, dice: Dice) -> int:
    """The mean rolls of one pawn with no variant, in `UNIT`s."""
    if board.squares * sums(dice) > _MOST_PAIRS:
        raise TooLong
    leads_to, work = dict(_exits(board, dice)), 0
    comes_from: dict[int, set[int]] = defaultdict(set)
    for square, exits in leads_to.items():
        for target in exits:
            comes_from[target].add(square)
    rolls = dict.fromkeys(leads_to, UNIT)

    # Remove the squares one by one, passing their rolls and their exits to those that led there.
    for square in [*(s for s in reversed(rolls) if s != board.start), board.start]:
        exits = leads_to.pop(square)
        exits.pop(square, None)
        leaving = max(1, sum(exits.values()))
        sources = [source for source in comes_from.pop(square, ()) if source in leads_to]
        if (work := work + len(sources) * (1 + len(exits))) > _MOST_WORK:
            raise TooLong
        for source in sources:
            onward = leads_to[source]
            share = onward.pop(square)
            rolls[source] += share * rolls[square] // leaving
            for target, chance in exits.items():
                onward[target] += share * chance // leaving
        for target in exits:
            comes_from[target].update(sources)
    return rolls[board.start] * UNIT // leaving


def _exits(board: Board, dice: Dice) -> Iterator[tuple[int, dict[int, int]]]:
    """Each square, with the chance that a roll leads from it to each other, in `UNIT`s.

    Near home, several dice seldom or never fit, and some rule will see to that. So a pawn is
    taken to wait there for no more rolls than one or two of the dice have faces.
    """
    ends, totals, home = dict(board.jumps), dice.totals(), board.squares
    ways = sum(totals.values())
    least_fitting = max(1, ways // (min(2, dice.count) * dice.faces))
    shares = [UNIT * totals.get(total, 0) // ways for total in range(max(totals) + 1)]
    fitting = list(accumulate(totals.get(total, 0) for total in range(home + 1)))
    for square in range(home):
        exits, away = defaultdict[int, int](int), home - square
        for target, share in enumerate(shares[:away], square):
            if share:
                exits[ends.get(target, target)] += share
        getting_home = totals.get(away, 0) + max(0, least_fitting - fitting[away])
        if getting_home:
            exits[home] += UNIT * getting_home // ways
        yield square, exits


def rolls_on_shortest_way(board: Board, dice: Dice) -> int:
    """The average rolls that it takes to walk the fewest squares home, in `UNIT`s."""
    walk = {board.squares: 0}
    for square in reversed(range(board.start, board.squares)):
        walk[square] = 1 + min(walk[square + 1], walk[board.ladders.get(square + 1, square + 1)])
    sides = dice.sides
    pips = dice.count * sum(face * weight for face, weight in sides.items())
    return UNIT * walk[board.start] * sum(sides.values()) // pips
