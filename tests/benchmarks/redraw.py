"""How long the screen takes to answer a key, early and late in a game. Needs a POSIX terminal.

The real program runs in an 80 x 24 pseudo-terminal, with animation off. Each figure is the time
from writing a key (roll, undo or redo, each of which also saves) to reading the redrawn screen.
"""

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

import snakeladder as sl

KEYS = [b" ", b"u", b"r", b"u"] * 50
PROGRAM = [sys.executable, "-c", "from snakeladder.frontends.app import main; main()"]


def game_of(steps, players, rules):
    """A game on `classic`, kept from ending by real dice that seek out its snakes."""
    game = sl.Game.new(players, "classic", rules, seed=1)
    while game.step < steps:
        rolls = [game.roll(face) for face in range(1, 7)]
        game = min(rolls, key=lambda after: after.state.player(game.state.roller.name).square)
    return game


def drain(terminal, quiet):
    while select.select([terminal], [], [], quiet)[0]:
        os.read(terminal, 1 << 16)


def latencies(game, chances):
    with tempfile.TemporaryDirectory() as home:
        settings = {"format": 1, "animation": False, "chances": chances}
        Path(home, "settings.json").write_text(json.dumps(settings))
        sl.save(game, save := Path(home, "game.jsonl"))
        terminal, far_end = pty.openpty()
        termios.tcsetwinsize(terminal, (24, 80))
        env = {**os.environ, "SNAKELADDER_HOME": home, "TERM": "xterm-256color"}
        streams = dict.fromkeys(("stdin", "stdout", "stderr"), far_end)
        with subprocess.Popen([*PROGRAM, "resume", save], env=env, **streams) as program:
            shown = b""
            while b"Quit" not in shown:
                shown += os.read(terminal, 1 << 16)
            times = []
            for key in KEYS:
                drain(terminal, 0.04)
                start = time.perf_counter()
                os.write(terminal, key)
                select.select([terminal], [], [])
                times.append(1000 * (time.perf_counter() - start))
            os.write(terminal, b"q")
            while program.poll() is None:
                drain(terminal, 0.1)
        os.close(far_end)
        os.close(terminal)
    return times


def main():
    two, four = ["Ada", "Ben"], ["Ada", "Ben", "Cleo", "Dev"]
    print(f"{'milliseconds':<44}{'median':>8}{'95%':>8}{'worst':>8}")
    for title, steps, players, rules, chances in (
        ("step 10", 10, two, [], False),
        ("step 10,000", 10_000, two, [], False),
        ("step 10, with win chances", 10, two, [], True),
        ("step 10,000, with win chances", 10_000, two, [], True),
        ("step 10, while chances are being sampled", 10, four, ["capture"], True),
    ):
        times = latencies(game_of(steps, players, rules), chances)
        figures = statistics.median(times), statistics.quantiles(times, n=20)[-1], max(times)
        print(f"{title:<44}" + "".join(f"{figure:8.1f}" for figure in figures))


if __name__ == "__main__":
    main()
