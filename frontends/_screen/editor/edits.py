"""Changes to a board. Each gives a new one, or raises the `BoardError` that says why not."""

from collections.abc import Mapping
from typing import Any

import attrs

import snakeladder as sl


def jump_at(board: sl.Board, square: int) -> int | None:
    """The origin of the jump that begins on a square, or else of one that ends there."""
    if square in board.jumps:
        return square
    return next((origin for origin, target in board.jumps.items() if target == square), None)


def joined(board: sl.Board, origin: int, target: int) -> sl.Board:
    """With a snake if the jump leads down, or a ladder if up, in place of any from `origin`."""
    return _with(board, {**board.jumps, origin: target})


def without(board: sl.Board, origin: int) -> sl.Board:
    return _with(board, {at: target for at, target in board.jumps.items() if at != origin})


def cleared(board: sl.Board) -> sl.Board:
    return _with(board, {})


def resized(board: sl.Board, squares: int, columns: int) -> sl.Board:
    """Less the jumps that no longer fit."""
    jumps = {at: target for at, target in board.jumps.items() if at < squares >= target}
    return _with(board, jumps, squares=squares, columns=columns)


def _with(board: sl.Board, jumps: Mapping[int, int], **changes: Any) -> sl.Board:
    snakes = {head: tail for head, tail in jumps.items() if tail < head}
    ladders = {foot: top for foot, top in jumps.items() if top >= foot}
    return attrs.evolve(board, snakes=snakes, ladders=ladders, **changes)
