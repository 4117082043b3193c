"""Good choices in a game too big to solve: look to the end of the go, and judge by distance."""

import contextlib
import itertools
from collections.abc import Callable

import numpy as np

from .._decider.computers import progress_under
from .._decider.decide import take_step
from .._decider.outcomes import TooManyWays, every_way
from .._decider.stepping import Source
from .._model.commands import Choose, Command, Roll
from .._model.dice import every_roll, ways_to_fall
from .._model.draws import Draws
from .._model.events import Chance, Event, GoBegan
from .._model.state import Player, State, automatic_index, side_of
from .._rules.rulebook import Rulebook
from ._lone_pawn import lone_pawn

Distance = Callable[[State, Player], float]
"""How far a player is from winning."""

_MOST_WAYS = 50
_DEPTH = 3
_DECIDED = 1e6

_CARD = 3.0
"""The goes that a card in hand is worth, as tuned by seeded play."""


def look_ahead(state: State, rules: Rulebook) -> list[float]:
    """What each choice seems worth to the chooser: a lead in goes, or in a rule's `progress`."""
    away = _by_progress(rules) if rules.progress else _by_distance(state, rules)
    return _worths(state, rules, away, _DEPTH)


def best_by_looking(state: State, rules: Rulebook) -> int:
    """The index of the choice that seems worth most, unless one is `automatic`."""
    if (index := automatic_index(state)) is not None:
        return index
    worths = look_ahead(state, rules)
    return worths.index(max(worths))


def _worths(state: State, rules: Rulebook, away: Distance, depth: int) -> list[float]:
    return [_worth(state, Choose(i), rules, away, depth) for i in range(len(state.choices))]


def _by_progress(rules: Rulebook) -> Distance:
    return lambda state, player: -progress_under(rules, state, player.name)


def _by_distance(state: State, rules: Rulebook) -> Distance:
    distances = lone_pawn(state, rules).goes

    def away(_: State, player: Player) -> float:
        cards = _CARD * len(player.cards)
        return float(distances[player.square] - min(cards, distances[player.square] / 3))

    return away


def _worth(state: State, command: Command, rules: Rulebook, away: Distance, depth: int) -> float:
    """A roll or a gamble is worth the mean of its outcomes. Other draws meet one fixed luck."""

    def play(luck: Source) -> tuple[tuple[Event, ...], State]:
        return take_step(state, command, rules, luck)

    steps: list[tuple[float, tuple[tuple[Event, ...], State]]] = []
    if not isinstance(command, Choose):
        steps = [
            (weight, take_step(state, Roll(faces), rules, Draws("look ahead")))
            for weight, _, faces in every_roll(state.rolling)
        ]
    elif Chance in map(type, state.choices[command.index].events):
        with contextlib.suppress(TooManyWays):
            ways = itertools.islice(every_way(play), _MOST_WAYS)
            steps = [(luck.chance, step) for luck, step in ways]
    steps = steps or [(1, play(Draws("look ahead")))]
    worths = [_worth_of(state, *step, rules, away, depth) for _, step in steps]
    return float(np.average(worths, weights=[chance for chance, _ in steps]))


def _worth_of(
    state: State,
    events: tuple[Event, ...],
    after: State,
    rules: Rulebook,
    away: Distance,
    depth: int,
) -> float:
    name = state.roller.name
    if len(after.results) > len(state.results):
        return _DECIDED if name in after.results[-1] else -_DECIDED
    if after.over:
        return _DECIDED if name in after.winners else -_DECIDED
    if after.level != state.level:
        return 0
    same_go = GoBegan not in map(type, events) and after.seat == state.seat
    if same_go and after.choices and depth:
        return max(_worths(after, rules, away, depth - 1))
    # A choice about a roll, such as of other dice or to stop, shows only in how it falls.
    if same_go and depth == _DEPTH and state.choices[0].pawn is None and _few(after):
        return _worth(after, Roll(), rules, away, 1)
    distances = {player.name: away(after, player) for player in after.players}
    return _lead(after, name, distances, in_goes=not rules.progress) + same_go  # A go in hand.


def _few(state: State) -> bool:
    return ways_to_fall(state.rolling) <= _MOST_WAYS


def _lead(state: State, name: str, away: dict[str, float], *, in_goes: bool) -> float:
    """How far ahead that player's side stands."""
    own = side_of(state, name)
    sides = dict.fromkeys(side_of(state, rival.name) for rival in state.rivals(name))
    rivals = [side for side in sides if not set(side) <= set(state.home)]

    def total(side: tuple[str, ...]) -> float:
        return sum(away[member] for member in side)

    def score(side: tuple[str, ...]) -> int:
        return sum(state.player(member).score for member in side)

    if not rivals:
        return -total(own)
    threats = np.array([total(side) for side in rivals])
    if not in_goes:
        return float(threats.min()) - total(own)
    nearest = min(map(total, [own, *sides])) / len(own)
    if state.turns_left is not None and 2 * state.turns_left < nearest:
        return score(own) - max(map(score, rivals))
    # The nearer a rival is to home, the more of the threat is theirs.
    return float(np.average(threats, weights=1 / (1 + threats) ** 2)) - total(own)
