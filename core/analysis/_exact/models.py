"""Find the cheapest model that is exactly true of a game, if one is within reach."""

import contextlib
import itertools
from collections.abc import Iterable, Sequence

import attrs
import numpy as np

from ..._decider.computers import DEFAULT_LEVEL
from ..._decider.stepping import Phase, follow
from ..._model.board import Board, fingerprint
from ..._model.dice import Dice, ways_to_fall
from ..._model.events import FORMAT, Chose, Ordered, Seat, Started
from ..._model.reducer import begin, evolve
from ..._model.state import State, changed, won_by_seat
from ..._rules.rulebook import Rulebook
from .._cache import Cached
from .._explore.legs import Chooser
from .._explore.read_tracking import Reads
from .._explore.ways import NotSolvable, TooBig, states_after
from .._questions import refuse_secrets
from .as_if_alone import AsIfAlone
from .choosers import AsLevels
from .duel import duel
from .joint import JointWalk
from .lengths import Opening
from .pawns import Pawns
from .race import FEWEST_GOES, Race
from .solved import NoBestPlay, Solved
from .table import Floats, Table

Model = Race | Solved
Orders = tuple[tuple[str, ...], ...]

SIZE = 120_000
"""The largest game that is solved: its positions times the distinct rolls of the dice."""
_QUICK_SIZE = 1_500
"""The largest that is solved in a fraction of a second."""
_MOST_OPENINGS = 200
_MOST_MARKED_OPENINGS = 10_000
"""The most openings when those that differ only in their marks and badges are counted too."""


@attrs.frozen
class Setting:
    """A setup without its seed. Models are built from this alone, and never from the position
    asked about, so an answer does not depend on what was asked before."""

    rules: Rulebook
    board: Board = attrs.field(eq=fingerprint)
    seats: tuple[Seat, ...]
    dice: Dice
    size: int
    chooser: AsLevels | None = None
    """Makes the choices, unless the model is to find the best."""

    def __attrs_post_init__(self) -> None:
        refuse_secrets(self.rules)

    def openings(self, orders: Iterable[tuple[str, ...]], reads: Reads) -> list[Opening]:
        """Every way for step 0 to turn out, if these orders of play are equally likely."""
        state = begin(
            Started(FORMAT, self.board, self.seats, self.dice, 0, "listed", self.rules.used)
        )
        ordered = (evolve(state, Ordered(order)) for order in orders)
        found = (
            opening
            for state in ordered
            for opening in states_after(self.rules, state, lambda step: Phase.BEGIN_LEVEL, reads)
        )
        openings: list[Opening] = []
        distinct: set[State] = set()
        for chance, opening in found:
            openings.append((chance, opening))
            distinct.add(changed(opening, marks=(), badges=()))
            if (
                opening.over
                or len(distinct) > _MOST_OPENINGS
                or len(openings) > _MOST_MARKED_OPENINGS
            ):
                raise NotSolvable("it can open in too many ways")
        total = sum(chance for chance, _ in openings)
        return [(chance / total, state) for chance, state in openings]


def model_at(state: State, rules: Rulebook, *, quick: bool = False) -> Model:
    """The model for a game in progress. Raises `NotSolvable` if there is none.

    To be `quick`, it builds only a small one.
    """
    if state.level > 1:
        raise NotSolvable("it has several levels")
    seats = tuple(Seat(player.name, player.computer) for player in state.players)
    setting, orders = Setting(rules, state.board, seats, state.dice, SIZE), (state.order,)
    if quick and not _model.has(setting, orders):
        setting = attrs.evolve(setting, size=_QUICK_SIZE)
    return _model(setting, orders)


def model_from_start(
    setup: Started, rules: Rulebook, size: int = SIZE, chooser: AsLevels | None = None
) -> tuple[Model, list[Opening]]:
    """The model for a setup, and its openings, the roll-off's included."""
    setting = Setting(rules, setup.board, setup.players, setup.dice, size, chooser)
    names, reads = tuple(seat.name for seat in setup.players), set[int | str]()
    if setup.order == "listed" or len(names) <= 4:
        orders = (names,) if setup.order == "listed" else tuple(itertools.permutations(names))
        return _model(setting, orders), setting.openings(orders, reads)
    # Where the seats are interchangeable, the rotations are as good as all the orders.
    race = _independent(setting)
    openings = setting.openings((names[n:] + names[:n] for n in range(len(names))), reads)
    if isinstance(race, Race) and "order" not in reads and race.pawns.finish.treats_seats_alike:
        fields = race.runners([state for _, state in openings])
        if len({tuple(field.values()) for field in fields}) == 1:
            return race, openings
    raise NotSolvable("it can open in too many ways")


@Cached
def _model(setting: Setting, orders: Orders) -> Model:
    try:
        return _independent(setting)
    except TooBig:
        raise
    except NotSolvable:
        return _joint(setting, orders)


@Cached
def _independent(setting: Setting) -> Model:
    # Between them, these two orders have every seat wait for its first go.
    names = tuple(seat.name for seat in setting.seats)
    openings = [state for _, state in setting.openings(dict.fromkeys([names, names[::-1]]), set())]
    if setting.board.squares * ways_to_fall(openings[0].rolling) > setting.size:
        raise TooBig
    pawns = Pawns(setting.rules, openings, setting.size, setting.chooser)
    if any(table.has_choices for table in pawns.tables):
        if len(names) == 2 and pawns.finish.needed == 1:
            return duel(pawns)
        if len(names) == 2 or not pawns.finish.rewards_speed:
            raise NotSolvable("its players need not make for home")
    return Race(pawns)


@Cached
def _joint(setting: Setting, orders: Orders) -> Model:
    openings = [state for _, state in setting.openings(orders, set())]

    def solved(chooser: Chooser | None, policy: str | None = None) -> Solved:
        walk = JointWalk(setting.rules, openings, setting.size, chooser)
        return Solved(Table.of(walk), walk, walk.turns, policy)

    try:
        return solved(setting.chooser)
    except NoBestPlay:
        with contextlib.suppress(NotSolvable):
            return solved(AsIfAlone(setting.rules, openings, setting.size), FEWEST_GOES)
        return solved(AsLevels.of(setting.rules, setting.seats, DEFAULT_LEVEL), DEFAULT_LEVEL)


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
        (number, index, *way)
        for number, state in enumerate(states)
        for index, choice in enumerate(state.choices)
        for way in _after(rules, state, Chose(state.roller.name, index, choice.label))
    ]
    totals = [np.zeros((len(state.choices), len(state.names))) for state in states]
    after = chances_at(model, [state for *_, state in results])
    for (number, index, chance, _), row in zip(results, after, strict=True):
        totals[number][index] += chance * row
    return totals


def _after(rules: Rulebook, state: State, chose: Chose) -> Iterable[tuple[float, State]]:
    return states_after(rules, state, lambda step: follow(step, chose), set())
