"""What the dice did for each player, in the goes that their pawn would need alone."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import takewhile
from typing import NamedTuple

from .._errors import RuleError
from .._model.events import Event, GoBegan, LevelEnded, Rolled
from .._model.reducer import fold
from .._model.state import State, changed
from .._rules.rulebook import Rulebook
from ._exact.as_if_alone import walk_alone
from ._exact.best_play import BestPlay
from ._exact.models import SIZE
from ._exact.table import BETWEEN_GOES, Table
from ._explore.pawn_walk import between_goes
from ._explore.ways import NotSolvable
from ._lone_pawn import lone_pawn
from ._questions import refuse_secrets

_SMALL_TABLE = 6_000
"""The most edges of a pawn's table in a sampled game, whose review it must not hold up."""


class _Roll(NamedTuple):
    before: State
    faces: tuple[int, ...]
    events: Sequence[Event]


def goes_saved(
    states: Sequence[State], steps: Sequence[Sequence[Event]], rules: Rulebook, *, solved: bool
) -> Sequence[float | None]:
    """By seat, given each step's events and the state after it. `None` if it cannot be known."""
    seats = len(states[0].names)
    if any(state.team or state.sides for state in states):  # Allies may move each other's pawns.
        return [None] * seats
    rolls = defaultdict[tuple[int, int], list[_Roll]](list)
    for before, events in zip(states, steps[1:], strict=False):
        if isinstance(events[0], Rolled):
            rolls[before.seat, before.level].append(_Roll(before, events[0].faces, events))
    has_cards = any(player.cards for state in states for player in state.players)
    saved = [0.0] * seats
    try:
        refuse_secrets(rules)
        for (seat, _), own in rolls.items():
            if has_cards and not solved:
                saved[seat] += sum(_without_cards(roll, rules) for roll in own)
            else:
                saved[seat] += _by_its_table(seat, own, rules, SIZE if solved else _SMALL_TABLE)
    except (NotSolvable, RuleError):  # A rule need not cope with a pawn that has no rivals about.
        return [None] * seats
    return saved


def _without_cards(roll: _Roll, rules: Rulebook) -> float:
    """What the roll would save a pawn with no cards. A table of every hand takes too long."""
    pawn = lone_pawn(roll.before, rules)
    if not pawn.knows_rolls(roll.before):
        raise NotSolvable("the rules could not be asked where each roll leads")
    return pawn.luck(roll.before, roll.faces).saved


def _by_its_table(seat: int, rolls: Sequence[_Roll], rules: Rulebook, budget: int) -> float:
    walk = walk_alone(rules, seat, [roll.before for roll in rolls], budget)
    table = Table.of(walk)
    goes = BestPlay(table).for_speed((table.kind == BETWEEN_GOES).astype(float))
    saved = 0.0
    for before, _, events in rolls:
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
