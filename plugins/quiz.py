"""The `quiz` variant."""

from collections.abc import Iterator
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


def _draw(key: str, numbers: range) -> Chance:
    return Chance([(1, Noted(key=key, value=number, scope="go")) for number in numbers])


@attrs.frozen
class Quiz:
    """To climb a ladder, pick the right answer to a sum up to {upto}. With a wrong one you stay at
    its foot."""

    name: ClassVar[str] = "quiz"

    upto: int = option(20, low=2, high=1000)

    @hookimpl
    def react(self, state: State, event: Event) -> Effects:
        """Set a sum whenever a pawn arrives at a ladder: its total, and then one of its parts."""
        match event:
            case Moved() | Bounced() | Slid() | Climbed() if event.target in state.board.ladders:
                yield _draw("total", range(2, self.upto + 1))
                yield _draw("place", range(_ANSWERS))
            case Noted(key="total", rule=self.name) if event.value:
                yield _draw("part", range(1, event.value))

    @hookimpl(trylast=True)  # A rule with its own use for the square comes first.
    def land(self, state: State, player: str) -> Iterator[Choice]:
        foot = state.player(player).square
        if foot not in state.board.ladders:
            return
        total, part, place = (state.recall(self.name, key) for key in ("total", "part", "place"))
        total, part = total or 2, part or 1  # A pawn that a rule put here has not been set one.
        question = f"{part} + {total - part}"
        forget = [Noted(key=key, scope="go") for key in ("total", "part", "place")]
        for answer in range(total - place, total - place + _ANSWERS):
            events: list[Effect] = [
                Noted(f"No, {question} is {total}, so {player} stays on {foot}.")
            ]
            if answer == total:
                climb = Climbed(player, foot, state.board.ladders[foot])
                events = [Noted(f"Yes, {question} is {total}."), climb]
            # With no target, so that no screen can show which answer leads up.
            yield Choice(f"Climb if {question} = {answer}", [*forget, *events], then="rest")
