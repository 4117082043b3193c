"""What things are called: pawns, and the choices that the engine makes up itself."""

import string
import unicodedata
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


def pawn_letters(names: Sequence[str]) -> tuple[str, ...]:
    """A different letter for each player's pawn, so that every picture can show the same one.

    It is their initial, or if an earlier player has that, another letter of their name: Mum, Max
    and Mia get M, A and I. It may be of any script, and so two cells wide. Failing that it is any
    of A to Z, or at last the number of their seat.
    """
    wishes = [_letters(name) for name in names]
    owners: dict[str, int] = {}
    for seat, wish in enumerate(wishes):
        if wish:
            owners.setdefault(wish[0], seat)
    # Everyone's own letters come before anyone's spare one.
    for choices in (wishes, [string.ascii_uppercase] * len(names)):
        for seat in sorted(set(range(len(names))) - set(owners.values())):
            if letter := next((letter for letter in choices[seat] if letter not in owners), None):
                owners[letter] = seat
    letters = {seat: letter for letter, seat in owners.items()}
    return tuple(letters.get(seat, str(seat + 1)) for seat in range(len(names)))


def _letters(name: str) -> str:
    """Its words' initials and then all its letters. Capitals lose their accents."""
    words = unicodedata.normalize("NFKC", name).upper().split()
    letters = filter(str.isalpha, [*(word[0] for word in words), *"".join(words)])
    # Taking a letter apart would also split a Korean syllable, or take the voicing off a kana.
    return "".join(unicodedata.normalize("NFD", c)[0] if c.isupper() else c for c in letters)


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
