"""The `points` variant."""

from typing import ClassVar

import attrs

from snakeladder import (
    Climbed,
    Effects,
    Event,
    Moved,
    Scored,
    Slid,
    SquaresValued,
    State,
    hookimpl,
    option,
)


@attrs.frozen
class Points:
    """Score = {step} x pips moved + {ladder} x ladders climbed + ({snake}) x snakes slid down
    + {home} for getting home."""

    name: ClassVar[str] = "points"
    goal: ClassVar[str] = "Score points on the way."

    step: int = option(1, low=-10_000, high=10_000)
    ladder: int = option(10, low=-10_000, high=10_000)
    snake: int = option(-5, low=-10_000, high=10_000)
    home: int = option(50, low=-10_000, high=10_000)

    @hookimpl
    def begin_level(self) -> Effects:
        yield SquaresValued(0)

    @hookimpl
    def react(self, event: Event) -> Effects:
        match event:
            case Moved(player, pips=pips) if self.step:
                yield Scored(player, self.step * pips, "the move")
            case Climbed(player) if self.ladder:
                yield Scored(player, self.ladder, "the ladder")
            case Slid(player) if self.snake:
                yield Scored(player, self.snake, "the snake")

    @hookimpl
    def after_move(self, state: State, player: str) -> Effects:
        if self.home and player in state.home:
            yield Scored(player, self.home, "getting home")
