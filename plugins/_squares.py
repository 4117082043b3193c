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


def jumped_from(board: Board) -> set[int]:
    """The squares on which no move ends: a jump begins on each, and none ends there."""
    return board.jumps.keys() - board.jumps.values()


def on_a_jump(state: State, squares: Iterable[int], unused: set[int]) -> str | None:
    """A reason to refuse the first level, if a mark on any of these would never be stood on.

    Nobody chose the boards of later levels, so there such squares are left unmarked instead.
    """
    for square in squares if state.level == 1 else ():
        if square in unused:
            place = "a snake's head" if square in state.board.snakes else "a ladder's foot"
            return f"square {square} is {place} on this board, so no move ends there"
    return None
