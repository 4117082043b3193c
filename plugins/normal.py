"""The `normal` computer player."""

from fractions import Fraction

import snakeladder as sl
from snakeladder.hooks import Strategy

Rules = tuple[sl.Rule, ...]
_DECIDED = 2**80
"""What a win is worth: more than any progress."""


def _worked_out(choice: sl.Choice) -> int | None:
    """Where a choice's own events leave its pawn."""
    journey = (e for e in choice.events if isinstance(e, sl.Moved | sl.Slid | sl.Climbed | sl.Sent))
    return {event.player: event.target for event in journey}.get(choice.pawn or "")


def _squares_gained(state: sl.State) -> list[int]:
    targets = [choice.target for choice in state.choices]
    if targets.count(None) == len(targets):
        targets = [_worked_out(choice) for choice in state.choices]
    gains = [
        0 if choice.pawn is None or target is None else target - state.player(choice.pawn).square
        for choice, target in zip(state.choices, targets, strict=True)
    ]
    if not state.interrupted:
        return gains
    rivals = {rival.name for rival in state.rivals(state.roller.name)}
    return [-g if c.pawn in rivals else g for c, g in zip(state.choices, gains, strict=True)]


def _futures(state: sl.State, rules: Rules) -> list[list[tuple[Fraction, sl.State]]]:
    """For each choice, the states that it may lead to, with their chances."""
    ways = (sl.outcomes(state, sl.Choose(index), rules) for index in range(len(state.choices)))
    return [[(chance, sl.fold(events, state)) for chance, events in each] for each in ways]


def _leaves_the_move_open(choice: sl.Choice) -> bool:
    """Whether it leads to a move that neither its target nor its events tell."""
    return choice.target is None and (
        choice.then == "move" or sl.Pushed in map(type, choice.events)
    )


def _progress_gained(state: sl.State, rules: Rules, *, always: bool) -> list[Fraction] | None:
    """By the chooser's side. Unless `always`, it is `None` if that is only their squares."""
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
    if not always and all(
        sl.progress(s, name, rules) == s.player(name).square for s in seen for name in side
    ):
        return None
    return list(map(mean, futures))


def _greatest_gain(state: sl.State, rules: Rules) -> int:
    unclear = any(map(_leaves_the_move_open, state.choices))
    measured = unclear or any(hasattr(rule, "progress") for rule in rules)
    gains = (measured and _progress_gained(state, rules, always=unclear)) or _squares_gained(state)
    return max(range(len(gains)), key=gains.__getitem__)


@sl.hookimpl
def computers() -> dict[str, Strategy]:
    return {"normal": _greatest_gain}
