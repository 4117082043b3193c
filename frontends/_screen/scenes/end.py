"""The screen after a game: its result, each player's part in it, and the race."""

from collections.abc import Sequence

import snakeladder as sl
from snakeladder.storage import Career, tallies

from ..._shared import phrases, report, results
from ..._shared.hindsight import Hindsight, remarks
from ..._shared.records import Records, called, score_line
from ..._shared.sitting import Sitting
from ..background import odds
from ..background.worker import Worker
from ..drawing.board import pawns
from ..drawing.canvas import Canvas, Line, line_width, wrap
from ..drawing.chart import Chart, draw_chart
from ..keys import Key
from ..shell import Scene, Shell
from .pages import columns

_PAIRS = 3
_CHART = (5, 20)
"""The chart's least and greatest height."""


class End(Scene):
    def __init__(self, shell: Shell, session: Sitting, offers: Sequence[Key]) -> None:
        super().__init__(shell)
        self._session = session
        self._game = game = session.game
        self._offers = offers
        self._race = Chart.of_race(game)
        self._tallies = {tally.name: tally for tally in tallies(game)}
        self._counter = Worker(Records.of)
        self._records = self._counter.wait_a_moment(shell.folder)
        self._reviewer = Worker(odds.review)
        self._hindsight: Hindsight | None = None

    def keys(self) -> Sequence[Key]:
        return (
            Key("enter escape m", "Menu", self.shell.home),
            *self._offers,
            Key("b backspace", "Board", self.shell.back),
        )

    def tick(self, now: float) -> bool:
        if self._session.game is not self._game:
            self.shell.back()
            return True
        records, hindsight = self._records, self._hindsight
        self._records = self._counter.poll(self.shell.folder)
        self._hindsight = self._reviewer.poll(self._game)
        return self._records is not records or self._hindsight is not hindsight

    def draw(self, canvas: Canvas) -> None:
        state, hindsight = self._game.state, self._hindsight or Hindsight()
        canvas.title("Game over", phrases.turn(state), phrases.level(state))
        canvas.centre(2, ("heading", canvas.clip(phrases.due(state), canvas.width - 2)))
        why = wrap(results.verdict(state) or report.line_up(state), canvas.width - 2)[:2] or [""]
        for y, line in enumerate(why, 3):
            canvas.centre(y, ("", line))
        seats = {sl.Seat(tally.name, tally.computer) for tally in self._tallies.values()}
        records = self._records and self._records.among(seats)
        table = self._table(canvas, hindsight, records)
        if records and records.pairs:
            pairs = f"Head to head: {'; '.join(map(score_line, records.pairs[:_PAIRS]))}."
            table += [[("", line)] for line in wrap(pairs, canvas.width - 2)[:2]]
        canvas.write_lines(1, 3 + len(why), table)

        notes = [] if self._hindsight else ["The luck and the turning point are being worked out."]
        if (step := hindsight.turning_point) is not None:
            notes = wrap(remarks(self._game, step, hindsight)[0], canvas.width - 2)
        top = 4 + len(why) + len(table)
        height = min(canvas.height - top - max(2, len(notes)), _CHART[1])
        if height >= _CHART[0]:
            chart = Canvas(canvas.width - 1, height, canvas.theme)
            draw_chart(chart, self._race, turning_point=step)
            canvas.paste(0, top, chart)
            top += height
        canvas.write_lines(1, top, ([("", line)] for line in notes))

    def _table(self, canvas: Canvas, hindsight: Hindsight, records: Records | None) -> list[Line]:
        state = self._game.state
        places, levels = results.places(state), results.levels_won(state)
        parts = [self._tallies[name] for name in places]
        cells: dict[str, Sequence[object]] = {
            "": [called(sl.Seat(tally.name, tally.computer)) for tally in parts],
            "Levels": [levels[name] for name in places] if levels is not None else [],
            "Rolls": [tally.rolls for tally in parts],
            "Snakes": [tally.snakes for tally in parts],
            "Ladders": [tally.ladders for tally in parts],
            "Score": [tally.score for tally in parts],
            "Luck": [hindsight.luck[name] for name in places if hindsight.luck],
        }
        game = list(zip(*([head, *map(str, c)] for head, c in cells.items() if c), strict=True))
        careers = {career.name: career for career in records.careers} if records else {}
        ever = [["", "Won", "Lost", "Total"]]
        for career in (careers.get(name, Career(name)) for name in places):
            totals = map(str, (career.wins, career.losses, career.score))
            ever.append(["", *(totals if records else ["..."] * 3)])

        pawn = dict(zip(state.names, pawns(state.names), strict=True))
        room = max(map(len, places.values()))
        chips = [[("faint", place.rjust(room)), ("", " "), pawn[n]] for n, place in places.items()]
        right = columns(canvas, ever, 0)
        left = columns(canvas, game, canvas.width - 5 - room - line_width(right[0]))
        headings = "This game".rjust(line_width(left[0]) + room + 3)
        headings += "All games".rjust(line_width(right[0]))
        rows = zip([[("", " " * (room + 2))], *chips], left, right, strict=True)
        return [[("heading", headings)], *([*chip, ("", " "), *a, *b] for chip, a, b in rows)]
