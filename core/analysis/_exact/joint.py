"""The exact model of a whole game: every pawn at once, and any counter that a rule reads."""

import functools
import math
from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from typing import ClassVar

import numpy as np

from ..._decider.computers import DEFAULT_LEVEL, automatic_choice
from ..._decider.read_tracking import Reads
from ..._explore.walk import TooBig, Unwalkable, Walk
from ..._model.dice import ways_to_fall
from ..._model.draws import Draws
from ..._model.state import State, changed
from ..._rules.rulebook import Rulebook
from .go_table import GoTable
from .race import Runner
from .table import END, ROLL, Floats, Ints, Table


class JointWalk(Walk):
    """The whole state, but for the counters, marks and badges that no rule reads."""

    optional: ClassVar[Reads] = {"turn", "score", "marks", "badges"}

    def __init__(self, rules: Rulebook, size: int) -> None:
        super().__init__(rules)
        self.size = size

    def clear(self) -> None:
        super().clear()
        self._parts: defaultdict[str, set[Hashable]] = defaultdict(set)
        self._rolls = 1

    def key(self, state: State) -> State:
        if "score" not in self.kept:
            state = changed(state, players=tuple([changed(p, score=0) for p in state.players]))
        if state.marks and "marks" not in self.kept:
            state = changed(state, marks=())
        if state.badges and "badges" not in self.kept:
            state = changed(state, badges=())
        if "turn" not in self.kept and state.turn > 1:
            # The engine itself needs only the turns that are left. Overtime is the last turn.
            limit = state.turn_limit and max(1, state.turn_limit - state.turn + 1)
            state = changed(state, turn=1, turn_limit=limit)
        return state

    def standard(self, state: State) -> State:
        state = self.key(state)
        if state.over:
            return state
        lasting = [note for note in state.memory if note.scope != "go"]
        for player in state.players:
            self._parts[player.name].add((player, *(n for n in lasting if n.player == player.name)))
        shared = tuple(note for note in lasting if not note.player)
        common = state.board, state.marks, state.results, shared
        self._parts[""].add((state.seat, state.turn, state.turn_limit, *common))
        self._rolls = max(self._rolls, ways_to_fall(state.rolling))
        return state

    def check(self) -> None:
        # The product outruns the walk, so a game that is too big is found out early.
        if self._rolls * math.prod(map(len, self._parts.values())) > self.size:
            raise TooBig

    def locate(self, state: State) -> int:
        if (node := self.nodes.get(self.key(state))) is None:
            raise Unwalkable("the position does not follow from its opening")
        return node


class Solved:
    """A joint table, played perfectly if that has a meaning, or else as `usual` says."""

    def __init__(
        self, table: Table, locate: Callable[[State], int], usual: Callable[[], Ints] | None = None
    ) -> None:
        self._locate = locate
        self.policy: str | None = "best play" if table.has_choices else None
        self.optimal = True
        results, ones = table.won[table.kind == END], np.ones(len(table.kind))
        if not len(results):
            raise Unwalkable("it never ends")
        if not table.has_choices:
            self._policy = np.zeros(len(ones), dtype=np.intp)
        elif (results == results[0]).all():
            self._policy = table.best_policy((table.kind == ROLL).astype(float), -ones)
        elif (results == results[:, :1]).all():
            self._policy = table.best_policy(table.won[:, 0], ones)
        elif usual is None or (results.shape[1] == 2 and (results.sum(axis=1) == 1).all()):
            self._policy = table.best_policy(table.won[:, 0], ones - 2 * table.actor)
        else:
            self._policy, self.policy, self.optimal = usual(), DEFAULT_LEVEL, False
        self._table = table.following(self._policy)

    @classmethod
    def of(cls, walk: JointWalk) -> "Solved":
        def usual() -> Ints:
            return np.array(
                [
                    automatic_choice(state, walk.rules, Draws(0), {}, DEFAULT_LEVEL)
                    if len(actions) > 1
                    else 0
                    for state, actions in zip(walk.states, walk.actions, strict=True)
                ]
            )

        return cls(Table.of(walk), walk.locate, usual)

    @functools.cached_property
    def _chances(self) -> Floats:
        return self._table.values(self._table.won)

    def runners(self, states: Sequence[State]) -> list[dict[int | None, Runner]]:
        nodes = [self._locate(state) for state in states]
        goes = GoTable(self._table, np.array(nodes), ROLL)
        return [{None: Runner(goes, node)} for node in nodes]

    def chances(self, states: Sequence[State]) -> Floats:
        return self._chances[[self._locate(state) for state in states]]

    def choice(self, state: State) -> int:
        return int(self._policy[self._locate(state)])
