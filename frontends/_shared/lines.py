"""A game's lines, numbered from 1 and in words."""

import snakeladder as sl

from .._text import listed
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
