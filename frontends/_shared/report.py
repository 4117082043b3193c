"""Where a game stands, in sentences: for plain mode, `show` and the help page."""

from collections import defaultdict
from collections.abc import Iterable

import snakeladder as sl

from .._text import listed
from . import phrases


def badges_of(state: sl.State, name: str) -> list[str]:
    return [badge.text for badge in state.badges if badge.player == name]


def particulars(state: sl.State, player: sl.Player) -> str:
    """A player's badges, cards and side, to follow their square in a sentence."""
    allies = [ally.name for ally in state.allies(player.name)] if state.sides else []
    badges = badges_of(state, player.name)
    return (
        (f" ({'; '.join(badges)})" if badges else "")
        + (f", holding {listed(player.cards)}" if player.cards else "")
        + (f", on a side with {listed(allies)}" if allies else "")
    )


def standing(state: sl.State) -> str:
    def of(player: sl.Player) -> str:
        score = "" if player.score == player.square else f", score {player.score}"
        return f"{player.name} is on {player.square}{score}{particulars(state, player)}."

    headings = [f"{heading}." for heading in (phrases.level(state), phrases.turn(state)) if heading]
    return " ".join([*headings, *map(of, state.players)])


def sides(state: sl.State) -> list[tuple[str, ...]]:
    """In a game of sides, each of them. A player with no ally is a side too."""
    if not state.sides:
        return []
    allied = {name for side in state.sides for name in side}
    return [*state.sides, *((name,) for name in state.names if name not in allied)]


def line_up(state: sl.State) -> str:
    """`Ada and Cleo against Ben and Dev`, or nothing."""
    return " against ".join(map(listed, sides(state)))


def jumps(board: sl.Board) -> list[str]:
    kinds = (("Snake", "down", board.snakes), ("Ladder", "up", board.ladders))
    labels = board.labels
    return [
        f"{kind} {labels[origin]} goes from {origin} {way} to {target}."
        for kind, way, ends in kinds
        for origin, target in ends.items()
    ]


def board(state: sl.State) -> list[str]:
    return [*jumps(state.board), *marks(state.marks)]


def marked_squares(marks: Iterable[sl.Marked]) -> dict[tuple[str, str], list[str]]:
    """The squares that have each symbol and text."""
    squares = defaultdict(list)
    for mark in marks:
        squares[mark.symbol, mark.text].append(str(mark.square))
    return squares


def marks(marks: Iterable[sl.Marked]) -> list[str]:
    return [
        f"{'Square' if len(squares) == 1 else 'Squares'} {listed(squares)} "
        f"{'is' if len(squares) == 1 else 'are'} marked {symbol}{text and f' ({text})'}."
        for (symbol, text), squares in marked_squares(marks).items()
    ]
