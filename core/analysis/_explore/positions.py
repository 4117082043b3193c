"""States as short tuples of numbers, so that a walk can hold and compare very many."""

from collections.abc import Callable, Hashable
from operator import itemgetter
from typing import Any, NamedTuple

import attrs

from ..._model.board import fingerprint
from ..._model.state import Note, Player, State, changed
from .read_tracking import Reads

Position = tuple[int, ...]
"""The number of each part of a state: its frame, its faces, its order, and then each pawn."""
FRAME, FACES, ORDER, FIRST_PAWN = range(4)

OPTIONAL: Reads = {"turn", "score", "marks", "badges", "order", "last roll"}
"""A position leaves these out unless it is told to keep them. Of the order it then holds only the
`seating`: who follows whom, but not who begins. The last is the faces that are still showing when a
turn has ended."""


class Pawn(NamedTuple):
    player: Player
    notes: tuple[Note, ...]


class Positions:
    """Takes states apart, and puts them together again."""

    def __init__(self, kept: Reads) -> None:
        self.kept = kept
        self.parts: list[Any] = []
        self._numbers: dict[Hashable, int] = {}
        self._blank: dict[str, object] = {"players": (), "faces": (), "order": ()}
        self._blank |= dict.fromkeys({"marks", "badges"} - kept, ())
        apart = (*self._blank, "memory", "board", "turn", "turn_limit")
        self._plain = itemgetter(*(name for name in attrs.fields_dict(State) if name not in apart))

    def of(self, state: State) -> Position:
        return tuple([self.part(state, at) for at in range(FIRST_PAWN + len(state.names))])

    def part(self, state: State, at: int) -> int:
        """The number of the part of a state that stands at this place in a position."""
        if at >= FIRST_PAWN:
            return self._pawn(state, state.players[at - FIRST_PAWN])
        if at == FRAME:
            return self._frame(state)
        if at == FACES:
            return self._number(state.faces, lambda: state.faces)
        first = 0 if "order" in self.kept else state.order.index(state.names[0])
        order = state.order[first:] + state.order[:first]
        return self._number(order, lambda: order)

    def _number(self, key: Hashable, make: Callable[[], object]) -> int:
        """Keys are of plain values, which are far quicker to compare than the parts themselves."""
        number = self._numbers.setdefault(key, len(self.parts))
        if number == len(self.parts):
            self.parts.append(make())
        return number

    def _pawn(self, state: State, player: Player) -> int:
        notes = tuple([n for n in state.memory if n.player == player.name and n.scope != "go"])
        score = player.score if "score" in self.kept else 0
        key = player.name, player.square, score, player.cards, player.computer, notes
        return self._number(key, lambda: Pawn(changed(player, score=score), notes))

    def _frame(self, state: State) -> int:
        turn, limit = state.turn, state.turn_limit
        if "turn" not in self.kept:
            turn, limit = min(1, turn), limit and 1
        notes = tuple([note for note in state.memory if not note.player or note.scope == "go"])
        plain, board = self._plain(vars(state)), fingerprint(state.board)
        return self._number(
            (plain, board, turn, limit, notes, bool(state.faces)),
            lambda: changed(state, memory=notes, turn=turn, turn_limit=limit, **self._blank),
        )

    def frame(self, position: Position) -> State:
        """All of a state that is in no other part."""
        frame: State = self.parts[position[FRAME]]
        return frame

    def state(self, position: Position, **more: object) -> State:
        frame, faces, order, *pawns = map(self.parts.__getitem__, position)
        players, notes = zip(*pawns, strict=True)
        memory = frame.memory
        if any(notes):
            memory = tuple(sorted(sum(notes, memory)))
        state: State = changed(
            frame, faces=faces, order=order, players=players, memory=memory, **more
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
