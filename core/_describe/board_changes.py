"""Sentences for how a board has changed: its marks, and its jumps."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from .._model.board import Board
from .._model.events import Marked
from .._text import listed

_MOST_NAMED = 12
_MOST_CHANGES = 6
_MOST_KINDS_OF_MARK = 4

Marks = dict[tuple[int, str | None], Marked]


def by_place(marks: Iterable[Marked]) -> Marks:
    """The last mark of each rule on each square."""
    return {(mark.square, mark.rule): mark for mark in marks}


def changed_marks(shown: Marks, made: Marks) -> Iterator[str]:
    """What marks that were made together do to those `shown`. Alike ones share a sentence."""
    left: dict[tuple[str | None, str], list[int]] = defaultdict(list)
    put: dict[tuple[str | None, str, str], list[int]] = defaultdict(list)
    for place, mark in made.items():
        old = shown.get(place)
        if mark.symbol and mark != old:
            put[mark.rule, mark.symbol, mark.text].append(mark.square)
        elif not mark.symbol and old and old.symbol:
            left[mark.rule, old.symbol].append(mark.square)

    if len(put) > _MOST_KINDS_OF_MARK:
        yield f"{_are(sorted({square for squares in put.values() for square in squares}))} marked."
        put.clear()
    for (rule, symbol, text), squares in put.items():
        look = f"{symbol} ({text})" if text else symbol
        if len(squares) == len(left[rule, symbol]) == 1:
            yield f"The mark {look} moves from {left.pop((rule, symbol))[0]} to {squares[0]}."
        else:
            yield f"{_are(squares)} marked {look}."
    if cleared := [square for squares in left.values() for square in squares]:
        yield f"{_are(cleared)} no longer marked."


def _are(squares: list[int]) -> str:
    named, rest = squares[:_MOST_NAMED], squares[_MOST_NAMED:]
    places = listed([*named, f"{len(rest):,} more"] if rest else named)
    return f"Squares {places} are" if len(squares) > 1 else f"Square {places} is"


def changed_jumps(old: Board, new: Board) -> str:
    was, now = set(old.jumps.items()), set(new.jumps.items())
    gone, come = sorted(was - now), sorted(now - was)
    if len(gone) + len(come) > _MOST_CHANGES or not (gone or come):
        return f"The board is rebuilt, and has {new.summary}."

    def named(board: Board, origin: int) -> str:
        return f"{'snake' if origin in board.snakes else 'ladder'} {board.labels[origin]}"

    renewed = {named(new, origin) for origin, _ in come}
    removed = [
        f"the {named(old, a).split()[0]} from {a} to {b} is gone"
        for a, b in gone
        if named(old, a) not in renewed
    ]
    added = [f"{named(new, origin)} now runs from {origin} to {target}" for origin, target in come]
    told = listed(removed + added)
    return f"{told[0].upper()}{told[1:]}."
