import attrs

import snakeladder as sl


@attrs.frozen
class Unlucky:
    """End a move on {square} and you miss your next go."""

    name = "unlucky"
    square: int = 13

    @sl.hookimpl
    def after_move(self, state: sl.State, player: str) -> sl.Effects:
        if state.player(player).square == self.square:
            yield sl.Noted(f"Unlucky {self.square}!", "jinx", 1, player, "level")

    @sl.hookimpl
    def miss_go(self, state: sl.State) -> sl.Effects:
        if state.recall(self.name, "jinx", name := state.roller.name):
            yield sl.Noted(f"{name} misses a go.", "jinx", 0, name)
