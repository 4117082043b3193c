"""The `entry` variant."""

from typing import ClassVar

import attrs

from snakeladder import Move, Noted, State, Stayed, hookimpl, option


@attrs.frozen
class Entry:
    """Your pawn cannot move until one of your dice shows a {face}. That roll only lets it in."""

    name: ClassVar[str] = "entry"

    face: int = option(6, low=1, high=1000)

    @hookimpl
    def refuse(self, state: State) -> str | None:
        if self.face in state.dice.sides:
            return None
        return f"{state.dice} never shows {self.face}; try entry:face={max(state.dice.sides)}"

    @hookimpl
    def restrict_moves(self, state: State, moves: tuple[Move, ...]) -> list[Move]:
        name, square = state.roller.name, state.roller.square
        allowed = [move for move in moves if state.recall(self.name, "in", move.player)]
        if not state.recall(self.name, "in", name) and self.face in state.faces:
            admission = Noted(f"The {self.face} lets {name} in.", "in", 1, name)
            return [Move(name, square, 0, [admission], f"Let {name} in"), *allowed]
        if allowed:
            return allowed
        waiting = name if name not in state.home else "The team"
        reason = Noted(f"{waiting} needs a {self.face} to get a pawn in.")
        return [Move(name, square, 0, [Stayed(name, square), reason])]
