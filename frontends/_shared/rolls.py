"""Rolls as people type and read them, and the mending of one that was mistyped."""

import re
from collections.abc import Sequence

import snakeladder as sl

from .._text import counted, quoted


def read_faces(text: str) -> list[int]:
    """The faces of real dice, typed as `4`, `3 5` or `3+5`."""
    if not re.fullmatch(r"\s*[0-9]{1,9}([\s+,]+[0-9]{1,9})*\s*", text):
        raise sl.IllegalCommand(f"type the number on each die, not {quoted(text)}")
    return [int(face) for face in re.findall(r"[0-9]+", text)]


def faces_text(faces: Sequence[int]) -> str:
    """Such as `4` or `3+5`."""
    return "+".join(map(str, faces))


def last_roll(game: sl.Game) -> sl.Rolled | None:
    """The roll with which the step at the cursor began, unless it was another kind of step."""
    first = game.last_events[0]
    return first if isinstance(first, sl.Rolled) else None


def real_rolls(game: sl.Game) -> dict[int, str]:
    """The steps up to the cursor at which real dice were typed in, the latest first."""
    return {
        step: f"Step {step:,}: {roll.player} rolled {faces_text(roll.faces)}"
        for step in range(game.step, 0, -1)
        if (roll := last_roll(game.at(step))) and roll.real
    }


def amend_roll(game: sl.Game, step: int, faces: Sequence[int]) -> tuple[sl.Game, str]:
    """The game on a line with another roll at that step, and sentences on what came of it."""
    if not (roll := last_roll(game.at(step))):
        raise sl.IllegalCommand(f"step {step:,} is not a roll")
    old, new = faces_text(roll.faces), faces_text(faces)
    if new == old:
        raise sl.IllegalCommand(f"{roll.player} already has {old} at step {step:,}")
    amended = game.amend(step, sl.Roll(faces))
    later, fitted = game.last_step - step, amended.step - step
    told = [f"At step {step:,}, {roll.player} now rolls {new}, not {old}."]
    if later:
        told.append(f"Of {counted(later, 'later step')}, {fitted:,} still fitted.")
    told.append(f"The old game is kept as line {game.line + 1:,}.")
    if step <= game.step < amended.step:  # What had been undone stays undone.
        amended = amended.at(game.step)
    return amended, " ".join(told)
