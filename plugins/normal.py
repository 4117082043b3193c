"""The `normal` computer player."""

import contextlib
from collections.abc import Iterable, Sequence
from fractions import Fraction
from itertools import takewhile

import snakeladder as sl
from snakeladder.hooks import Strategy

Rules = tuple[sl.Rule, ...]
_Motion = sl.Moved | sl.Bounced | sl.Slid | sl.Climbed | sl.Sent
_DECIDED = 2**80
"""What a win is worth: more than any progress."""


def _worked_out(state: sl.State, index: int, rules: Rules) -> int | None:
    """Where a choice leaves its pawn: as its events say, or else as a trial of it shows."""
    choice = state.choices[index]
    events: Iterable[object] = choice.events
    pawn = choice.pawn
    if _leaves_the_move_open(choice):
        trial = sl.decide(state, sl.Choose(index), rules, sl.Luck(0))
        events = takewhile(lambda event: not isinstance(event, sl.GoBegan), trial)
        pawn = _pawn_of(state, choice)
    journey = (e for e in events if isinstance(e, _Motion))
    return {event.player: event.target for event in journey}.get(pawn or "")


def _leaves_the_move_open(choice: sl.Choice) -> bool:
    if choice.prompt or choice.then == "move":
        return True
    return not {sl.Pushed, sl.Landed}.isdisjoint(map(type, choice.events))


def _pawn_of(state: sl.State, choice: sl.Choice) -> str:
    return choice.pawn or state.interrupted or state.roller.name


def _squares_gained(state: sl.State, rules: Rules) -> list[int]:
    choices = state.choices
    targets = [choice.target for choice in choices]
    unaimed = targets.count(None) == len(targets)
    gains = []
    for index, (choice, target) in enumerate(zip(choices, targets, strict=True)):
        if target is None and (unaimed or _leaves_the_move_open(choice)):
            target = _worked_out(state, index, rules)
        elif choice.pawn is None:
            target = None
        gains.append(0 if target is None else target - state.player(_pawn_of(state, choice)).square)
    if not state.interrupted:
        return gains
    rivals = {rival.name for rival in state.rivals(state.roller.name)}
    return [-g if _pawn_of(state, c) in rivals else g for c, g in zip(choices, gains, strict=True)]


def _futures(state: sl.State, rules: Rules) -> list[list[tuple[Fraction, sl.State]]]:
    """For each choice, the states that it may lead to, with their chances."""
    ways = (sl.outcomes(state, sl.Choose(index), rules) for index in range(len(state.choices)))
    return [[(chance, sl.fold(events, state)) for chance, events in each] for each in ways]


def _progress_gained(state: sl.State, rules: Rules) -> list[Fraction] | None:
    """By the chooser's side, unless it is only their squares. It may rest on anything at all."""
    side = [player.name for player in (state.roller, *state.allies(state.roller.name))]

    def worth(after: sl.State, look_on: bool = True) -> Fraction:
        if len(after.results) > len(state.results):
            return Fraction(_DECIDED if side[0] in after.results[-1] else -_DECIDED)
        if look_on and after.choices and after.faces and after.roller.name in side:
            # The roll is not played out yet.
            return max(mean(ways, look_on=False) for ways in _futures(after, rules))
        return Fraction(sum(sl.progress(after, name, rules) for name in side))

    def mean(ways: list[tuple[Fraction, sl.State]], look_on: bool = True) -> Fraction:
        return sum((chance * worth(after, look_on) for chance, after in ways), Fraction())

    futures = _futures(state, rules)
    seen = (after for ways in futures for _, after in ways)
    if all(sl.progress(s, name, rules) == s.player(name).square for s in seen for name in side):
        return None
    return list(map(mean, futures))


def _greatest_gain(state: sl.State, rules: Rules) -> int:
    gains: Sequence[Fraction | int] | None = None
    if any(hasattr(rule, "progress") for rule in rules):
        with contextlib.suppress(sl.IllegalCommand):  # A step can go in too many ways to list.
            gains = _progress_gained(state, rules)
    gains = gains or _squares_gained(state, rules)
    return max(range(len(gains)), key=gains.__getitem__)


@sl.hookimpl
def computers() -> dict[str, Strategy]:
    return {"normal": _greatest_gain}
