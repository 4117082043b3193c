"""Split a step into parts, called legs, and cache each by the parts of the state that it reads.

With `capture`, say, a step has three. The move reads the mover's pawn and the dice, the capture
reads both pawns but not the dice, and passing the go reads neither. A whole step would have to
be run for each way of combining all of those.
"""

import functools
from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from itertools import islice
from operator import itemgetter
from typing import Any, Literal, NamedTuple

import attrs

from ..._decider import stepping
from ..._decider.stepping import Effects, Next, Phase, Source, StepBuilder
from ..._model import events as e
from ..._model.dice import Dice, every_roll, ways_to_fall
from ..._model.proposals import Move
from ..._model.state import State, automatic_index, changed, resumed
from ..._rules.rulebook import Rulebook
from .positions import FACES, FIRST_PAWN, FRAME, ORDER, Position, Positions, changes
from .read_tracking import Reads, ReadTracker, watched, watched_move
from .ways import NotSolvable, TooBig, each_way, tally

Chooser = Callable[[State], Sequence[int]]
"""Gives the choices among which the acting seat draws."""
Stop = Literal["roll", "go", "turn", "over"]
"""Where a walk has a node: before a roll, a pawn's next go or the next turn, or at the end."""


class Fork(NamedTuple):
    """A choice among tasks, by their numbers. A `Chooser` has `taken` some of them."""

    tasks: tuple[int, ...]
    taken: tuple[int, ...]
    of_moves: bool
    """A choice of moves follows a roll, so it cannot lead straight back to itself."""
    previews: tuple[int, ...] = ()
    """If a `Chooser` has yet to be asked: for each move, the task that shows it as a choice."""


Onward = int | Fork | Stop | e.Choice
"""What follows a leg: the task of that number, a choice or a node. A preview gives its `Choice`."""


Transition = tuple[float, Callable[[Position], Position], tuple[int, ...], tuple[int, ...], Onward]
"""One way for a leg to go: `chance, place, written, tally, onward`. It leads to the position
`place(position + written)`. A plain tuple is the quickest to take apart."""
ROLL = -1
"""In place of a task's number: roll the dice."""
_unchanged: Callable[[Position], Position] = tuple


class Leg:
    """One run of the engine, from a task to the next pause. `onward` then says how play goes on.

    A task is one of the methods below with its arguments, and goes by its number in the cache.
    """

    __slots__ = ("cache", "onward", "reads", "step", "tracker")

    def __init__(self, cache: "TransitionCache", state: State, luck: Source, reads: Reads) -> None:
        self.cache, self.reads = cache, reads
        self.tracker = ReadTracker(cache.rules, reads)
        self.step = StepBuilder(cache.rules, state, luck, self.tracker)
        self.onward: Onward = "roll"

    def run(self, phase: Next) -> None:
        while phase is not None:
            phase = self.enter(phase)

    def enter(self, phase: Phase) -> Next:
        """Play a phase, or pause before it. Each kind of walk adds stops of its own."""
        rules = self.step.rules
        if phase is Phase.MOVE and rules.stages:
            return self.pause(Leg.find_moves)
        if phase is Phase.REST and rules.after_move:
            return self.pause(Leg.rest, self.step.pawn)
        if phase is Phase.DONE:
            return self.pause(type(self).perform, phase)
        return self.perform(phase)

    def pause(self, *task: object) -> Next:
        self.onward = self.cache.tasks(task)
        return None

    # The tasks.

    def perform(self, phase: Phase) -> Next:
        return self.tracker.perform(self.step, phase)

    def roll(self, rolled: e.Rolled) -> Next:
        return stepping.follow(self.step, rolled)

    def begin_go(self, name: str) -> Next:
        return stepping.begin_go(self.step, name)

    def find_moves(self) -> Next:
        step, seat, tasks = self.step, self.step.state.seat, self.cache.tasks
        self.reads.add("faces")
        usual = stepping.usual_move(step.state)
        view = watched_move(usual, seat, self.reads)
        moves = stepping.proposed_moves(step, view)
        if step.rules.permit:
            moves = tuple([move for move in moves if step.permits(step.route(move)[1])])
        # A task names the usual move only if its origin was read, so that others can share it.
        known = usual if seat in self.reads else None
        # A move's rule plays no part in comparing it, so it is named apart.
        named = [(known if m is view else m, m.rule) for m in moves or [attrs.evolve(view, pips=0)]]
        makes = tuple([tasks((Leg.make, *move)) for move in named])
        previews = tuple([tasks((Leg.preview, *move)) for move in named if self.cache.chooser])
        self.onward = Fork(makes, (), True, previews) if len(makes) > 1 else makes[0]
        return None

    def offer_moves(self) -> Next:
        """Leave it to the engine to find the moves, and to offer those that differ."""
        return self.perform(Phase.MOVE)

    def preview(self, move: Move | None, _rule: str | None) -> Next:
        route = self.step.route(move or self._usual_move())
        self.onward, self.step.state, _ = stepping.as_choice(self.step, route)
        return None

    def make(self, move: Move | None, _rule: str | None) -> Next:
        move, events, then = self.step.route(move or self._usual_move())
        return stepping.play(self.step, move.player, events, then)

    def _usual_move(self) -> Move:
        self.reads.update(("faces", self.step.state.seat))
        return stepping.usual_move(self.step.state)

    def choose(self, pawn: str, events: Effects, then: e.Then) -> Next:
        self.step.state = resumed(self.step.state)
        return stepping.take(self.step, e.Choice("", events, then, pawn))

    def rest(self, pawn: str) -> Next:
        self.step.pawn = pawn
        return self.perform(Phase.REST)


class _Numbering(list[Any]):
    """The values seen so far. Called with one, it gives its index."""

    def __init__(self) -> None:
        self._numbers: dict[Hashable, int] = {}

    def __call__(self, value: Hashable) -> int:
        number = self._numbers.setdefault(value, len(self))
        if number == len(self):
            self.append(value)
        return number


@attrs.frozen
class _Known:
    """The legs of one task and frame that read the same `places`, by the parts in those."""

    places: tuple[int, ...]
    read: Callable[[Position], object]
    ways: dict[object, list[Transition]]


class TransitionCache:
    """Runs legs, and keeps their transitions. `reads` gathers what any of them has read."""

    def __init__(
        self, rules: Rulebook, leg: type[Leg], kept: Reads, chooser: Chooser | None
    ) -> None:
        self.rules, self.leg, self.chooser = rules, leg, chooser
        self.positions = Positions(kept)
        self.tasks = _Numbering()
        self.reads: Reads = set()
        self.most_ways = 0
        self._known = defaultdict[int, dict[int, list[_Known]]](lambda: defaultdict(list))
        self._faces: dict[tuple[str, Dice], list[tuple[float, int]]] = {}

    def ways(self, position: Position, task: int) -> list[Transition]:
        """Every way in which a task can go from a position."""
        kinds = self._known[task][position[FRAME]]
        for known in kinds:
            if found := known.ways.get(known.read(position)):
                return found
        places, found = self._roll(position) if task == ROLL else self._leg(position, task)
        for known in kinds:
            if known.places == places:
                break
        else:
            kinds.append(known := _Known(places, itemgetter(*places), {}))
        known.ways[known.read(position)] = found
        return found

    def _roll(self, position: Position) -> tuple[tuple[int, ...], list[Transition]]:
        """Each face is a leg, which may read less than another. Together they are one look-up."""
        frame = self.positions.frame(position)
        name, dice = key = frame.names[frame.seat], frame.rolling
        if key not in self._faces:
            if ways_to_fall(dice) > self.most_ways:
                raise TooBig
            self._faces[key] = [
                (weight / whole, self.tasks((Leg.roll, e.Rolled(name, faces, False))))
                for weight, whole, faces in every_roll(dice)
            ]
        places, ways = set[int](), list[Transition]()
        for chance, task in self._faces[key]:
            ways += [(chance * way[0], *way[1:]) for way in self.ways(position, task)]
            for known in self._known[task][position[FRAME]]:
                if known.read(position) in known.ways:
                    places.update(known.places)
            if len(ways) > self.most_ways:
                raise TooBig
        return tuple(sorted(places)), ways

    def _leg(self, position: Position, task: int) -> tuple[tuple[int, ...], list[Transition]]:
        """A leg that changes nothing goes as the next does, which saves a look-up each time.

        It then reads what both read, so this pays only while the next always reads the same.
        """
        places, ways = self._run(position, task)
        if len(ways) == 1 and ways[0][1] is _unchanged and type(onward := ways[0][4]) is int:
            following = self.ways(position, onward)
            known, *others = self._known[onward][position[FRAME]]
            if len(known.ways) == 1 and not others:
                return tuple(sorted({*places, *known.places})), following
        return places, ways

    def _run(self, position: Position, task: int) -> tuple[tuple[int, ...], list[Transition]]:
        state, (method, *arguments) = self.positions.state(position), self.tasks[task]
        runs: list[Reads] = []  # Each has its own, since where a leg ends may depend on them.

        def play(luck: Source) -> Leg:
            runs.append(set())
            leg = self.leg(self, state, luck, runs[-1])
            leg.run(method(leg, *arguments))
            after = leg.step.state
            if after.over:
                leg.onward = "over"
            elif after.choices:
                leg.onward = self.fork(after, leg.reads, of_moves=method is Leg.offer_moves)
                leg.step.state = unoffered(after)
            return leg

        try:
            ended = list(islice(each_way(play), self.most_ways + 1))
        finally:
            reads = frozenset().union(*runs)
            self.reads |= reads
        if len(ended) > self.most_ways:
            raise TooBig
        places = _places(reads, len(position))
        return places, [self._transition(state, chance, leg, places) for chance, leg in ended]

    def _transition(
        self, before: State, chance: float, leg: Leg, read: tuple[int, ...]
    ) -> Transition:
        after = leg.step.state
        if after is before:
            return chance, _unchanged, (), (), leg.onward
        places = changes(before, after, read)
        written = tuple([self.positions.part(after, at) for at in places])
        place = _placing(places, FIRST_PAWN + len(before.names))
        return chance, place, written, tally(before, leg.step.events), leg.onward

    def taken(self, position: Position, fork: Fork) -> Sequence[int] | None:
        """The moves that the `Chooser` takes, or `None` if the engine might not offer them all."""
        choices = {}
        for preview in fork.previews:
            [(_, place, written, _, choice)] = self.ways(position, preview)
            choices[place(position + written)] = choice
        if len(choices) < len(fork.previews):
            return None
        state = self.positions.state(position, phase="choice", choices=tuple(choices.values()))
        return self._ask(state, self.reads)

    def _ask(self, state: State, reads: Reads) -> Sequence[int]:
        assert self.chooser
        taken = self.chooser(watched(state, reads))
        # A strategy that is random cannot be solved for. Asked twice, it soon answers differently.
        if taken != self.chooser(state):
            raise NotSolvable("a computer does not always choose alike")
        return taken

    def fork(self, state: State, reads: Reads, of_moves: bool) -> Fork:
        """The fork of a state that waits for a choice. What a `Chooser` reads joins `reads`."""
        automatic = automatic_index(state)
        choices = state.choices if automatic is None else [state.choices[automatic]]
        roller = state.interrupted or state.roller.name
        tasks = [(Leg.choose, c.pawn or roller, c.events, c.then) for c in choices]
        taken = self._ask(state, reads) if self.chooser and automatic is None else ()
        return Fork(tuple(map(self.tasks, tasks)), tuple(taken), of_moves)


def unoffered(state: State) -> State:
    """A state that waits for a choice, without the choices."""
    return changed(state, phase="playing", choices=())


@functools.lru_cache(maxsize=256)
def _placing(places: tuple[int, ...], size: int) -> Callable[[Position], Position]:
    """Given a position with further parts at its end, it puts those in these places."""
    sources = list(range(size))
    for source, at in enumerate(places, size):
        sources[at] = source
    return itemgetter(*sources)


@functools.lru_cache(maxsize=256)
def _places(reads: frozenset[int | str], size: int) -> tuple[int, ...]:
    """The places in a position of the parts that were read. The frame always counts."""
    if "pawns" in reads:
        pawns = list(range(FIRST_PAWN, size))
    else:
        pawns = sorted([FIRST_PAWN + seat for seat in reads if type(seat) is int])
    ordered = "order" in reads or "seating" in reads
    return (FRAME, *[FACES] * ("faces" in reads), *[ORDER] * ordered, *pawns)
