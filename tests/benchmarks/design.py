"""How long the designer takes, with its check by `analyze`. The aim is 2 s for 100 squares."""

import statistics
import time

from snakeladder.analysis import design

SEEDS = range(5)
WISHES = [
    {"squares": 64, "rolls": 25},
    {"squares": 100, "rolls": 20},
    {"squares": 100, "rolls": 40},
    {"squares": 100, "rolls": 100},
    {"squares": 100, "rolls": 40, "snakes": 15, "ladders": 15},
    {"squares": 100, "rolls": 40, "rules": ["chain", "extra-roll", "three-sixes"]},
    {"squares": 100, "rolls": 20, "rules": ["pick"]},
    {"squares": 400, "rolls": 120},
]


def seconds(wishes, seed):
    began = time.process_time()
    design(**wishes, seed=seed)
    return time.process_time() - began


def main():
    print(f"{'median':>8}{'worst':>8}  CPU seconds, over {len(SEEDS)} seeds")
    for wishes in WISHES:
        times = [seconds(wishes, seed) for seed in SEEDS]
        print(f"{statistics.median(times):8.2f}{max(times):8.2f}  {wishes}")


if __name__ == "__main__":
    main()
