"""Seats that play by themselves."""

from collections.abc import Iterable, Mapping

import attrs

from .. import _limits
from .._errors import RuleError, SnakeLadderError
from .._model.commands import Choose, Command, Roll
from .._model.draws import Draws
from .._model.events import Seat
from .._model.luck import Luck
from .._model.state import State, automatic_index
from .._model.values import plain_int
from .._rules.registry import computers
from .._rules.resolve import resolve_for
from .._rules.rulebook import Rulebook
from .._text import escaped, is_plain, safe_repr
from ..hooks import Rules, Strategy
from .step_builder import StepBuilder

DEFAULT_LEVEL = "normal"
_SCRIPT = "script:"
"""A log calls a function's level by this and the function's name."""

Scripts = Mapping[Seat, Strategy]
"""The strategies that a program gave as functions, by the seat that each plays."""


@attrs.frozen
class Computer:
    """A seat for `Game.new` that plays by itself.

    `level` names one of `computers()`, or is a strategy itself. A save cannot hold a function, so
    to play on from one, pass the same `Computer` to `load`.
    """

    name: str
    level: str | Strategy = DEFAULT_LEVEL


def level_named(level: str | Strategy) -> str:
    """What a log calls this level, provided that there is such a level."""
    if callable(level):
        name = getattr(level, "__name__", type(level).__name__)
        return escaped(_SCRIPT + name)[: _limits.NAME_LENGTH]
    if is_plain(level) and level.startswith(_SCRIPT) and len(level) <= _limits.NAME_LENGTH:
        return level
    return computers().find(level)


def scripts_of(players: Iterable[object]) -> Scripts:
    return {
        Seat(player.name, level_named(player.level)): player.level
        for player in players
        if isinstance(player, Computer) and callable(player.level)
    }


def strategy_of(seat: Seat, scripts: Scripts) -> Strategy:
    level = seat.computer or DEFAULT_LEVEL
    if seat in scripts:
        return scripts[seat]
    if level.startswith(_SCRIPT):
        raise RuleError(
            f"playing on needs {seat.name}'s strategy, the function {level.removeprefix(_SCRIPT)}: "
            "pass it to load among `computers`, or reseat that player",
            code="missing-computer",
        )
    offer = computers()
    return offer[offer.find(level)]


def automatic(state: State, rules: Rules, luck: Luck) -> Command:
    """What the acting seat's computer would do. A person's seat plays as `normal`.

    The luck only settles which of several choices that the computer likes is taken, and none is
    used up.
    """
    rulebook = resolve_for(state, rules)
    if not state.choices:
        return Roll(by=state.roller.name)
    # Choices make no draws, so the count alone would give the same pick time after time.
    moment = luck.draws, state.turn, state.seat, [choice.label for choice in state.choices]
    draws = Draws(f"computer {luck.seed} {moment}")
    return Choose(automatic_choice(state, rulebook, draws, {}), by=state.roller.name)


def automatic_choice(
    state: State, rules: Rulebook, luck: Draws, scripts: Scripts, level: str | None = None
) -> int:
    """What the acting seat, or a computer of this level in it, chooses."""
    if (index := automatic_index(state)) is not None:
        return index
    level = level or state.roller.computer or DEFAULT_LEVEL
    strategy = strategy_of(Seat(state.roller.name, level), scripts)
    indexes = liked_choices(state, rules, strategy, level)
    return indexes[luck.below(len(indexes))]


def liked_choices(state: State, rules: Rulebook, strategy: Strategy, level: str) -> list[int]:
    """The checked answer of that level's strategy."""
    try:
        answer = strategy(state, rules.rules)
        if type(answer) is int and 0 <= answer < len(state.choices):
            return [answer]
        indexes: list[int] = list(
            map(plain_int, answer if isinstance(answer, Iterable) else [answer])
        )
    except SnakeLadderError:
        raise
    except Exception as error:
        cause = escaped(f"{type(error).__name__}: {error}")
        raise RuleError(f"the computer level {level} failed: {cause}") from error
    if not indexes or not all(type(i) is int and 0 <= i < len(state.choices) for i in indexes):
        raise RuleError(
            f"the computer level {level} chose {safe_repr(answer)}, which is not on offer"
        )
    return indexes


def progress(state: State, player: str, rules: Rules) -> int:
    """How near a player is to winning, where more is nearer: as a rule says, or else the square."""
    return progress_under(resolve_for(state, rules), state, player)


def progress_under(rules: Rulebook, state: State, player: str) -> int:
    square = state.player(player).square
    answer: int | None = StepBuilder(rules, state, Draws(None)).ask(rules.progress, player)[0]
    return square if answer is None else answer
