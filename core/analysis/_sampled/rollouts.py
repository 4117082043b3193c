"""Play on from a position for some rolls or to the end, and keep the positions on the way."""

from collections import Counter
from collections.abc import Callable
from typing import NamedTuple

from ... import _limits
from ..._decider.computers import automatic_choice
from ..._decider.decide import take_step
from ..._model.commands import Choose, Command, Roll
from ..._model.draws import Draws
from ..._model.events import Rolled
from ..._model.state import State
from ..._rules.rulebook import Rulebook
from .._questions import with_stand_ins
from .playing import NO_SCRIPTS, POLICY, too_long

TO_THE_END = _limits.AUTOMATIC_STEPS
_ROLL = Roll()


class Throw(NamedTuple):
    """A position in which a roll was due, and how the dice fell."""

    state: State
    faces: tuple[int, ...]


class Rollout(NamedTuple):
    throws: list[Throw]
    last: State
    """The game is over in it, or else a roll is due."""
    steps: int
    by_chance: bool
    """Whether other luck might have led elsewhere."""


def roll_out(
    state: State,
    rules: Rulebook,
    key: str,
    rolls: int = TO_THE_END,
    choice: int | None = None,
    chooser: Callable[[State], int] | None = None,
) -> Rollout:
    """Begin with any `choice`, and go on as the `chooser` plays, or else as `POLICY` does.

    Each seat's first roll, second roll and so on depend on the `key` alone. So rollouts from
    positions that are nearly alike meet the same luck, and differ by little else.
    """
    throws, taken, draws = list[Throw](), Counter[tuple[int, str]](), 0
    state, computer_luck = with_stand_ins(state, rules), Draws(f"computer {key}")
    for steps in range(_limits.AUTOMATIC_STEPS):
        if state.over or (len(throws) == rolls and not state.choices):
            return Rollout(throws, state, steps, draws > 0)
        command: Command = _ROLL
        if choice is not None and not steps:
            command = Choose(choice)
        elif state.choices and chooser:
            command = Choose(chooser(state))
        elif state.choices:
            command = Choose(automatic_choice(state, rules, computer_luck, NO_SCRIPTS, POLICY))
        taken[kind := (state.seat, state.phase)] += 1
        luck = Draws(f"{key} {kind} {taken[kind]}")
        events, after = take_step(state, command, rules, luck)
        if isinstance(events[0], Rolled):
            throws.append(Throw(state, events[0].faces))
        state, draws = after, draws + luck.count
    raise too_long()
