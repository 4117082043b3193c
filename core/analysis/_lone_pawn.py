"""About how many goes a pawn needs from each square, for games that are too big to solve.

The rules are asked once where each roll takes a pawn that is alone and holds no cards.
"""

import functools
import itertools
import math
from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

import attrs
import numpy as np

from .._decider.computers import DEFAULT_LEVEL, automatic_choice
from .._decider.stepping import Phase, StepBuilder, follow, run
from .._errors import RuleError
from .._model.board import fingerprint
from .._model.dice import Dice
from .._model.draws import Draws
from .._model.events import Chose, Rolled
from .._model.state import Player, State, changed
from .._rules.rulebook import Rulebook
from ._exact.table import Floats
from ._explore.ways import distinct_rolls
from ._questions import is_question, with_stand_ins

_MOST_ROLLS = 6_000
"""The rules are asked about at most so many pairs of a square and a roll."""
_MOST_ITERATIONS = 1_000
_END_OF_A_GO = Phase.NEXT_GO, Phase.END_LEVEL


class RollLuck(NamedTuple):
    """The goes that a roll saved over an average one, and the least and most that any would."""

    saved: float = 0
    least: float = 0
    most: float = 0


@attrs.frozen(eq=False)
class LonePawn:
    dice: Dice
    goes: Floats
    """The mean goes that are needed from each square."""
    saved: Floats = attrs.Factory(lambda: np.zeros(0))
    """By square and roll: how many goes it saves over an average roll."""
    columns: Mapping[tuple[int, ...], int] = attrs.Factory(dict)
    """Each roll's column in that, by its sorted faces. Empty if the rules were not asked."""

    def knows_rolls(self, state: State) -> bool:
        return bool(self.columns) and state.rolling == self.dice

    def luck(self, state: State, faces: tuple[int, ...]) -> RollLuck:
        """What it saves is 0 on average, however little the game resembles a lone pawn's."""
        if not self.knows_rolls(state):
            return RollLuck()
        saved = self.saved[state.roller.square].tolist()
        return RollLuck(saved[self.columns[tuple(sorted(faces))]], min(saved), max(saved))


def lone_pawn(state: State, rules: Rulebook) -> LonePawn:
    """On the present board, with the acting player's dice and memory."""
    alone = with_stand_ins(_alone(state), rules)
    try:
        return _by_the_rules(rules, alone, fingerprint(state.board))
    except RuleError:  # A rule need not cope with a pawn on a square that it can never reach.
        return _by_the_dice(alone)


def _alone(state: State) -> State:
    """The acting player in the first seat with no cards, and everyone else out of the way."""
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
        rolling=state.rolling if state.faces or state.phase == "roll" else state.dice,
        faces=(),
        choices=(),
        home=state.names[1:] if team else (),
        team=team,
        sides=(),
        badges=(),
        memory=tuple(memory),
        results=((),) * (state.level - 1),
    )


def _by_the_dice(state: State) -> LonePawn:
    """As if there were no jumps and no rules."""
    dice = state.rolling
    pips = dice.count * np.average(list(dice.sides), weights=list(dice.sides.values()))
    return LonePawn(dice, np.arange(state.board.squares, -1, -1.0) / float(pips))


@functools.lru_cache(maxsize=64)
def _by_the_rules(rules: Rulebook, alone: State, _board: bytes) -> LonePawn:
    dice, sides, home = alone.rolling, alone.rolling.sides, alone.board.squares
    if home * distinct_rolls(dice) > _MOST_ROLLS:
        return _by_the_dice(alone)

    rolls = list(itertools.combinations_with_replacement(sorted(sides), dice.count))
    weights = [
        math.prod(sides[face] ** n / math.factorial(n) for face, n in Counter(faces).items())
        for faces in rolls
    ]
    ends, costs = zip(
        *(_outcome(rules, alone, square, faces) for square in range(home) for faces in rolls),
        strict=True,
    )
    width = max(map(len, ends))  # Shorter rows repeat their squares to fill the array.
    targets = np.array([(row * width)[:width] for row in ends]).reshape(home, len(rolls), width)
    if (targets == np.arange(home)[:, None, None]).all():
        return _by_the_dice(alone)
    cost, chance = np.array(costs).reshape(home, -1), np.array(weights) / sum(weights)
    goes = np.zeros(home + 1)
    for _ in range(_MOST_ITERATIONS):
        after = cost + goes[targets].min(axis=2)
        goes, before = np.append(after @ chance, 0), goes
        if np.abs(goes - before).max() < 1e-6:
            break
    saved = np.vstack([goes[:-1, None] - after, np.zeros(len(rolls))])
    # Rounded, so that a last bit that differs between machines does not change a choice.
    return LonePawn(dice, goes.round(4), saved, {faces: n for n, faces in enumerate(rolls)})


def _outcome(
    rules: Rulebook, alone: State, square: int, faces: tuple[int, ...]
) -> tuple[list[int], bool]:
    """The squares among which this roll lets the pawn choose, and whether it ends the go."""
    name, luck = alone.names[0], Draws(f"look ahead {square} {faces}")
    players = changed(alone.players[0], square=square), *alone.players[1:]
    step = StepBuilder(rules, changed(alone, players=players), luck)
    run(step, follow(step, Rolled(name, faces, False)), until=_END_OF_A_GO)
    if is_question(state := step.state):
        index = automatic_choice(state, rules, luck, {}, DEFAULT_LEVEL)
        answer = Chose(state.roller.name, index, state.choices[index].label)
        run(step, follow(step, answer), until=_END_OF_A_GO)
    offered = [c.target for c in step.state.choices if c.pawn == name and c.target is not None]
    return offered or [step.state.players[0].square], step.state.phase != "roll"
