"""Turn an untrusted stream of events into steps, or say why it is no game."""

from . import _events as e
from ._consistency import fault_in, fault_in_names
from ._errors import SaveError
from ._history import Record
from ._reducer import begin, evolve
from ._state import State
from ._text import shown

_DRAWS = (e.Rolled, e.RolledOff, e.Drew)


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
