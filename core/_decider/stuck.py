"""Find out whether a game can never end, by playing on from a state in every way that matters."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import combinations_with_replacement, islice

from .._errors import RuleError
from .._model.commands import Choose, Command, Roll
from .._model.draws import Draws
from .._model.state import State, changed, level_decided
from .._rules.resolve import resolve_for
from .._rules.rulebook import Rulebook
from .._text import listed
from ..hooks import Rules
from .decide import take_step
from .outcomes import TooManyWays, every_way

_MOST_STEPS = 20_000
_TRIAL_STEPS = 150
_LATE_TURN = 100_000


def why_stuck(state: State, rules: Rules) -> str | None:
    """A sentence if no pawn can ever move again and the game can never end, or else `None`.

    It tries steps out under the rules, and stops at the first that moves a pawn. So it takes about
    as long as a step does, until the pawns have stopped moving.
    """
    if not is_hopeless(state, resolve_for(state, rules), _MOST_STEPS, partial(has_moved, state)):
        return None
    squares = sorted({player.square for player in state.players if player.name not in state.home})
    where = f" from square {listed(squares, 'or')}" if squares else ""
    tie = " and break the tie" if state.turn_limit else ""
    return f"No roll of {state.rolling} can move a pawn{where}{tie}, so the game can never end."


def has_moved(before: State, after: State) -> bool:
    """Whether any pawn or score differs."""
    pairs = zip(before.players, after.players, strict=True)
    return any(old.square != new.square or old.score != new.score for old, new in pairs)


def is_hopeless(
    state: State,
    rules: Rulebook,
    most_steps: int,
    is_way_out: Callable[[State], bool] = lambda state: False,
) -> bool:
    """Whether a search of `most_steps` runs out of states, with no end of the level or way out."""
    if level_decided(state):
        return False
    try:
        for count, found in enumerate(_states_ahead(state, rules)):
            if count == most_steps or len(found.results) > len(state.results) or is_way_out(found):
                return False
    except (RuleError, TooManyWays):  # A rule's fault is reported if real play ever meets it.
        return False
    return True


def random_play(state: State, rules: Rulebook, luck: Draws) -> Iterator[State]:
    """The state after each step of random play, up to the game's end."""
    while not state.over:
        command = Choose(luck.below(len(state.choices))) if state.choices else Roll()
        state = take_step(state, command, rules, luck)[1]
        yield state


def _states_ahead(state: State, rules: Rulebook) -> Iterator[State]:
    """Random play, now and much later, and then all that each player can bring about.

    The searches leave out the turn and the scores, or they would never run out of states. The
    random play finds what a rule does with those, and how the level ends at a turn limit.
    """
    steps, luck = _TRIAL_STEPS + 2 * len(state.names), Draws("trial")
    first_acts = {state.roller.name: state}
    for found in islice(random_play(state, rules, luck), steps):
        yield found
        first_acts.setdefault(found.roller.name, found)
    late = changed(state, turn=state.turn and (state.turn_limit or state.turn + _LATE_TURN))
    yield from islice(random_play(late, rules, luck), steps)
    # A player who stands as another did at some point of their search needs no search.
    searched = set[object]()
    for name, start in first_acts.items():
        if _belongings(start, name) not in searched:
            for found in _search(start, rules, luck, name):
                yield found
                searched.add(_belongings(found, name))


def _search(start: State, rules: Rulebook, luck: Draws, name: str) -> Iterator[State]:
    """Try all of one player's rolls, choices and chances. The others play at random."""
    pending, seen = [start], set[object]()
    while pending:
        state = pending.pop()
        while name not in (state.roller.name, state.interrupted):
            state = next(random_play(state, rules, luck))
            yield state
        for found in _every_step(state, rules):
            yield found
            if (position := _position(found, name)) not in seen:
                seen.add(position)
                pending.append(found)


def _every_step(state: State, rules: Rulebook) -> Iterator[State]:
    for command in _commands(state):
        for _, (_, after) in every_way(partial(take_step, state, command, rules)):
            yield after


def _commands(state: State) -> Iterator[Command]:
    """Each choice, or each roll with its faces in one order: of 4d6 that is 126, and not 1,296."""
    if state.choices:
        return map(Choose, range(len(state.choices)))
    return map(Roll, combinations_with_replacement(state.rolling.sides, state.rolling.count))


def _belongings(state: State, name: str) -> object:
    player = state.player(name)
    notes = tuple((n.rule, n.key, n.value) for n in state.memory if n.player == name)
    return player.square, tuple(sorted(player.cards)), notes


def _position(state: State, name: str) -> object:
    """What tells states apart in the search for one player."""
    return _belongings(state, name), changed(state, players=(), turn=0, turn_limit=None)
