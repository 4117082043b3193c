"""Refuse a setup in which a pawn can be stuck for good, but only where that is proved."""

from collections import defaultdict
from collections.abc import Iterable, Mapping

from .._decider.decide import accept
from .._errors import BoardError, RuleError
from .._model.board import Board
from .._model.commands import Roll
from .._model.dice import Dice, ways_to_fall
from .._model.draws import Draws
from .._model.events import Sent
from .._model.reducer import evolve
from .._model.state import State
from .._rules.registry import variants
from .._rules.rulebook import Rulebook
from .._rules.variants import class_of
from .._text import listed
from .dropped_moves import MoveKeeper
from .pawn_walk import PawnWalk, refuse_if_dependent
from .positions import Position
from .ways import NotSolvable

# Steps of the engine to spend on a proof. Rules seldom make a trap where the board and the
# dice have none, so only a short game is searched for that.
_GLANCE, _SEARCH = 700, 40_000
_MOST_PIPS = 2_000_000
_SEATS = 8
"""Seats differ only where a rule tells them apart, so the first few stand for any number."""


def refuse_if_stuck(opening: State, rules: Rulebook) -> None:
    board, dice = opening.board, opening.dice
    square = _trap(opening, rules)
    if square is None:
        return
    if opening.phase == "roll":
        _blame_dropped_moves(opening, rules, square)
    least = dice.count * min(dice.sides)
    if square + least > board.squares:
        cures = [name for name, v in variants().items() if hasattr(class_of(v), "travel")]
        cause = f"every roll of {dice} passes square {board.squares}"
        way_out = f"Add a rule for such rolls ({listed(cures, 'or')}), or use other dice."
    else:
        cause = f"no roll of {opening.rolling} leads on from there towards home"
        other = f"dice or rules (now {listed(opening.rules)})" if rules.rules else "dice"
        ahead = any(square < head <= square + dice.count * dice.faces for head in board.snakes)
        way_out = "Move one of the snakes just ahead of it, or use" if ahead else "Use"
        way_out += f" other {other}."
    fault = f"a pawn can be stuck for good on square {square}: {cause}. {way_out}"
    raise BoardError(fault, code="stuck", square=square)


def _blame_dropped_moves(opening: State, rules: Rulebook, square: int) -> None:
    """Raise `RuleError` if it is a rule's slip that keeps the pawn here, and not the board."""
    state, luck = _placed(opening, square), Draws("trial")
    MoveKeeper(rules, state, luck).follow(accept(state, Roll(), luck))


def _placed(state: State, square: int) -> State:
    return evolve(state, Sent(state.roller.name, state.roller.square, square))


def _trap(opening: State, rules: Rulebook) -> int | None:
    if opening.turn_limit or opening.over or rules.before_play or rules.next_player:
        return None
    suspect = _plain_trap(opening.board, opening.dice)
    if not rules.rules:
        return suspect
    steps = opening.board.squares * ways_to_fall(opening.rolling) // 2
    if steps > _SEARCH:
        return None
    glance = _GLANCE // (1 + len(opening.names) // 50)  # A step takes longer for each player.
    budget = _SEARCH if suspect is not None and _holds(opening, rules, suspect) else glance
    if steps > budget:
        return None
    try:
        first = _walked(opening, rules, 0, budget)
        square = _trap_in(first)
        # The other seats must be shown unable to free the pawn.
        others = range(1, min(_SEATS, len(opening.names))) if square is not None else ()
        refuse_if_dependent(
            first.reads.union(*(_walked(opening, rules, seat, budget).reads for seat in others))
        )
    except (NotSolvable, RuleError):  # A rule's fault is reported if real play ever meets it.
        return None
    return square


class _Probe(PawnWalk):
    def check(self, position: Position) -> None:
        if self.positions.frame(position).over:
            raise NotSolvable("the pawn gets away")
        super().check(position)


def _holds(state: State, rules: Rulebook, square: int) -> bool:
    """Whether the rules leave a pawn put on this square no way home. If not, that shows soon."""
    state = _placed(state, square)
    try:
        _Probe(rules, state.seat).explore([state], _SEARCH)
    except (NotSolvable, RuleError):
        return False
    return True


def _walked(opening: State, rules: Rulebook, seat: int, budget: int) -> PawnWalk:
    walk = PawnWalk(rules, seat)
    walk.explore([opening], budget)
    return walk


def _trap_in(walk: PawnWalk) -> int | None:
    leads_to = {
        node: [target for edges in actions for target in edges[1::3]]
        for node, actions in enumerate(walk.actions)
    }
    hopeless = _hopeless(leads_to, [node for node, kind in enumerate(walk.kinds) if kind == "over"])
    return max(map(walk.square, hopeless), default=None)


def _plain_trap(board: Board, dice: Dice) -> int | None:
    """The highest square that a pawn can reach and never get home from, with no variant."""
    if dice.count * dice.faces * max(board.squares, dice.count * dice.faces) > _MOST_PIPS:
        return board.start if dice.count * min(dice.sides) > board.squares - board.start else None
    ends, totals = dict(board.jumps), dice.totals()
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
