"""How long each screen takes to answer a key. Needs a POSIX terminal.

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
from collections.abc import Sequence
from pathlib import Path

import attrs

import snakeladder as sl

PRESSES = 200
DOWN, PAGE_UP, PAGE_DOWN = "\x1b[B", "\x1b[5~", "\x1b[6~"
LEFT, RIGHT = "\x1b[D", "\x1b[C"
PROGRAM = [sys.executable, "-c", "from snakeladder.frontends.app import main; main()"]


@attrs.frozen
class Trial:
    """The program opens on `game`, or on its menu. `way` leads to the screen that shows `sign`."""

    game: sl.Game | None = None
    keys: Sequence[str] = " uru"
    way: str = ""
    sign: str = "Quit"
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
    two, eight = ["Ada", "Ben"], ["Ada", "Ben", "Cleo", "Dev", "Eve", "Finn", "Gita", "Hal"]
    early, late, ended = game_of(10, two), game_of(10_000, two), game_of(0, two).play_out()
    crowded = game_of(10, eight[:4], ["capture"])
    choosing = game_of(0, eight, ["coop", "pick"]).roll(1, 2)
    large = sl.Game.new(two, 400, seed=3)
    long = sl.Game.new(eight, "classic", seed=7)  # It outlasts the presses.
    sideways = [RIGHT] * 9 + [LEFT] * 9
    return {
        "step 10": Trial(early),
        "step 10,000": Trial(late),
        "step 10,000, with win chances": Trial(late, chances=True),
        "step 10, while chances are being sampled": Trial(crowded, chances=True),
        "step 10, at 140 x 45": Trial(early, size=(140, 45)),
        "rolling on, with eight players": Trial(long, " "),
        "rolling on, at 140 x 45": Trial(long, " ", size=(140, 45)),
        "scrolling 400 squares": Trial(large, [PAGE_UP] * 4 + [PAGE_DOWN] * 4),
        "going through 24 choices": Trial(choosing, [DOWN], sign="of 24"),
        "the win, undone and redone": Trial(ended, "ur"),
        "the results, in each theme": Trial(ended, "t", way=" ", sign="Game over"),
        "a replay, snake by snake": Trial(late, "k", command="replay", sign="Step 0"),
        "a replay's wide chart": Trial(ended, "nb", command="replay", way="\t", sign="100%"),
        "the presets and their boards": Trial(keys=[DOWN], way="n", sign="Plain race"),
        "typing a name": Trial(keys="Zoe\x7f\x7f\x7f", way="n\r", sign="Name of"),
        "the form of a new game": Trial(keys=[DOWN], way="n\r\r\r", sign="Add a player"),
        "the editor's cursor": Trial(keys=sideways, way="eoclassic\r", sign="S10"),
        "drawing a ladder in the editor": Trial(
            keys=sideways, way="eoclassic\rg22\r\rg60\r", sign="L10"
        ),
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
        command = PROGRAM
        if trial.game:
            sl.save(trial.game, save := Path(home, "game.jsonl"))
            command = [*PROGRAM, trial.command, save]
        terminal, far_end = pty.openpty()
        termios.tcsetwinsize(terminal, trial.size[::-1])
        env = {**os.environ, "SNAKELADDER_HOME": home, "TERM": "xterm-256color"}
        streams = dict.fromkeys(("stdin", "stdout", "stderr"), far_end)
        program = subprocess.Popen(command, env=env, **streams)
        try:
            if trial.way:
                read_until(terminal, "Quit")
                os.write(terminal, trial.way.encode())
            read_until(terminal, trial.sign)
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
    print(f"{'milliseconds':<44}{'median':>8}{'95%':>8}{'worst':>8}")
    for title, trial in trials().items():
        times = latencies(trial)
        figures = statistics.median(times), statistics.quantiles(times, n=20)[-1], max(times)
        print(f"{title:<44}" + "".join(f"{figure:8.1f}" for figure in figures), flush=True)


if __name__ == "__main__":
    main()
