"""A trap square for snakeladder: a variant with memory, chance and its own narration."""

from typing import ClassVar

import attrs

import snakeladder as sl


@attrs.frozen
class Pit:
    """End a move on {square} and you fall into a pit, which costs you one go or, if you are
    unlucky, two."""

    name: ClassVar[str] = "pit"

    square: int = sl.option(20, low=2, high=10_000)

    @sl.hookimpl
    def begin_level(self, state: sl.State) -> sl.Effects:
        if self.square <= state.board.squares:
            yield sl.Marked(self.square, "O", "pit: miss a go or two")

    @sl.hookimpl
    def after_move(self, state: sl.State, player: str) -> sl.Effects:
        if state.player(player).square == self.square:
            shallow = sl.Noted(f"{player} fell into the pit.", "goes", 1, player, "level")
            deep = sl.Noted(f"{player} fell deep into the pit.", "goes", 2, player, "level")
            yield sl.Chance([(2, shallow), (1, deep)])

    @sl.hookimpl
    def miss_go(self, state: sl.State) -> sl.Effects:
        player = state.roller.name
        if goes := state.recall(self.name, "goes", player):
            yield sl.Noted(f"{player} spent a go climbing out.", "goes", goes - 1, player, "level")
