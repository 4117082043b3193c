"""A plugin whose pinned saves hold the events and fields that no built-in variant uses."""

from typing import ClassVar

import attrs

import snakeladder as sl


@attrs.frozen
class EveryEvent:
    """Something different happens in each of the first turns."""

    name: ClassVar[str] = "every-event"

    pushes: tuple[int, ...] = sl.option((2, 1), low=1, high=6)

    @sl.hookimpl
    def before_play(self, state):
        if not state.recall(self.name, "ready"):
            for label in ("Ready", "Steady"):
                yield sl.Choice(label, sl.Noted(key="ready", value=1))

    @sl.hookimpl
    def miss_go(self, state):
        if state.turn == 2:
            roller, judge = state.roller.name, state.rivals(state.roller.name)[0].name
            for face in (1, 2):
                yield sl.Choice(f"A {face}", sl.Recast(roller, face), then="move", by=judge)

    @sl.hookimpl
    def after_turn(self, state):
        first = state.players[0]
        if state.turn == 1:
            yield sl.Ordered(state.order[::-1])
            yield sl.Rebuilt(attrs.evolve(state.board, snakes={13: 2}))
            yield sl.Marked(5, "旗", "a flag")
            yield sl.Badged(first.name, "captain")
            yield from (sl.Pushed(first.name, pips) for pips in self.pushes)
        if state.turn == 2:
            yield sl.Sent(first.name, first.square, 3)
            yield sl.Landed(first.name)

    @sl.hookimpl
    def after_move(self, state, player):
        if player in state.home and not state.recall(self.name, "released"):
            yield sl.Released(player)
            yield sl.Noted(key="released", value=1)
