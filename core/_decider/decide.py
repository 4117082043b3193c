"""The decider: a state and a command give the events of one step, or a refusal.

Every step of every game goes through `accept` and then through the engine.
"""

from .._errors import IllegalCommand
from .._model import events as e
from .._model.commands import Choose, Command, Reseat, Roll
from .._model.dice import fault_in_roll
from .._model.draws import Draws
from .._model.luck import Luck
from .._model.state import State, seat_of
from .._model.values import reusing
from .._rules.resolve import resolve_for
from .._rules.rulebook import Rulebook
from .._text import safe_repr
from ..hooks import Rules
from .computers import level_named
from .engine import follow, run
from .step_builder import Source, StepBuilder

_Rolled = reusing(e.Rolled)


def decide(state: State, command: Command, rules: Rules, luck: Luck) -> tuple[e.Event, ...]:
    """The events of the step that a command makes. It changes nothing, and reads nothing else.

    `rules` are given as to `Game.new`, with the same options. Names and `game.rules` are quickest,
    since a list of your own objects is bound to the hooks anew at each call. Go on with
    `fold(events, start=state)` and `luck.after(events)`. Raises `IllegalCommand` if the command
    cannot be obeyed now.
    """
    if not isinstance(luck, Luck):
        raise IllegalCommand(f"luck is a Luck(seed, draws), not {safe_repr(luck)}")
    return take_step(state, command, resolve_for(state, rules), Draws(luck.seed, luck.draws))[0]


def take_step(
    state: State, command: Command, rules: Rulebook, luck: Source
) -> tuple[tuple[e.Event, ...], State]:
    """As `decide`, and also the state after the step."""
    step = StepBuilder(rules, state, luck)
    run(step, follow(step, accept(state, command, luck)))
    return tuple(step.events), step.state


def accept(state: State, command: Command, luck: Source) -> e.CommandEvent:
    """The first event of a command's step. Only this decides whether a command is in order."""
    if state.phase == "over":
        raise IllegalCommand("the game is over", code="game-over")
    if isinstance(command, Roll):
        name = _due(state, "roll", command.by)
        if not command.faces:
            return _Rolled(name, luck.roll(state.rolling), False)
        if isinstance(command.faces[0], str):
            fault = "faces are numbers, and a player's name is given as `by=`"
            raise IllegalCommand(fault, code="bad-roll")
        if wrong := fault_in_roll(state.rolling, command.faces):
            raise IllegalCommand(wrong, code="bad-roll")
        luck.skip()  # So that real dice do not shift the seeded rolls after them.
        return e.Rolled(name, command.faces, True)
    if isinstance(command, Choose):
        name, index, last = _due(state, "choice", command.by), command.index, len(state.choices) - 1
        if type(index) is not int or not 0 <= index <= last:
            fault = f"the choices are 0 to {last}, not {safe_repr(index)}"
            raise IllegalCommand(fault, code="bad-choice")
        return e.Chose(name, index, state.choices[index].label)
    if isinstance(command, Reseat):
        name, level = state.names[seat_of(state, command.player)], command.computer
        return e.Reseated(name, None if level is None else level_named(level))
    raise IllegalCommand(f"a command is a Roll, a Choose or a Reseat, not {safe_repr(command)}")


def _due(state: State, phase: str, by: str | None) -> str:
    """Who is to act, provided that it is in this way and they are the one who asks."""
    name = state.names[state.seat]
    if state.phase == phase and (by is None or by == name):
        return name
    due = f"{name} is to {'roll' if state.phase == 'roll' else 'choose'}"
    if state.phase not in ("roll", "choice"):
        raise IllegalCommand("the game is in the middle of a step", code="not-due")
    if by is None or by == name:
        raise IllegalCommand(due, code="not-due")
    due = due if isinstance(by, str) else f"`by` takes a name, and {due}"
    fault = f"{due}, not {safe_repr(by)}" if state.phase == phase else due
    raise IllegalCommand(fault, code="out-of-turn")
