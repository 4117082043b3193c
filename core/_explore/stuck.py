"""Refuse a setup in which a pawn can be stuck for good, but only where that is proved."""

import functools
from collections import defaultdict
from collections.abc import Iterable, Mapping

import attrs

from .._errors import BoardError, RuleError
from .._model.board import Board
from .._model.dice import Dice, ways_to_fall
from .._model.events import Sent
from .._model.reducer import evolve
from .._model.state import State
from .._rules.registry import registry
from .._rules.rulebook import Rulebook
from .._text import listed
from .walk import PawnWalk, Unwalkable

# Steps of the engine to spend on a proof. Rules seldom make a trap where the board and the
# dice have none, so only a short game is searched for that.
_GLANCE, _SEARCH = 700, 40_000
_MOST_PIPS = 2_000_000


@attrs.frozen
class _Setup:
    board: Board
    dice: Dice
    hooks: Rulebook
    players: int
    opening: State = attrs.field(eq=False)


def refuse_if_stuck(opening: State, hooks: Rulebook) -> None:
    board, dice = opening.board, opening.dice
    square = _trap(_Setup(board, dice, hooks, len(opening.players), opening))
    if square is None:
        return
    least = dice.count * min(dice.sides)
    if square + least > board.squares:
        rules = sorted(n for n, v in registry().variants.items() if hasattr(v.cls, "travel"))
        cause = f"every roll of {dice} passes square {board.squares}"
        way_out = f"Add a rule for such rolls ({listed(rules, 'or')}), or use other dice."
    else:
        cause = f"no roll of {dice} leads on from there towards home"
        other = "dice or rules" if hooks.rules else "dice"
        way_out = f"Move one of the snakes just ahead of it, or use other {other}."
    raise BoardError(f"a pawn can be stuck for good on square {square}: {cause}. {way_out}")


@functools.lru_cache(maxsize=256)
def _trap(setup: _Setup) -> int | None:
    suspect = _plain_trap(setup.board, setup.dice)
    if not setup.hooks.rules:
        return suspect
    budget = _SEARCH if suspect is not None and _holds(setup, suspect) else _GLANCE
    if setup.board.squares * ways_to_fall(setup.opening.rolling) > 2 * budget:
        return None
    try:
        square = _trap_in(_walked(setup, 0, budget))
        # The other seats must be shown unable to free the pawn.
        for seat in range(1, setup.players) if square is not None else ():
            _walked(setup, seat, budget)
    except (Unwalkable, RuleError):  # A rule's fault is reported if real play ever meets it.
        return None
    return square


class _Probe(PawnWalk):
    def standard(self, state: State) -> State:
        if state.over:
            raise Unwalkable("the pawn gets away")
        return super().standard(state)


def _holds(setup: _Setup, square: int) -> bool:
    """Whether the rules leave a pawn put on this square no way home. If not, that shows soon."""
    state = setup.opening
    state = evolve(state, Sent(state.roller.name, state.roller.square, square))
    try:
        _Probe(setup.hooks, state.seat, harmless=["ending"]).explore([state], _SEARCH)
    except (Unwalkable, RuleError):
        return False
    return True


def _walked(setup: _Setup, seat: int, budget: int) -> PawnWalk:
    walk = PawnWalk(setup.hooks, seat, harmless=["ending"])
    walk.explore([setup.opening], budget)
    return walk


def _trap_in(walk: PawnWalk) -> int | None:
    leads_to = {
        node: [edge.target for edges in actions for edge in edges]
        for node, actions in enumerate(walk.actions)
    }
    hopeless = _hopeless(leads_to, [node for node, state in enumerate(walk.states) if state.over])
    return max((walk.states[node].roller.square for node in hopeless), default=None)


def _plain_trap(board: Board, dice: Dice) -> int | None:
    """The highest square that a pawn can reach and never get home from, with no variant."""
    if dice.count * dice.faces * max(board.squares, dice.count * dice.faces) > _MOST_PIPS:
        return board.start if dice.count * min(dice.sides) > board.squares - board.start else None
    ends, totals = {**board.snakes, **board.ladders}, dice.totals()
    leads_to: dict[int, list[int]] = {}
    pending = [board.start]
    while pending:
        square = pending.pop()
        if square not in leads_to:
            targets = (square + total for total in totals if square + total <= board.squares)
            leads_to[square] = [ends.get(target, target) for target in targets]
            pending += leads_to[square]
    return max(_hopeless(leads_to, [board.squares]), default=None)


def _hopeless(leads_to: Mapping[int, list[int]], goals: Iterable[int]) -> set[int]:
    comes_from = defaultdict(list)
    for node, targets in leads_to.items():
        for target in targets:
            comes_from[target].append(node)
    hopeless, pending = set(leads_to), list(goals)
    while pending:
        node = pending.pop()
        if node in hopeless:
            hopeless.remove(node)
            pending += comes_from[node]
    return hopeless
