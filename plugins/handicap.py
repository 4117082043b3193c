"""The `handicap` variant."""

from typing import ClassVar

import attrs

from snakeladder import Effects, Sent, State, hookimpl, option

from ._squares import misplaced


@attrs.frozen
class Handicap:
    """Each seat has its own first square, and takes no snake or ladder there. {places}"""

    name: ClassVar[str] = "handicap"
    menu: ClassVar[str] = "setup"

    starts: tuple[int, ...] = option((), low=0, high=20_000)

    @property
    def places(self) -> str:
        if not self.starts:
            return "Give them in the order of the seats, as in 1+20."
        return f"In the order of the seats, they are {', '.join(map(str, self.starts))}."

    @hookimpl
    def refuse(self, state: State) -> str | None:
        if len(self.starts) > len(state.names):
            return f"it has {len(self.starts)} starts, which is more than there are seats"
        return misplaced(state.board, self.starts)

    @hookimpl
    def begin_level(self, state: State) -> Effects:
        for player, start in zip(state.players, self.starts, strict=False):
            if start != player.square:
                yield Sent(player.name, player.square, start)
