import attrs

import snakeladder as sl


@attrs.frozen
class Unlucky:
    """End a move on {square} and you miss your next go."""

    name = "unlucky"
    square: int = 13

    @sl.hookimpl
    def begin_level(self, state: sl.State) -> sl.Effects:
        if self.square <= state.board.squares:
            yield sl.Marked(self.square, "!", "miss a go")

    @sl.hookimpl
    def after_move(self, state: sl.State, player: str) -> sl.Effects:
        if state.player(player).square == self.square:
            yield sl.Noted(f"Unlucky {self.square}!")
            yield sl.Noted(key="jinx", value=1, player=player, scope="level")

    @sl.hookimpl
    def miss_go(self, state: sl.State) -> sl.Effects:
        if state.recall(self.name, "jinx", name := state.roller.name):
            yield sl.Noted(f"{name} misses a go.", key="jinx", value=0, player=name)
