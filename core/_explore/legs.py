"""The engine's work cut into legs, each of which is run once for whatever it reads.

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

from .._decider.engine import Engine
from .._decider.moves import Phase
from .._decider.read_tracking import Reads, WatchedEngine, watched
from .._decider.step_writer import Happenings, Source
from .._model import events as e
from .._model.dice import Dice, every_roll, ways_to_fall
from .._model.proposals import Move
from .._model.state import State, automatic_index, changed, resumed
from .._rules.rulebook import Rulebook
from .positions import FACES, FIRST_PAWN, FRAME, ORDER, Position, Positions, changes
from .ways import NotSolvable, TooBig, each_way, tally

Task = tuple[Any, ...]
"""What sets a leg going: a method of the engine, and its arguments."""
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


Way = tuple[float, Callable[[Position], Position], tuple[int, ...], tuple[int, ...], Onward]
"""One way for a leg to go: `chance, place, written, tally, onward`. It leads to the position
`place(position + written)`. A plain tuple is the quickest to take apart."""
ROLL = -1
"""In place of a task's number: roll the dice."""
_unchanged: Callable[[Position], Position] = tuple


class LegEngine(WatchedEngine):
    """An engine that pauses at the end of a leg, and says in `onward` how play goes on."""

    __slots__ = ("legs", "onward")
    legs: "Legs"
    onward: Onward

    def pause(self, *task: object) -> Phase | None:
        self.onward = self.legs.tasks(task)
        return None

    def move(self) -> Phase | None:
        return self.pause(LegEngine.find_moves) if self.rules.stages else super().move()

    def find_moves(self) -> Phase | None:
        usual = self.usual_move()
        moves = self.moves(usual)
        if self.rules.permit:
            moves = tuple([move for move in moves if self.permits(self.travel(move)[1])])
        # The usual move is spelt out only if its origin has been read, so as not to read it.
        spelt_out = Engine.usual_move(self) if self.state.seat in self.reads else None
        # A move's rule plays no part in comparing it, so it is named apart.
        named = [(spelt_out if m is usual else m, m.rule) for m in moves or [self.no_move()]]
        tasks = tuple([self.legs.tasks((LegEngine.make, *move)) for move in named])
        previewed = named if self.legs.chooser else ()
        previews = tuple([self.legs.tasks((LegEngine.preview, *move)) for move in previewed])
        self.onward = Fork(tasks, (), True, previews) if len(tasks) > 1 else tasks[0]
        return None

    def preview(self, move: Move | None, _rule: str | None) -> Phase | None:
        self.onward, self.state, _ = self.as_choice(self.travel(move or self.usual_move()))
        return None

    def make(self, move: Move | None, _rule: str | None) -> Phase | None:
        """Make this move, or else the usual one."""
        move, events, then = self.travel(move or self.usual_move())
        return self.play(move.player, events, then)

    def go_on(self, pawn: str, events: Happenings, then: e.Then) -> Phase | None:
        self.state = resumed(self.state)
        return self.take(e.Choice("", events, then, pawn))

    def rest(self) -> Phase | None:
        if self.rules.after_move and self.unplayed is None and not self.aside:
            return self.pause(LegEngine.rest_now, self.pawn)
        return super().rest()

    def rest_now(self, pawn: str) -> Phase | None:
        self.pawn = pawn
        return super().rest()

    def done(self) -> Phase | None:
        return self.pause(Engine.done)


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
    ways: dict[object, list[Way]]


class Legs:
    """Runs legs, and remembers them. `reads` gathers what any of them has read."""

    def __init__(
        self, rules: Rulebook, engine: type[LegEngine], kept: Reads, chooser: Chooser | None
    ) -> None:
        self.rules, self.engine, self.chooser = rules, engine, chooser
        self.positions = Positions(kept)
        self.tasks = _Numbering()
        self.reads: Reads = set()
        self.most_ways = 0
        self._known = defaultdict[int, dict[int, list[_Known]]](lambda: defaultdict(list))
        self._faces: dict[tuple[str, Dice], list[tuple[float, int]]] = {}

    def ways(self, position: Position, task: int) -> list[Way]:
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

    def _roll(self, position: Position) -> tuple[tuple[int, ...], list[Way]]:
        """Each face is a leg, which may read less than another. Together they are one look-up."""
        frame = self.positions.frame(position)
        name, dice = key = frame.names[frame.seat], frame.rolling
        if key not in self._faces:
            if ways_to_fall(dice) > self.most_ways:
                raise TooBig
            self._faces[key] = [
                (weight / whole, self.tasks((Engine.follow, e.Rolled(name, faces, False))))
                for weight, whole, faces in every_roll(dice)
            ]
        places, ways = set[int](), list[Way]()
        for chance, task in self._faces[key]:
            ways += [(chance * way[0], *way[1:]) for way in self.ways(position, task)]
            for known in self._known[task][position[FRAME]]:
                if known.read(position) in known.ways:
                    places.update(known.places)
            if len(ways) > self.most_ways:
                raise TooBig
        return tuple(sorted(places)), ways

    def _leg(self, position: Position, task: int) -> tuple[tuple[int, ...], list[Way]]:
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

    def _run(self, position: Position, task: int) -> tuple[tuple[int, ...], list[Way]]:
        state, (method, *arguments) = self.positions.state(position), self.tasks[task]
        runs: list[Reads] = []  # Each has its own, since where a leg ends may depend on them.

        def play(luck: Source) -> LegEngine:
            runs.append(set())
            engine = self.engine(self.rules, state, luck, runs[-1])
            engine.legs, engine.onward = self, "roll"
            engine.run(method(engine, *arguments))
            if engine.state.over:
                engine.onward = "over"
            elif engine.state.choices:
                of_moves = method is Engine.move
                engine.onward = self.fork(engine.state, engine.reads, of_moves)
                engine.state = unoffered(engine.state)
            return engine

        try:
            ended = list(islice(each_way(play), self.most_ways + 1))
        finally:
            reads = frozenset().union(*runs)
            self.reads |= reads
        if len(ended) > self.most_ways:
            raise TooBig
        places = _places(reads, len(position))
        return places, [self._way(state, chance, step, places) for chance, step in ended]

    def _way(self, before: State, chance: float, step: LegEngine, read: tuple[int, ...]) -> Way:
        after = step.state
        if after is before:
            return chance, _unchanged, (), (), step.onward
        places = changes(before, after, read)
        written = tuple([self.positions.part(after, at) for at in places])
        place = _placing(places, FIRST_PAWN + len(before.names))
        return chance, place, written, tally(before, step.events), step.onward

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
        # One that draws its own lots must be left to play. It is soon caught in two minds.
        if taken != self.chooser(state):
            raise NotSolvable("a computer does not always choose alike")
        return taken

    def fork(self, state: State, reads: Reads, of_moves: bool) -> Fork:
        """The fork of a state that waits for a choice. What a `Chooser` reads joins `reads`."""
        automatic = automatic_index(state)
        choices = state.choices if automatic is None else [state.choices[automatic]]
        roller = state.interrupted or state.roller.name
        tasks = [(LegEngine.go_on, c.pawn or roller, c.events, c.then) for c in choices]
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
