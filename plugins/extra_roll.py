"""The `extra-roll` variant."""

from typing import ClassVar

import attrs

from snakeladder import Effects, Noted, State, hookimpl

from ._rolls import earns_another


@attrs.frozen
class ExtraRoll:
    """Roll one die's top face, or several dice all alike, and you must roll again, even if you
    could not move. The roll that brings your own pawn home gives no extra roll."""

    name: ClassVar[str] = "extra-roll"

    @hookimpl
    def after_move(self, state: State, player: str) -> Effects:
        # Only a side rolls on from home, so only there must this roll be told from later ones.
        if player in state.home and player == state.roller.name and (state.team or state.sides):
            yield Noted(key="came home", value=1, scope="go")

    @hookimpl
    def roll_again(self, state: State) -> Effects:
        if earns_another(state) and not state.recall(self.name, "came home"):
            roll = f"A {state.faces[0]} gives" if len(state.faces) == 1 else "Dice all alike give"
            yield Noted(f"{roll} {state.roller.name} another roll.")
