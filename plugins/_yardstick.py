"""How long a board is, for the rules that must size a game to it.

Rules may use only whole numbers, so this works in fixed point and needs no NumPy.
"""

import functools
from collections import Counter, defaultdict

from snakeladder import Board, Dice

UNIT = 2**64


@functools.lru_cache(maxsize=256)
def expected_rolls(board: Board, dice: Dice) -> int:
    """The mean rolls of one pawn with no variant, in `UNIT`s.

    Near home, several dice seldom or never fit, and some rule will see to that. So a pawn is
    taken to wait there for no more rolls than one or two of the dice have faces.
    """
    ends, totals, home = board.jumps, dice.totals(), board.squares
    ways = sum(totals.values())
    least_fitting = max(1, ways // (min(2, dice.count) * dice.faces))
    leads_to: dict[int, Counter[int]] = defaultdict(Counter)
    comes_from: dict[int, set[int]] = defaultdict(set)
    rolls = dict.fromkeys(range(home), UNIT)
    for square in rolls:
        fitting = Counter({t: w for t, w in totals.items() if square + t <= home})
        fitting[home - square] += max(0, least_fitting - fitting.total())
        for total, weight in (+fitting).items():
            target = ends.get(square + total, square + total)
            leads_to[square][target] += UNIT * weight // ways
            comes_from[target].add(square)

    # Remove the squares one by one, passing their rolls and their exits to those that led there.
    for square in [*(s for s in reversed(rolls) if s != board.start), board.start]:
        exits = leads_to.pop(square)
        del exits[square]
        leaving = max(1, exits.total())
        for source in comes_from.pop(square, set()) & leads_to.keys():
            share = leads_to[source].pop(square)
            rolls[source] += share * rolls[square] // leaving
            for target, chance in exits.items():
                leads_to[source][target] += share * chance // leaving
                comes_from[target].add(source)
    return rolls[board.start] * UNIT // leaving


def rolls_on_shortest_way(board: Board, dice: Dice) -> int:
    """The average rolls that it takes to walk the fewest squares home, in `UNIT`s."""
    walk = {board.squares: 0}
    for square in reversed(range(board.start, board.squares)):
        walk[square] = 1 + min(walk[square + 1], walk[board.ladders.get(square + 1, square + 1)])
    sides = dice.sides
    pips = dice.count * sum(face * weight for face, weight in sides.items())
    return UNIT * walk[board.start] * sum(sides.values()) // pips
