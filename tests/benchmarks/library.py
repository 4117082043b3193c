"""The library's speed beside the `eventsourcing` package."""

import gc
import random
import statistics
import tempfile
import time
from pathlib import Path

import peer

import snakeladder as sl

EVENTS = 100_000


def rate(*works):
    """What each function returns, per second: the median of five runs, taken in turn."""
    rates = [[] for _ in works]
    for _ in range(5):
        for work, found in zip(works, rates, strict=True):
            gc.collect()
            began = time.perf_counter()
            found.append(work() / (time.perf_counter() - began))
    return map(statistics.median, rates)


def play(games, rules=()):
    rolls = 0
    for seed in range(games):
        game = sl.Game.new(["Ada", "Ben"], "classic", rules, seed=seed)
        while not game.state.over:
            game = game.roll()
        rolls += game.step
    return rolls


def stored(path):
    """A function that loads a game of `EVENTS` events, in which no roll was allowed to win."""
    game, dice, events = sl.Game.new(["Ada", "Ben"], "classic", seed=1), random.Random(1), 0
    while events < EVENTS:
        if not (after := game.roll(dice.randint(1, 6))).state.over:
            game, events = after, events + len(after.last_events)
    sl.save(game, path)
    return lambda: sl.load(path) and events


def main(folder):
    rules = ["bounce", "extra-roll"]
    for measure, *works in (
        ("rolls", lambda: play(500), lambda: peer.play(peer.Race, 500)),
        (
            f"rolls with {rules}",
            lambda: play(500, rules),
            lambda: peer.play(peer.TraditionalRace, 500),
        ),
        ("events loaded", stored(folder / "long.jsonl"), peer.stored(EVENTS)),
    ):
        ours, theirs = rate(*works)
        print(f"{measure}, a second: {ours:,.0f}; the peer {theirs:,.0f} (x{ours / theirs:.2f})")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
