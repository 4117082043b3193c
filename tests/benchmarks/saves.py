"""The commands that read the folder of saves, with 200 finished games in it and with 2,000."""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import snakeladder as sl
from snakeladder.storage import Folder

MAIN = "from snakeladder.frontends.app import main; main()"
SIZES = (200, 2000)


def new_game(seed):
    return sl.Game.new(["Ada", "Ben"], "classic", seed=seed)


def fill(path, games):
    """The one unfinished game is the oldest, so that it is found last."""
    folder = Folder(path)
    sl.save(new_game(-1).roll(), folder.new_path())
    for seed in range(games):
        folder.new_path().write_text(sl.dumps(new_game(seed).play_out()), "utf-8")


def seconds(path, command):
    """From the start of the process to its end."""
    line, env = [sys.executable, "-c", MAIN, command], {**os.environ, "SNAKELADDER_HOME": str(path)}
    began = time.perf_counter()
    subprocess.run(line, env=env, check=True, input=b"", capture_output=True)
    return time.perf_counter() - began


def main(scratch):
    for games in SIZES:
        fill(path := scratch / str(games), games)
        for command in ("resume", "stats"):
            print(f"{command} with {games:,} saves: {seconds(path, command):.2f} s")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
