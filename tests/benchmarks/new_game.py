"""The slowest `Game.new` with one built-in variant, and how it grows with the seats."""

import contextlib
import itertools
import time

import snakeladder as sl

RULES = [name for name, variant in sl.variants().items() if variant.menu != "file"]


def seconds(rule, board, dice, seats):
    """A refusal counts too."""
    names, began = [f"P{number}" for number in range(seats)], time.process_time()
    with contextlib.suppress(sl.SnakeLadderError):
        sl.Game.new(names, board, [rule], dice, seed=1)
    return time.process_time() - began


def slowest(*kinds):
    took, setup = max((seconds(*setup), setup) for setup in itertools.product(RULES, *kinds))
    return f"{took:.2f} s, for {setup}"


if __name__ == "__main__":
    dice = ["1d6", "2d6", "3d4", "3d6", "4d6"]
    print("up to eight seats:", slowest(["starter", "hundred", "classic"], dice, [2, 8]))
    for seats in (100, 1000):
        print(f"{seats} seats:", slowest(["starter"], ["1d6", "3d4"], [seats]))
