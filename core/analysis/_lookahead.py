"""Good choices in a game too big to solve: look to the end of the go, and judge by distance."""

import functools
import itertools
import math
from collections import Counter

import attrs
import numpy as np

from .._decider.engine import Step
from .._errors import RuleError
from .._model.events import GoBegan
from .._model.luck import Luck
from .._model.state import Player, State, changed
from .._rules.rulebook import Rulebook
from ._exact.table import Floats

_MOST_ROLLS = 6_000
_HORIZON = 1_000
_DEPTH = 3
_DECIDED = 1e6

_CARD = 3.0
"""The goes that a card in hand is worth, as tuned by seeded play."""


def look_ahead(state: State, hooks: Rulebook) -> int:
    """The index of the choice that looks best for whoever is to choose."""
    try:
        distances = _distances(hooks, _alone(state))
    except RuleError:  # A rule need not cope with a pawn on a square that it can never reach.
        distances = _pace(state)
    if distances is None:
        return 0
    worths = [_worth(state, index, hooks, distances, _DEPTH) for index in range(len(state.choices))]
    return worths.index(max(worths))


def _worth(state: State, index: int, hooks: Rulebook, distances: Floats, depth: int) -> float:
    step, name = Step(hooks, state, Luck("look ahead")), state.roller.name
    step.choose(index)
    after = step.state
    if len(after.results) > len(state.results):
        return _DECIDED if name in after.results[-1] else -_DECIDED
    if after.over or after.level != state.level:
        return 0
    same_go = not any(isinstance(event, GoBegan) for event in step.events)
    if same_go and after.choices and depth:
        return max(_worth(after, i, hooks, distances, depth - 1) for i in range(len(after.choices)))
    return _judge(after, name, distances) + same_go


def _judge(state: State, name: str, distances: Floats) -> float:
    """How many goes ahead that player, or their team, stands."""

    def away(player: Player) -> float:
        cards = _CARD * len(player.cards)
        return float(distances[player.square] - min(cards, distances[player.square] / 3))

    if state.team:
        return -sum(map(away, state.players))
    me = state.player(name)
    rivals = [rival for rival in state.rivals(name) if rival.name not in state.home]
    if not rivals:
        return -away(me)
    if state.turns_left is not None and 2 * state.turns_left < min(map(away, state.players)):
        return me.score - max(rival.score for rival in rivals)
    # The nearer a rival is to home, the more of the threat is theirs.
    threats = np.array([away(rival) for rival in rivals])
    return float(np.average(threats, weights=1 / (1 + threats) ** 2)) - away(me)


def _alone(state: State) -> State:
    """The chooser in the first seat with no cards, and everyone else out of the way."""
    board, chooser, first = state.board, state.roller.name, state.names[0]
    square = board.squares if state.team else board.start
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
        home=state.names[1:] if state.team else (),
        memory=tuple(memory),
        results=((),) * (state.level - 1),
    )


def _pace(state: State) -> Floats:
    """The goes from each square if there were no jumps."""
    sides = state.rolling.sides
    pips = state.rolling.count * np.average(list(sides), weights=list(sides.values()))
    return np.arange(state.board.squares, -1, -1.0) / float(pips)


class _OneRoll(Step):
    """A step that stops where the go would end."""

    __slots__ = ()

    def next_go(self) -> None:
        return None

    decide = next_go


@functools.lru_cache(maxsize=64)
def _distances(hooks: Rulebook, alone: State) -> Floats | None:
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
        step = _OneRoll(hooks, changed(alone, players=players), Luck("look ahead"))
        step.roll(faces, real=False)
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
