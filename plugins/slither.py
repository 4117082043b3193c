"""The `slither` variant."""

from collections.abc import Iterator
from typing import ClassVar

import attrs

from snakeladder import Board, Chance, Effects, Event, Rebuilt, Slid, State, hookimpl

_NEARBY = 3


def _moved_heads(state: State, head: int) -> Iterator[tuple[int, Board]]:
    """Each free square near a snake's head, and the board with its head there."""
    board = state.board
    taken = {*board.jumps, *board.jumps.values(), board.start, board.squares}
    taken |= {player.square for player in state.players} | {mark.square for mark in state.marks}
    for square in range(max(board.snakes[head] + 1, head - _NEARBY), head + _NEARBY + 1):
        if square not in taken and square < board.squares:
            # In the old head's place, so that the snake keeps its label.
            snakes = {square if h == head else h: tail for h, tail in board.snakes.items()}
            yield square, attrs.evolve(board, snakes=snakes)


def _blocked(board: Board, rolls: int, lowest: int) -> set[int]:
    """The squares from `lowest` up from which no rolls lead home without a snake.

    Bit `n` of `rolls` says that the dice can show `n`.
    """
    snakes, ladders = dict(board.snakes), dict(board.ladders)
    blocked, safe, in_reach = set(), {board.squares}, (1 << rolls.bit_length()) - 1
    ahead = 1  # Bit `n` says that it is safe to land `n` squares ahead.
    for square in reversed(range(lowest, board.squares)):
        ahead = (ahead << 1) & in_reach
        if not ahead & rolls:
            blocked.add(square)
        top = ladders.get(square, square)
        if square not in snakes and top not in blocked and (top == square or top in safe):
            safe.add(square)
            ahead |= 1
    return blocked


@attrs.frozen
class Slither:
    """After a snake bites, it moves its head to a free square nearby, by chance. It never goes
    where it would block the way home."""

    name: ClassVar[str] = "slither"

    @hookimpl
    def react(self, state: State, event: Event) -> Effects:
        if not isinstance(event, Slid) or event.origin not in state.board.snakes:
            return
        totals = state.rolling.totals()
        rolls, reach = sum(1 << total for total in totals), max(totals)
        # Where no roll fits, some other rule must see the pawn on, wherever the snakes are.
        last = state.board.squares - min(totals)
        boards = []
        for head, board in _moved_heads(state, event.origin):
            near = range(max(0, head - reach), min(head + reach, last) + 1)
            blocked = _blocked(board, rolls, min(near.start, event.origin)) - board.snakes.keys()
            if blocked.isdisjoint([event.origin, *near]):
                boards.append(board)
        if boards:
            yield Chance([(1, Rebuilt(board)) for board in boards])
