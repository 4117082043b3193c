"""Asking the designer for a board, and the screen that waits for it."""

from collections.abc import Callable, Sequence
from concurrent.futures import CancelledError

import attrs

import snakeladder as sl

from ..._shared.setup import new_seed
from ..background.odds import installed
from ..background.worker import Worker
from ..drawing.canvas import Canvas
from ..keys import Key
from ..prompt import Prompt
from ..shell import Scene, Shell

_BAR = 40
_NO_DESIGNER = 'the designer needs the analysis extra: pip install ".[analysis]"'


@attrs.define
class Wishes:
    """The answers that were last given, which the next questions suggest."""

    rolls: str = "40"
    snakes: str = ""
    ladders: str = ""


def ask_designer(
    shell: Shell, board: sl.Board, wishes: Wishes, take: Callable[[sl.Board], None]
) -> None:
    """For new jumps on this board's squares."""

    def rolls(text: str) -> None:
        if not text.replace(".", "", 1).isdecimal():
            raise sl.BoardError("type a number of rolls, such as 40")
        wishes.rolls = text
        ask_for_count("snakes", snakes, wishes.snakes)

    def snakes(text: str) -> None:
        wishes.snakes = text
        ask_for_count("ladders", ladders, wishes.ladders)

    def ladders(text: str) -> None:
        wishes.ladders = text
        shell.open(Designing(shell, board, wishes, take))

    def ask_for_count(kind: str, accept: Callable[[str], None], last: str) -> None:
        shell.ask(Prompt(f"How many {kind} (blank for the usual):", accept, last, "[0-9]"))

    if not installed():
        raise sl.BoardError(_NO_DESIGNER)
    shell.ask(Prompt("How many rolls should one pawn take:", rolls, wishes.rolls, "[0-9.]"))


class Designing(Scene):
    def __init__(
        self, shell: Shell, board: sl.Board, wishes: Wishes, take: Callable[[sl.Board], None]
    ) -> None:
        super().__init__(shell)
        self._board, self._wishes, self._take = board, wishes, take
        self._designer = Worker(self._design)
        self._done = self._shown = 0.0
        self._stopped = False

    def keys(self) -> Sequence[Key]:
        return [Key("escape", "Stop", self._stop)]

    def draw(self, canvas: Canvas) -> None:
        filled, y = round(self._shown * _BAR), canvas.height // 2
        canvas.title("Board editor")
        canvas.centre(y - 1, ("strong", f"Designing a game of {self._wishes.rolls} rolls..."))
        canvas.centre(y + 1, ("cursor", " " * filled), ("faint", "." * (_BAR - filled)))

    def tick(self, now: float) -> bool:
        try:
            board = self._designer.poll(self._wishes)
        except sl.SnakeLadderError:
            self._stop()
            raise
        if board:
            self._stop()
            self._take(board)
        before, self._shown = self._shown, self._done
        return self._stopped or self._shown != before

    def _stop(self) -> None:
        self._stopped = True
        self.shell.back()

    def _design(self, wishes: Wishes) -> sl.Board:
        from snakeladder.analysis import design

        snakes, ladders = (int(text) if text else None for text in (wishes.snakes, wishes.ladders))
        board = design(
            squares=self._board.squares,
            columns=self._board.columns,
            snakes=snakes,
            ladders=ladders,
            rolls=float(wishes.rolls),
            seed=new_seed(),
            on_progress=self._progress,
        )
        return attrs.evolve(board, name=self._board.name)

    def _progress(self, done: float) -> None:
        if self._stopped:
            raise CancelledError
        self._done = done
