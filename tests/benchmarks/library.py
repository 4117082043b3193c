"""The library's speed beside the `eventsourcing` package, and how it scales with history."""

import gc
import random
import statistics
import tempfile
import time
import tracemalloc
from pathlib import Path

import peer

import snakeladder as sl

STEPS = (10, 10_000, 100_000)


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


def long_game(steps):
    """Two players on `classic` who roll at random, except for a roll that would win."""
    game, dice = sl.Game.new(["Ada", "Ben"], "classic", seed=1), random.Random(1)
    while game.step < steps:
        after = game.roll(dice.randint(1, 6))
        game = game if after.state.over else after
    return game


def micros(work, times=2000):
    spans = []
    for _ in range(times):
        began = time.perf_counter()
        work()
        spans.append(time.perf_counter() - began)
    return statistics.median(spans) * 1e6


def request(row, luck):
    """What a server does that keeps no `Game`."""
    state = sl.from_dict(row, sl.State)
    events = sl.decide(state, sl.Roll(), (), luck)
    return sl.to_dict(sl.fold(events, start=state)), luck.after(events)


def commands(game, path):
    after, before = game.roll(2), game.undo()
    row, rows = sl.to_dict(game.state), after.feed(after.step)
    with sl.storage.Autosave(path) as autosave:
        autosave.write(game)
        return {
            "roll": micros(lambda: game.roll(2)),
            "a request": micros(lambda: request(row, game.luck), 500),
            "extend by a step": micros(lambda: game.extend(rows), 500),
            "undo": micros(game.undo),
            "redo": micros(before.redo),
            "autosave a roll and its undo": micros(
                lambda: (autosave.write(after), autosave.write(game))
            ),
        }


def saved(game, events, path):
    """Save the fewest steps that hold this many events. Returns a function that loads them."""
    count = 0
    for step, taken in enumerate(game.steps):
        if (count := count + len(taken)) >= events:
            sl.save(game.at(step), path)
            return lambda: sl.load(path) and count
    raise ValueError("the game is too short")


def peak_bytes(work):
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def main(folder):
    ours, traditional, same, same_traditional, lean = rate(
        lambda: play(1000),
        lambda: play(500, ["bounce", "extra-roll"]),
        lambda: peer.play(peer.Race, 1000),
        lambda: peer.play(peer.TraditionalRace, 500),
        lambda: peer.play(peer.LeanRace, 1000),
    )
    print(f"rolls a second: {ours:,.0f}")
    print(f"  the peer, same events: {same:,.0f} (x{ours / same:.2f})")
    print(f"  the peer, one event a roll: {lean:,.0f} (x{ours / lean:.2f})")
    print(f"with bounce and extra-roll: {traditional:,.0f}")
    print(
        f"  the peer, same events: {same_traditional:,.0f} (x{traditional / same_traditional:.2f})"
    )

    game = long_game(250_000)
    rounds = [[commands(game.at(n), folder / "auto") for n in STEPS] for _ in range(5)]
    for name in rounds[0][0]:
        least = (min(each[name] for each in at) for at in zip(*rounds, strict=True))
        print(f"{name}, us at steps {STEPS}:", *(f"{us:.1f}" for us in least))
    steps = random.Random(1).sample(range(100_000), 200)
    print(f"seek, slowest: {max(micros(lambda s=s: game.at(s).state, 5) for s in steps):.1f} us")

    small, large = (saved(game, n, folder / f"{n}.jsonl") for n in (100_000, 1_000_000))
    game = None  # So that collecting its garbage is not charged to the loads.
    ours, theirs, million = rate(small, peer.stored(100_000), large)
    print(f"events loaded a second: {ours:,.0f}; the peer {theirs:,.0f} (x{ours / theirs:.2f})")
    memory = peak_bytes(small), peak_bytes(large)
    print(
        f"a million events: {1e6 / million:.1f} s (x{10 * ours / million:.1f}), "
        f"{memory[1] / 1e6:.0f} MB (x{memory[1] / memory[0]:.1f}), "
        f"a file of {(folder / '1000000.jsonl').stat().st_size / 1e6:.0f} MB"
    )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
