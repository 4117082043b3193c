"""The course of play, from the first event of a step to its last.

Each phase asks its hooks, falls back on the base rule, and returns the phase that follows. Those
from a roll to a pawn at rest are in `moves` and `playing`.
"""

from collections.abc import Callable, Container

import attrs

from .._errors import Refusal, RuleError
from .._model import events as e
from .._model.consistency import fault_in_named, fault_in_winners
from .._model.state import begins_a_turn, can_play, leaders, level_decided, next_up, ranked
from .._model.values import reusing
from .._rules.combining import Verdict
from .._text import escaped
from .moves import move, move_by_choice
from .phases import Next, Phase
from .playing import apply, are_choices, emit, land, offer, rest, take
from .step_builder import StepBuilder

_JUST_ROLL = e.Choice("Roll", then="roll")
_GoBegan, _RollDue = reusing(e.GoBegan), reusing(e.RollDue)
Winners = tuple[tuple[str, ...], str | None]
"""Who won, and the rule that said so, if one did."""


def run(step: StepBuilder, phase: Next, until: Container[Phase] = ()) -> None:
    """Play from this phase until the game waits for a command, or comes to one of `until`."""
    while phase is not None and phase not in until:
        phase = PHASES[phase](step)


def follow(step: StepBuilder, first: e.CommandEvent) -> Next:
    """Record the event of an accepted command, and say where play goes on."""
    if isinstance(first, e.Rolled):
        emit(step, first)
        return Phase.MOVE
    choices = step.state.choices
    step.record(first)
    # A choice may come from a file, so its events cannot be taken on trust.
    return take(step, choices[first.index], untrusted=True) if isinstance(first, e.Chose) else None


# A level's start, and a go's.


def _begin_level(step: StepBuilder) -> Next:
    reason, rule = step.ask(step.rules.refuse)
    if reason:
        raise Refusal(f"rule {rule} cannot be played: {escaped(reason)}")
    for _, effects in step.ask(step.rules.begin_level):
        apply(step, effects)
    return Phase.BEFORE_PLAY


def _before_play(step: StepBuilder) -> Next:
    choices, _ = step.ask(step.rules.before_play)
    return offer(step, choices) if choices else Phase.NEXT_GO


def _next_go(step: StepBuilder) -> Next:
    name, new_turn, rule = up_next(step)
    limit, order = step.state.turn_limit, step.state.order
    if name is None:
        return Phase.END_LEVEL
    if new_turn and limit is not None and step.state.turn >= limit:
        if set(_level_winners(step, order)[0]) == set(_level_winners(step, order[::-1])[0]):
            return Phase.END_LEVEL
        emit(step, e.Limited(step.state.turn + 1))  # The result is tied.
    return begin_go(step, name, rule)


def up_next(step: StepBuilder) -> tuple[str | None, bool, str | None]:
    """Whose go follows, if anyone can play; whether it begins a turn; and any rule that says so."""
    name, new_turn = next_up(step.state)
    if name and step.state.turn:
        named, rule = step.ask(step.rules.next_player)
        if rule:
            if fault := fault_in_named(step.state, named):
                raise RuleError(f"rule {rule} named an impossible next player: {fault}")
            return named, begins_a_turn(step.state, named), rule
    return name, new_turn, None


def begin_go(step: StepBuilder, name: str, rule: str | None = None) -> Next:
    step.pawn = name
    emit(step, _GoBegan(name, rule=rule))
    answer, _ = step.ask(step.rules.miss_go)
    if not answer:
        return Phase.BEFORE_ROLL
    if are_choices(answer):
        return _offer_or_pass(step, answer)
    apply(step, answer)
    return Phase.PASS


def _before_roll(step: StepBuilder) -> Next:
    offers = step.ask(step.rules.before_roll)
    return offer(step, offers, usual=_JUST_ROLL) if offers else Phase.AWAIT_ROLL


def _await_roll(step: StepBuilder) -> Next:
    dice, rule = step.ask(step.rules.dice)
    roller = step.state.names[step.state.seat]
    step.record(_RollDue(roller, dice, rule=rule, after=len(step.events)))
    return None


def _offer_or_pass(step: StepBuilder, choices: tuple[e.Choice, ...]) -> Next:
    """Offer choices when there is no roll left to spend, so that `done` ends the go."""
    return offer(step, [attrs.evolve(c, then="pass") if c.then == "done" else c for c in choices])


# A go's end.


def level_finished(step: StepBuilder) -> Verdict:
    answer, rule = step.ask(step.rules.level_finished)
    return (answer, rule) if rule else (bool(step.state.home), None)


def _unless_finished(following: Phase) -> Callable[[StepBuilder], Next]:
    """A phase that only asks whether the level is finished."""
    return lambda step: Phase.END_LEVEL if level_finished(step)[0] else following


def _roll_again(step: StepBuilder) -> Next:
    can_roll = can_play(step.state, step.state.names[step.state.seat])
    if not (answer := can_roll and step.ask(step.rules.roll_again)[0]):
        return Phase.END_GO
    if are_choices(answer):
        return _offer_or_pass(step, answer)
    apply(step, answer)
    return Phase.BEFORE_ROLL


def _end_go(step: StepBuilder) -> Next:
    if not (step.rules.after_turn and up_next(step)[1]):
        return Phase.NEXT_GO
    step.between_turns = True
    for _, effects in step.ask(step.rules.after_turn):
        apply(step, effects)
    step.between_turns = False
    return Phase.END_TURN


# A level's end, and the game's.


def _end_level(step: StepBuilder) -> Next:
    winners, rule = _level_winners(step, step.state.order)
    emit(step, e.LevelEnded(winners, rule=rule or level_finished(step)[1]))
    offers = step.ask(step.rules.after_level) if level_decided(step.state) else ()
    return offer(step, offers) if offers else Phase.AFTER_LEVEL


def _level_winners(step: StepBuilder, tie_break: tuple[str, ...]) -> Winners:
    standings = ranked(step.state, tie_break)
    verdict = step.ask(step.rules.decide_level, standings)
    if step.observer:
        step.observer.ranked(step.state, verdict[1])
    return _winners(step, verdict, leaders(step.state, standings))


def _winners(step: StepBuilder, verdict: Verdict, default: tuple[str, ...]) -> Winners:
    winners, rule = verdict
    if rule is None:
        return default, None
    if fault := fault_in_winners(step.state, winners):
        raise RuleError(f"rule {rule} gave an impossible result: {fault}")
    return winners, rule


def _after_level(step: StepBuilder) -> Next:
    if not level_decided(step.state):
        return Phase.BEGIN_LEVEL
    winners, rule = _winners(step, step.ask(step.rules.decide_game), step.state.results[-1])
    for name in winners:
        emit(step, e.Won(name, rule=rule))
    for name in step.state.names:
        if name not in winners:
            emit(step, e.Lost(name, rule=rule))
    step.record(e.Ended(after=len(step.events)))
    return None


PHASES: dict[Phase, Callable[[StepBuilder], Next]] = {
    Phase.BEGIN_LEVEL: _begin_level,
    Phase.BEFORE_PLAY: _before_play,
    Phase.NEXT_GO: _next_go,
    Phase.BEFORE_ROLL: _before_roll,
    Phase.AWAIT_ROLL: _await_roll,
    Phase.MOVE: move,
    Phase.MOVE_BY_CHOICE: move_by_choice,
    Phase.LAND: land,
    Phase.REST: rest,
    Phase.DONE: _unless_finished(Phase.ROLL_AGAIN),
    Phase.ROLL_AGAIN: _roll_again,
    Phase.PASS: _unless_finished(Phase.END_GO),
    Phase.END_GO: _end_go,
    Phase.END_TURN: _unless_finished(Phase.NEXT_GO),
    Phase.END_LEVEL: _end_level,
    Phase.AFTER_LEVEL: _after_level,
}
