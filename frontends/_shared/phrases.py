"""Phrases that the frontends share."""

import os
import shlex
import subprocess

import snakeladder as sl

from .._text import escaped

HOW_TO_PLAY = (
    "Take turns to roll the die and race your pawn to the last square. "
    "Land at the foot of a ladder and you climb it. "
    "Land on the head of a snake and you slide down to its tail."
)
NO_RESULTS = "No game has been finished yet."


def sentence(message: object) -> str:
    """An error's message, with a capital and a full stop."""
    text = str(message)
    # A leading path or name must stay as it was written.
    if text.partition(" ")[0].isalpha():
        text = text[0].upper() + text[1:]
    return text if text.endswith((".", "?", "!")) else f"{text}."


def command_line(*words: str) -> str:
    """A command of ours as it would be typed, with the plugin files that this run was given."""
    plugins = [word for file in sl.plugin_files() for word in ("--plugin", file)]
    join = subprocess.list2cmdline if os.name == "nt" else shlex.join
    return escaped(join(["snakeladder", *words, *plugins]))


def percent(chance: float) -> int:
    """Never 0 or 100 for what is not certain."""
    return round(100 * chance) if chance in (0, 1) else min(99, max(1, round(100 * chance)))


def jumps(board: sl.Board) -> list[str]:
    """A sentence for each snake and ladder, for those who cannot see the board."""
    kinds = (("Snake", "down", board.snakes), ("Ladder", "up", board.ladders))
    labels = board.labels
    return [
        f"{kind} {labels[origin]} goes from {origin} {way} to {target}."
        for kind, way, ends in kinds
        for origin, target in ends.items()
    ]


def whole_move(game: sl.Game, step: int) -> list[str]:
    """A step in sentences, from the roll that began it to the choice that settled it."""

    def unsettled(step: int) -> bool:
        state = game.at(step).state
        return bool(state.choices and state.faces)

    first = last = step
    while first > 1 and unsettled(first - 1):
        first -= 1
    while last < game.step and unsettled(last):
        last += 1
    return game.narrate(range(first, last + 1))
