"""Run a piece of the engine once for each series of draws, and say when there are too many."""

import math
from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

from ..._decider.outcomes import TooManyWays, every_way
from ..._decider.stepping import Next, Source, StepBuilder
from ..._model import events as e
from ..._model.dice import Dice
from ..._model.state import State
from ..._rules.rulebook import Rulebook
from .read_tracking import Reads, ReadTracker

_Result = TypeVar("_Result")


class NotSolvable(Exception):
    """The game is too big, or is not of the kind that the walk assumes. The message says how."""


class TooBig(NotSolvable):
    def __init__(self, reason: str = "it has too many positions") -> None:
        super().__init__(reason)


def distinct_rolls(dice: Dice) -> int:
    """How many there are if a 1 and a 2 count as a 2 and a 1, as they do under most rules."""
    return math.comb(len(dice.sides) + dice.count - 1, dice.count)


def each_way(play: Callable[[Source], _Result]) -> Iterator[tuple[float, _Result]]:
    """What `play` gives for each series of draws that it makes, with the chance of that series."""
    try:
        for luck, result in every_way(play):
            yield luck.chance, result
    except TooManyWays:
        raise NotSolvable("a step can go on drawing without end") from None


def states_after(
    rules: Rulebook, state: State, start: Callable[[StepBuilder], Next], reads: Reads
) -> Iterator[tuple[float, State]]:
    """Each state in which a step can end once it is started, with its chance."""
    tracker = ReadTracker(rules, reads)

    def play(luck: Source) -> State:
        step = StepBuilder(rules, state, luck, tracker)
        phase = start(step)
        while phase is not None:
            phase = tracker.perform(step, phase)
        return step.state

    return each_way(play)


def tally(before: State, events: Iterable[e.Event]) -> tuple[int, ...]:
    """What a step adds to the first board's tally, which has two columns for each square.

    Column `2 * square` counts the pawns that arrive there, and the next those that jump from it.
    """
    columns: list[int] = []
    for event in events if before.level == 1 else ():
        if isinstance(event, e.LevelBegan):
            break
        if isinstance(event, e.Bounced):
            # The pawn only touched the last square.
            columns = [column for column in columns if column != 2 * event.origin]
        elif isinstance(event, (e.Slid, e.Climbed)):
            columns.append(2 * event.origin + 1)
        if isinstance(event, e.PawnEvent):
            columns.append(2 * event.target)
    return tuple(columns)
