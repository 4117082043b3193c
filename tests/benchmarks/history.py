"""What a roll, an undo, an autosave and loading cost, in a long game and in one of many lines."""

import gc
import tempfile
import time
from pathlib import Path

import snakeladder as sl
from snakeladder.storage import Autosave

REPEATS = 300


def game_of(steps, lines):
    game = sl.Game.new(["Ada", "Ben"], sl.Board(20_000), seed=1)
    for step in range(1, steps + 1):
        if step * (lines - 1) // steps > (step - 1) * (lines - 1) // steps:
            game = game.roll(2).undo()
        game = game.roll(1)
    return game


def microseconds(work, repeats=REPEATS):
    """The least of five timings."""
    timings = []
    for _ in range(5):
        gc.collect()
        began = time.process_time()
        for _ in range(repeats):
            work()
        timings.append((time.process_time() - began) / repeats * 1e6)
    return min(timings)


def autosaving(game, path):
    """A roll or an undo, and its write."""
    autosave = Autosave(path)
    autosave.write(game)

    def work():
        nonlocal game
        game = game.redo() if game.can_redo else game.roll(1).undo()
        autosave.write(game)

    return microseconds(work)


def report(steps, lines, path):
    game = game_of(steps, lines)
    text, back = sl.dumps(game), game.undo(2)
    rows = text.count("\n")
    print(
        f"step {game.step:,} with {len(game.lines):,} lines, in microseconds:",
        f"roll {microseconds(lambda: game.roll(3)):.0f},",
        f"a roll that starts a line {microseconds(lambda: back.roll(3)):.0f},",
        f"undo {microseconds(game.undo):.1f},",
        f"autosave {autosaving(game, path):.0f},",
        f"loading a row {microseconds(lambda: sl.loads(text), 1) / rows:.1f}",
    )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        for size in ((10, 1), (10_000, 1), (10_000, 1_000), (10_000, 10_000)):
            report(*size, Path(scratch) / "game.jsonl")
