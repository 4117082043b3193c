"""Walk the real engine over every outcome, to get a game as a graph."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from itertools import islice
from typing import ClassVar, NamedTuple

from .._decider.decide import accept
from .._decider.outcomes import TooManyWays, dice_of, every_way
from .._decider.read_tracking import Reads, WatchedEngine
from .._decider.step_writer import Source
from .._model import events as e
from .._model.commands import Choose, Command, Roll
from .._model.state import State, automatic_index
from .._rules.rulebook import Rulebook

Action = Command | Callable[[WatchedEngine], None]
"""A command, or else what sets the engine going where no command is due."""


class Unwalkable(Exception):
    """The game is too big, or is not of the kind that the walk assumes. The message says how."""


class TooBig(Unwalkable):
    def __init__(self) -> None:
        super().__init__("it has too many positions")


class Edge(NamedTuple):
    chance: float
    target: int
    tally: tuple[int, ...]


def tally(before: State, events: Iterable[e.Event]) -> tuple[int, ...]:
    """What a step adds to the first board's tally, which has two columns for each square.

    Column `2 * square` counts the pawns that arrive there, and the next those that jump from it.
    """
    columns: list[int] = []
    for event in events if before.level == 1 else ():
        if isinstance(event, e.LevelBegan):
            break
        if isinstance(event, e.Bounced):
            # The pawn only touched the last square.
            columns = [column for column in columns if column != 2 * event.origin]
        elif isinstance(event, (e.Slid, e.Climbed)):
            columns.append(2 * event.origin + 1)
        if isinstance(event, e.PawnEvent):
            columns.append(2 * event.target)
    return tuple(columns)


def ways(
    rules: Rulebook,
    state: State,
    action: Action,
    reads: Reads,
    kind: type[WatchedEngine] = WatchedEngine,
) -> Iterator[tuple[float, WatchedEngine]]:
    """Every way that an action can turn out, with its chance."""

    def play(luck: Source) -> WatchedEngine:
        engine = kind(rules, state, luck, reads)
        if isinstance(action, Command):
            engine.follow(accept(state, action, luck))
        else:
            action(engine)
        return engine

    dice = dice_of(state, action) if isinstance(action, Command) else None
    try:
        for luck, engine in every_way(play, dice):
            yield luck.chance, engine
    except TooManyWays:
        raise Unwalkable("a step can go on drawing without end") from None


class _ReadMore(Exception):
    """A rule has read a part of the state that the walk left out."""


class Walk:
    """A graph of positions. A node has one action, or one for each choice, or none at the end.

    Subclasses say which states count as one position. They may leave out any `optional` part of
    the state that is not `kept`. If a rule reads one, the walk starts again and keeps it.
    """

    engine: ClassVar[type[WatchedEngine]] = WatchedEngine
    optional: ClassVar[Reads] = set()

    def __init__(self, rules: Rulebook) -> None:
        self.rules = rules
        self.reads: Reads = set()
        self.kept: Reads = set()
        self.clear()

    def clear(self) -> None:
        self.nodes: dict[Hashable, int] = {}
        self.states: list[State] = []
        self.actions: list[list[list[Edge]]] = []
        self._unexplored: list[int] = []

    def key(self, state: State) -> Hashable:
        """What tells this state's position from the others."""
        raise NotImplementedError

    def standard(self, state: State) -> State:
        """The state that stands for all those with its key."""
        raise NotImplementedError

    def check(self) -> None:
        """Raise `Unwalkable` if what has been seen so far makes the walk pointless."""

    def node(self, state: State) -> int:
        node = self.nodes.setdefault(self.key(state), len(self.states))
        if node == len(self.states):
            self.states.append(self.standard(state))
            self.actions.append([])
            self._unexplored.append(node)
        return node

    def explore(self, roots: Sequence[State], budget: int) -> None:
        """Visit all that can follow the roots, in at most `budget` steps of the engine."""
        while True:
            try:
                return self._explore(roots, budget)
            except _ReadMore:
                self.kept = self.reads & self.optional
                self.clear()

    def _explore(self, roots: Iterable[State], budget: int) -> None:
        for root in roots:
            self.node(root)
        while self._unexplored:
            node = self._unexplored.pop()
            try:
                for action in _actions(self.states[node]):
                    edges = list(islice(self._edges(self.states[node], action), budget + 1))
                    if (budget := budget - len(edges)) < 0:
                        raise TooBig
                    self.actions[node].append(edges)
            finally:
                # Also after a rule's error, which may be the fault of a state that cannot arise.
                if self.reads & self.optional - self.kept:
                    raise _ReadMore
                self.check()

    def _edges(self, state: State, action: Action) -> Iterator[Edge]:
        for chance, step in ways(self.rules, state, action, self.reads, self.engine):
            yield Edge(chance, self.node(step.state), tally(state, step.events))

    def merge_choices(self) -> None:
        """Make one node of choices that lead to the same, as after a 1 and a 2 or a 2 and a 1."""
        numbers: dict[Hashable, int] = {}
        renumbered, kept = list[int](), list[int]()
        for node, (state, actions) in enumerate(zip(self.states, self.actions, strict=True)):
            likeness = (state.seat, *map(tuple, actions)) if state.choices else node
            if likeness not in numbers:
                numbers[likeness] = len(kept)
                kept.append(node)
            renumbered.append(numbers[likeness])
        self.nodes = {key: renumbered[node] for key, node in self.nodes.items()}
        self.states = [self.states[node] for node in kept]
        self.actions = [
            [
                [Edge(p, renumbered[to], columns) for p, to, columns in edges]
                for edges in self.actions[n]
            ]
            for n in kept
        ]


def _actions(state: State) -> Sequence[Action]:
    if state.phase == "roll":
        return [Roll()]
    if state.phase == "choice":
        automatic = automatic_index(state)
        return [
            Choose(i) for i in (range(len(state.choices)) if automatic is None else [automatic])
        ]
    return [] if state.over else [lambda step: step.run(step.begin_go(state.roller.name))]
