"""What the engine calls the choices that it makes up itself."""

from collections.abc import Sequence

from .._model import events as e
from .._model.proposals import Move

_WAYS = {
    e.Moved: "to",
    e.Bounced: "back to",
    e.Slid: "down a snake to",
    e.Climbed: "up a ladder to",
    e.Sent: "sent to",
}


def label_of_move(move: Move, roller: str, path: Sequence[e.Event] | None) -> str:
    """What a move is called as a choice, given the events that it leads to, if that is sure."""
    if not move.pips:
        return move.label or ("Take a chance" if path is None else f"Stay on {move.origin}")
    legs = [
        f"{_WAYS[type(event)]} {event.target}"
        for event in path or ()
        if isinstance(event, e.PawnEvent) and event.player == move.player
    ]
    whose = "" if move.player == roller else f"{move.player} "
    where = f" {', '.join(legs)}" if legs else f": no room, so stay on {move.origin}"
    where = ", and take a chance" if path is None else where
    lead = f"{move.label}: move" if move.label else "Move"
    return f"{lead} {whose}by {move.pips}{where}"


def label_of_landing(square: int, end: int | None) -> str:
    """What it is called, as a choice, to let a pawn land as usual."""
    if end is None:
        return f"Take a chance on {square}"
    verb = "Slide down to" if end < square else "Climb up to" if end > square else "Stay on"
    return f"{verb} {end}"
