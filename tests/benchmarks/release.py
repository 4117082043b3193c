"""This checkout beside release 1.0.0, which is installed from the git history."""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

RELEASE = "17afddd"
MAIN = "from snakeladder.frontends.app import main; main()"
TIMED = """
import random, time, snakeladder as sl
def play(rule, seed):
    game = sl.Game.new(["Ada", "Ben"], "classic", [rule], seed=seed)
    pick = random.Random(seed).randrange
    while not game.state.over:
        game = game.choose(pick(len(game.state.choices))) if game.state.choices else game.roll()
    return game
{before}
began = time.perf_counter()
{work}
print(time.perf_counter() - began)
"""
LONG_SAVE = """
game = sl.Game.new(["Ada", "Ben"], sl.Board(20_000), dice="1d2", seed=1).play_out()
sl.save(game, "long.jsonl")
"""
FIRST_MOVE = """
import snakeladder as sl
seats = [sl.Computer("Bot", "expert"), "Ben"]
sl.Game.new(seats, "classic", ["pick"], order="listed").roll(2, 3).play_step()
"""


def install(folder):
    """Gives the environment in which the release comes before this checkout."""
    source, site = folder / "source.tar.gz", folder / "site"
    subprocess.run(["git", "archive", "--prefix=source/", "-o", source, RELEASE], check=True)
    pip = [sys.executable, "-m", "uv", "pip", "install", "-q", "--python", sys.executable]
    subprocess.run([*pip, "--no-deps", "--compile-bytecode", "--target", site, source], check=True)
    return {**os.environ, "PYTHONPATH": str(site)}


def output(env, code, *arguments):
    return subprocess.check_output([sys.executable, "-c", code, *arguments], env=env)


def whole_process(code, *arguments):
    def seconds(env):
        began = time.perf_counter()
        output(env, code, *arguments)
        return time.perf_counter() - began

    return seconds


def command(line):
    return whole_process(MAIN, *line.split(), "--board", "classic")


def part(work, before=""):
    return lambda env: float(output(env, TIMED.format(work=work, before=before)))


def importing(env):
    code = (
        "import time; t = time.perf_counter(); import snakeladder; print(time.perf_counter() - t)"
    )
    return float(output(env, code))


def main(released):
    def compare(name, measure, runs):
        pairs = [(measure(released), measure(os.environ)) for _ in range(runs)]
        old, new = map(statistics.median, zip(*pairs, strict=True))
        print(f"{name}: {old:.3f} s, now {new:.3f} s (x{old / new:.2f} as fast)", flush=True)

    assert b"False" in output(released, "import snakeladder as s; print(hasattr(s, 'decide'))")
    compare("import", importing, 21)
    for rule in ("pick", "cards", "coop"):
        games = f"for seed in range(300): play({rule!r}, seed)"
        compare(f"300 games of {rule}", part(games, f"play({rule!r}, 300)"), 7)
    compare("load", part("sl.load('long.jsonl')", LONG_SAVE), 5)
    for setup in ("capture", "coop", "loser --players 3", "turn-limit"):
        compare(f"analyze {setup}", command(f"analyze --rule {setup}"), 5)
    compare("the expert's first move", whole_process(FIRST_MOVE), 9)
    for rule in ("pick", "coop"):
        compare(f"simulate {rule}", command(f"simulate --games 100000 --rule {rule}"), 1)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        environment = install(Path(scratch))
        os.chdir(scratch)
        main(environment)
