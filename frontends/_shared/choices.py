"""The choices in the view: the key that takes each, and what it leads to under any rules."""

import itertools
import string
from collections.abc import Iterator, Sequence
from typing import TypedDict

import snakeladder as sl

Motion = sl.Moved | sl.Bounced | sl.Climbed | sl.Slid | sl.Sent

_MOST_CHOICES = 60
"""With more choices than this, the view does not work out what each leads to."""
_MOST_OUTCOMES = 64
"""If a choice can go more ways than this, only what happens before its first draw is told."""


class ChoiceView(TypedDict):
    key: str
    """What to press or type. It is never the label of any choice."""
    label: str
    pawn: str | None
    target: int | None
    jumps: list[int]
    """Where each snake or ladder begins that this choice is sure to take a pawn along."""
    leads: list[str]
    """What comes of it, such as `sends Ben back to 1`."""


def choice_views(state: sl.State, rules: Sequence[sl.Rule] | None) -> list[ChoiceView]:
    if is_question(state) or len(state.choices) > _MOST_CHOICES:
        rules = None
    views: list[ChoiceView] = []
    for index, (choice, key) in enumerate(zip(state.choices, _keys(state), strict=False)):
        outcomes = [()] if rules is None else _outcomes(state, index, rules)
        jumps = [_jumps(events) for events in outcomes]
        leads = [list(_leads(state, choice, events)) for events in outcomes]
        views.append(
            {
                "key": key,
                "label": choice.label,
                "pawn": choice.pawn,
                "target": choice.target,
                "jumps": [jump for jump in jumps[0] if all(jump in taken for taken in jumps)],
                "leads": [
                    lead if all(lead in told for told in leads) else f"perhaps {lead}"
                    for lead in dict.fromkeys(itertools.chain(*leads))
                ],
            }
        )
    return views


def choice_meant(choices: Sequence[ChoiceView], typed: str) -> int | None:
    """The index of the choice whose key was typed, or else of the only one with that label."""
    typed = typed.strip().casefold()
    by_key = [index for index, choice in enumerate(choices) if choice["key"].casefold() == typed]
    by_label = [i for i, choice in enumerate(choices) if choice["label"].casefold() == typed]
    found = by_key or by_label
    return found[0] if len(found) == 1 else None


def is_question(state: sl.State) -> bool:
    """Whether the choices are answers, so that nothing may tell which of them turns out best.

    A rule that gives no prompt is taken to be asking one if a choice moves its own pawn, and yet
    none of them has a target.
    """
    moves = any(
        isinstance(event, Motion) and event.player == (choice.pawn or state.roller.name)
        for choice in state.choices
        for event in choice.events
    )
    targets = any(choice.target is not None or choice.then == "roll" for choice in state.choices)
    return bool(state.prompt) or (moves and not targets)


def _keys(state: sl.State) -> Iterator[str]:
    labels = {choice.label.strip().casefold() for choice in state.choices}
    lettered = state.prompt or any(label[:1].isdigit() for label in labels)
    keys = itertools.chain(string.ascii_uppercase if lettered else "", map(str, itertools.count(1)))
    return (key for key in keys if key.casefold() not in labels)


def _outcomes(state: sl.State, index: int, rules: Sequence[sl.Rule]) -> list[tuple[sl.Event, ...]]:
    """The events of each way that a choice can go, as far as the end of the go."""
    command, sure = sl.Choose(index), tuple[sl.Event, ...]()
    try:
        # What comes before the first draw is the same for any seed, and is usually all there is.
        events = _until(sl.GoBegan, sl.decide(state, command, rules, sl.Luck(0, 0)))
        if (sure := _until(sl.Drew, events)) != events:
            outcomes = sl.outcomes(state, command, rules, limit=_MOST_OUTCOMES)
            return [_until(sl.GoBegan, events) for _, events in outcomes]
    except sl.SnakeLadderError:
        pass  # If a rule is at fault, that is reported when the choice is taken.
    return [sure]


def _until(kind: type[sl.Event], events: Sequence[sl.Event]) -> tuple[sl.Event, ...]:
    return tuple(itertools.takewhile(lambda event: not isinstance(event, kind), events))


def motions_in(events: Sequence[sl.Event]) -> list[Motion]:
    """How pawns move in a step, until another level begins."""
    return [event for event in _until(sl.LevelBegan, events) if isinstance(event, Motion)]


def _jumps(events: Sequence[sl.Event]) -> list[int]:
    return [x.origin for x in motions_in(events) if isinstance(x, sl.Climbed | sl.Slid)]


def _leads(state: sl.State, choice: sl.Choice, events: Sequence[sl.Event]) -> Iterator[str]:
    chooser, motions = state.roller.name, motions_in(events)
    pawn = choice.pawn or chooser
    stops = {motion.target for motion in motions if motion.player == pawn}
    for mark in state.marks:
        if mark.square in stops:
            yield f"lands on {mark.symbol}" + (f" ({mark.text})" if mark.text else "")

    ends = {motion.player: motion.target for motion in motions}
    for name, end in ends.items():
        if name != pawn and end != (square := state.player(name).square):
            yield f"sends {name} {'back' if end < square else 'on'} to {end}"

    winners = [event.player for event in events if isinstance(event, sl.Won)]
    levels = [event.winners for event in events if isinstance(event, sl.LevelEnded)]
    if chooser in winners:
        yield "wins the game"
    elif any(isinstance(event, sl.Ended) for event in events):
        yield "loses the game"
    elif levels and chooser in levels[0]:
        yield "wins the level"
    elif ends.get(pawn) == state.board.squares:
        yield "gets home" if pawn == chooser else f"gets {pawn} home"
