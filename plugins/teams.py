"""The `teams` variant."""

from typing import ClassVar

import attrs

from snakeladder import Effects, Move, State, Teamed, hookimpl, option

from ._partners import shared_with_allies, side


@attrs.frozen
class Teams:
    """The seats are dealt in turn to {sides} equal sides. Give each roll to your own pawn or a
    partner's, and keep rolling for them once yours is home. The first side with every pawn home
    wins. At a turn limit, the highest total score does."""

    name: ClassVar[str] = "teams"
    menu: ClassVar[str] = "mode"
    goal: ClassVar[str] = "Be the first side to bring all its pawns home."
    conflicts: ClassVar[dict[str, str]] = {
        "coop": "in co-op everyone is on one side",
        "loser": "a side wins or loses together",
    }

    sides: int = option(2, low=2, high=500)

    @hookimpl
    def refuse(self, state: State) -> str | None:
        if len(state.names) % self.sides:
            counts = f"{self.sides}, {2 * self.sides}, {3 * self.sides}"
            return f"{self.sides} equal sides need {counts}... players, not {len(state.names)}"
        return None

    @hookimpl(tryfirst=True)  # Other rules may want to know who the rivals are.
    def begin_level(self, state: State) -> Effects:
        if state.level == 1 and len(state.names) > self.sides:
            yield from (Teamed(state.names[seat :: self.sides]) for seat in range(self.sides))

    @hookimpl
    def widen_moves(self, state: State, moves: tuple[Move, ...]) -> list[Move]:
        return shared_with_allies(state, moves)

    @hookimpl(trylast=True)  # Another way to win comes first.
    def level_finished(self, state: State) -> bool:
        return bool(self._side_at_home(state))

    @hookimpl(trylast=True)
    def decide_level(self, state: State, standings: tuple[str, ...]) -> list[str]:
        # After those at home, the standings go by each side's total.
        return self._side_at_home(state) or side(state, standings[len(state.home)])

    def _side_at_home(self, state: State) -> list[str]:
        sides = (side(state, name) for name in state.home)
        return next((names for names in sides if set(names) <= set(state.home)), [])
