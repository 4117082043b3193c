"""The `levels` variant."""

import functools
import zlib
from typing import ClassVar

import attrs

from snakeladder import (
    Board,
    Choice,
    Dice,
    Effects,
    Event,
    LevelBegan,
    LevelEnded,
    Lost,
    Noted,
    State,
    Titled,
    Won,
    hookimpl,
    option,
)

from ._board_length import TooLong, expected_rolls, sums
from ._story import chapter

_AUTOMATIC_LEVELS = 5
_LARGEST = 10_000
_TRIES = 40
_MOST_PAIRS = 200_000
"""The most squares, times the sums that the dice can show, of a board that is tried."""


@functools.lru_cache(maxsize=64)
def _harder(board: Board, dice: Dice, level: int) -> Board | None:
    """A board with more snakes that takes 15% to 40% longer, or the nearest above that."""
    seed = zlib.crc32(repr((level, board.squares, sorted(board.snakes.items()))).encode())
    before, found = expected_rolls(board, dice), []
    snakes, ladders = len(board.snakes) + 1 + len(board.snakes) // 8, len(board.ladders)
    squares = max(board.squares // 10 * 10 + 10, 3 * (snakes + ladders) // 10 * 10 + 10)
    for attempt in range(_TRIES):
        squares = min(squares, _LARGEST)
        if 2 * (snakes + ladders + 1) > squares or squares * sums(dice) > _MOST_PAIRS:
            break
        candidate = _like(board, dice, Board.generate(squares, snakes, ladders, seed + attempt))
        percent = 100 * expected_rolls(candidate, dice) // before
        if percent >= 115 and len(candidate.snakes) > len(board.snakes):
            if percent <= 140:
                return candidate
            found.append((percent, attempt, candidate))
        elif squares < _LARGEST:
            squares += (squares * (115 - percent) // 2000 + attempt % 2) * 10
        else:
            snakes += 1 + snakes // 8
    return min(found)[-1] if found else None


def _like(old: Board, dice: Dice, new: Board) -> Board:
    """The new board, with the old one's start and its snakes on squares too near home to leave."""
    shift = new.squares - old.squares
    last = {h + shift: tail for h, tail in old.snakes.items() if h + dice.count > old.squares}
    last = {head: tail for head, tail in sorted(last.items()) if head > tail}
    ladders = {foot: top for foot, top in new.ladders.items() if not last.keys() & {foot, top}}
    return Board(new.squares, {**new.snakes, **last}, ladders, min(old.start, 1))


@attrs.frozen
class Levels:
    """One story, told in {length}, each on a longer board with more snakes. After a level
    you choose whether to go on. Your score is what earlier levels banked plus this level's. In
    the end the most levels won wins, then the highest score; a team must clear every level."""

    name: ClassVar[str] = "levels"
    title: ClassVar[str] = "Continuous levels"
    menu: ClassVar[str] = "mode"
    goal: ClassVar[str] = "Win as many levels as you can."

    count: int | None = option(None, low=1, high=100)

    @property
    def length(self) -> str:
        return "as many levels as you like" if self.count is None else f"up to {self.count} levels"

    @hookimpl
    def refuse(self, state: State) -> str | None:
        # The boards must grow to several rolls' length before they take any longer.
        squares = max(state.board.squares, 4 * state.dice.count * state.dice.faces)
        if self.count != 1 and squares * sums(state.dice) > _MOST_PAIRS:
            return "boards for so many squares and dice take too long to size; use fewer of either"
        return None

    @hookimpl
    def begin_level(self, state: State) -> Effects:
        yield Titled(chapter(state.level).title, chapter(state.level).story)

    @hookimpl
    def react(self, state: State, event: Event) -> Effects:
        if isinstance(event, LevelEnded):
            who = "the team" if state.team and event.winners else " and ".join(event.winners)
            yield Noted(f"Level {state.level} goes to {who or 'the snakes'}.")
        everyone_told = len(state.winners) + len(state.losers) == len(state.names)
        if everyone_told and isinstance(event, Won | Lost):
            yield Titled(state.title, f"{chapter(state.level).ending} The end.")

    @hookimpl
    def after_level(self, state: State) -> list[Choice] | None:
        level = state.level + 1
        try:
            board = None if state.level == self.count else _harder(state.board, state.dice, level)
        except TooLong:
            board = None
        if board is None:
            return None
        eager = self.count is not None or level <= _AUTOMATIC_LEVELS
        return [
            Choice(f"Go on to level {level}", LevelBegan(board), automatic=eager),
            Choice("Stop here", Noted("The journey ends here."), automatic=not eager),
        ]

    @hookimpl
    def decide_game(self, state: State) -> list[str]:
        if state.team:
            return list(state.names) if all(state.results) else []
        marks = {
            p.name: (
                sum(p.name in won for won in state.results),
                p.score + sum(ally.score for ally in state.allies(p.name)),
            )
            for p in state.players
        }
        best = max(marks.values())
        return [name for name, mark in marks.items() if mark == best]
