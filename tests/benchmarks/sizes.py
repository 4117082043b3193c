"""`Game.new` with each variant, at the usual size and at ten times the players, squares or dice."""

import time

import snakeladder as sl

USUAL = {"players": 4, "board": 100, "dice": 1}
SIZES = {
    "usual": USUAL,
    **{f"{part} x10": {**USUAL, part: 10 * size} for part, size in USUAL.items()},
    "all x10": {part: 10 * size for part, size in USUAL.items()},
}


def milliseconds(rule, players, board, dice):
    """Several dice need a rule for passing home. Each size has its own board, so none is known."""
    rules = [rule] if rule in ("bounce", "overshoot") else [rule, "overshoot"]
    names, began = [f"P{number}" for number in range(players)], time.perf_counter()
    try:
        sl.Game.new(names, board, rules, f"{dice}d6", seed=players + board + dice)
    except sl.SnakeLadderError as error:
        return f"{1000 * (time.perf_counter() - began):.0f} ({error.code})"
    return f"{1000 * (time.perf_counter() - began):.0f}"


def main():
    print(f"{'milliseconds':14}", *(f"{name:>14}" for name in SIZES))
    for rule in sl.variants():
        print(f"{rule:14}", *(f"{milliseconds(rule, **size):>14}" for size in SIZES.values()))


if __name__ == "__main__":
    main()
