"""What the editor holds: a draft, a cursor, any jump being drawn, and the board's mean length."""

import snakeladder as sl

from ..._text import listed
from ..background.worker import Worker
from ..drawing.grid import Grid
from .draft import Draft
from .edits import joined, jump_at, without
from .measure import Fault, Measure, measure
from .picture import EditorView
from .words import special_on, with_special


class EditorState:
    def __init__(self, draft: Draft) -> None:
        self.draft = draft
        self.origin: int | None = None
        """Where the jump that is being drawn begins. Its other end follows the cursor."""
        self.refusal: Fault | None = None
        """Why the last key could not be obeyed."""
        self._cursor = 1
        self._trial: sl.Board | None = None
        self._measurer = Worker(measure)
        self._measured: tuple[sl.Board, Measure] | None = None
        self._lengths: dict[sl.Board, float | None] = {}

    @property
    def cursor(self) -> int:
        return min(self._cursor, self.draft.board.squares)

    @property
    def board(self) -> sl.Board:
        """The draft's board, with the jump that is being drawn."""
        return self._trial or self.draft.board

    def point_at(self, square: int) -> None:
        board = self.draft.board
        self._cursor, self._trial = max(1, min(square, board.squares)), None
        if self.origin and self.origin != self.cursor:
            self._trial = joined(board, self.origin, self.cursor)

    def step(self, grid: Grid, right: int, down: int) -> None:
        """Move the cursor as it looks on the screen, to the nearest square that there is."""
        column, row = grid.place(self.cursor)
        row = max(0, min(row + down, grid.rows - 1))
        squares = [n for n in grid.squares_in(range(row, row + 1)) if n <= self.board.squares]
        self.point_at(min(squares, key=lambda n: abs(grid.place(n)[0] - column - right)))

    def begin(self) -> None:
        """Start a jump at the cursor, or pick up the other end of one that starts there."""
        board, square = self.draft.board, self.cursor
        if square == board.squares:
            self.refusal = Fault(
                "nothing can begin on the last square, or nobody would win", square
            )
        else:
            self.origin = square
            self.point_at(board.jumps.get(square, square))

    def place(self) -> None:
        board = self.board
        self.cancel()
        self.change_board(board)

    def change_board(self, board: sl.Board) -> None:
        if squares := self.draft.change_board(board):
            where = listed([str(square) for square in squares])
            lost = f"Removed what could no longer happen on {where}. U undoes"
            self.refusal = Fault(lost, None)

    def cancel(self) -> None:
        self.origin = self._trial = None

    def remove(self) -> None:
        if origin := jump_at(self.board, self.cursor):
            self.change_board(without(self.board, origin))
        elif special_on(self.draft.game, self.cursor):
            self.draft.change(with_special(self.draft.game, sl.Special(self.cursor)))
        else:
            self.refusal = Fault(f"there is nothing to remove on {self.cursor}", None)

    def poll(self) -> bool:
        """Have the board measured if it has changed, and return whether a result has come."""
        found = self._measurer.poll(self.board)
        if not found or self._is_measured():
            return False
        self._measured, self._lengths[self.board] = (self.board, found), found.rolls
        return True

    def _is_measured(self) -> bool:
        return bool(self._measured and self._measured[0] is self.board)

    def view(self) -> EditorView:
        draft, fresh = self.draft, self._is_measured()
        latest = self._measured[1] if self._measured else None
        before = draft.board if self._trial else draft.previous
        return EditorView(
            board=self.board,
            settled=draft.board,
            specials=draft.game.specials,
            title=draft.title,
            unsaved=draft.unsaved,
            cursor=self.cursor,
            origin=self.origin,
            fault=self.refusal or (latest.fault if latest and fresh else None),
            measure=latest,
            fresh=fresh,
            rolls_before=self._lengths.get(before),
        )
