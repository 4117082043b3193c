"""Turn an untrusted stream of events into steps, or say why it is no game."""

from itertools import pairwise

from .._errors import SaveError
from .._history import Record
from .._model import events as e
from .._model.consistency import fault_in, fault_in_names
from .._model.reducer import REDUCERS, begin
from .._model.state import State
from .._text import safe_repr

_JUMPS = (e.Slid, e.Climbed)
_USES_OF_A_ROLL = (e.Moved, e.Stayed)


class Reader:
    """Feed it events in order. `records` holds the finished steps, `pending` what follows."""

    def __init__(self, last: Record | None = None, steps: int = 0) -> None:
        """To read on from a game, give its `last` step, and how many `steps` it has."""
        self.records: list[Record] = []
        self.pending: list[e.Event] = []
        self._state = None if last is None else last.state
        self._draws = 0 if last is None else last.draws
        self._steps_before = steps
        self._promised: list[e.Effect | e.Chance] = []
        """The events that the choice just made has yet to bring, the next one last."""

    def add(self, event: e.Event) -> None:
        state = self._state
        if state is None:
            state = begin(_setup(event))
        elif fault := fault_in(state, event) or self._fault_in_sequence(state, event):
            step = self._steps_before + len(self.records)
            raise SaveError(f"impossible {type(event).__name__} in step {step}: {fault}")
        else:
            state = REDUCERS[type(event)](state, event)
        self._state = state
        self._draws += type(event) in e.DRAWS
        self.pending.append(event)
        if isinstance(event, (e.Closing, e.Reseated)):
            self.records.append(Record(tuple(self.pending), state, self._draws))
            self.pending = []

    def _fault_in_sequence(self, state: State, event: e.Event) -> str | None:
        if self._promised and not self._keeps_promise(event):
            return "it is not what the choice that was made holds"
        if isinstance(event, e.Chose):
            self._promised += reversed(state.choices[event.index].events)
        elif isinstance(event, e.Closing) and event.after != len(self.pending):
            return f"it should come after {event.after} events, not {len(self.pending)}"
        elif isinstance(event, e.Ordered) and state.phase == "opening":
            return _fault_in_order(self.pending, event.players)
        elif isinstance(event, _JUMPS) and not event.rule and _is_a_fresh_go(self.pending):
            return "the go in which the pawn landed is over"
        if self.pending and not state.rules:
            return _fault_in_plain_go(state, self.pending[-1], event)
        return None

    def _keeps_promise(self, event: e.Event) -> bool:
        promised = self._promised.pop()
        if not isinstance(promised, e.Chance):
            return event == promised
        if not isinstance(event, e.Drew) or not 0 <= event.outcome < len(promised.outcomes):
            return False
        self._promised += reversed(promised.outcomes[event.outcome][1])
        return True


def _is_a_fresh_go(step: list[e.Event]) -> bool:
    """Whether a go has begun in this step, and no rule has acted in it."""
    marks = (event for event in reversed(step) if event.rule or isinstance(event, e.GoBegan))
    return isinstance(next(marks, None), e.GoBegan)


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
    on_jump = isinstance(last, e.Moved) and last.target in state.board.jumps
    causes = isinstance(last, e.Rolled), on_jump, isinstance(last, e.GoBegan)
    kind = type(event)
    if causes != (kind in _USES_OF_A_ROLL, kind in _JUMPS, kind is e.RollDue):
        return f"with no variant it cannot follow that {type(last).__name__}"
    return None


def _setup(event: e.Event) -> e.Started:
    if not isinstance(event, e.Started):
        raise SaveError(f"a game begins with Started, not {type(event).__name__}")
    if event.format != e.FORMAT:
        raise SaveError(
            f"there is no format {safe_repr(event.format)}; this version reads {e.FORMAT}"
        )
    if fault := fault_in_names(seat.name for seat in event.players):
        raise SaveError(fault)
    names = [rule.name for rule in event.rules]
    if names != sorted(set(names)):
        raise SaveError("the rules must be listed once each, in order of name")
    return event
