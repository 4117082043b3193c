"""Turn an untrusted stream of events into steps, or say why it is no game."""

from itertools import pairwise

from .._errors import SaveError
from .._history import Record
from .._model import events as e
from .._model.consistency import fault_in, fault_in_names
from .._model.reducer import begin, evolve
from .._model.state import State
from .._text import shown

_DRAWS = (e.Rolled, e.RolledOff, e.Drew)
_JUMPS = (e.Slid, e.Climbed)
_USES_OF_A_ROLL = (e.Moved, e.Stayed)


class Reader:
    """Feed it events in order. `records` holds the finished steps, `pending` what follows."""

    def __init__(self) -> None:
        self.records: list[Record] = []
        self.pending: list[e.Event] = []
        self._state: State | None = None
        self._draws = 0
        self._promised: list[e.Event] = []

    def add(self, event: e.Event) -> None:
        state = self._state
        if state is None:
            state = begin(_setup(event))
        elif fault := fault_in(state, event) or self._fault_in_sequence(state, event):
            step = len(self.records)
            raise SaveError(f"impossible {type(event).__name__} in step {step}: {fault}")
        else:
            state = evolve(state, event)
        self._state = state
        self._draws += type(event) in _DRAWS
        self.pending.append(event)
        if isinstance(event, e.Closing):
            self.records.append(Record(tuple(self.pending), state, self._draws))
            self.pending = []

    def _fault_in_sequence(self, state: State, event: e.Event) -> str | None:
        if self._promised and event != self._promised.pop():
            return "it is not what the choice that was made holds"
        if isinstance(event, e.Chose):
            self._promised += reversed(state.choices[event.index].events)
        elif isinstance(event, e.Closing) and event.after != len(self.pending):
            return f"it should come after {event.after} events, not {len(self.pending)}"
        elif isinstance(event, e.Ordered) and state.phase == "opening":
            return _fault_in_order(self.pending, event.players)
        elif isinstance(event, _JUMPS) and not event.rule and e.GoBegan in map(type, self.pending):
            return "the go in which the pawn landed is over"
        if self.pending and not state.rules:
            return _fault_in_plain_go(state, self.pending[-1], event)
        return None


def _fault_in_order(before: list[e.Event], order: tuple[str, ...]) -> str | None:
    setup, *rolls = before
    assert isinstance(setup, e.Started)
    faces: dict[str, tuple[int, ...]] = {seat.name: () for seat in setup.players}
    for roll in rolls:
        assert isinstance(roll, e.RolledOff)
        faces[roll.player] += (roll.face,)
    if setup.order == "listed":
        return None if not rolls and order == tuple(faces) else "it is not the listed order"
    descending = all(faces[first] > faces[second] for first, second in pairwise(order))
    return None if descending else "it is not the order that the roll-off gave"


def _fault_in_plain_go(state: State, last: e.Event, event: e.Event) -> str | None:
    """With no variant to excuse it, each of these must follow from the event before."""
    board = state.board
    on_jump = isinstance(last, e.Moved) and (
        last.target in board.snakes or last.target in board.ladders
    )
    causes = isinstance(last, e.Rolled), on_jump, isinstance(last, e.GoBegan)
    kind = type(event)
    if causes != (kind in _USES_OF_A_ROLL, kind in _JUMPS, kind is e.RollDue):
        return f"with no variant it cannot follow that {type(last).__name__}"
    return None


def _setup(event: e.Event) -> e.Started:
    if not isinstance(event, e.Started):
        raise SaveError(f"a game begins with Started, not {type(event).__name__}")
    if event.format != e.FORMAT:
        raise SaveError(f"there is no format {shown(event.format)}; this version reads {e.FORMAT}")
    if fault := fault_in_names(seat.name for seat in event.players):
        raise SaveError(fault)
    names = [rule.name for rule in event.rules]
    if names != sorted(set(names)):
        raise SaveError("the rules must be listed once each, in order of name")
    return event
