"""The `coop` variant."""

import functools
from typing import ClassVar

import attrs

from snakeladder import (
    Board,
    Dice,
    Effects,
    Event,
    LevelEnded,
    Limited,
    Move,
    Noted,
    State,
    Teamed,
    hookimpl,
    option,
)

from ._board_length import UNIT, TooLong, expected_rolls, rolls_on_shortest_way
from ._partners import shared_with_allies


@functools.lru_cache(maxsize=64)
def _fair_turns(board: Board, dice: Dice, team: int) -> int:
    """The turns in which `normal` gets home about two times in three, as fitted to seeded play.

    A team dodges most snakes, and the larger it is, the nearer it keeps to the shortest way.
    """
    shortest = rolls_on_shortest_way(board, dice)
    safe = expected_rolls(attrs.evolve(board, snakes={}), dice)
    risky = min(expected_rolls(board, dice), 2 * safe)
    twelfths = 3 * shortest + 5 * safe + (7 * safe + 4 * risky) // team
    return max(1, (twelfths // UNIT + 6) // 12)


@attrs.frozen
class Coop:
    """You are one team. Give each roll to any pawn that is not home, and keep rolling for the
    others once your own is. Bring every pawn home within {limit} and you all win. If not, you
    all lose."""

    name: ClassVar[str] = "coop"
    title: ClassVar[str] = "Co-op"
    menu: ClassVar[str] = "mode"
    goal: ClassVar[str] = "Bring every pawn home together, before the turns run out."
    conflicts: ClassVar[dict[str, str]] = {
        "loser": "a team wins or loses together",
        "capture": "a team has no rivals to capture",
        "turn-limit": "a team has a limit of its own, which is its option turns",
    }

    turns: int | None = option(None, low=1, high=100_000)

    @property
    def limit(self) -> str:
        return "the turn limit" if self.turns is None else f"a limit of {self.turns} turns"

    @hookimpl
    def refuse(self, state: State) -> str | None:
        if len(state.names) < 2:
            return "it needs two or more players"
        try:
            self._turns(state)
        except TooLong:
            return "finding a fair limit for this board and dice takes too long; set coop:turns=N"
        return None

    def _turns(self, state: State) -> int:
        return self.turns or _fair_turns(state.board, state.dice, len(state.names))

    @hookimpl
    def begin_level(self, state: State) -> Effects:
        if not state.team:
            yield Teamed()
        yield Limited(self._turns(state))

    @hookimpl
    def widen_moves(self, state: State, moves: tuple[Move, ...]) -> list[Move]:
        return shared_with_allies(state, moves)

    @hookimpl
    def level_finished(self, state: State) -> bool:
        return len(state.home) == len(state.names)

    @hookimpl
    def decide_level(self, state: State) -> tuple[str, ...]:
        return state.names if self.level_finished(state) else ()

    @hookimpl
    def react(self, event: Event) -> Effects | None:
        if not isinstance(event, LevelEnded):
            return None
        won = "The whole team is home in time."
        return [Noted(won if event.winners else "The turns ran out before every pawn was home.")]
