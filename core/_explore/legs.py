"""The engine's work cut into legs, each of which is run once for whatever it reads.

With `capture`, say, a step has three. The move reads the mover's pawn and the dice, the capture
reads both pawns but not the dice, and passing the go reads neither. A whole step would have to
be run for each way of combining all of those.
"""

from collections import defaultdict
from collections.abc import Callable, Sequence
from itertools import islice
from operator import itemgetter
from typing import Any, Literal, NamedTuple

from .._decider.engine import Engine, Phase
from .._decider.read_tracking import Reads, WatchedEngine
from .._decider.step_writer import Happenings, Source
from .._model import events as e
from .._model.proposals import Move
from .._model.state import State, automatic_index, changed
from .._rules.rulebook import Rulebook
from .positions import FACES, FIRST_PAWN, FRAME, ORDER, Numbering, Position, Positions
from .ways import TooBig, each_way, tally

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


class Way(NamedTuple):
    """One way for a leg to go. It leads to the position `place(position + written)`."""

    chance: float
    place: Callable[[Position], Position]
    written: tuple[int, ...]
    tally: tuple[int, ...]
    onward: int | Fork | Stop
    """The number of the task that follows, if one does."""


class LegEngine(WatchedEngine):
    """An engine that pauses at the end of a leg, and says in `onward` how play goes on."""

    __slots__ = ("legs", "onward")
    legs: "Legs"
    onward: int | Fork | Stop

    def pause(self, *task: object) -> Phase | None:
        self.onward = self.legs.tasks(task)
        return None

    def move(self) -> Phase | None:
        return self.pause(LegEngine.find_moves) if self.rules.stages else super().move()

    def find_moves(self) -> Phase | None:
        if self.legs.chooser:  # It must see the choices as a player would.
            return super().move()
        usual = self.usual_move()
        moves = self.moves(usual)
        if self.rules.permit:
            moves = tuple([move for move in moves if self.permits(self.travel(move)[1])])
        # A move's rule plays no part in comparing it, so it is named apart.
        tasks = [
            (LegEngine.make, None if move is usual else move, move.rule)
            for move in moves or [self.no_move()]
        ]
        numbers = tuple(map(self.legs.tasks, tasks))
        self.onward = Fork(numbers, (), of_moves=True) if len(numbers) > 1 else numbers[0]
        return None

    def make(self, move: Move | None, _rule: str | None) -> Phase | None:
        """Make this move, or else the usual one."""
        move, events, then = self.travel(move or self.usual_move())
        return self.play(move.player, events, then)

    def go_on(self, pawn: str, events: Happenings, then: e.Then) -> Phase | None:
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


class _Known(NamedTuple):
    """The legs of one task and frame that read the same other parts, by those parts."""

    read: Callable[[Position], object]
    ways: dict[object, list[Way]]


class Legs:
    """Runs legs, and remembers them. `reads` gathers what any of them has read."""

    def __init__(
        self, rules: Rulebook, engine: type[LegEngine], kept: Reads, chooser: Chooser | None
    ) -> None:
        self.rules, self.engine, self.chooser = rules, engine, chooser
        self.positions = Positions(kept)
        self.tasks = Numbering()
        self.reads: Reads = set()
        self.most_ways = 0
        self._known = defaultdict[tuple[int, int], dict[tuple[int, ...], _Known]](dict)

    def ways(self, position: Position, task: int) -> list[Way]:
        """Every way in which a task can go from a position."""
        known = self._known[position[FRAME], task]
        for read, ways in known.values():
            if (found := ways.get(read(position))) is not None:
                return found
        places, found = self._run(position, task)
        if places not in known:
            known[places] = _Known(itemgetter(*places), {})
        known[places].ways[known[places].read(position)] = found
        return found

    def _run(self, position: Position, task: int) -> tuple[tuple[int, ...], list[Way]]:
        state, reads = self.positions.state(position), set[int | str]()
        method, *arguments = self.tasks[task]

        def play(luck: Source) -> LegEngine:
            engine = self.engine(self.rules, state, luck, reads)
            engine.legs, engine.onward = self, "roll"
            engine.run(method(engine, *arguments))
            if engine.state.over:
                engine.onward = "over"
            elif engine.state.choices:
                of_moves = method is LegEngine.find_moves
                engine.onward = self.fork(engine.state, engine.seen(), of_moves)
                engine.state = unoffered(engine.state)
            return engine

        try:
            ended = list(islice(each_way(play), self.most_ways + 1))
        finally:
            self.reads |= reads
        if len(ended) > self.most_ways:
            raise TooBig
        places = _places(reads, len(position))
        return places, [self._way(state, chance, step, places) for chance, step in ended]

    def _way(self, before: State, chance: float, step: LegEngine, read: tuple[int, ...]) -> Way:
        after = step.state
        if after is before:
            return Way(chance, tuple, (), (), step.onward)
        # Only the faces can be changed unread, and then the frame says whether there were any.
        places = sorted({*read, FACES} if after.faces != before.faces else read)
        size = FIRST_PAWN + len(before.names)
        sources = list(range(size))
        for source, at in enumerate(places, size):
            sources[at] = source
        written = tuple([self.positions.part(after, at) for at in places])
        return Way(chance, itemgetter(*sources), written, tally(before, step.events), step.onward)

    def fork(self, state: State, shown: State, of_moves: bool) -> Fork:
        """The fork of a state that waits for a choice. A `Chooser` is given it as `shown`."""
        automatic = automatic_index(state)
        choices = state.choices if automatic is None else [state.choices[automatic]]
        tasks = [(LegEngine.go_on, c.pawn or state.roller.name, c.events, c.then) for c in choices]
        taken = self.chooser(shown) if self.chooser and automatic is None else ()
        return Fork(tuple(map(self.tasks, tasks)), tuple(taken), of_moves)


def unoffered(state: State) -> State:
    """A state that waits for a choice, as it is once one has been made."""
    return changed(state, phase="playing", choices=())


def _places(reads: Reads, size: int) -> tuple[int, ...]:
    """The places in a position of the parts that were read. The frame always counts."""
    if "pawns" in reads:
        pawns = list(range(FIRST_PAWN, size))
    else:
        pawns = sorted([FIRST_PAWN + seat for seat in reads if type(seat) is int])
    ordered = "order" in reads or "seating" in reads
    return (FRAME, *[FACES] * ("faces" in reads), *[ORDER] * ordered, *pawns)
