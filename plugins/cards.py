"""The `cards` variant."""

from collections.abc import Iterator
from typing import ClassVar

import attrs

from snakeladder import (
    Board,
    Chance,
    Choice,
    Dealt,
    Discarded,
    Effects,
    Event,
    Move,
    Noted,
    Played,
    Player,
    Rolled,
    Sent,
    Slid,
    State,
    hookimpl,
    option,
)

_HAND = 3
_DECK = {"shield": 2, "nudge": 3, "second try": 3, "swap": 1}


def _prospect(board: Board, square: int) -> int:
    """1 for a square worth aiming at, -1 for one worth missing, and 0 for a plain one."""
    if square in board.ladders or square == board.squares:
        return 1
    return -1 if square in board.snakes or square > board.squares else 0


@attrs.frozen
class Cards:
    """You draw a card at the start, after each snake, and when your roll shows only 1s. Hands
    are open and hold three: a fourth card pushes out the oldest. A shield stops one snake. A
    nudge makes a move one square longer or shorter, to reach a ladder or home or to get out of
    trouble. A second try replaces a roll that reaches no ladder. A swap, instead of moving,
    changes places with a rival up to {reach} squares ahead."""

    name: ClassVar[str] = "cards"

    reach: int = option(20, low=1, high=20_000)

    @hookimpl(trylast=True)  # Only then is it known whether the players are rivals.
    def begin_level(self, state: State) -> Effects:
        for player in state.players:
            yield from self._draw(state, player)

    @hookimpl
    def react(self, state: State, event: Event) -> Effects | None:
        if isinstance(event, Slid) or (isinstance(event, Rolled) and set(event.faces) == {1}):
            return self._draw(state, state.player(event.player))
        return None

    def _draw(self, state: State, player: Player) -> Iterator[Discarded | Chance]:
        if len(player.cards) >= _HAND:
            yield Discarded(player.name, player.cards[0])
        deck = [card for card in _DECK if card != "swap" or state.rivals(player.name)]
        yield Chance([(_DECK[card], Dealt(player.name, card)) for card in deck])

    @hookimpl
    def add_moves(self, state: State, moves: tuple[Move, ...]) -> list[Move] | None:
        plays = {"nudge": self._nudges, "second try": self._second_try, "swap": self._swaps}
        held = [play for card, play in plays.items() if card in state.roller.cards]
        extra = [move for play in held for move in play(state, moves)]
        return [*moves, *extra] if extra else None

    def _nudges(self, state: State, moves: tuple[Move, ...]) -> Iterator[Move]:
        board, played = state.board, Played(state.roller.name, "nudge")
        free = {(move.player, move.pips) for move in moves}
        for move in moves:
            for pips in (move.pips - 1, move.pips + 1):
                better = _prospect(board, move.origin + pips) > _prospect(board, move.target)
                if better and move.pips and pips > 0 and (move.player, pips) not in free:
                    events = (*move.events, played)
                    yield attrs.evolve(move, pips=pips, events=events, label="Nudge")

    def _second_try(self, state: State, moves: tuple[Move, ...]) -> Iterator[Move]:
        if all(_prospect(state.board, move.target) < 1 for move in moves):
            name, square = state.roller.name, state.roller.square
            yield Move(
                name, square, 0, Played(name, "second try"), "Second try: roll again", "roll"
            )

    def _swaps(self, state: State, moves: tuple[Move, ...]) -> Iterator[Move]:
        name, square = state.roller.name, state.roller.square
        for rival in state.rivals(name):
            if square < rival.square <= square + self.reach and rival.name not in state.home:
                events = [
                    Played(name, "swap"),
                    Sent(name, square, rival.square),
                    Sent(rival.name, rival.square, square),
                ]
                yield Move(name, square, 0, events, f"Swap with {rival.name}, on {rival.square}")

    @hookimpl
    def on_landing(self, state: State, player: str) -> list[Choice] | None:
        square = state.player(player).square
        if "shield" not in state.roller.cards or square not in state.board.snakes:
            return None
        events = [Played(state.roller.name, "shield"), Noted(f"The snake on {square} let go.")]
        return [Choice(f"Shield: stay on {square}", events, "rest", player, square)]
