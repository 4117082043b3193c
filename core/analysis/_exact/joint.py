"""Walk a whole game: every pawn at once, and any counter that a rule reads."""

import math
from collections import defaultdict
from collections.abc import Sequence

from ..._decider.stepping import Next, Phase, begin_go, up_next
from ..._model.state import State, changed
from ..._rules.rulebook import Rulebook
from .._explore.legs import Chooser, Leg, Stop
from .._explore.positions import FIRST_PAWN, FRAME, Position
from .._explore.read_tracking import Reads
from .._explore.walk import Action, Walk
from .._explore.ways import NotSolvable, TooBig, distinct_rolls
from .._progress import edges_walked

_EDGES_PER_SIZE = 8


class _WholeGame(Leg):
    """Under a turn limit that no rule reads, it stops before each new turn."""

    __slots__ = ()

    def enter(self, phase: Phase) -> Next:
        if phase is Phase.NEXT_GO:
            return self._next_go()
        # A leg that has left a pawn unread is used for many positions, so the longer the better.
        if phase is Phase.DONE and "pawns" not in self.reads:
            unread = not self.reads.issuperset(range(len(self.step.state.names)))
            return self.perform(phase) if unread else super().enter(phase)
        # After a level, the order says who chooses what comes next.
        if phase is Phase.BEGIN_LEVEL or (phase is Phase.END_LEVEL and self.step.rules.after_level):
            self.reads.add("order")
        return super().enter(phase)

    def _next_go(self) -> Next:
        state, kept = self.step.state, self.cache.positions.kept
        self.reads.add("order" if state.turn_limit or "turn" in kept else "seating")
        if state.turn_limit and "turn" not in kept:
            self.reads.add("home")
            if up_next(self.step)[1]:
                self.onward = "turn"
                if "last roll" not in kept:
                    self.step.state = changed(state, faces=())
                return None
        return self.perform(Phase.NEXT_GO)

    def next_turn(self) -> Next:
        self.reads.add("order")
        name, _, rule = up_next(self.step)
        assert name is not None
        return begin_go(self.step, name, rule)

    def after_last_turn(self) -> Next:
        """A position's turn and limit are both 1, so to the engine the turns have run out."""
        self.reads.add("order")
        self.run(self.perform(Phase.NEXT_GO))
        if "faces" in self.reads:
            self.reads.add("last roll")
        return None


class JointWalk(Walk):
    """All the turns share one graph, unless a rule reads the turn or the limit.

    A node of the kind `turn` has two actions: one if turns are left, and one if none is.
    """

    leg = _WholeGame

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
        self._most_rolls, self._counted, self._cut_short = 1, 0, False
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
        last = self.action(position, self.cache.tasks((_WholeGame.after_last_turn,)))
        if len(self._found_by) >= self.turns:  # Every game that gets here is in its last turn.
            self._cut_short = True
            return last, last
        return self.action(position, self.cache.tasks((_WholeGame.next_turn,))), last

    def check(self, position: Position) -> None:
        """Give up early, as soon as the parts seen so far could make too many positions."""
        for found in self.places[self._counted :]:
            self._count(found)
        self._counted = len(self.places)
        positions = len(self._common) * math.prod(map(len, self._pawns.values()))
        if positions * self._most_rolls > self._size:
            raise TooBig

    def _count(self, position: Position) -> None:
        frame = self.positions.frame(position)
        if frame.phase != "roll":
            return
        if position[FRAME] not in self._frames:
            self._frames.add(position[FRAME])
            notes = tuple([note for note in frame.memory if note.scope != "go"])
            shared = frame.board, frame.marks, frame.badges, frame.results, notes
            self._common.add((frame.seat, frame.turn, frame.turn_limit, *shared))
            self._most_rolls = max(self._most_rolls, distinct_rolls(frame.rolling))
        for seat, pawn in enumerate(position[FIRST_PAWN:]):
            self._pawns[seat].add(pawn)
