"""The screen that steps through a game, with a list of its steps and a chart of its chances."""

import functools
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence

import attrs
from prompt_toolkit.application import get_app
from prompt_toolkit.data_structures import Size
from prompt_toolkit.layout import (
    Container,
    Dimension,
    DynamicContainer,
    HSplit,
    ScrollOffsets,
    VSplit,
    Window,
)

import snakeladder as sl

from ..._shared import phrases
from ..._shared.hindsight import REVIEWED, Hindsight, Sight, next_sight, remarks
from ..._shared.replay import Replay
from ..._shared.session import Session
from ..background import odds
from ..background.worker import Worker
from ..controls import Click, LazyLines
from ..drawing.board import pawn_of
from ..drawing.canvas import Canvas, Line, parted, wrap
from ..drawing.chart import Chart, Plot, draw_chart
from ..drawing.panel import draw_panel
from ..drawing.position import draw_position
from ..drawing.snapshot import Snapshot
from ..drawing.steps import step_line
from ..drawing.table import draw_title, log, panel_width
from ..keys import Action, Key
from ..parts import buttons, filling, paragraphs
from ..prompt import Prompt
from ..shell import Shell
from .game_scene import GameScene

_SPEEDS = (0.5, 1.0, 2.0, 4.0, 16.0)
_PAUSE = 0.8
"""Seconds between steps at a speed of 1."""
_SIGHTS: dict[str, Sight] = {"k": "snake", "l": "ladder", "x": "mistake", "u": "turning point"}
_PAGE = 10
_SCROLL = 3
_ROWS_FOR_CHART = 24
"""In a lower window, or with a full panel, the chart and its keys are only on the wide layout."""
_ROWS_FOR_DICE = 36
_DICE = 5
_ROWS_BESIDES_PANEL = 7


def _window() -> Size:
    return get_app().output.get_size()


def _panel_rows(state: sl.State) -> int:
    """The least that holds the players and the last roll, and with rules, marks and choices too."""
    return len(state.names) + (7 if state.rules else 4)


def _has_room_for_chart(state: sl.State) -> bool:
    return _window().rows >= max(_ROWS_FOR_CHART, 2 * _panel_rows(state) + 4)


def _panel_height(state: sl.State) -> int:
    rows = _window().rows
    if _has_room_for_chart(state):
        return _panel_rows(state) + (_DICE if rows >= _ROWS_FOR_DICE else 0)
    return min(_panel_rows(state) + _DICE, rows - _ROWS_BESIDES_PANEL)


class ReplayScene(GameScene):
    """It has two layouts: the board with a narrow column beside it, or a wide chart and list."""

    def __init__(self, shell: Shell, replay: Replay, sit_down: Callable[[Session], None]) -> None:
        super().__init__(shell, replay.line.at(0))
        self._replay, self._sit_down = replay, sit_down
        self._running = self._wide = False
        self._reviewer = Worker(odds.review)
        self._sought: Sight | None = None
        """What the player asked to see, while the review that will find it is being made."""
        self._plot: Plot | None = None
        self._begin_line()

    def _begin_line(self) -> None:
        # A comment replaces `replay.line`. This copy stays, so that it is not reviewed again.
        self._whole, self._last = self._replay.line, self._replay.line.step
        self._hindsight: Hindsight | None = None
        self._chart = Chart.of_race(self._whole)
        self._mark_steps()

    def _mark_steps(self) -> None:
        """A mark is a glyph's name, or else as in chess: `!` the turning point, `?` a mistake."""
        hindsight = self._hindsight or Hindsight()
        marked: dict[str, Iterable[int]] = {
            "fork": self._replay.forks,
            "comment": self._replay.line.comments,
            "!": [] if hindsight.turning_point is None else [hindsight.turning_point],
            "?": hindsight.mistakes,
        }
        self._marks = defaultdict[int, list[str]](list)
        for mark, steps in marked.items():
            for step in steps:
                self._marks[step].append(mark)

    # What it shows.

    def body(self) -> Container:
        shell = self.shell
        title = shell.picture(lambda canvas: draw_title(canvas, self.snapshot()), height=1)
        layouts = {False: self._board_layout(), True: self._wide_layout()}
        return filling(title, DynamicContainer(lambda: layouts[self._wide]))

    def _board_layout(self) -> Container:
        def width() -> int:
            return panel_width(self.snapshot(), _window().columns)

        def has_chart() -> bool:
            return _has_room_for_chart(self.game.state)

        shell, steps = self.shell, self._steps()
        panel = shell.picture(
            lambda canvas: draw_panel(canvas, self.snapshot()),
            height=lambda: _panel_height(self.game.state),
        )
        chart = self._chart_window(lambda: (_window().rows + 1) // 5)
        full, low = HSplit([panel, chart, steps, self._sights()]), HSplit([panel, steps])
        column = HSplit([DynamicContainer(lambda: full if has_chart() else low)], width=width)
        told = shell.text(self._log, height=lambda: max(2, _window().rows // 12))
        return filling(VSplit([shell.picture(self._draw_board), column], height=Dimension()), told)

    def _wide_layout(self) -> Container:
        def words(width: int, _: int) -> list[Line]:
            told = self._remarks() or [" ".join(self.game.narrate())]
            if self._hindsight and self._hindsight.why_not:
                told.append(phrases.sentence(self._hindsight.why_not))
            return [[("strong", f" {line}")] for text in told for line in wrap(text, width - 2)]

        shell = self.shell
        rule = shell.picture(lambda c: c.fill(0, "faint", c.theme.glyphs["rule"]), height=1)
        chart = self._chart_window(lambda: _window().rows * 2 // 5)
        told = shell.text(words, height=lambda: max(3, _window().rows // 6))
        return filling(chart, self._steps(), rule, told, self._sights())

    def _sights(self) -> Window:
        def lines(width: int, _: int) -> list[Line]:
            return buttons(self._sight_keys(), width, self.shell.theme)

        return self.shell.text(lines, dont_extend_height=True)

    def _chart_window(self, height: Callable[[], int]) -> Container:
        def draw(canvas: Canvas) -> None:
            x = canvas.write(1, 0, ("heading", self._chart.title))
            if self._wide and self._hindsight and self._hindsight.chances:
                for name, chance in (self.snapshot().chances or {}).items():
                    x = canvas.write(x + 2, 0, pawn_of(self.view, name), ("", f" {chance}"))
            chart = Canvas(canvas.width, canvas.height - 1, canvas.theme)
            turning_point = self._hindsight.turning_point if self._hindsight else None
            step = self.game.step - self.moving
            self._plot = draw_chart(chart, self._chart, cursor=step, turning_point=turning_point)
            canvas.paste(0, 1, chart)

        def click(click: Click) -> None:
            if self._plot:
                self._go(self._plot.step_at(click.x))

        return self.shell.picture(draw, click, height=height)

    def _steps(self) -> Window:
        def lines(width: int, height: int) -> Sequence[Line]:
            def line(step: int) -> Line:
                marks = "".join(canvas.theme.glyphs.get(m, m) for m in self._marks.get(step, ()))
                return step_line(
                    canvas, self._whole, step, marks.ljust(room), step == self.game.step
                )

            canvas = Canvas(width, 0, self.shell.theme)
            room = max(map(len, self._marks.values()), default=1)
            return LazyLines(line, self._last + 1, height)

        return self.shell.text(
            lines,
            lambda click: self._go(click.y),
            cursor=lambda: self.game.step,
            scroll_offsets=ScrollOffsets(top=2, bottom=2),
        )

    def _draw_board(self, canvas: Canvas) -> None:
        board = draw_position(self.snapshot(), canvas.theme, canvas.width, canvas.height)
        canvas.paste((canvas.width - board.width) // 2, 0, board)
        self.board_drawn(board)

    def _log(self, width: int, height: int) -> list[Line]:
        return [[("", " "), *line] for line in log(self.snapshot(), width - 2, height)]

    def _remarks(self) -> list[str]:
        if self._sought:
            return [f"Looking for the {self._sought}. The replay goes there when it is found."]
        step, hindsight = self.game.step, self._hindsight or Hindsight()
        dice = [hindsight.dice] if hindsight.dice and step == 0 else []
        return [*dice, *self._replay.notes(step), *remarks(self._whole, step, hindsight)]

    def snapshot(self) -> Snapshot:
        status = f"Step {self.game.step:,} of {self._last:,}"
        if self._running or self.speed != 1:
            status += f" (x{self.speed:g})"
        status = ", ".join(filter(None, (status, self._replay.title)))
        doing = "Reviewing the game..." if self._sought else ""
        return attrs.evolve(super().snapshot(), status=status, doing=doing, replaying=True)

    def card(self, width: int) -> list[Line]:
        if self._wide:
            return []
        return parted(
            super().card(width), paragraphs([] if self.moving else self._remarks(), width)
        )

    # What it does.

    def keys(self) -> Sequence[Key]:
        def running() -> bool:
            return self._running

        def wide() -> bool:
            return self._wide

        def by(steps: int) -> Action:
            return lambda: self._go(max(0, min(self.game.step + steps, self._last)))

        return (
            Key("right enter n <scroll-down>", "Step", by(1), caption="left-right"),
            Key("left backspace b <scroll-up>", "", by(-1)),
            Key("space", lambda: "Pause" if running() else "Auto", self._start_or_pause),
            Key("+ = up", "Speed", lambda: self._shift_speed(1), running, "+/-"),
            Key("- down", "", lambda: self._shift_speed(-1)),
            Key("tab", "Board", self._switch_layout, when=wide),
            Key("o", "Line", self._change_line, lambda: bool(self._replay.title)),
            Key("p", "Play on", lambda: self._play_on(same_dice=False)),
            Key("c", "Comment", self._ask_for_comment, listed=lambda: not running()),
            Key("tab", "Chart", self._switch_layout),
            Key("d", "Same dice", lambda: self._play_on(same_dice=True), listed=False),
            Key("g", "Go to", self._ask_for_step, listed=lambda: not running()),
            *self._sight_keys(),
            Key("pagedown", "", by(_PAGE), when=wide),
            Key("pageup", "", by(-_PAGE), when=wide),
            *self.scroll_keys(_SCROLL),
            *self.common_keys(),
            Key("escape m", "Back", self.shell.back),
            Key("home s", "Start", lambda: self._go(0)),
            Key("end e", "End", lambda: self._go(self._last)),
        )

    def _sight_keys(self) -> list[Key]:
        return [
            Key(name, sight.capitalize(), functools.partial(self._seek, sight), listed=False)
            for name, sight in _SIGHTS.items()
        ]

    def tick(self, now: float) -> bool:
        changed = super().tick(now)
        if self._hindsight or not (hindsight := self._reviewer.poll(self._whole)):
            return changed
        self._hindsight = hindsight
        self._mark_steps()
        if hindsight.chances:
            self._chart = Chart.of_chances(self._whole, hindsight.chances)
        if sight := self._sought:
            self._sought = None
            self._seek(sight)
        return True

    def next_move(self, rested: float) -> bool:
        if not self._running or rested < _PAUSE / self.speed:
            return False
        self._go(self.game.step + 1)
        self._running = self.game.step < self._last
        return True

    def _go(self, step: int, *, animated: bool = False) -> None:
        self._running, self._sought = False, None
        if 0 <= step <= self._last and (animated or step != self.game.step):
            animated |= step == self.game.step + 1
            self.show(self.game.at(step), animated=animated and not self._wide)

    def _seek(self, sight: Sight) -> None:
        self._running = False
        if sight in REVIEWED and not self._hindsight:
            self._sought = sight
        else:
            step = next_sight(self._whole, sight, self.game.step, self._hindsight or Hindsight())
            self._go(step, animated=True)

    def _change_line(self) -> None:
        step, endings = self._replay.change_line(self.game.step)
        self._running, self._sought = False, None
        self._begin_line()
        self.show(self._whole.at(step))
        self.shell.tell(endings)

    def _play_on(self, *, same_dice: bool) -> None:
        self._sit_down(self._replay.play_on(self.game.step, same_dice=same_dice))

    def _ask_for_comment(self) -> None:
        def keep(text: str) -> None:
            self._replay.comment(step, text)
            self._mark_steps()

        self._running, step = False, self.game.step
        question = f"Comment on step {step:,} (blank for none):"
        self.shell.ask(Prompt(question, keep, self._replay.line.comments.get(step, "")))

    def _switch_layout(self) -> None:
        self._wide = not self._wide

    def _start_or_pause(self) -> None:
        running = self._running
        if self.game.step == self._last:
            self._go(0)
        self._running = not running

    def _shift_speed(self, by: int) -> None:
        self.speed = _SPEEDS[max(0, min(_SPEEDS.index(self.speed) + by, len(_SPEEDS) - 1))]

    def _ask_for_step(self) -> None:
        def go(text: str) -> None:
            if not text or int(text) > self._last:
                raise sl.IllegalCommand(f"the steps are 0 to {self._last}")
            self._go(int(text))

        self.shell.ask(Prompt(f"Go to step (0 to {self._last}):", go, pattern="[0-9]"))
