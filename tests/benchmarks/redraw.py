"""How long the screen takes to answer a key. Needs a POSIX terminal.

The real program runs in a pseudo-terminal, with animation off. Each figure is the time from writing
a key to reading the first of the redrawn screen. Rolling, undoing and redoing each save the game.
"""

import itertools
import json
import os
import pty
import select
import statistics
import subprocess
import sys
import tempfile
import termios
import time
from pathlib import Path

import attrs

import snakeladder as sl

PRESSES = 100
PROGRAM = [sys.executable, "-c", "from snakeladder.frontends.app import main; main()"]


@attrs.frozen
class Trial:
    """The program opens `game` with `command`, and `keys` are pressed in turn."""

    game: sl.Game
    keys: str = " uru"
    chances: bool = False
    size: tuple[int, int] = (80, 24)
    command: str = "resume"


def game_of(steps, players, rules=()):
    """A game on `classic`, kept from ending by real dice that seek out its snakes."""
    game = sl.Game.new(players, "classic", rules, seed=1)
    while game.step < steps:
        rolls = [game.roll(face) for face in range(1, 7)]
        game = min(rolls, key=lambda after: after.state.player(game.state.roller.name).square)
    return game


def trials():
    two = ["Ada", "Ben"]
    early, late = game_of(10, two), game_of(10_000, two)
    sampled = game_of(10, [*two, "Cleo", "Dev"], ["capture"])
    return {
        "a game, at step 10": Trial(early),
        "a game, at step 10,000": Trial(late),
        "while win chances are worked out": Trial(sampled, chances=True),
        "in a window of 140 x 45": Trial(early, size=(140, 45)),
        "a replay of 10,000 steps": Trial(late, "n", command="replay"),
    }


def drain(terminal, quiet):
    while select.select([terminal], [], [], quiet)[0]:
        os.read(terminal, 1 << 16)


def read_until(terminal, text):
    shown = b""
    while text.encode() not in shown:
        if not select.select([terminal], [], [], 60)[0]:
            raise TimeoutError(f"the screen does not show {text!r}")
        shown += os.read(terminal, 1 << 16)


def latencies(trial):
    with tempfile.TemporaryDirectory() as home:
        settings = {"format": 1, "animation": False, "chances": trial.chances}
        Path(home, "settings.json").write_text(json.dumps(settings))
        sl.save(trial.game, save := Path(home, "game.jsonl"))
        terminal, far_end = pty.openpty()
        termios.tcsetwinsize(terminal, trial.size[::-1])
        env = {**os.environ, "SNAKELADDER_HOME": home, "TERM": "xterm-256color"}
        streams = dict.fromkeys(("stdin", "stdout", "stderr"), far_end)
        program = subprocess.Popen([*PROGRAM, trial.command, save], env=env, **streams)
        try:
            read_until(terminal, "Quit")
            times = []
            for key in itertools.islice(itertools.cycle(trial.keys), PRESSES):
                drain(terminal, 0.04)
                start = time.perf_counter()
                os.write(terminal, key.encode())
                read_until(terminal, "\x1b")
                times.append(1000 * (time.perf_counter() - start))
        finally:
            program.terminate()
            while program.poll() is None:
                drain(terminal, 0.1)
            os.close(far_end)
            os.close(terminal)
    return times


def main():
    print(f"{'milliseconds':<44}{'median':>8}{'95%':>8}")
    for title, trial in trials().items():
        times = latencies(trial)
        figures = statistics.median(times), statistics.quantiles(times, n=20)[-1]
        print(f"{title:<44}" + "".join(f"{figure:8.1f}" for figure in figures), flush=True)


if __name__ == "__main__":
    main()
