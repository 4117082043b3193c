"""Events in plain sentences. Like the reducer, this needs no plugin."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from .._model import events as e
from .._model.board import Board
from .._model.proposals import Move
from .._text import counted, listed

Clause = tuple[str | None, str]
"""A subject and what they did, or no subject and a whole sentence."""


def narrate(events: Sequence[e.Event], board: Board) -> list[str]:
    """One step, which began on this board. A player's doings in a row share a sentence."""
    sentences: list[str] = []
    for subject, clauses in groupby(_clauses(events, board), key=lambda clause: clause[0]):
        texts = [text for _, text in clauses]
        sentences += texts if subject is None else [f"{subject} {listed(texts)}."]
    return sentences


def _clauses(events: Sequence[e.Event], board: Board) -> Iterator[Clause]:
    for event, following in zip(events, [*events[1:], None], strict=True):
        match event:
            case e.Started(players=seats, rules=rules):
                verb = "plays" if len(seats) == 1 else "play"
                variants = f" Rules: {listed(rule.name for rule in rules)}." if rules else ""
                yield None, f"{listed(s.name for s in seats)} {verb} on {sketch(board)}.{variants}"
                yield from _roll_off(events, len(seats))
            case e.LevelBegan(board):
                yield None, f"The next level is played on {sketch(board)}."
            case e.Ended():
                yield None, _result([x.player for x in events if isinstance(x, e.Won)])
            case _ if sentence := _sentence(event):
                yield None, sentence
            case _ if deed := _deed(event, board):
                yield deed
        arrived = isinstance(event, e.PawnEvent) and not isinstance(following, e.Bounced)
        if arrived and isinstance(event, e.PawnEvent) and event.target == board.squares:
            yield event.player, "got home"


def _sentence(event: e.Event) -> str | None:
    match event:
        case e.Noted(text):
            return text
        case e.Ordered(names) if len(names) > 1:
            return f"The order of play is {', then '.join(names)}."
        case e.Titled(title, story):
            return f"{title}. {story}".strip()
        case e.Limited(rule=None):
            return "The scores that matter are tied, so another whole turn is played."
        case e.Limited(turns):
            return f"The limit is {counted(turns, 'turn')}."
        case e.Teamed():
            return "Everyone is on one team."
    return None


def _deed(event: e.Event, board: Board) -> Clause | None:
    match event:
        case e.Rolled(name, faces):
            return name, f"rolled {'+'.join(map(str, faces))}"
        case e.Moved(name, origin, target):
            return name, f"moved {'back ' if target < origin else ''}to {target}"
        case e.Bounced(name, _, target):
            return name, f"bounced back to {target}"
        case e.Slid(name, origin, target):
            return name, f"slid down snake {board.labels[origin]} to {target}"
        case e.Climbed(name, origin, target):
            return name, f"climbed ladder {board.labels[origin]} to {target}"
        case e.Sent(name, origin, target):
            return name, f"was sent from {origin} to {target}"
        case e.Stayed(name, square, pips) if pips > 0:
            return name, f"stayed on {square}, as home is only {board.squares - square} away"
        case e.Stayed(name, square):
            return name, f"stayed on {square}"
        case e.Scored(name, points, reason):
            why = f" for {reason}" if reason else ""
            return (
                name,
                f"{'lost' if points < 0 else 'scored'} {counted(abs(points), 'point')}{why}",
            )
        case e.Dealt(name, card):
            return name, f"drew the {card} card"
        case e.Played(name, card):
            return name, f"played the {card} card"
        case e.Discarded(name, card):
            return name, f"gave up the {card} card"
    return None


def _roll_off(events: Sequence[e.Event], players: int) -> Iterator[Clause]:
    rolls = [f"{x.player} {x.face}" for x in events if isinstance(x, e.RolledOff)]
    if rolls:
        yield None, f"The roll-off: {listed(rolls[:players])}."
    if rolls[players:]:
        yield None, f"Those who tied rolled again: {listed(rolls[players:])}."


def _result(winners: list[str]) -> str:
    if not winners:
        return "The game is lost: nobody wins."
    return f"{listed(winners)} {'wins' if len(winners) == 1 else 'win'}!"


def sketch(board: Board) -> str:
    """A board in a few words."""
    jumps = f"{counted(len(board.snakes), 'snake')} and {counted(len(board.ladders), 'ladder')}"
    return f"{board.squares:,} squares with {jumps}"


_WAYS = {
    e.Moved: "to",
    e.Bounced: "back to",
    e.Slid: "down a snake to",
    e.Climbed: "up a ladder to",
    e.Sent: "sent to",
}


def label_of_move(move: Move, roller: str, path: Sequence[e.Event]) -> str:
    """What a move is called as a choice, given the events that it would lead to."""
    if not move.pips:
        return move.label or f"Stay on {move.origin}"
    legs = [
        f"{_WAYS[type(event)]} {event.target}"
        for event in path
        if isinstance(event, e.PawnEvent) and event.player == move.player
    ]
    whose = "" if move.player == roller else f"{move.player} "
    where = f" {', '.join(legs)}" if legs else f": no room, so stay on {move.origin}"
    lead = f"{move.label}: move" if move.label else "Move"
    return f"{lead} {whose}by {move.pips}{where}"


def label_of_landing(square: int, end: int) -> str:
    """What it is called, as a choice, to let a pawn land as usual."""
    verb = "Slide down to" if end < square else "Climb up to" if end > square else "Stay on"
    return f"{verb} {end}"
