"""What the dice did for each player, in goes, by the exact table of that player's pawn alone."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import takewhile

from ..._errors import RuleError
from ..._model.events import Event, GoBegan, LevelEnded, Rolled
from ..._model.reducer import fold
from ..._model.state import State, changed
from ..._rules.rulebook import Rulebook
from .._explore.pawn_walk import between_goes
from .._explore.ways import NotSolvable
from .._questions import refuse_secrets
from .as_if_alone import walk_alone
from .best_play import BestPlay
from .table import BETWEEN_GOES, Table

_Roll = tuple[State, Sequence[Event]]


def goes_saved(
    states: Sequence[State], steps: Sequence[Sequence[Event]], rules: Rulebook, budget: int
) -> Sequence[float | None]:
    """By seat, given each step's events and the state after it. `None` if it cannot be known."""
    unknown = [None] * len(states[0].names)
    rolls = defaultdict[tuple[int, int], list[_Roll]](list)
    for before, events in zip(states, steps[1:], strict=False):
        if before.team or before.sides:  # Allies may move each other's pawns.
            return unknown
        if isinstance(events[0], Rolled):
            rolls[before.seat, before.level].append((before, events))
    saved = [0.0] * len(states[0].names)
    try:
        refuse_secrets(rules)
        for (seat, _), own in rolls.items():
            saved[seat] += _saved(seat, own, rules, budget)
    except (NotSolvable, RuleError):  # A rule need not cope with a pawn that has no rivals about.
        return unknown
    return saved


def _saved(seat: int, rolls: Sequence[_Roll], rules: Rulebook, budget: int) -> float:
    walk = walk_alone(rules, seat, [before for before, _ in rolls], budget)
    table = Table.of(walk)
    goes = BestPlay(table).for_speed((table.kind == BETWEEN_GOES).astype(float))
    saved = 0.0
    for before, events in rolls:
        node, after = walk.locate(before), _end_of_the_go(before, events)
        saved += goes[node]
        if before.roller.name not in after.home:
            if not table.moves[table.first[node], reached := walk.locate(after)]:
                raise NotSolvable("a roll does not take the pawn where it would take it alone")
            saved -= goes[reached]
    return float(saved)


def _end_of_the_go(before: State, events: Sequence[Event]) -> State:
    """The state after a step, or if the roller's go ends in it, just then."""
    own = list(takewhile(lambda event: not isinstance(event, GoBegan | LevelEnded), events))
    after = fold(own, start=before)
    return after if len(own) == len(events) else changed(between_goes(after), seat=-1)
