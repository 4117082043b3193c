"""Walk the real engine over every outcome, to get a game as a graph."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from functools import partial
from itertools import islice
from typing import NamedTuple

from .._decider.engine import Phase
from .._decider.read_tracking import Reads, WatchedStep
from .._model import events as e
from .._model.dice import every_roll
from .._model.state import Note, Player, State, automatic_index, changed
from .._rules.rulebook import Rulebook

_DRAWS_IN_A_STEP = 40

Commands = Iterable[tuple[float, Callable[[WatchedStep], None]]]
"""The commands that one action may turn out to be, each with its chance."""


class Unwalkable(Exception):
    """The game is too big, or is not of the kind that the walk assumes. The message says how."""


class TooBig(Unwalkable):
    def __init__(self) -> None:
        super().__init__("it has too many positions")


class Edge(NamedTuple):
    chance: float
    target: int
    marks: tuple[int, ...]


def marks(before: State, events: Iterable[e.Event]) -> tuple[int, ...]:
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


class _Script:
    """Luck that follows a script, then takes each first outcome and notes the other scripts."""

    def __init__(self, script: tuple[int, ...], others: list[tuple[int, ...]]) -> None:
        self.script, self.others = script, others
        self.drawn = 0
        self.chance = 1.0

    def pick(self, weights: Sequence[int]) -> int:
        if self.drawn == len(self.script):
            if self.drawn > _DRAWS_IN_A_STEP:
                raise Unwalkable("a step can go on drawing without end")
            self.others += [(*self.script, index) for index in range(1, len(weights))]
            self.script += (0,)
        index = self.script[self.drawn]
        self.drawn += 1
        self.chance *= weights[index] / sum(weights)
        return index


def outcomes(
    hooks: Rulebook,
    state: State,
    command: Callable[[WatchedStep], None],
    reads: Reads,
    kind: type[WatchedStep] = WatchedStep,
) -> Iterator[tuple[float, WatchedStep]]:
    """Every way that a command can turn out, with its chance."""
    scripts: list[tuple[int, ...]] = [()]
    while scripts:
        luck = _Script(scripts.pop(), scripts)
        step = kind(hooks, state, luck, reads)
        command(step)
        yield luck.chance, step


class Walk:
    """A graph of positions. A node has one action, or one for each choice, or none at the end.

    Subclasses say which states count as one position.
    """

    step_kind = WatchedStep

    def __init__(self, hooks: Rulebook) -> None:
        self.hooks = hooks
        self.reads: Reads = set()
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

    def explore(self, roots: Iterable[State], budget: int) -> None:
        """Visit all that can follow the roots, in at most `budget` steps of the engine."""
        for root in roots:
            self.node(root)
        while self._unexplored:
            node = self._unexplored.pop()
            try:
                for commands in self._commands(self.states[node]):
                    edges = list(islice(self._edges(self.states[node], commands), budget + 1))
                    if (budget := budget - len(edges)) < 0:
                        raise TooBig
                    self.actions[node].append(edges)
            finally:
                # Also after a rule's error, which may be the fault of a state that cannot arise.
                self.check()

    def _edges(self, state: State, commands: Commands) -> Iterator[Edge]:
        for chance, command in commands:
            for luck, step in outcomes(self.hooks, state, command, self.reads, self.step_kind):
                yield Edge(chance * luck, self.node(step.state), marks(state, step.events))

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
                [Edge(p, renumbered[to], tally) for p, to, tally in edges]
                for edges in self.actions[n]
            ]
            for n in kept
        ]

    def _commands(self, state: State) -> Iterator[Commands]:
        if state.phase == "roll":
            rolls = every_roll(state.rolling)
            yield ((p, partial(WatchedStep.roll, faces=faces, real=False)) for p, faces in rolls)
        elif state.phase == "choice":
            automatic = automatic_index(state)
            for index in range(len(state.choices)) if automatic is None else [automatic]:
                yield [(1.0, partial(WatchedStep.choose, index=index))]
        elif not state.over:
            yield [(1.0, lambda step: step.run(step.begin_go(state.roller.name)))]


_SHARED = (e.Ordered, e.Teamed, e.Limited, e.Titled, e.SquaresValued)


def _lasting(state: State) -> list[Note]:
    return [note for note in state.memory if not note.player and note.scope != "go"]


class _SoloStep(WatchedStep):
    """A step that stops at the end of the roller's go, and notes all that reaches past it."""

    __slots__ = ()

    def record(self, event: e.Event) -> None:
        before = self.state
        super().record(event)
        if event.rule is not None and (
            getattr(event, "player", None) not in (None, before.roller.name)
            or isinstance(event, _SHARED)
            or (isinstance(event, e.Noted) and _lasting(before) != _lasting(self.state))
        ):
            self.reads.add("others")

    def finished(self) -> tuple[bool, str | None]:
        (finished, rule), home = super().finished(), self.state.roller.name in self.state.home
        if finished != home:
            self.reads.add("ending")
        return finished or home, rule

    def next_go(self) -> Phase | None:
        return None

    def decide(self) -> Phase | None:
        self.state = changed(self.state, phase="over")
        return None


class PawnWalk(Walk):
    """One seat's game, as if the others stood at the start and the turn and scores stood still.

    Between the seat's goes its position is in the phase `playing`. If nothing ends up in
    `reads`, then by induction over the steps the graph is true of the real game.
    """

    step_kind = _SoloStep

    def __init__(self, hooks: Rulebook, seat: int, harmless: Iterable[str] = ()) -> None:
        super().__init__(hooks)
        self.seat = seat
        self.harmless = set(harmless)

    def key(self, state: State) -> Hashable:
        player = state.players[self.seat]
        acting = state.seat == self.seat and state.phase != "playing"
        own = player.square, player.cards, state.memory and self._memory(state, acting)
        return (*own, state.phase, state.faces, state.choices, state.rolling) if acting else own

    def _memory(self, state: State, acting: bool) -> tuple[Note, ...]:
        mine = ("", state.names[self.seat])
        return tuple(n for n in state.memory if n.player in mine and (acting or n.scope != "go"))

    def standard(self, state: State) -> State:
        acting = state.seat == self.seat and state.phase != "playing"
        if not acting:
            state = changed(state, phase="playing", faces=(), choices=(), rolling=state.dice)
        players = [Player(p.name, state.board.start, 0, (), p.computer) for p in state.players]
        players[self.seat] = player = changed(state.players[self.seat], score=0)
        return changed(
            state,
            players=tuple(players),
            seat=self.seat,
            turn=1,
            memory=self._memory(state, acting),
            home=(player.name,) if player.name in state.home else (),
        )

    def check(self) -> None:
        if not self.reads <= self.harmless:
            raise Unwalkable("the pawns depend on each other, or on the turn or the scores")
