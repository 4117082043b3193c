"""The screen after a game: its result, each player's part in it, and the race."""

from collections.abc import Callable, Sequence

from snakeladder.storage import Career, Folder, tallies

from ..._session import phrases, report
from ..._session.sitting import Sitting
from ..background import odds
from ..background.worker import Worker
from ..drawing.board import pawns
from ..drawing.canvas import Canvas, Line, width_of, wrap
from ..drawing.chart import draw_chart
from ..keys import Key
from ..shell import Scene, Shell
from .pages import columns

_CHART = (4, 20)
"""The chart's least and greatest height."""


class End(Scene):
    def __init__(self, shell: Shell, session: Sitting, replay: Callable[[], None]) -> None:
        super().__init__(shell)
        self._session = session
        self._game = game = session.game
        self._replay = replay
        self._tallies = tallies(game)
        self._counter = Worker(Folder.careers)
        self._careers = self._counter.wait_a_moment(shell.folder)
        self._reviewer = Worker(odds.hindsight)
        self._hindsight: odds.Hindsight | None = None

    def keys(self) -> Sequence[Key]:
        return (
            Key("enter escape m", "Menu", self.shell.home),
            Key("r", "Replay", self._replay),
            Key("b backspace", "Board", self.shell.back),
        )

    def tick(self, now: float) -> bool:
        if self._session.game is not self._game:
            self.shell.back()
            return True
        careers, hindsight = self._careers, self._hindsight
        self._careers = self._counter.poll(self.shell.folder)
        self._hindsight = self._reviewer.poll(self._game)
        return self._careers is not careers or self._hindsight is not hindsight

    def draw(self, canvas: Canvas) -> None:
        state, hindsight = self._game.state, self._hindsight or odds.Hindsight()
        canvas.title("Game over", phrases.turn(state), phrases.level(state))
        canvas.centre(2, ("heading", canvas.clip(phrases.due(state), canvas.width - 2)))
        canvas.centre(3, ("faint", canvas.clip(report.line_up(state), canvas.width - 2)))
        table = self._table(canvas, hindsight)
        canvas.write_lines(1, 4, table)

        notes: list[str] = []
        if (step := hindsight.turning_point) is not None:
            told = " ".join(self._game.narrate(step))
            mark = canvas.theme.glyphs["up"]
            notes = wrap(f"{mark} The turning point, step {step}: {told}", canvas.width - 2)[:2]
        top = 5 + len(table)
        height = min(canvas.height - top - 2, _CHART[1])
        if height >= _CHART[0]:
            chart = Canvas(canvas.width - 1, height, canvas.theme)
            draw_chart(chart, self._game, step)
            canvas.paste(0, top, chart)
            top += height
        canvas.write_lines(1, top, ([("", line)] for line in notes))

    def _table(self, canvas: Canvas, hindsight: odds.Hindsight) -> list[Line]:
        state = self._game.state
        seats = [state.names.index(name) for name in state.standings]
        luck = ["Luck"] if hindsight.luck else []
        game = [["", "Rolls", "Snakes", "Ladders", "Score", *luck]]
        ever = [["", "Wins", "Losses", "Total"]]
        careers = {career.name: career for career in self._careers or ()}
        for tally in (self._tallies[seat] for seat in seats):
            counts = (tally.rolls, tally.snakes, tally.ladders, tally.score)
            game.append(
                [tally.name, *map(str, counts), *(hindsight.luck[tally.name] for _ in luck)]
            )
            career = careers.get(tally.name, Career(tally.name))
            totals = map(str, (career.wins, career.losses, career.score))
            ever.append(["", *(["..."] * 3 if self._careers is None else totals)])

        right = columns(canvas, ever, canvas.width)
        left = columns(canvas, game, canvas.width - 4 - _width(right[0]))
        chips = [("", " "), *(pawns(state.names)[seat] for seat in seats)]
        headings = "This game".rjust(_width(left[0]) + 2) + "All games".rjust(_width(right[0]))
        rows = zip(chips, left, right, strict=True)
        return [[("heading", headings)], *([chip, ("", " "), *a, *b] for chip, a, b in rows)]


def _width(line: Line) -> int:
    return sum(width_of(text) for _, text in line)
