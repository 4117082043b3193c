"""Walk a whole game: every pawn at once, and any counter that a rule reads."""

import math
from collections import defaultdict
from collections.abc import Sequence

from ..._decider.engine import Engine
from ..._decider.moves import Phase
from ..._decider.read_tracking import Reads
from ..._explore.legs import Chooser, LegEngine, Stop
from ..._explore.positions import FIRST_PAWN, FRAME, Position
from ..._explore.walk import Action, Walk
from ..._explore.ways import NotSolvable, TooBig
from ..._model.dice import ways_to_fall
from ..._model.state import State, changed
from ..._rules.rulebook import Rulebook
from .._progress import edges_walked

_EDGES_PER_SIZE = 8


class _WholeGame(LegEngine):
    """Under a turn limit that no rule reads, it stops before each new turn."""

    __slots__ = ()

    def done(self) -> Phase | None:
        # A leg that has left a pawn unread is used for many positions, so the longer the better.
        unread = not self.reads.issuperset(range(len(self.state.names)))
        return Engine.done(self) if unread and "pawns" not in self.reads else super().done()

    def next_go(self) -> Phase | None:
        state, kept = self.state, self.legs.positions.kept
        self.reads.add("order" if state.turn_limit or "turn" in kept else "seating")
        if state.turn_limit and "turn" not in kept and self.turn_is_over():
            self.onward = "turn"
            if "last roll" not in kept:
                self.state = changed(state, faces=())
            return None
        return super().next_go()

    def next_turn(self) -> Phase | None:
        self.reads.add("order")
        name, _, rule = self.up_next()
        assert name is not None
        return self.begin_go(name, rule)

    def after_last_turn(self) -> Phase | None:
        """A position's turn and limit are both 1, so to the engine the turns have run out."""
        self.reads.add("order")
        self.run(Engine.next_go(self))
        if "faces" in self.reads:
            self.reads.add("last roll")
        return None

    def end_level(self) -> Phase | None:
        if self.rules.after_level:
            self.reads.add("order")  # It says who chooses what comes next.
        return super().end_level()

    def begin_level(self) -> Phase:
        self.reads.add("order")
        return super().begin_level()


class JointWalk(Walk):
    """All the turns share one graph, unless a rule reads the turn or the limit.

    A node of the kind `turn` has two actions: one if turns are left, and one if none is.
    """

    engine = _WholeGame

    def __init__(
        self, rules: Rulebook, openings: Sequence[State], size: int, chooser: Chooser | None
    ) -> None:
        self._size = size
        self.turns = max(state.turns_left or 0 for state in openings)
        """The most turns that can be left."""
        super().__init__(rules, chooser)
        self.explore(openings, _EDGES_PER_SIZE * size, edges_walked)

    def begin(self, kept: Reads) -> None:
        super().begin(kept)
        self._most_rolls, self._cut_short = 1, False
        self._found_by: list[int] = []
        """How many nodes there were when each turn had been walked."""
        self._frames: set[int] = set()
        self._common: set[object] = set()
        self._pawns = defaultdict[int, set[int]](set)

    def stop_of(self, state: State) -> tuple[Position, Stop | None]:
        return self.positions.of(state), "roll" if state.phase == "roll" else None

    def turns_pass(self) -> None:
        self._found_by.append(len(self.kinds))

    def locate(self, state: State) -> int:
        node, left = super().locate(state), state.turns_left or 0
        # What follows a node is known only for the turns that were left when it was first found.
        if self._cut_short and 1 < left <= self.turns and node >= self._found_by[self.turns - left]:
            raise NotSolvable("the position does not follow from its opening")
        return node

    def actions_at(self, kind: Stop, position: Position) -> tuple[Action, ...]:
        last = self.action(position, self.legs.tasks((_WholeGame.after_last_turn,)))
        if len(self._found_by) >= self.turns:  # No game gets here with a turn to spare.
            self._cut_short = True
            return last, last
        return self.action(position, self.legs.tasks((_WholeGame.next_turn,))), last

    def check(self, position: Position) -> None:
        """The product of the parts outruns the walk, so a game that is too big shows early."""
        frame = self.positions.frame(position)
        if frame.phase != "roll":
            return
        if position[FRAME] not in self._frames:
            self._frames.add(position[FRAME])
            notes = tuple([note for note in frame.memory if note.scope != "go"])
            shared = frame.board, frame.marks, frame.badges, frame.results, notes
            self._common.add((frame.seat, frame.turn, frame.turn_limit, *shared))
            self._most_rolls = max(self._most_rolls, ways_to_fall(frame.rolling))
        for seat, pawn in enumerate(position[FIRST_PAWN:]):
            self._pawns[seat].add(pawn)
        positions = len(self._common) * math.prod(map(len, self._pawns.values()))
        if positions * self._most_rolls > self._size:
            raise TooBig
