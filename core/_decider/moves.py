"""Find the moves that a roll allows, and make the only one or offer them all."""

from collections.abc import Iterable
from functools import partial
from operator import attrgetter

import attrs

from .._describe.labels import label_of_move
from .._errors import RuleError
from .._model import events as e
from .._model.proposals import Move
from .._model.state import State
from .._model.values import reusing
from .._rules import answers
from .phases import Next
from .playing import come_to_rest, offer, play
from .step_builder import Effects, Route, StepBuilder, by_chance

_STILL_TO_MOVE = ("before-roll", "roll", "move")
_Move = reusing(Move)
_square = attrgetter("square")


def move(step: StepBuilder) -> Next:
    usual = usual_move(step.state)
    routes = [step.route(move) for move in proposed_moves(step, usual)]
    if step.rules.permit:
        routes = [route for route in routes if step.permits(route[1])]
    if len(routes) > 1:
        return offer(step, _distinct(step, routes))
    only, events, then = routes[0] if routes else step.route(attrs.evolve(usual, pips=0))
    return play(step, only.player, events, then)


def move_by_choice(step: StepBuilder) -> Next:
    if not step.state.faces:
        rule = next((event.rule for event in reversed(step.events) if event.rule), None)
        raise RuleError(f'rule {rule} gave then="move" with no roll to play; emit a Recast')
    return move(step)


def usual_move(state: State) -> Move:
    """The roller's own pawn, by the whole roll."""
    roller = state.players[state.seat]
    return _Move(roller.name, roller.square, sum(state.faces))


def proposed_moves(step: StepBuilder, usual: Move) -> tuple[Move, ...]:
    """What the stages make of the usual move, before any rule's veto."""
    moves: tuple[Move, ...] = (usual,)
    for stage in step.rules.stages:
        answer = step.ask(stage, moves, partial(_destination, step))
        moves = moves if answer is None else answer
    return moves


def _destination(step: StepBuilder, asking_rule: str, move: Move) -> int | None:
    [checked] = answers.moves([move], getattr(move, "rule", None) or asking_rule)
    return as_choice(step, step.route(checked))[0].target


def _distinct(step: StepBuilder, routes: Iterable[Route]) -> list[e.Choice]:
    """The moves as choices, leaving out any that ends as an earlier one does."""
    choices: list[e.Choice] = []
    endings: dict[tuple[int, ...], list[object]] = {}
    for route in routes:
        choice, after, left_open = as_choice(step, route)
        # Only those with every pawn in the same place need comparing.
        alike = endings.setdefault(tuple(map(_square, after.players)), [])
        if (ending := (after.player(route[0].player).square, after, left_open)) not in alike:
            alike.append(ending)
            choices.append(choice)
    return choices


def as_choice(step: StepBuilder, route: Route) -> tuple[e.Choice, State, object]:
    """A move as it is offered, the state that it is sure to lead to, and what is left open."""
    move, events, then = route
    left_open: object = move.player, events, then
    after, path, target = step.state, None, None
    if not by_chance(events):
        left_open, after, path = _rehearse(step, move.player, events, then)
        target = None if then in _STILL_TO_MOVE else after.player(move.player).square
    label = label_of_move(move, step.state.roller.name, path)
    return e.Choice(label, events, then, move.player, target), after, left_open


def _rehearse(
    step: StepBuilder, pawn: str, effects: Effects, then: e.Then
) -> tuple[object, State, list[e.Event]]:
    """Play a move on a copy of the step until its pawn rests: what would follow, where, and how."""
    trial = StepBuilder(step.rules, step.state, step.luck, step.observer)
    trial.left_open = []
    phase = come_to_rest(trial, play(trial, pawn, effects, then))
    return (phase, *trial.left_open), trial.state, trial.events
