"""The screen after a game: its result, each player's part in it, and the race."""

from collections.abc import Sequence

import snakeladder as sl
from snakeladder.storage import Career, tallies

from ..._shared.hindsight import Hindsight, remarks
from ..._shared.records import Records, called, score_line
from ..._shared.sitting import Sitting
from ..._shared.view import View, answers_view
from ..background import odds
from ..background.worker import Worker
from ..drawing.board import pawn_of
from ..drawing.canvas import Canvas, Line, centred, line_width, styled
from ..drawing.chart import Chart, draw_chart
from ..keys import Key
from ..shell import Shell
from .pages import Page, columns

_PAIRS = 3
_CHART = (5, 20)
"""The chart's least and greatest height."""


class End(Page):
    def __init__(self, shell: Shell, session: Sitting, view: View, offers: Sequence[Key]) -> None:
        super().__init__(shell, "Game over", self._lines)
        self._session, self._view, self._offers = session, view, offers
        self._game = game = session.game
        self._race = Chart.of_race(game)
        self._tallies = {tally.name: tally for tally in tallies(game)}
        self._answers = answers_view(game.events)
        self._counter = Worker(Records.of)
        self._records = self._counter.wait_a_moment(shell.folder)
        self._reviewer = Worker(odds.review)
        self._hindsight: Hindsight | None = None

    def keys(self) -> Sequence[Key]:
        return (
            Key("enter escape m", "Menu", self.shell.home),
            *self._offers,
            Key("b backspace", "Board", self.shell.back),
            *self.scroll_keys(),
        )

    def tick(self, now: float) -> bool:
        if self._session.game.state != self._game.state:  # A guest's game can move on.
            self.shell.back()
            return True
        records, hindsight = self._records, self._hindsight
        self._records = self._counter.poll(self.shell.folder)
        self._hindsight = self._reviewer.poll(self._game)
        return self._records is not records or self._hindsight is not hindsight

    def draw_title(self, canvas: Canvas) -> None:
        canvas.title("Game over", self._view["turn"], self._view["level"])

    def _lines(self, canvas: Canvas) -> list[Line]:
        view, hindsight, width = self._view, self._hindsight or Hindsight(), canvas.width
        head = styled(view["due"], width, "heading") + styled(view["why"] or view["line_up"], width)
        head += styled(hindsight.dice, width, "strong")
        seats = {sl.Seat(tally.name, tally.computer) for tally in self._tallies.values()}
        records = self._records and self._records.among(seats)
        lines = [*centred(head, width), [], *self._table(canvas, hindsight, records)]
        if records and records.pairs:
            pairs = "; ".join(map(score_line, records.pairs[:_PAIRS]))
            lines += styled(f"Head to head: {pairs}.", width)
        lines += [[], *self._questions(width)]

        step, note = hindsight.turning_point, "" if self._hindsight else "Reviewing the game..."
        notes = styled(note if step is None else remarks(self._game, step, hindsight)[0], width)
        height = min(canvas.height - len(lines) - max(2, len(notes)), _CHART[1])
        chart = Canvas(width, max(height, _CHART[0]), canvas.theme)
        draw_chart(chart, self._race, turning_point=step)
        return [*lines, *chart.rows, *notes]

    def _questions(self, width: int) -> list[Line]:
        """Each player's right answers, and the questions that they missed."""
        lines: list[Line] = []
        for answers in self._answers:
            name, score = answers["name"], f"{answers['right']} of {answers['asked']} right"
            lines.append([pawn_of(self._view, name), ("heading", f" {name} got {score}.")])
            for missed in answers["missed"]:
                told = styled(missed["question"], width - 4, "strong")
                lines += [[("", "  "), *line] for line in told]
                lines += [[("", "    "), *line] for line in styled(missed["told"], width - 4)]
        return lines and [*lines, []]

    def _table(self, canvas: Canvas, hindsight: Hindsight, records: Records | None) -> list[Line]:
        names = self._view["standings"]
        by_name = {player["name"]: player for player in self._view["players"]}
        players, parts = [by_name[n] for n in names], [self._tallies[n] for n in names]
        cells: dict[str, Sequence[object]] = {
            "": [called(sl.Seat(tally.name, tally.computer)) for tally in parts],
            "Levels": [p["levels_won"] for p in players if p["levels_won"] is not None],
            "Goes saved": [hindsight.luck[name] for name in names if hindsight.luck],
            "Rolls": [tally.rolls for tally in parts],
            "Snakes": [tally.snakes for tally in parts],
            "Ladders": [tally.ladders for tally in parts],
            "Score": [tally.score for tally in parts],
        }
        careers = {career.name: career for career in records.careers} if records else {}
        ever = [["", "Won", "Lost", "Total"]]
        for career in (careers.get(name, Career(name)) for name in names):
            totals = map(str, (career.wins, career.losses, career.score))
            ever.append(["", *(totals if records else ["..."] * 3)])

        chips: list[Line] = [
            [("faint", f"{player['place']:>3} "), pawn_of(self._view, player["name"])]
            for player in players
        ]
        margin = max(map(line_width, chips)) + 1
        game = list(zip(*([head, *map(str, c)] for head, c in cells.items() if c), strict=True))
        right = columns(canvas, ever, 0)
        left = columns(canvas, game, canvas.width - margin - line_width(right[0]))
        headings = "This game".rjust(margin + line_width(left[0]))
        headings += "All games".rjust(line_width(right[0]))
        rows = zip([[], *chips], left, right, strict=True)
        lines = ([*chip, ("", " " * (margin - line_width(chip))), *a, *b] for chip, a, b in rows)
        return [[("heading", headings)], *lines]
