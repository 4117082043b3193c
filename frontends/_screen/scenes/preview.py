"""The board that a game would be played on."""

from collections.abc import Callable, Sequence

import snakeladder as sl

from ..._shared.phrases import sentence
from ..drawing.board import draw_board, grid_for
from ..drawing.canvas import Canvas
from ..keys import Key
from ..parts import paragraphs
from ..shell import Scene, Shell


def draw_preview(canvas: Canvas, board: Callable[[], sl.Board], scroll: int = 0) -> int:
    """The board, or why there is none. Returns how far it could be scrolled."""
    try:
        shown = board()
    except sl.SnakeLadderError as error:
        canvas.write_lines(1, 0, paragraphs([sentence(error)], canvas.width - 2))
        return 0
    grid = grid_for(shown, canvas.width, canvas.height - 1)
    picture = draw_board(shown, grid, canvas.theme, canvas.height - 1, scroll=scroll)
    canvas.paste(max(0, canvas.width - picture.width) // 2, 0, picture)
    caption = f"{shown.name}: {shown.summary}" if shown.name else shown.summary
    canvas.centre(picture.height, ("faint", canvas.clip(caption, canvas.width)))
    return picture.scroll


class Preview(Scene):
    """For a window that has no room for it beside the form."""

    def __init__(self, shell: Shell, board: Callable[[], sl.Board]) -> None:
        super().__init__(shell)
        self._board = board
        self._scroll = 0

    def draw(self, canvas: Canvas) -> None:
        self._scroll = draw_preview(canvas, self._board, self._scroll)

    def keys(self) -> Sequence[Key]:
        def scroll(rows: int) -> None:
            self._scroll += rows

        return (
            Key("escape enter v", "Back", self.shell.back),
            Key("up pageup", "Scroll", lambda: scroll(1), caption="up-down"),
            Key("down pagedown", "", lambda: scroll(-1)),
        )
