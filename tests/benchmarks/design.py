"""How long the designer takes, with its check by `analyze`, in CPU seconds."""

import time

from snakeladder.analysis import design

WISHES = [
    {"squares": 100, "rolls": 40},
    {"squares": 400, "rolls": 120},
    {"squares": 100, "rolls": 20, "rules": ["pick"]},
    {"squares": 100, "rolls": 30, "rules": ["cards"]},
]


def main():
    for wishes in WISHES:
        began = time.process_time()
        design(**wishes)
        print(f"{time.process_time() - began:8.2f}  {wishes}", flush=True)


if __name__ == "__main__":
    main()
