"""A particular game's goal, and how to play it: the base rules that hold, then each variant."""

import contextlib
from collections.abc import Iterator

from .._errors import RuleError
from .._model.events import Choice
from .._model.state import State, changed
from .._rules.resolve import resolve_for
from .._rules.rulebook import Rulebook, bound
from .._rules.variants import describe
from .._text import counted, escaped
from ..hooks import Rule, Rules


def goal(state: State, rules: Rules) -> str:
    """What the players of this game are trying to do, in a short sentence or a few.

    It is the race for home unless a variant decides who wins, and then each variant's `goal`.
    """
    return _goal(state, resolve_for(state, rules))


def _goal(state: State, rules: Rulebook) -> str:
    deciding = {implementation.rule for implementation in rules.decide_level.plain}
    main = [
        _goal_of(rule) or f"Win as the rule {describe(rule).title} says."
        for rule in rules.rules
        if rule.name in deciding
    ]
    further = [_goal_of(rule) for rule in rules.rules if rule.name not in deciding]
    first = "Be the first to get" if len(state.names) > 1 else "Get"
    race = f"{first} home, to square {state.board.squares:,}."
    return " ".join(filter(None, (main or [race]) + further))


def _goal_of(rule: Rule) -> str:
    """A rule may also have an option called `goal`, which is no sentence."""
    text = None if "goal" in describe(rule).options else getattr(rule, "goal", None)
    return escaped(text) if isinstance(text, str) else ""


def instructions(state: State, rules: Rules) -> str:
    """How to play from this state under its rules, as `Game.instructions` tells it."""
    return how_to_play(state, resolve_for(state, rules))


def how_to_play(state: State, rules: Rulebook | RuleError) -> str:
    """Paragraphs, parted by blank lines. `rules` is an error if they are not to be had."""
    if isinstance(rules, RuleError):
        base = " ".join(_base_rules(state, bound(())))
        return f"{base}\n\nThis game's other rules cannot be shown: {rules}."
    paragraphs = [" ".join([_goal(state, rules), *_base_rules(state, rules)])]
    for rule in rules.rules:
        variant = describe(rule)
        paragraphs.append(f"{variant.title}: {variant.text_for(rule)}")
    return "\n\n".join(paragraphs)


def _base_rules(state: State, rules: Rulebook) -> Iterator[str]:
    board = state.board
    start = f"on square {board.start}" if board.start else "just off the board"
    size = board.summary if board.jumps else f"{board.squares:,} squares"
    yield f"The board has {size}. Pawns start {start}, and home is square {board.squares:,}."
    if _replaces_the_roll(state, rules):
        yield "On your go, you move as the rules below say."
    else:
        dice = "the dice" if rules.dice else "the die" if str(state.dice) == "1d6" else state.dice
        yield f"On your go, roll {dice} and move your pawn forward by the roll."
    if board.ladders:
        yield "At a ladder's foot you climb to its top."
    if board.snakes:
        yield "On a snake's head you slide to its tail."
    if not rules.travel.plain:
        yield "If a roll would take you past home, you stay where you are."
    if not rules.decide_level.plain:
        yield f"The first pawn home wins{' the level' if rules.after_level else ''}."
    if state.square_points:
        worth = "" if state.square_points == 1 else f"{state.square_points} x "
        yield f"Score = {worth}the square that your pawn is on."
    if state.turn_limit is not None:
        yield f"The limit is {counted(state.turn_limit, 'turn')}."


def _replaces_the_roll(state: State, rules: Rulebook) -> bool:
    """Whether a go that began now would be a choice, of which none leads to a roll."""
    go = changed(state, phase="playing", choices=(), faces=())
    with contextlib.suppress(RuleError):
        for implementation in rules.miss_go.plain:
            if answer := implementation.call((go,)):
                return all(isinstance(c, Choice) and "roll" not in c.then for c in answer)
    return False
