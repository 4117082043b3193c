"""Good choices in a game too big to solve: look to the end of the go, and judge by distance."""

import contextlib
import functools
import itertools
import math
from collections import Counter
from collections.abc import Callable

import attrs
import numpy as np

from .._decider.computers import progress_under
from .._decider.decide import take_step
from .._decider.outcomes import TooManyWays, every_way
from .._decider.stepping import Phase, Source, Step, follow, run
from .._errors import RuleError
from .._model.board import fingerprint
from .._model.commands import Choose, Command, Roll
from .._model.dice import every_roll, ways_to_fall
from .._model.draws import Draws
from .._model.events import Chance, Event, GoBegan, Rolled
from .._model.state import Player, State, changed, side_of
from .._rules.rulebook import Rulebook
from ._exact.table import Floats

Away = Callable[[State, Player], float]
"""How far a player is from winning."""

_MOST_WAYS = 50
_MOST_ROLLS = 6_000
_HORIZON = 1_000
_DEPTH = 3
_DECIDED = 1e6

_CARD = 3.0
"""The goes that a card in hand is worth, as tuned by seeded play."""


def look_ahead(state: State, rules: Rulebook) -> int:
    """The index of the choice that looks best for whoever is to choose."""
    away = _by_progress(rules) if rules.progress else _by_distance(state, rules)
    if away is None:
        return 0
    worths = _worths(state, rules, away, _DEPTH)
    return worths.index(max(worths))


def _worths(state: State, rules: Rulebook, away: Away, depth: int) -> list[float]:
    return [_worth(state, Choose(i), rules, away, depth) for i in range(len(state.choices))]


def _by_progress(rules: Rulebook) -> Away:
    return lambda state, player: -progress_under(rules, state, player.name)


def _by_distance(state: State, rules: Rulebook) -> Away | None:
    try:
        distances = _distances(rules, _alone(state), fingerprint(state.board))
    except RuleError:  # A rule need not cope with a pawn on a square that it can never reach.
        distances = _pace(state)
    if distances is None:
        return None

    def away(_: State, player: Player) -> float:
        cards = _CARD * len(player.cards)
        return float(distances[player.square] - min(cards, distances[player.square] / 3))

    return away


def _worth(state: State, command: Command, rules: Rulebook, away: Away, depth: int) -> float:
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
    state: State, events: tuple[Event, ...], after: State, rules: Rulebook, away: Away, depth: int
) -> float:
    name = state.roller.name
    if len(after.results) > len(state.results):
        return _DECIDED if name in after.results[-1] else -_DECIDED
    if after.over or after.level != state.level:
        return 0
    same_go = GoBegan not in map(type, events) and after.seat == state.seat
    if same_go and after.choices and depth:
        return max(_worths(after, rules, away, depth - 1))
    # A choice about a roll, such as of other dice or to stop, shows only in how it falls.
    if same_go and depth == _DEPTH and state.choices[0].pawn is None and _few(after):
        return _worth(after, Roll(), rules, away, 1)
    distances = {player.name: away(after, player) for player in after.players}
    return _lead(after, name, distances, in_goes=not rules.progress) + same_go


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


def _alone(state: State) -> State:
    """The chooser in the first seat with no cards, and everyone else out of the way."""
    board, chooser, first = state.board, state.roller.name, state.names[0]
    team = bool(state.team or state.sides)
    square = board.squares if team else board.start
    memory = [
        attrs.evolve(note, player=note.player and first)
        for note in state.memory
        if note.player in ("", chooser) and note.scope != "go"
    ]
    return changed(
        state,
        players=tuple(Player(name, square, 0) for name in state.names),
        order=state.names,
        seat=0,
        phase="playing",
        turn=1,
        turn_limit=None,
        rolling=state.rolling if state.faces else state.dice,
        faces=(),
        choices=(),
        home=state.names[1:] if team else (),
        team=team,
        sides=(),
        badges=(),
        memory=tuple(memory),
        results=((),) * (state.level - 1),
    )


def _pace(state: State) -> Floats:
    """The goes from each square if there were no jumps."""
    sides = state.rolling.sides
    pips = state.rolling.count * np.average(list(sides), weights=list(sides.values()))
    return np.arange(state.board.squares, -1, -1.0) / float(pips)


@functools.lru_cache(maxsize=64)
def _distances(rules: Rulebook, alone: State, _board: bytes) -> Floats | None:
    """The goes that a lone pawn needs from each square, or `None` if it cannot move at all."""
    board, dice, name = alone.board, alone.rolling, alone.names[0]
    sides, home = dice.sides, board.squares
    if home * math.comb(len(sides) + dice.count - 1, dice.count) > _MOST_ROLLS:
        return _pace(alone)

    rolls = list(itertools.combinations_with_replacement(sides, dice.count))
    weights = [
        math.prod(sides[face] ** n / math.factorial(n) for face, n in Counter(faces).items())
        for faces in rolls
    ]
    ends: list[list[int]] = []
    costs: list[bool] = []
    for square, faces in itertools.product(range(home), rolls):
        players = (Player(name, square, 0), *alone.players[1:])
        step = Step(rules, changed(alone, players=players), Draws("look ahead"))
        run(step, follow(step, Rolled(name, faces, False)), until=(Phase.NEXT_GO, Phase.END_LEVEL))
        offered = [c.target for c in step.state.choices if c.pawn == name and c.target is not None]
        ends.append(offered or [step.state.players[0].square])
        costs.append(step.state.phase != "roll")

    width = max(map(len, ends))
    targets = np.array([(row * width)[:width] for row in ends]).reshape(home, len(rolls), width)
    if (targets == np.arange(home)[:, None, None]).all():
        return None
    cost, chance = np.array(costs).reshape(home, -1), np.array(weights) / sum(weights)
    distances = np.zeros(home + 1)
    for _ in range(_HORIZON):
        moved = cost + distances[targets].min(axis=2)
        distances, before = np.append(moved @ chance, 0), distances
        if np.abs(distances - before).max() < 1e-6:
            break
    # Rounded, so that a last bit that differs between machines does not change a choice.
    return distances.round(4)
