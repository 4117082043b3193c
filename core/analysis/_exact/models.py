"""Find the cheapest model that is exactly true of a game, if one is within reach."""

import functools
import itertools
from collections.abc import Iterable, Sequence

import attrs
import numpy as np

from ..._decider.read_tracking import Reads
from ..._explore.walk import TooBig, Unwalkable, ways
from ..._model.board import Board, fingerprint
from ..._model.commands import Choose
from ..._model.dice import Dice, ways_to_fall
from ..._model.events import FORMAT, Seat, Started
from ..._model.reducer import begin
from ..._model.state import State, changed, won_by_seat
from ..._rules.rulebook import Rulebook
from .duel import duel
from .joint import JointWalk, Solved
from .pawns import Pawns, Race
from .table import Floats

Model = Race | Solved
Opening = tuple[float, State]

SIZE = 120_000
"""The largest game that is solved: its positions times the ways that the dice can fall."""
EXPERT_SIZE = 20_000
"""The largest that the expert solves, since somebody is waiting for its move."""
_STEPS_PER_SIZE = 3
_MOST_OPENINGS = 200
_MOST_LOOKS = 10_000
"""The most openings when those that differ only in their marks and badges are counted too."""


@attrs.frozen
class Setting:
    """A setup without its seed. Models are built from this alone, and never from the position
    asked about, so an answer does not depend on what was asked before."""

    rules: Rulebook
    board: Board = attrs.field(eq=fingerprint)
    seats: tuple[Seat, ...]
    dice: Dice

    @classmethod
    def of(cls, state: State, rules: Rulebook) -> "Setting":
        seats = tuple(Seat(player.name, player.computer) for player in state.players)
        return cls(rules, state.board, seats, state.dice)

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(seat.name for seat in self.seats)

    def openings(self, orders: Iterable[tuple[str, ...]], reads: Reads) -> list[Opening]:
        """Every way for step 0 to turn out, if these orders of play are equally likely."""
        state = begin(
            Started(FORMAT, self.board, self.seats, self.dice, 0, "listed", self.rules.used)
        )
        found = (
            (chance, step.state)
            for order in orders
            for chance, step in ways(self.rules, state, lambda s: s.open(order), reads)  # noqa: B023
        )
        openings: list[Opening] = []
        distinct: set[State] = set()
        for chance, opening in found:
            openings.append((chance, opening))
            distinct.add(changed(opening, marks=(), badges=()))
            if opening.over or len(distinct) > _MOST_OPENINGS or len(openings) > _MOST_LOOKS:
                raise Unwalkable("it can open in too many ways")
        total = sum(chance for chance, _ in openings)
        return [(chance / total, state) for chance, state in openings]


def model_at(state: State, rules: Rulebook, size: int = SIZE) -> Model:
    """The model for a game in progress. Raises `Unwalkable` if there is none."""
    if state.level > 1:
        raise Unwalkable("it has several levels")
    return _model(Setting.of(state, rules), (state.order,), size)


def model_from_start(
    setup: Started, rules: Rulebook, size: int = SIZE
) -> tuple[Model, list[Opening]]:
    """The model for a setup, and its openings, the roll-off's included."""
    setting, reads = Setting(rules, setup.board, setup.players, setup.dice), set[str]()
    names = setting.names
    if setup.order == "listed":
        return _model(setting, (names,), size), setting.openings([names], reads)
    if len(names) <= 4:
        orders = tuple(itertools.permutations(names))
        return _model(setting, orders, size), setting.openings(orders, reads)
    # Where the seats are interchangeable, the rotations are as good as all the orders.
    race = _independent(setting, size)
    openings = setting.openings((names[n:] + names[:n] for n in range(len(names))), reads)
    if isinstance(race, Race) and "order" not in reads:
        fields = race.runners([state for _, state in openings])
        if len({tuple(field.values()) for field in fields}) == 1:
            return race, openings
    raise Unwalkable("it can open in too many ways")


def _model(setting: Setting, orders: tuple[tuple[str, ...], ...], size: int) -> Model:
    model = _independent(setting, size) or _joint(setting, orders, size)
    if isinstance(model, Unwalkable):
        raise Unwalkable(*model.args)
    return model


@functools.lru_cache(maxsize=8)
def _independent(setting: Setting, size: int) -> Model | Unwalkable | None:
    """The model, or why there is none, or `None` if a joint one is still worth trying."""
    try:
        # Between them, these two orders have every seat wait for its first go.
        orders = dict.fromkeys([setting.names, setting.names[::-1]])
        openings = [state for _, state in setting.openings(orders, set())]
        if setting.board.squares * ways_to_fall(openings[0].rolling) > size:
            raise TooBig
        pawns = Pawns(setting.rules, openings, size)
        if len(pawns.tables) == 2 and any(table.has_choices for table in pawns.tables):
            return Solved(*duel(pawns))
        return Race(pawns)
    except TooBig as reason:
        return Unwalkable(*reason.args)  # Without its traceback, which holds the whole walk.
    except Unwalkable:
        return None


@functools.lru_cache(maxsize=8)
def _joint(setting: Setting, orders: tuple[tuple[str, ...], ...], size: int) -> Solved | Unwalkable:
    try:
        openings = [state for _, state in setting.openings(orders, set())]
        walk = JointWalk(setting.rules, size)
        walk.explore(openings, _STEPS_PER_SIZE * size)
        return Solved.of(walk)
    except Unwalkable as reason:
        return Unwalkable(*reason.args)


def chances_at(model: Model, states: Sequence[State]) -> Floats:
    """Each seat's chance to win in each of these states, finished ones included."""
    chances = np.array([won_by_seat(state) for state in states], dtype=float)
    going = [row for row, state in enumerate(states) if not state.over]
    if going:
        chances[going] = model.chances([states[row] for row in going])
    return chances.clip(0, 1)


def chances_of_choices(model: Model, rules: Rulebook, states: Sequence[State]) -> list[Floats]:
    """For each of these states: every seat's chance to win after each of its choices."""
    results = [
        (number, index, chance, step.state)
        for number, state in enumerate(states)
        for index in range(len(state.choices))
        for chance, step in ways(rules, state, Choose(index), set())
    ]
    totals = [np.zeros((len(state.choices), len(state.names))) for state in states]
    after = chances_at(model, [state for *_, state in results])
    for (number, index, chance, _), row in zip(results, after, strict=True):
        totals[number][index] += chance * row
    return totals
