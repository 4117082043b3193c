"""A game's lines, numbered from 1 and in words, and the mending of a roll, which starts one."""

from collections.abc import Sequence

import snakeladder as sl

from .._text import counted, listed
from .view import due

_MOST_NAMED = 3


def on_line(game: sl.Game, number: int | None) -> sl.Game:
    """The game at the end of that line, or with `None` as it is."""
    if number is None:
        return game
    lines = game.lines
    if not 1 <= number <= len(lines):
        there_are = "only line 1" if len(lines) == 1 else f"lines 1 to {len(lines):,}"
        raise sl.IllegalCommand(f"there is no line {number}: this game has {there_are}")
    return lines[number - 1]


def ending(line: sl.Game) -> str:
    """Such as `ends at step 31: Ada wins.`"""
    if line.state.over:
        return f"ends at step {line.step:,}: {due(line.state).removesuffix('!')}."
    leaders = map(line.state.player, line.state.standings[:_MOST_NAMED])
    squares = listed(f"{player.name} on {player.square}" for player in leaders)
    return f"stops at step {line.step:,}, with {squares}."


def list_lines(game: sl.Game) -> list[str]:
    """A sentence for each line, with where it parts from the present one."""
    end, sentences = game.at(game.last_step), []
    for number, line in enumerate(game.lines, 1):
        parting = f"which parts after step {line.common_step(end):,}"
        where = "this one" if line.line == game.line else parting
        sentences.append(f"Line {number:,}, {where}, {ending(line)}")
    return sentences


def real_rolls(game: sl.Game) -> dict[int, str]:
    """The steps up to the cursor at which real dice were typed in, the latest first."""
    return {
        step: f"Step {step:,}: {roll.player} rolled {_faces(roll.faces)}"
        for step in range(game.step, 0, -1)
        if isinstance(roll := game.at(step).last_events[0], sl.Rolled) and roll.real
    }


def amend_roll(game: sl.Game, step: int, faces: Sequence[int]) -> tuple[sl.Game, str]:
    """The game on a line with another roll at that step, and sentences on what came of it."""
    roll = game.at(step).last_events[0]
    if not isinstance(roll, sl.Rolled):
        raise sl.IllegalCommand(f"step {step:,} is not a roll")
    if roll.faces == tuple(faces):
        raise sl.IllegalCommand(f"{roll.player} already has {_faces(faces)} at step {step:,}")
    amended = game.amend(step, sl.Roll(faces))
    later, fitted = game.last_step - step, amended.step - step
    told = [f"At step {step:,}, {roll.player} now rolls {_faces(faces)}, not {_faces(roll.faces)}."]
    if later:
        told.append(f"Of {counted(later, 'later step')}, {fitted:,} still fitted.")
    told.append(f"The old game is kept as line {game.line + 1:,}.")
    if step <= game.step < amended.step:  # What had been undone stays undone.
        amended = amended.at(game.step)
    return amended, " ".join(told)


def _faces(faces: Sequence[int]) -> str:
    return "+".join(map(str, faces))
