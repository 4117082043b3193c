"""Turn an untrusted log into a history, or say why it is no game."""

from collections.abc import Iterable, Mapping
from itertools import pairwise
from typing import Any

from .._errors import SaveError
from .._model import events as e
from .._model.consistency import fault_in, fault_in_names
from .._model.reducer import REDUCERS, begin
from .._model.state import State
from .._text import safe_repr
from .entries import Comment, Cursor, Entry, fault_in_comment
from .history import History, Record, Step
from .rows import entry_from, to_dict

Rows = Iterable[e.Event | Mapping[str, Any]]

_JUMPS = (e.Slid, e.Climbed)
_USES_OF_A_ROLL = (e.Moved, e.Stayed)
_ENDS_A_STEP = (e.Closing, e.Reseated, e.Reseeded)


class Reader:
    """Give it a log's entries in order. `result` has the whole steps, `pending` what follows."""

    def __init__(self, opening: State | None = None) -> None:
        """An `opening` stands in for the state after step 0, as the test kit's games need."""
        self.cursor: Step | None = None
        self.pending: list[e.Event] = []
        self._opening = opening
        self._history: History | None = None
        self._numbered: list[Step] | None = []
        """The steps in the order of the log, unless it is being read from the middle."""
        self._state: State | None = None
        self._seed: int | None = None
        self._draws = 0
        self._promised: list[e.Effect | e.Chance] = []
        """The events that the choice just made has yet to bring, the next one last."""

    @classmethod
    def after(cls, history: History, cursor: Step) -> "Reader":
        """A reader of the events that follow this step."""
        reader = cls()
        reader._numbered = None
        reader._go_to(history, cursor)
        return reader

    def result(self) -> tuple[Step, History]:
        """The cursor, and the history that it stands in."""
        if self._history is None or self.cursor is None:
            raise SaveError("the events end before the game has started")
        return self.cursor, self._history

    def add_rows(self, rows: Rows) -> "Reader":
        """Take rows, or the values that they stand for, which are checked just as strictly."""
        if isinstance(rows, (str, Mapping)) or not isinstance(rows, Iterable):
            raise SaveError(f"events or their rows are given as a list, not as {safe_repr(rows)}")
        for number, row in enumerate(rows, 1):
            try:
                self.add(entry_from(to_dict(row) if isinstance(row, Entry) else row))
            except SaveError as error:
                raise SaveError(f"event {number}: {error}", code=error.code, line=number) from None
        return self

    def add(self, entry: Entry) -> None:
        if isinstance(entry, e.Event):
            self._add_event(entry)
            return
        name, steps = type(entry).__name__, self._numbered
        if steps is None or self._history is None or self.pending:
            raise SaveError(f"a {name} comes only between the steps of a whole save")
        if not 0 <= entry.step < len(steps):
            fault = f"points at step {entry.step}, but the steps so far are 0 to {len(steps) - 1}"
            raise SaveError(f"the {name} {fault}")
        self._point_at(self._history, steps[entry.step], entry)

    def _point_at(self, history: History, step: Step, entry: Cursor | Comment) -> None:
        if isinstance(entry, Cursor):
            self._go_to(history.through(step), step)
        elif fault := fault_in_comment(entry.text):
            raise SaveError(fault)
        else:
            self._history = history.with_comment(step, entry.text)

    def _go_to(self, history: History, step: Step) -> None:
        self._history, self.cursor = history, step
        _, self._state, self._seed, self._draws = step.record

    def _add_event(self, event: e.Event) -> None:
        state = self._state
        if state is None:
            state = begin(_setup(event))
        elif fault := fault_in(state, event) or self._fault_in_sequence(state, event):
            step = self.cursor.depth + 1 if self.cursor else 0
            raise SaveError(f"impossible {type(event).__name__} in step {step}: {fault}")
        else:
            state = REDUCERS[type(event)](state, event)
        self._state = state
        self._draws += type(event) in e.DRAWS
        if isinstance(event, (e.Started, e.Reseeded)):
            self._seed, self._draws = event.seed, 0
        self.pending.append(event)
        if isinstance(event, _ENDS_A_STEP):
            self._add_step(Record(tuple(self.pending), state, self._seed, self._draws))

    def _add_step(self, record: Record) -> None:
        if self._history is None or self.cursor is None:
            history, depth = History.begun(record._replace(state=self._opening or record.state)), 0
        else:
            history, depth = self._history.then(self.cursor, record), self.cursor.depth + 1
        self.pending = []
        self._go_to(history, step := history.at(depth))
        if self._numbered is not None:
            self._numbered.append(step)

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
