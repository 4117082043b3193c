"""The screen that steps through a saved game."""

from collections.abc import Callable, Sequence

import attrs

import snakeladder as sl

from ..drawing.canvas import Canvas
from ..drawing.table import draw_table
from ..keys import Key
from ..prompt import Prompt
from ..shell import Shell
from .stage import Stage

_SPEEDS = (0.5, 1.0, 2.0, 4.0, 16.0)
_PAUSE = 0.8
"""Seconds between steps at a speed of 1."""


class Replay(Stage):
    def __init__(self, shell: Shell, game: sl.Game, play_on: Callable[[sl.Game], None]) -> None:
        super().__init__(shell, game.at(0))
        self._last = game.step
        self._play_on = play_on
        self._running = False

    def draw(self, canvas: Canvas) -> None:
        status = f"Step {self.game.step:,} of {self._last:,}"
        if self._running or self.speed != 1:
            status += f" (x{self.speed:g})"
        draw_table(canvas, attrs.evolve(self.view(), status=status, replaying=True))

    def keys(self) -> Sequence[Key]:
        def running() -> bool:
            return self._running

        return (
            Key(
                "right enter n", "Step", lambda: self._go(self.game.step + 1), caption="left-right"
            ),
            Key("left backspace b", "", lambda: self._go(self.game.step - 1)),
            Key("space", lambda: "Pause" if running() else "Auto", self._start_or_pause),
            Key("+ = up", "Speed", lambda: self._shift_speed(1), running, "+/-"),
            Key("- down", "", lambda: self._shift_speed(-1)),
            Key("g", "Go to", self._ask_for_step, listed=lambda: not running()),
            Key("p", "Play on", lambda: self._play_on(self.game)),
            *self.common_keys(),
            Key("escape m", "Back", self.shell.back),
            Key("home s", "Start", lambda: self._go(0)),
            Key("end e", "End", lambda: self._go(self._last)),
        )

    def next_move(self, rested: float) -> bool:
        if not self._running or rested < _PAUSE / self.speed:
            return False
        self._go(self.game.step + 1)
        self._running = self.game.step < self._last
        return True

    def _go(self, step: int) -> None:
        self._running = False
        if 0 <= step <= self._last:
            self.show(self.game.at(step), animated=step == self.game.step + 1)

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
