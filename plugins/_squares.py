"""What the rules about special squares share."""

from collections.abc import Iterable

from snakeladder import Board, State


def is_marked(state: State, square: int, rule: str) -> bool:
    """Whether that rule has its mark on the square."""
    return any(mark.square == square and mark.rule == rule for mark in state.marks)


def misplaced(board: Board, squares: Iterable[int]) -> str | None:
    """A reason to refuse, if any of these is not a square on the way home."""
    first, last = min(board.start, 1), board.squares - 1
    for square in squares:
        if not first <= square <= last:
            return f"its squares must be from {first} to {last} on this board, unlike {square}"
    return None
