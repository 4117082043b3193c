"""Check a log against the rules and the seed, by deciding each of its commands again."""

from collections.abc import Iterable
from itertools import zip_longest

from .._errors import SaveError
from .._model import events as e
from .._model.commands import Choose, Roll
from .._model.draws import Draws
from .._model.reducer import evolve
from .._rules.rulebook import Rulebook
from .decide import take_step
from .opening import open_game


def verify(setup: e.Started, steps: Iterable[tuple[e.Event, ...]], rules: Rulebook) -> None:
    """Raise `SaveError` at the first step that differs."""
    luck = Draws(setup.seed)
    events, state = open_game(setup, rules, luck)
    for number, logged in enumerate(steps):
        match logged[0]:
            case e.Rolled(faces=faces, real=real):
                events, state = take_step(state, Roll(faces if real else ()), rules, luck)
            case e.Chose(index=index):
                events, state = take_step(state, Choose(index), rules, luck)
            case (
                e.Reseated() as reseated
            ):  # It owes nothing to the rules, and its level may be gone.
                events, state = (reseated,), evolve(state, reseated)
        for found, due in zip_longest(_without_titles(logged), _without_titles(events)):
            if found != due:
                fault = f"step {number} differs: the log has {found!r} where the rules give {due!r}"
                raise SaveError(fault, code="unverified")


def _without_titles(events: Iterable[e.Event]) -> list[e.Event]:
    """A title and its story are only words, which a later release may tell better."""
    return [event for event in events if not isinstance(event, e.Titled)]
