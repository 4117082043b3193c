"""The `chain` variant."""

from typing import ClassVar

import attrs

from snakeladder import State, hookimpl


@attrs.frozen
class Chain:
    """If a snake or ladder ends where another begins, you take that one too, and so on."""

    name: ClassVar[str] = "chain"

    @hookimpl
    def refuse(self, state: State) -> str | None:
        unfollowed = dict(state.board.jumps)
        while unfollowed:
            path = [next(iter(unfollowed))]
            while path[-1] in unfollowed:
                path.append(unfollowed.pop(path[-1]))
            if path[-1] in path[:-1]:
                circle = " to ".join(map(str, path[path.index(path[-1]) :]))
                return f"the jumps from {circle} go round in a circle"
        return None

    @hookimpl
    def land_again(self) -> bool:
        return True
