"""Walk the real engine over every outcome, to get a game as a graph."""

import itertools
import threading
from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from typing import Any, ClassVar, Literal

from ..._model.state import State
from ..._rules.rulebook import Rulebook
from .legs import ROLL, Chooser, Fork, Leg, Stop, TransitionCache, unoffered
from .positions import OPTIONAL, Position
from .read_tracking import Reads
from .ways import NotSolvable, TooBig

Action = tuple[Any, ...]
"""Edges, three items to each: a chance, the node that it leads to, and the number of what it adds
to the tally. A tuple for each edge would keep the garbage collector as busy as the walk."""
Kind = Stop | Literal["choice"]


class _ReadMore(Exception):
    """A rule has read a part of the state that the walk left out."""


class Walk(ABC):
    """A graph of positions. Each node has a kind, a position and its actions.

    A roll has one action, a choice has one for each distinct thing to do, and an end has none. With
    a `chooser`, a choice has only the one action that it takes. Subclasses give the actions of the
    other kinds, at which their legs stop.

    Positions leave out whatever is `OPTIONAL`. If a rule reads such a part, the walk starts again
    and keeps it.
    """

    leg: ClassVar[type[Leg]]
    may_keep = OPTIONAL

    def __init__(self, rules: Rulebook, chooser: Chooser | None = None) -> None:
        self.rules, self.chooser = rules, chooser
        self._lock = threading.Lock()
        self.begin(set())

    def begin(self, kept: Reads) -> None:
        self.cache = TransitionCache(self.rules, self.leg, kept, self.chooser)
        self.positions = self.cache.positions
        self.kinds: list[Kind] = []
        self.places: list[Position] = []
        self.actions: list[tuple[Action, ...]] = []
        self.tallies = defaultdict[tuple[int, ...], int](itertools.count().__next__)
        self._nodes: dict[Hashable, int] = {}
        self._pending: list[tuple[int, Fork | None]] = []
        self._edges, self._complete = 0, False

    # For subclasses to implement.

    @abstractmethod
    def stop_of(self, state: State) -> tuple[Position, Stop | None]:
        """The position of a real state, and its stop unless it waits for a choice."""

    @abstractmethod
    def actions_at(self, kind: Stop, position: Position) -> tuple[Action, ...]:
        """The actions of a node of the kind `go` or `turn`."""

    @abstractmethod
    def check(self, position: Position) -> None:
        """Raise `NotSolvable` if what has been seen, this position last, makes it pointless."""

    def turns_pass(self) -> None:  # noqa: B027
        """Called when every position of one turn has been visited, before those of the next."""

    # Exploring.

    def explore(
        self, roots: Sequence[State], budget: int, on_edges: Callable[[int], object] = int
    ) -> None:
        """Visit all that can follow the roots, unless that takes more than `budget` edges."""
        while True:
            try:
                return self._explore(roots, budget, on_edges)
            except _ReadMore:
                self.begin(self.cache.reads & self.may_keep | self.positions.kept)

    def _explore(
        self, roots: Sequence[State], budget: int, on_edges: Callable[[int], object]
    ) -> None:
        self.cache.most_ways = budget
        for root in roots:
            self.locate(root)
        next_turn: list[tuple[int, Fork | None]] = []
        while self._pending or next_turn:
            if not self._pending:
                self.turns_pass()
                starting, next_turn = next_turn, []
                for node, _ in starting:
                    self._visit(node, None, on_edges)
            elif self.kinds[(entry := self._pending.pop())[0]] == "turn":
                next_turn.append(entry)
            else:
                self._visit(*entry, on_edges)
        self._complete = True

    def _visit(self, node: int, fork: Fork | None, on_edges: Callable[[int], object]) -> None:
        kind, position, before = self.kinds[node], self.places[node], self._edges
        try:
            if fork:
                self.actions[node] = self._choices(position, fork)
            elif kind == "roll":
                self.actions[node] = (self.action(position, ROLL),)
            elif kind != "over" and kind != "choice":
                self.actions[node] = self.actions_at(kind, position)
        finally:
            # Also after a rule's error, which may be the fault of a state that cannot arise.
            if kind != "choice":
                self.check(position)
            if self.cache.reads & self.may_keep - self.positions.kept:
                raise _ReadMore
        on_edges(self._edges - before)

    def _choices(self, position: Position, fork: Fork) -> tuple[Action, ...]:
        taken = self.cache.taken(position, fork) if fork.previews else fork.taken
        if taken is None:
            return (self.action(position, self.cache.tasks((Leg.offer_moves,))),)
        actions = [self.action(position, task) for task in fork.tasks]
        if len(taken) == 1:
            return (actions[taken[0]],)
        if taken:
            edges = [item for number in taken for item in actions[number]]
            edges[::3] = [chance / len(taken) for chance in edges[::3]]
            return (tuple(edges),)
        distinct: dict[object, Action] = {}
        for action in actions:
            distinct.setdefault(outcome_of(action), action)
        return tuple(distinct.values())

    def action(self, position: Position, task: int) -> Action:
        """The edges along which a task leads from a position."""
        edges: list[float] = []
        self._follow(position, task, 1.0, (), edges)
        return tuple(edges)

    def _follow(
        self,
        position: Position,
        task: int,
        chance: float,
        tally: tuple[int, ...],
        edges: list[float],
    ) -> None:
        for share, place, written, columns, onward in self.cache.ways(position, task):
            after = place(position + written)
            if type(onward) is int:
                self._follow(after, onward, chance * share, tally + columns, edges)
                continue
            if (node := self._nodes.get((after, onward))) is None:
                node = self._node(after, onward)  # type: ignore[arg-type]
            edges += chance * share, node, self.tallies[tally + columns]
            self._edges += 1
            if self._edges > self.cache.most_ways and not self._complete:
                raise TooBig

    def _node(self, position: Position, stop: Fork | Stop) -> int:
        fork = stop if isinstance(stop, Fork) else None
        # Choices of moves that lead to the same are one node, as after a 1 and a 2 or a 2 and a 1.
        actions = self._choices(position, fork) if fork and fork.of_moves else ()
        key = (self.positions.frame(position).seat, *actions) if actions else (position, stop)
        if (node := self._nodes.get(key)) is None:
            if self._complete:
                raise NotSolvable("the position does not follow from its opening")
            node = self._nodes[key] = len(self.kinds)
            self.kinds.append("choice" if isinstance(stop, Fork) else stop)
            self.places.append(position)
            self.actions.append(actions)
            if not actions:
                self._pending.append((node, fork))
        return node

    # Finding real states in the graph.

    def locate(self, state: State) -> int:
        """The node of a state. Once the walk is complete, `NotSolvable` if it has none."""
        with self._lock:
            position, stop = self.stop_of(unoffered(state) if state.choices else state)
            if stop:
                return self._node(position, stop)
            fork = self.cache.fork(state, set(), of_moves=False)
            if self._complete and (position, fork) not in self._nodes:
                fork = fork._replace(of_moves=True)
            return self._node(position, fork)

    def choice_for(self, state: State, action: int) -> int:
        """The index among a state's choices of one that is this action of its node."""
        wanted = outcome_of(self.actions[self.locate(state)][action])
        with self._lock:
            position, _ = self.stop_of(unoffered(state))
            tasks = self.cache.fork(state, set(), of_moves=False).tasks
            return [outcome_of(self.action(position, task)) for task in tasks].index(wanted)


def outcome_of(action: Action) -> object:
    """What an action comes to, whichever squares it touches on the way."""
    return action[1] if len(action) == 3 else action[::3] + action[1::3]
