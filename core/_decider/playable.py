"""Refuse at the start a game that would go wrong later."""

import contextlib
from collections import defaultdict
from collections.abc import Mapping
from functools import lru_cache, partial
from itertools import islice, takewhile

import attrs

from .._errors import BoardError, Clash, RuleError
from .._model.board import Board, fingerprint
from .._model.commands import Roll
from .._model.dice import Dice
from .._model.draws import Draws
from .._model.events import Sent
from .._model.reducer import fold
from .._model.state import State
from .._rules.registry import variants
from .._rules.rulebook import Rulebook
from .._rules.variants import class_of, describe, is_built_in
from .._text import listed
from .decide import take_step
from .stuck import has_moved, is_hopeless, random_play

_MOST_PIPS = 2_000_000
"""The most squares, times the dice's highest sum, of a board that is searched for traps."""
_SEARCH_STEPS, _STEPS_TO_A_SQUARE, _MOST_STEPS = 2_000, 150, 40_000
_STEPS_TO_ARRIVE = 200
_ARRIVALS = 5
_CLASH_STEPS = 1_000

Moves = Mapping[int, Mapping[int, int]]
"""For each square that a pawn can reach with no variant: where it can go, and by what sum."""


def refuse_if_unplayable(opening: State, rules: Rulebook) -> None:
    """Raise if the pawns can be stuck for good, or two rules are seen to contradict each other."""
    if not opening.over:
        seats = tuple((player.name, player.square, player.computer) for player in opening.players)
        _check(_Setup(rules, fingerprint(opening.board), opening.rolling, seats, opening))


@attrs.frozen
class _Setup:
    """Games that differ only in their seeds are equal, so a rematch need not be checked again."""

    rules: Rulebook
    board: bytes
    dice: Dice
    seats: tuple[object, ...]
    opening: State = attrs.field(eq=False)


@lru_cache(maxsize=32)
def _check(setup: _Setup) -> None:
    opening, rules = setup.opening, setup.rules
    if (square := _trap(opening, rules)) is not None:
        raise BoardError(_explain_trap(opening, square), code="stuck", square=square)
    if rules.may_clash:
        _look_for_clash(opening, rules)


def _fewer_for_crowds(steps: int, state: State) -> int:
    """A step takes longer for each player."""
    return steps // (1 + len(state.names) // 10)


def _look_for_clash(opening: State, rules: Rulebook) -> None:
    """Play at random. Whatever this meets can happen in the real game, whatever its seed."""
    state, luck = opening, Draws("trial")
    try:
        for _ in range(_fewer_for_crowds(_CLASH_STEPS, opening)):
            state = next(random_play(state, rules, luck))
            state = opening if state.results else state
    except Clash:
        raise
    except RuleError:  # Any other fault is reported if real play ever meets it.
        return


def _trap(opening: State, rules: Rulebook) -> int | None:
    """A square on which the board and the dice trap pawns, unless a rule may let them out."""
    if opening.turn_limit:
        return None
    board, dice = opening.board, opening.rolling
    if dice.count * dice.faces * max(board.squares, dice.count * dice.faces) > _MOST_PIPS:
        never_fits = dice.count * min(dice.sides) > board.squares - board.start
        return board.start if never_fits and not rules.rules else None
    # If the leading pawn cannot be trapped, it can always get home.
    start = max(player.square for player in opening.players)
    leads_to = _plain_moves(board, dice, start)
    traps = _hopeless(leads_to, board.squares)
    if not traps or not rules.rules:
        return max(traps, default=None)
    return max(traps) if _holds(opening, rules, leads_to, traps) else None


def _holds(opening: State, rules: Rulebook, leads_to: Moves, traps: set[int]) -> bool:
    """Whether the rules leave pawns no way out of these squares.

    Where pawns can move, the search leaves out scores, turns and the rivals' squares. Our own rules
    free no pawn by those, but a stranger's might, and a refusal cannot be overridden.
    """
    start = max(player.square for player in opening.players)
    ours = all(is_built_in(describe(rule)) for rule in rules.rules)
    from_start = start in traps if ours else start == max(traps)
    trapped = opening if from_start else _arrival(opening, rules, leads_to, max(traps))
    if trapped is None:
        return False
    if not ours:
        return is_hopeless(trapped, rules, _SEARCH_STEPS, partial(has_moved, trapped))
    steps = min(_SEARCH_STEPS + _STEPS_TO_A_SQUARE * len(traps), _MOST_STEPS)
    return is_hopeless(trapped, rules, steps)


def _plain_moves(board: Board, dice: Dice, start: int) -> Moves:
    ends, totals = dict(board.jumps), dice.totals()
    leads_to: dict[int, dict[int, int]] = {}
    pending = [start]
    while pending:
        square = pending.pop()
        if square not in leads_to:
            fitting = (total for total in totals if square + total <= board.squares)
            leads_to[square] = {ends.get(square + t, square + t): t for t in fitting}
            pending += leads_to[square]
    return leads_to


def _hopeless(leads_to: Moves, home: int) -> set[int]:
    """The squares from which no moves lead home."""
    comes_from = defaultdict(list)
    for square, targets in leads_to.items():
        for target in targets:
            comes_from[target].append(square)
    hopeless, pending = set(leads_to), [home]
    while pending:
        square = pending.pop()
        if square in hopeless:
            hopeless.remove(square)
            pending += comes_from[square]
    return hopeless


def _arrival(opening: State, rules: Rulebook, leads_to: Moves, trap: int) -> State | None:
    """A state with every pawn on the trap, of which the last got there by a roll.

    There is none if the rules keep that pawn off the square, or let its arrival free the others.
    The pawns are taken from late in a trial game, so that they have what is gained on the way.
    """
    origin = next(square for square in leads_to if square != trap and trap in leads_to[square])
    roll, luck = Roll(_faces_for(opening.rolling, leads_to[origin][trap])), Draws("trial")
    with contextlib.suppress(RuleError):
        trial = islice(
            random_play(opening, rules, luck), _fewer_for_crowds(_STEPS_TO_ARRIVE, opening)
        )
        states = [opening, *takewhile(lambda state: not state.results, trial)]
        rolling = [s for s in states if s.phase == "roll" and s.rolling == opening.rolling]
        for state in reversed(rolling[-_ARRIVALS:]):
            squares = dict.fromkeys(state.names, trap) | {state.roller.name: origin}
            placed = fold((Sent(p.name, p.square, squares[p.name]) for p in state.players), state)
            after = take_step(placed, roll, rules, luck)[1]
            # A few more steps finish that go, which a rule might yet take back.
            *_, after = after, *islice(random_play(after, rules, luck), _fewer_for_crowds(5, after))
            if all(player.square == trap for player in after.players):
                return after
    return None


def _faces_for(dice: Dice, total: int) -> tuple[int, ...]:
    """One way for the dice to show a sum that they can show."""
    ways: dict[int, tuple[int, ...]] = {0: ()}
    for _ in range(dice.count):
        ways = {pips + face: (*faces, face) for pips, faces in ways.items() for face in dice.sides}
    return ways[total]


def _explain_trap(opening: State, square: int) -> str:
    board, dice = opening.board, opening.rolling
    if square + dice.count * min(dice.sides) > board.squares:
        cures = [name for name, v in variants().items() if hasattr(class_of(v), "travel")]
        cause = f"every roll of {dice} passes square {board.squares}"
        advice = f"Add a rule for such rolls ({listed(cures, 'or')}), or use other dice."
    else:
        cause = f"no roll of {dice} leads on from there towards home"
        other = f"dice or rules (now {listed(opening.rules)})" if opening.rules else "dice"
        ahead = any(square < head <= square + dice.count * dice.faces for head in board.snakes)
        advice = "Move one of the snakes just ahead of it, or use" if ahead else "Use"
        advice += f" other {other}."
    return f"a pawn can be stuck for good on square {square}: {cause}. {advice}"
