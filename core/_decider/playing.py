"""Play a move or a choice until its pawn has come to rest, with the rules' reactions.

An aside is a `Landed` or a `Pushed`, which lands a pawn in the middle of whatever else is going on.
"""

from collections.abc import Iterable, Sequence
from typing import Any

import attrs

from .. import _limits
from .._describe.labels import label_of_landing
from .._model import events as e
from .._model.state import State, level_decided
from .phases import AFTER_CHOICE, Next, Phase
from .step_builder import WALKS, Effects, StepBuilder, by_chance

_ASIDES = (e.Landed, e.Pushed)


def play(
    step: StepBuilder, pawn: str, effects: Effects, then: e.Then, untrusted: bool = False
) -> Phase:
    """Make the effects of a move or a choice happen, and say what follows them."""
    if step.observer:
        step.observer.playing(step.state, pawn)
    step.pawn = pawn
    happened = step.enact(effects, untrusted)
    if then == "land-if-walked":
        then = "land" if any(isinstance(event, WALKS) for event in happened) else "done"
    elif then == "land-if-moved":
        then = "land" if _targets(happened, pawn) else "rest"
    elif then == "move" and e.Recast in map(type, happened):
        happened.append(e.Rolled(step.state.roller.name, step.state.faces, True))
    before, rested = step.state, len(step.rested)
    react(step, happened)
    if then in ("land", "rest") and pawn in step.rested[rested:]:
        return Phase.DONE
    if then == "land" and before is not step.state and _moved(pawn, before, step.state):
        return Phase.REST  # A reaction placed the pawn, and a placed pawn takes no jump.
    return AFTER_CHOICE[then]


# Reactions.


def emit(step: StepBuilder, event: e.Event) -> None:
    """Record an event of the engine's own, and let the rules react to it."""
    step.record(event)
    react(step, (event,))


def apply(step: StepBuilder, effects: Effects) -> None:
    """Make a rule's effects happen, and then let the rules react to them."""
    react(step, step.enact(effects))


def react(step: StepBuilder, events: Iterable[e.Event], depth: int = 0) -> None:
    if step.aside_depth + depth > _limits.REACTION_DEPTH:
        raise step.endless()
    for event in events:
        for _, effects in step.ask(step.rules.react, event):
            if effects:
                react(step, step.enact(effects), depth + 1)
        if isinstance(event, _ASIDES):
            _play_aside(step, event, depth + 1)


def _play_aside(step: StepBuilder, aside: e.Landed | e.Pushed, depth: int) -> None:
    kept, pawn = (step.pawn, step.aside_depth), aside.player
    step.pawn, step.aside_depth = pawn, step.aside_depth + depth
    effects, then = step.route_of_push(aside)[1:] if isinstance(aside, e.Pushed) else ((), "land")
    if step.permits(effects) and (phase := play(step, pawn, effects, then)) is not Phase.DONE:
        come_to_rest(step, phase)
        step.rested += (pawn,)
    step.pawn, step.aside_depth = kept


# Landing.


def land(step: StepBuilder) -> Next:
    """The square acts on the pawn, unless the roller may choose otherwise."""
    rules, pawn = step.rules, step.pawn
    square = step.state.player(pawn).square
    answer, _ = step.ask(rules.land, pawn)
    if step.aside_depth and are_choices(answer):
        answer = None
    if answer is None and square not in step.state.board.jumps:
        answer = ()
    offers = () if step.aside_depth else step.ask(rules.on_landing, pawn)
    if answer == () and not offers:
        return Phase.REST

    again, rule = step.ask(rules.land_again, pawn)
    answer = (_jump(step, square, rule),) if answer is None else answer
    must_choose = are_choices(answer)
    if step.left_open is not None:
        step.left_open += offers
        if must_choose or by_chance(answer):
            step.left_open.append(answer)
            return Phase.REST
    elif must_choose or offers:
        own: Any = answer if must_choose else (_landing_as_choice(answer, pawn, square),)
        if again:
            own = tuple(attrs.evolve(c, then=_chained(c.events, pawn, c.then)) for c in own)
        if must_choose:
            return offer(step, _about(pawn, [*own, *offers]))
        return offer(step, _about(pawn, offers), usual=own[0])
    return play(step, pawn, answer, _chained(answer, pawn, "rest") if again else "rest")


def _jump(step: StepBuilder, square: int, chaining_rule: str | None) -> e.Slid | e.Climbed:
    # A jump that follows a jump is the doing of the rule that asked for it.
    motions = (event for event in reversed(step.events) if isinstance(event, e.PawnEvent))
    last = next((event for event in motions if event.player == step.pawn), None)
    rule = chaining_rule if isinstance(last, (e.Slid, e.Climbed)) else None
    target = step.state.board.jumps[square]
    return (e.Slid if target < square else e.Climbed)(step.pawn, square, target, rule=rule)


def rest(step: StepBuilder) -> Next:
    """The pawn has stopped, and the rules say what follows from that."""
    pawn, rested, may_choose = step.pawn, len(step.rested), False
    for _, answer in step.ask(step.rules.after_move, pawn):
        if are_choices(answer):
            may_choose = not step.aside_depth
        else:
            apply(step, answer)
        if pawn in step.rested[rested:]:
            break
    # The other rules may have changed what there is to choose, so it is asked for again.
    for _, answer in step.ask(step.rules.after_move, pawn) if may_choose else ():
        if are_choices(answer):
            if step.left_open is None:
                return offer(step, _about(pawn, answer))
            step.left_open.append(answer)
    return Phase.DONE


_LANDING = {Phase.LAND: land, Phase.REST: rest}


def come_to_rest(step: StepBuilder, phase: Next) -> Next:
    """Go on for as long as the pawn is landing. Returns what follows that."""
    while phase in _LANDING:
        phase = _LANDING[phase](step)
    return phase


def _moved(pawn: str, before: State, after: State) -> bool:
    return before.player(pawn).square != after.player(pawn).square


def _targets(events: Iterable[e.Event | e.Chance], pawn: str) -> list[int]:
    """The squares to which these events are sure to take the pawn."""
    return [x.target for x in events if isinstance(x, e.PawnEvent) and x.player == pawn]


def _landing_as_choice(landing: Effects, pawn: str, square: int) -> e.Choice:
    end = None if by_chance(landing) else (square, *_targets(landing, pawn))[-1]
    return e.Choice(label_of_landing(square, end), landing, "rest", pawn, end)


def _chained(landing: Effects, pawn: str, then: e.Then) -> e.Then:
    """What follows a landing if the pawn, once moved by it, is to land again."""
    if then != "rest":
        return then
    return "land" if _targets(landing, pawn) else "land-if-moved" if by_chance(landing) else "rest"


# Choices.


def are_choices(answer: Any) -> bool:
    """Whether a rule has answered with choices, where it might have given effects."""
    return bool(answer) and isinstance(answer[0], e.Choice)


def offer(step: StepBuilder, choices: Sequence[e.Choice], usual: e.Choice | None = None) -> Next:
    """End the step with these choices, or take the only one.

    Any that are for another player than the usual chooser are offered first, and by themselves.
    """
    state = step.state
    chooser = state.names[state.seat] if state.turn else state.order[0]
    if level_decided(state):
        people = (name for name in state.order if state.player(name).computer is None)
        chooser = next(people, state.order[0])
    if others := [choice.by for choice in choices if choice.by and choice.by != chooser]:
        chooser, usual = others[0], None
        choices = [choice for choice in choices if choice.by == chooser]
    offered = (usual, *choices) if usual else tuple(choices)
    if len(offered) == 1:
        return take(step, offered[0])
    step.record(e.Offered(chooser, offered, after=len(step.events)))
    return None


def take(step: StepBuilder, choice: e.Choice, untrusted: bool = False) -> Phase:
    between_levels, begun = level_decided(step.state), step.state.turn
    then = play(step, choice.pawn or step.state.roller.name, choice.events, choice.then, untrusted)
    return Phase.AFTER_LEVEL if between_levels else then if begun else Phase.BEFORE_PLAY


def _about(pawn: str, choices: Iterable[e.Choice]) -> list[e.Choice]:
    """The choices, each with this pawn unless it names another."""
    return [choice if choice.pawn else attrs.evolve(choice, pawn=pawn) for choice in choices]
