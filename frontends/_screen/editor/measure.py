"""How long a game on a board lasts, or why it would never end."""

import attrs

import snakeladder as sl

from ..background.odds import installed
from ..background.worker import in_process

_SMALL = 1000
"""`analysis.chain` is quick however long the game, but slow on more squares than this."""


@attrs.frozen
class Fault:
    message: str
    square: int | None


@attrs.frozen
class Measure:
    """The mean `rolls` of one pawn, with the base rules and one die, if they could be found."""

    rolls: float | None = None
    fault: Fault | None = None


def measure(board: sl.Board) -> Measure:
    """It takes a while, so it is a job for a `Worker`."""
    return in_process(_measure, board, installed())


def _measure(board: sl.Board, with_length: bool) -> Measure:
    try:
        game = sl.Game.new(["Pawn"], board)
    except sl.BoardError as error:
        return Measure(fault=Fault(str(error), error.square))
    return Measure(_mean_rolls(game) if with_length else None)


def _mean_rolls(game: sl.Game) -> float | None:
    board = game.state.board
    try:
        from snakeladder import analysis

        if board.squares > _SMALL:
            return analysis.win_chances(game).mean_rolls
        return analysis.chain(game).expected_rolls[board.start]
    except Exception:  # Even running out of memory must not end the editor and lose the board.
        return None
