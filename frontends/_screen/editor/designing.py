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
class DesignRequest:
    """The answers that were last given, which the next questions suggest."""

    rolls: str = "40"
    snakes: str = ""
    ladders: str = ""


def ask_designer(
    shell: Shell, board: sl.Board, request: DesignRequest, take: Callable[[sl.Board], None]
) -> None:
    """Ask what is wanted, and pass a board of this size with new jumps to `take`."""

    def rolls(text: str) -> None:
        if not text.replace(".", "", 1).isdecimal():
            raise sl.BoardError("type a number of rolls, such as 40")
        request.rolls = text
        ask_for_count("snakes", snakes, request.snakes)

    def snakes(text: str) -> None:
        request.snakes = text
        ask_for_count("ladders", ladders, request.ladders)

    def ladders(text: str) -> None:
        request.ladders = text
        shell.open(Designing(shell, board, request, take))

    def ask_for_count(kind: str, accept: Callable[[str], None], last: str) -> None:
        shell.ask(Prompt(f"How many {kind} (blank for the usual):", accept, last, "[0-9]"))

    if not installed():
        raise sl.BoardError(_NO_DESIGNER)
    shell.ask(Prompt("How many rolls should one pawn take:", rolls, request.rolls, "[0-9.]"))


class Designing(Scene):
    def __init__(
        self,
        shell: Shell,
        board: sl.Board,
        request: DesignRequest,
        take: Callable[[sl.Board], None],
    ) -> None:
        super().__init__(shell)
        self._board, self._request, self._take = board, request, take
        self._designer = Worker(self._design)
        self._done = self._shown = 0.0
        self._stopped = False

    def keys(self) -> Sequence[Key]:
        return [Key("escape", "Stop", self._stop)]

    def draw(self, canvas: Canvas) -> None:
        filled, y = round(self._shown * _BAR), canvas.height // 2
        canvas.title("Board editor")
        canvas.centre(y - 1, ("strong", f"Designing a game of {self._request.rolls} rolls..."))
        canvas.centre(y + 1, ("cursor", " " * filled), ("faint", "." * (_BAR - filled)))

    def tick(self, now: float) -> bool:
        try:
            board = self._designer.poll(self._request)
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

    def _design(self, request: DesignRequest) -> sl.Board:
        from snakeladder.analysis import design

        snakes, ladders = (
            int(text) if text else None for text in (request.snakes, request.ladders)
        )
        board = design(
            squares=self._board.squares,
            columns=self._board.columns,
            snakes=snakes,
            ladders=ladders,
            rolls=float(request.rolls),
            seed=new_seed(),
            on_progress=self._progress,
        )
        return attrs.evolve(board, name=self._board.name)

    def _progress(self, done: float) -> None:
        if self._stopped:
            raise CancelledError
        self._done = done
