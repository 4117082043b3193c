"""Phrases that the screen and plain mode share."""

import os
import shlex
import subprocess

import snakeladder as sl

from .._text import counted, escaped, listed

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


def due(state: sl.State) -> str:
    """What the game waits for, or how it ended."""
    if not state.over:
        return f"{state.roller.name} to {'choose' if state.choices else 'roll'}"
    if state.team:
        return "The team wins!" if state.winners else "The team loses"
    if set(state.winners) in map(set, state.sides):
        return f"{listed(state.winners)} win together!"
    if len(state.winners) > 1 and len(state.losers) == 1:
        return f"{state.losers[0]} loses"
    if not state.winners:
        return "Nobody wins"
    return f"{listed(state.winners)} {'wins' if len(state.winners) == 1 else 'win'}!"


def turn(state: sl.State) -> str:
    """The turn's number, and what the limit leaves."""
    if not state.turn:
        return "Setting up"
    if state.turns_left is None or state.over:
        return f"Turn {state.turn:,}"
    return f"Turn {state.turn:,}, {counted(state.turns_left, 'turn')} left"


def level(state: sl.State) -> str:
    """The level's number and title, in a game that has levels."""
    if state.title:
        return f"Level {state.level}: {state.title}"
    return f"Level {state.level}" if state.level > 1 else ""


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
