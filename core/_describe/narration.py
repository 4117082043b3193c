"""Events in plain sentences. Like the reducer, this needs no plugin."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, islice, takewhile, zip_longest

from .._model import events as e
from .._model.board import Board
from .._model.state import State
from .._text import counted, listed
from .board_changes import by_place, changed_jumps, changed_marks

Clause = tuple[str | None, str]
"""A subject and what they did, or no subject and a whole sentence."""


def narrate(events: Sequence[e.Event], before: State) -> list[str]:
    """The sentences for one step's events, given the state `before` it.

    Step 0 has no state before it, so give the state after it.
    """
    sentences: list[str] = []
    # A player's doings in a row share a sentence.
    for subject, clauses in groupby(_clauses(events, before), key=lambda clause: clause[0]):
        texts = [text for _, text in clauses]
        sentences += texts if subject is None else [f"{subject} {listed(texts)}."]
    if not sentences and events and isinstance(chose := events[0], e.Chose):
        return [f'{chose.player} chose "{chose.label}".']
    return sentences


def _clauses(events: Sequence[e.Event], before: State) -> Iterator[Clause]:
    board = before.board
    shown = by_place(before.marks if e.Marked in map(type, events) else ())
    made: list[e.Marked] = []
    for index, (event, following) in enumerate(zip_longest(events, events[1:])):
        match event:
            case e.Started(players=seats, board=board):
                shown = {}
                verb = "plays" if len(seats) == 1 else "play"
                yield None, f"{listed(s.name for s in seats)} {verb} on {board.summary}."
                yield from _roll_off(events, len(seats))
            case e.LevelBegan(board):
                shown = {}
                yield None, f"The next level is played on {board.summary}."
            case e.Rebuilt(rebuilt):
                yield None, changed_jumps(board, rebuilt)
                board = rebuilt
            case e.Marked():
                made.append(event)
                if not isinstance(following, e.Marked):
                    yield from ((None, told) for told in changed_marks(shown, by_place(made)))
                    shown |= by_place(made)
                    made = []
            case e.Stayed(name, square, pips) if _lengthened(events[0], event, board):
                yield name, f"stayed on {square}, with no room to move {pips}"
            case e.Ended():
                yield None, _result([x.player for x in events if isinstance(x, e.Won)])
            case _ if sentence := _sentence(event):
                yield None, sentence
            case _ if deed := _deed(event, board):
                yield deed
        if (
            isinstance(event, e.PawnEvent)
            and event.target == board.squares
            and not _goes_on(event.player, islice(events, index + 1, None))
        ):
            yield event.player, "got home"


def _lengthened(first: e.Event, stay: e.Stayed, board: Board) -> bool:
    """Whether the roll would have fitted, had a rule not made the move longer."""
    room = board.squares - stay.square
    return isinstance(first, e.Rolled) and sum(first.faces) <= room < stay.pips


def _goes_on(player: str, later: Iterable[e.Event]) -> bool:
    """Whether the pawn is released or moves again in this level, as it does when it bounces."""
    in_level = takewhile(lambda event: not isinstance(event, e.LevelEnded), later)
    return any(isinstance(x, e.PawnEvent | e.Released) and x.player == player for x in in_level)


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
        case e.Teamed(()):
            return "Everyone is on one team."
        case e.Teamed([name]):
            return f"{name} plays alone."
        case e.Teamed(names):
            return f"{listed(names)} are one side."
        case e.Badged(name, text) if text:
            return f"{name}: {text}."
        case e.Reseeded():
            return "From here on, the dice are new."
        case e.Reseated(name, None):
            return f"A person takes {name}'s seat."
        case e.Reseated(name, level):
            return f"The computer ({level}) takes {name}'s seat."
    return None


def _deed(event: e.Event, board: Board) -> Clause | None:
    match event:
        case e.Rolled(name, faces):
            return name, f"rolled {'+'.join(map(str, faces))}"
        case e.Recast(name, faces):
            return name, f"played {'+'.join(map(str, faces))} as the roll"
        case e.Released(name):
            return name, "must play on"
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
        case e.Stayed(name, square, pips) if pips < 0:
            return name, f"stayed on {square}, with no room to go back {-pips}"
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
