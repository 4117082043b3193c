"""A computer player for `pick` that looks four rolls ahead: `sl.Computer("Bot", look_ahead)`.

It plans as if it were alone, so it suits only rules that one player can play.
"""

import functools
from typing import Any

import snakeladder as sl

Rules = tuple[Any, ...]


def look_ahead(state: sl.State, rules: Rules) -> int:
    """Take the choice from whose square the pawn can expect to get furthest."""
    alone = sl.Game.new(["Me"], state.board, rules, state.dice).state
    squares = [choice.target or state.roller.square for choice in state.choices]
    return max(range(len(squares)), key=lambda index: prospect(alone, rules, squares[index], 4))


@functools.cache
def prospect(alone: sl.State, rules: Rules, square: int, rolls: int) -> float:
    """The mean square after so many rolls. Rolls that are left over at home count extra."""
    if not rolls or square == alone.board.squares:
        return square + 10 * rolls
    return sum(
        chance * max(prospect(alone, rules, end, rolls - 1) for end in ends)
        for chance, ends in reach(alone, rules, square)
    )


@functools.cache
def reach(alone: sl.State, rules: Rules, square: int) -> list[tuple[float, list[int]]]:
    """Each way that a roll from this square can go: its chance, and where it may end."""
    there = sl.evolve(alone, sl.Sent("Me", alone.roller.square, square))
    ways = [
        (float(p), sl.fold(events, there)) for p, events in sl.outcomes(there, sl.Roll(), rules)
    ]
    return [(p, [c.target or square for c in s.choices] or [s.roller.square]) for p, s in ways]
