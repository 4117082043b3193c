"""Every step that a game has known, as an immutable tree.

A line is one way through the tree, from the first step to one that nothing follows. Looking a step
up, adding one and changing line each take about the same time, however large the tree is.
"""

from bisect import bisect_left
from collections.abc import Container, Iterable
from typing import NamedTuple, TypeVar

import attrs

from .._model.events import Event, Started
from .._model.state import State
from .int_map import IntMap

_FORK_KEYS = 2**20


class Record(NamedTuple):
    """What a step did: its events, and the state and the luck after them."""

    events: tuple[Event, ...]
    state: State
    seed: int | None
    draws: int


@attrs.frozen(eq=False, repr=False)
class Step:
    """A record's place in the tree."""

    record: Record
    depth: int = 0
    """Its number in every line that passes through it."""
    line: int = 0
    """The line in which it was first played."""
    parent: "Step | None" = None
    older: "Step | None" = None
    """The step that was added just before it, in whatever line."""


@attrs.frozen(eq=False, repr=False)
class Remark:
    """A comment that was made on a step, or with no text, taken back."""

    step: Step
    text: str
    older: "Remark | None"


_Link = TypeVar("_Link", Step, Remark)


def _oldest_first(newest: _Link | None, besides: Container[_Link]) -> list[_Link]:
    found = []
    while newest is not None and newest not in besides:
        found.append(newest)
        newest = newest.older
    return found[::-1]


class Line(NamedTuple):
    by_depth: IntMap[Step]
    """Past `end`, it may still hold the steps of the line that this one branched from."""
    end: Step

    def with_end(self, step: Step) -> "Line":
        return Line(self.by_depth.put(step.depth, step), step)


@attrs.frozen(eq=False, repr=False)
class History:
    """The tree, and which of its lines is the present one."""

    present: Line
    newest: Step
    line_count: int
    other_lines: IntMap[Line]
    """By number. The entry for the present line is out of date until that line is left."""
    forks: IntMap[tuple[Step, ...]]
    """A hash table of the steps that have a sibling, by their parent and their events."""
    newest_remark: Remark | None

    @classmethod
    def begun(cls, opening: Record) -> "History":
        root = Step(opening)
        return cls(Line(IntMap(), root).with_end(root), root, 1, IntMap(), IntMap(), None)

    @classmethod
    def of_one_line(cls, records: Iterable[Record]) -> "History":
        opening, *rest = records
        history = cls.begun(opening)
        for record in rest:
            history = history.then(history.newest, record)
        return history

    @property
    def setup(self) -> Started:
        first = self.at(0).record.events[0]
        assert isinstance(first, Started)
        return first

    def at(self, depth: int) -> Step:
        """A step of the present line."""
        return self.present.by_depth[depth]

    def steps(self, besides: Container[Step] = ()) -> list[Step]:
        """The steps of all lines, oldest first. `besides` holds all of those up to some point."""
        return _oldest_first(self.newest, besides)

    def remarks(self, besides: Container[Remark] = ()) -> list[Remark]:
        """Likewise the remarks."""
        return _oldest_first(self.newest_remark, besides)

    def on_line(self, number: int) -> "History":
        lines = self.other_lines.put(self.present.end.line, self.present)
        return attrs.evolve(self, present=lines[number], other_lines=lines)

    def passes(self, step: Step) -> bool:
        """Whether the step is on the present line."""
        return step.depth <= self.present.end.depth and self.at(step.depth) is step

    def through(self, step: Step) -> "History":
        """On the present line if that passes through the step, and else on the step's own."""
        return self if self.passes(step) else self.on_line(step.line)

    def child(self, parent: Step, events: tuple[Event, ...]) -> Step | None:
        """The step with these events after `parent`, which is on the present line, if any."""
        if parent is self.present.end:
            return None
        if (following := self.at(parent.depth + 1)).record.events == events:
            return following
        siblings = self.forks.get(_fork_key(parent, events), ())
        return next((s for s in siblings if s.parent is parent and s.record.events == events), None)

    def then(self, parent: Step, record: Record) -> "History":
        """With the record after `parent` on the present line. If others follow that, it forks."""
        present, newest, count = self.present, self.newest, self.line_count
        lines, forks, remark = self.other_lines, self.forks, self.newest_remark
        if parent is present.end:
            step = Step(record, parent.depth + 1, parent.line, parent, newest)
            return History(present.with_end(step), step, count, lines, forks, remark)
        if known := self.child(parent, record.events):
            return self.through(known)
        step = Step(record, parent.depth + 1, count, parent, newest)
        for sibling in (self.at(step.depth), step):
            key = _fork_key(parent, sibling.record.events)
            if sibling not in (alike := forks.get(key, ())):
                forks = forks.put(key, (*alike, sibling))
        lines = lines.put(present.end.line, present)
        return History(present.with_end(step), step, count + 1, lines, forks, remark)

    def with_comment(self, step: Step, text: str) -> "History":
        return attrs.evolve(self, newest_remark=Remark(step, text, self.newest_remark))

    def comments(self) -> dict[Step, str]:
        """The last remark on each step, unless it was taken back."""
        latest = {remark.step: remark.text for remark in self.remarks()}
        return {step: text for step, text in latest.items() if text}

    def comments_by_depth(self) -> dict[int, str]:
        """Those of the present line."""
        return dict(
            sorted((s.depth, text) for s, text in self.comments().items() if self.passes(s))
        )

    def trimmed(self, depth: int) -> "History":
        """Only the present line as far as that step, with its comments."""
        history = History.of_one_line(self.at(n).record for n in range(depth + 1))
        for n, text in self.comments_by_depth().items():
            if n <= depth:
                history = history.with_comment(history.at(n), text)
        return history

    def last_shared(self, other: "History", depth: int) -> int:
        """How far the two present lines are alike, up to that depth. It is -1 if nowhere."""
        # Lines that share a step's very object share all before it, so those need no comparing.
        n = bisect_left(range(depth + 1), True, key=lambda n: self.at(n) is not other.at(n))
        while n <= depth and self.at(n).record.events == other.at(n).record.events:
            n += 1
        return n - 1

    def holds(self, other: "History") -> bool:
        """Whether every step and every comment of the other is also here."""
        first, *rest = other.steps()
        if first.record.events != self.at(0).record.events:
            return False
        twins: dict[Step | None, Step] = {first: self.at(0)}
        for step in rest:
            parent = twins[step.parent]
            if (twin := self.through(parent).child(parent, step.record.events)) is None:
                return False
            twins[step] = twin
        theirs = {twins[step]: text for step, text in other.comments().items()}
        return theirs.items() <= self.comments().items()


def _fork_key(parent: Step, events: tuple[Event, ...]) -> int:
    return hash((parent, events)) % _FORK_KEYS
