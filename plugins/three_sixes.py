"""The `three-sixes` variant."""

from typing import ClassVar, Literal

import attrs

from snakeladder import Effect, Effects, Event, Move, Noted, Rolled, Sent, State, hookimpl

from ._rolls import earns_another


@attrs.frozen
class ThreeSixes:
    """The third roll in one go that would earn an extra roll is not moved, and ends the go.
    Unless it is home, your pawn returns to {destination}."""

    name: ClassVar[str] = "three-sixes"
    requires: ClassVar[tuple[str, ...]] = ("extra-roll",)

    penalty: Literal["cancel", "restart"] = "cancel"

    @property
    def destination(self) -> str:
        return "where the go began" if self.penalty == "cancel" else "the start"

    @hookimpl
    def react(self, state: State, event: Event) -> Effects:
        if isinstance(event, Rolled) and earns_another(state):
            count = state.recall(self.name, "count") + 1
            yield Noted(key="count", value=count, scope="go")
            if count == 1 and self.penalty == "cancel":
                yield Noted(key="began on", value=state.roller.square, scope="go")

    @hookimpl
    def replace_moves(self, state: State) -> list[Move] | None:
        if state.recall(self.name, "count") < 3:
            return None
        name, square = state.roller.name, state.roller.square
        began = state.recall(self.name, "began on")
        target = began if self.penalty == "cancel" else state.board.start
        events: list[Effect] = [Noted("Three such rolls in one go are one too many.")]
        if name not in state.home and target != square:
            events.append(Sent(name, square, target))
        return [Move(name, square, 0, events, then="pass")]
