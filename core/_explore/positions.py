"""States as short tuples of numbers, so that a walk can hold and compare very many."""

from collections.abc import Hashable
from typing import Any, NamedTuple

from .._decider.read_tracking import Reads
from .._model.board import fingerprint
from .._model.state import Note, Player, State, changed

Position = tuple[int, ...]
"""The number of each part of a state: its frame, its faces, its order, and then each pawn."""
FRAME, FACES, ORDER, FIRST_PAWN = range(4)

OPTIONAL: Reads = {"turn", "score", "marks", "badges", "order", "last roll"}
"""A position leaves these out unless it is told to keep them. Of the order it then holds only the
`seating`: who follows whom, but not who begins. The last is the faces that are still showing when a
turn has ended."""


class Frame(NamedTuple):
    """All of a state that is in no other part."""

    state: State
    rolled: bool
    board: bytes


class Pawn(NamedTuple):
    player: Player
    notes: tuple[Note, ...]


class Numbering(list[Any]):
    """The values seen so far. Called with one, it gives its index."""

    def __init__(self) -> None:
        self._numbers: dict[Hashable, int] = {}

    def __call__(self, value: Hashable) -> int:
        number = self._numbers.setdefault(value, len(self))
        if number == len(self):
            self.append(value)
        return number


class Positions:
    """Takes states apart, and puts them together again."""

    def __init__(self, kept: Reads) -> None:
        self.kept = kept
        self.parts = Numbering()

    def of(self, state: State) -> Position:
        return tuple([self.part(state, at) for at in range(FIRST_PAWN + len(state.names))])

    def part(self, state: State, at: int) -> int:
        """The number of the part of a state that stands at this place in a position."""
        if at >= FIRST_PAWN:
            return self.parts(self._pawn(state, state.players[at - FIRST_PAWN]))
        if at == FRAME:
            return self.parts(self._frame(state))
        if at == FACES:
            return self.parts(state.faces)
        first = 0 if "order" in self.kept else state.order.index(state.names[0])
        return self.parts(state.order[first:] + state.order[:first])

    def _pawn(self, state: State, player: Player) -> Pawn:
        notes = [n for n in state.memory if n.player == player.name and n.scope != "go"]
        return Pawn(player if "score" in self.kept else changed(player, score=0), tuple(notes))

    def _frame(self, state: State) -> Frame:
        blank: dict[str, object] = dict.fromkeys({"marks", "badges"} - self.kept, ())
        if "turn" not in self.kept:
            blank |= {"turn": min(1, state.turn), "turn_limit": state.turn_limit and 1}
        notes = tuple([note for note in state.memory if not note.player or note.scope == "go"])
        frame = changed(state, players=(), faces=(), order=(), memory=notes, **blank)
        return Frame(frame, bool(state.faces), fingerprint(state.board))

    def frame(self, position: Position) -> State:
        """The state without its faces, order and pawns."""
        frame: State = self.parts[position[FRAME]].state
        return frame

    def state(self, position: Position, **more: object) -> State:
        frame, faces, order, *pawns = map(self.parts.__getitem__, position)
        players, notes = zip(*pawns, strict=True)
        memory = frame.state.memory
        if any(notes):
            memory = tuple(sorted(sum(notes, memory)))
        state: State = changed(
            frame.state, faces=faces, order=order, players=players, memory=memory, **more
        )
        return state


def changes(before: State, after: State, read: tuple[int, ...]) -> tuple[int, ...]:
    """The places whose parts may differ after a leg that read these, of which the frame is one."""
    # Only the faces can be changed unread, and then the frame says whether there were any.
    places = [FRAME, FACES] if after.faces != before.faces else [FRAME]
    if ORDER in read and after.order != before.order:
        places.append(ORDER)
    noted = after.memory is not before.memory
    for at in read:
        seat = at - FIRST_PAWN
        if seat >= 0 and (noted or after.players[seat] is not before.players[seat]):
            places.append(at)
    return tuple(places)
