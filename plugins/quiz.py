"""The `quiz` variant.

A choice holds only which answer was given, and `land` then judges it. So a state holds the sum
that is asked, and nothing else that tells which answer is right.
"""

from collections.abc import Iterable, Iterator
from typing import ClassVar

import attrs

from snakeladder import (
    Bounced,
    Chance,
    Choice,
    Climbed,
    Effect,
    Effects,
    Event,
    Moved,
    Noted,
    Slid,
    State,
    hookimpl,
    option,
)

_ANSWERS = 3


def _note(key: str, value: int = 0) -> Noted:
    return Noted(key=key, value=value, scope="go")


def _draw(key: str, numbers: Iterable[int]) -> Chance:
    return Chance([(1, _note(key, number)) for number in numbers])


def _reaches_a_ladder(state: State, event: Event) -> bool:
    return (
        isinstance(event, Moved | Bounced | Slid | Climbed) and event.target in state.board.ladders
    )


@attrs.frozen
class Quiz:
    """To climb a ladder, pick the right answer to a sum up to {upto}. With a wrong one you stay at
    its foot."""

    name: ClassVar[str] = "quiz"
    version: ClassVar[int] = 2

    upto: int = option(20, low=2, high=1000)

    @hookimpl
    def react(self, state: State, event: Event) -> Effects:
        """Set a sum whenever a pawn arrives at a ladder: its two parts, and the lowest answer."""
        if _reaches_a_ladder(state, event):
            if state.recall(self.name, "given"):
                yield _note("given")
            # Weighted so that every pair of parts is as likely as any other.
            yield Chance([(self.upto - n, _note("first", n)) for n in range(1, self.upto)])
        match event:
            case Noted(key="first", rule=self.name) if event.value:
                yield _draw("second", range(1, self.upto - event.value + 1))
            case Noted(key="second", rule=self.name) if event.value:
                total = state.recall(self.name, "first") + event.value
                # In an order that keeps the outcome's number from telling where the total is.
                lowest = sorted(range(total - _ANSWERS + 1, total + 1), key=lambda n: n % _ANSWERS)
                yield _draw("lowest", lowest)

    @hookimpl(trylast=True)  # A rule with its own use for the square comes first.
    def land(self, state: State, player: str) -> Iterator[Choice | Effect]:
        foot = state.player(player).square
        if foot not in state.board.ladders:
            return
        keys = ("first", "second", "lowest", "given")
        first, second, lowest, given = (state.recall(self.name, key) for key in keys)
        first, second = first or 1, second or 1  # A pawn that a rule put here was set no sum.
        question = f"What is {first} + {second}?"
        answers = dict(enumerate(range(lowest, lowest + _ANSWERS), 1))
        if not given:
            for number, answer in answers.items():
                yield Choice(str(answer), _note("given", number), then="land", prompt=question)
            return
        right, truth = answers[given] == first + second, f"{first} + {second} is {first + second}"
        verdict = f"Yes, {truth}." if right else f"No, {truth}, so {player} stays on {foot}."
        yield from map(_note, keys)
        yield Noted(question, key="asked", scope="go")
        yield Noted(verdict, key="right", value=right, player=player, scope="go")
        if right:
            yield Climbed(player, foot, state.board.ladders[foot])


class QuizVersion1(Quiz):
    __doc__ = Quiz.__doc__
    version = 1  # For saves. Each of its choices held what it would lead to.

    @hookimpl
    def react(self, state: State, event: Event) -> Effects:
        if _reaches_a_ladder(state, event):
            yield _draw("total", range(2, self.upto + 1))
            yield _draw("place", range(_ANSWERS))
        match event:
            case Noted(key="total", rule=self.name) if event.value:
                yield _draw("part", range(1, event.value))

    @hookimpl(trylast=True)
    def land(self, state: State, player: str) -> Iterator[Choice]:
        foot, keys = state.player(player).square, ("total", "part", "place")
        if foot not in state.board.ladders:
            return
        total, part, place = (state.recall(self.name, key) for key in keys)
        total, part = total or 2, part or 1
        question = f"{part} + {total - part}"
        for answer in range(total - place, total - place + _ANSWERS):
            events: list[Effect] = [*map(_note, keys), Noted(f"{question} is {total}.")]
            if answer == total:
                events.append(Climbed(player, foot, state.board.ladders[foot]))
            yield Choice(str(answer), events, then="rest", prompt=f"What is {question}?")
