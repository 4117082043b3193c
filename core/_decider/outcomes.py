"""Every way that a step can go: the decider, run once for each series of draws."""

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from itertools import islice
from typing import TypeVar

from .. import _limits
from .._errors import IllegalCommand
from .._model.commands import Command, Roll
from .._model.dice import Dice, every_roll, ways_to_fall
from .._model.events import Event
from .._model.state import State
from .._rules.resolve import resolve_for
from ..hooks import Rules
from .decide import accept, take_step
from .step_builder import Source

_Result = TypeVar("_Result")


class TooManyWays(IllegalCommand):
    code = "too-big"


def outcomes(
    state: State, command: Command, rules: Rules, *, limit: int = _limits.OUTCOMES
) -> list[tuple[Fraction, tuple[Event, ...]]]:
    """Each way that a command can go: its chance, and the events that `decide` would give.

    The chances sum to 1. No seed is involved, so a search cannot see the real dice or cards. As
    soon as more than `limit` ways are found, it raises `IllegalCommand` with the code `too-big`.
    """
    rulebook = resolve_for(state, rules)
    too_many = TooManyWays(f"this step can go in more than {limit:,} ways")
    accept(state, command, Script())
    dice = state.rolling if isinstance(command, Roll) and not command.faces else None
    if dice and ways_to_fall(dice) > limit:
        raise too_many
    ways = every_way(lambda luck: take_step(state, command, rulebook, luck), dice)
    found = list(islice(ways, limit + 1))
    if len(found) > limit:
        raise too_many
    found.sort(key=lambda way: (way[0].faces, way[0].picks))
    return [(Fraction(luck.weight, luck.whole), events) for luck, (events, _) in found]


class Script:
    """Luck that is told what to draw. Past its end it takes first outcomes, and notes the rest.

    The chance of all that it has drawn is `weight / whole`.
    """

    def __init__(
        self,
        weight: int = 1,
        whole: int = 1,
        faces: tuple[int, ...] = (),
        picks: Sequence[int] = (),
    ) -> None:
        self.weight, self.whole = weight, whole
        self.untried: list[tuple[int, ...]] = []
        self.faces, self.picks, self._drawn = faces, list(picks), 0

    @property
    def chance(self) -> float:
        return self.weight / self.whole

    def roll(self, dice: Dice) -> tuple[int, ...]:
        return self.faces

    def skip(self) -> None:
        pass

    def pick(self, weights: Sequence[int]) -> int:
        if self._drawn == len(self.picks):
            if self._drawn > _limits.DRAWS_IN_AN_OUTCOME:
                raise TooManyWays("this step can go on drawing for too long to list its ways")
            self.untried += [(*self.picks, index) for index in range(1, len(weights))]
            self.picks.append(0)
        index = self.picks[self._drawn]
        self._drawn += 1
        self.weight *= weights[index]
        self.whole *= sum(weights)
        return index


def every_way(
    play: Callable[[Source], _Result], dice: Dice | None = None
) -> Iterator[tuple[Script, _Result]]:
    """What `play` gives for each roll of the dice and each series of draws that it makes."""
    for weight, whole, faces in every_roll(dice) if dice else [(1, 1, ())]:
        untried: list[tuple[int, ...]] = [()]
        while untried:
            luck = Script(weight, whole, faces, untried.pop())
            yield luck, play(luck)
            untried += luck.untried
