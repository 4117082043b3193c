"""The time and memory of the analysis. The memory is read as Linux reports it."""

import os
import subprocess
import sys
import time

import numpy as np
from library import rate

import snakeladder as sl
from snakeladder.analysis import simulate

COMMANDS = [
    "analyze --board classic",
    "analyze --board classic --players 8",
    "analyze --board 10000 --seed 1",
    "analyze --board classic --rule bounce --rule extra-roll",
    "analyze --board classic --rule pick",
    "analyze --board classic --rule capture",
    "analyze --board classic --rule coop",
    "analyze --board classic --rule turn-limit",
    "analyze --board classic --rule loser --players 8",
    "analyze --board classic --rule cards",
    "simulate --board classic --games 100000",
    "simulate --board classic --games 10000000",
    "simulate --board classic --games 100000 --rule pick",
    "simulate --board classic --games 100000 --rule coop",
    "simulate --board classic --games 3000000 --rule coop",
]


def whole_process(command):
    program = [sys.executable, "-c", "from snakeladder.frontends.app import main; main()"]
    began = time.perf_counter()
    child = subprocess.Popen([*program, *command.split()], stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(child.pid, 0)
    child.returncode = os.waitstatus_to_exitcode(status)
    assert child.returncode == 0
    print(f"{time.perf_counter() - began:5.1f} s {usage.ru_maxrss / 1024:5.0f} MB  {command}")


def by_hand(games):
    """Two players on `classic`, and nothing else, as plain NumPy."""
    board, random = sl.Board.named("classic"), np.random.default_rng(1)
    ends = {**board.snakes, **board.ladders}
    moves = [
        [s if s + n > 100 else ends.get(s + n, s + n) for n in range(1, 7)] for s in range(100)
    ]
    table, rolls = np.array(moves).ravel(), 0
    for _ in range(games // 100_000):
        mover, other = np.zeros((2, 100_000), dtype=np.intp)
        while len(mover):
            rolls += len(mover)
            mover = table[6 * mover + random.integers(0, 6, len(mover), dtype=np.uint8)]
            going = mover != 100
            mover, other = other[going], mover[going]
    return rolls


def main():
    for command in COMMANDS:
        whole_process(command)
    game, games = sl.Game.new(["Ada", "Ben"], "classic", seed=1, order="listed"), 1_000_000
    ours, theirs = rate(lambda: simulate(game, games).mean_rolls * games, lambda: by_hand(games))
    print(f"rolls a second: simulate {ours:,.0f}; by hand {theirs:,.0f} (x{ours / theirs:.2f})")


if __name__ == "__main__":
    main()
