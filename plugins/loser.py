"""The `loser` variant."""

from typing import ClassVar

import attrs

from snakeladder import Effects, Event, LevelEnded, Noted, State, hookimpl


@attrs.frozen
class Loser:
    """Whoever gets home is safe and leaves play, until only the loser is left. If the turns run
    out first, the lowest score among those not home loses."""

    name: ClassVar[str] = "loser"
    menu: ClassVar[str] = "mode"
    goal: ClassVar[str] = "Get home, and do not be the last."

    @hookimpl
    def refuse(self, state: State) -> str | None:
        return "it needs two or more players" if len(state.names) < 2 else None

    @hookimpl
    def level_finished(self, state: State) -> bool:
        return len(state.home) >= len(state.names) - 1

    @hookimpl
    def decide_level(self, standings: tuple[str, ...]) -> tuple[str, ...]:
        return standings[:-1]

    @hookimpl
    def react(self, state: State, event: Event) -> Effects:
        if isinstance(event, LevelEnded):
            for name in state.names:
                if name not in event.winners:
                    yield Noted(f"{name} is last, and is the loser.")
