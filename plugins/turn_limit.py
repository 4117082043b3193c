"""The `turn-limit` variant."""

from typing import ClassVar

import attrs

from snakeladder import Effects, Event, LevelEnded, Limited, Noted, State, hookimpl, option


@attrs.frozen
class TurnLimit:
    """After turn {turns} the highest score wins, though getting home sooner still wins. While
    the result is tied, another whole turn is played."""

    name: ClassVar[str] = "turn-limit"
    menu: ClassVar[str] = "setup"

    turns: int = option(20, low=1, high=100_000)

    @property
    def goal(self) -> str:
        return f"After turn {self.turns:,}, the scores decide."

    @hookimpl
    def begin_level(self) -> Effects:
        yield Limited(self.turns)

    @hookimpl(tryfirst=True)  # The reason comes before what other rules say of the result.
    def react(self, state: State, event: Event) -> Effects:
        if isinstance(event, LevelEnded) and not set(event.winners) <= set(state.home):
            yield Noted("The turns have run out, so the scores decide.")
