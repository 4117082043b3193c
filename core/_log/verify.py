"""Check a log against the rules and the seed, by deciding each of its commands again."""

from collections.abc import Iterable, Iterator
from itertools import zip_longest
from typing import Any

import attrs

from .._decider.decide import take_step
from .._decider.opening import open_game
from .._errors import SaveError
from .._model import events as e
from .._model.commands import command_of
from .._model.draws import Draws
from .._rules.rulebook import Rulebook
from .history import History, Step

_WORDS: dict[type, tuple[str, ...]] = {
    e.Noted: ("text",),
    e.Scored: ("reason",),
    e.Marked: ("text",),
    e.Badged: ("text",),
    e.Chose: ("label",),
    e.Choice: ("label", "prompt"),
}
"""The fields that only say something to people, which a later release may say better."""


def verify(history: History, rules: Rulebook) -> None:
    """Raise `SaveError` at the first step, of any line, that differs."""
    for step in history.steps():
        logged, decided = step.record.events, _decided(step, history.setup, rules)
        if logged == decided:
            continue
        for found, due in zip_longest(_facts(logged), _facts(decided)):
            if found != due:
                line = f" of line {step.line + 1}" if history.line_count > 1 else ""
                fault = f"the log has {found!r} where the rules give {due!r}"
                raise SaveError(f"step {step.depth}{line} differs: {fault}", code="unverified")


def _decided(step: Step, setup: e.Started, rules: Rulebook) -> tuple[e.Event, ...]:
    if step.parent is None:
        return open_game(setup, rules, Draws(setup.seed))[0]
    first, before = step.record.events[0], step.parent.record
    if not isinstance(first, e.Rolled | e.Chose):  # A new seat or seed owes nothing to the rules.
        return (first,)
    return take_step(before.state, command_of(first), rules, Draws(before.seed, before.draws))[0]


def _facts(parts: Iterable[Any]) -> Iterator[Any]:
    """Events, chances or choices with their words taken out, and none that is only words."""
    for part in parts:
        if isinstance(part, e.Titled) or (isinstance(part, e.Noted) and not part.key):
            continue
        changes: dict[str, object] = dict.fromkeys(_WORDS.get(type(part), ()), "")
        if isinstance(part, e.Offered):
            changes["choices"] = tuple(_facts(part.choices))
        elif isinstance(part, e.Choice):
            changes["events"] = tuple(_facts(part.events))
        elif isinstance(part, e.Chance):
            changes["outcomes"] = [(weight, _facts(events)) for weight, events in part.outcomes]
        yield attrs.evolve(part, **changes)
