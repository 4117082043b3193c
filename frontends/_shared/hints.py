"""Hints. They take a state and its rules, and no seed, so they cannot see what is to come."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from fractions import Fraction

import attrs

import snakeladder as sl

from .._text import listed
from .choices import is_question
from .halts import needed_by

_MOST_ROLLS = 2_000
_MOST_SHOWN = 3
"""Of the ways that one roll can go, or of the squares that it offers."""
_VERBS: dict[type[sl.Event], str] = {
    sl.Moved: "to",
    sl.Bounced: "back to",
    sl.Slid: "down a snake to",
    sl.Climbed: "up a ladder to",
    sl.Sent: "sent to",
}


@attrs.frozen
class Hints:
    """A text for each choice, or for each roll. If there are none, the `heading` says why."""

    heading: str
    texts: tuple[str, ...] = ()
    advice: str = ""
    """Which choice to take, or that some are about equal."""
    final: bool = True
    """Whether there is no more to learn by asking again without `quick`."""


def rules_for_hints(game: sl.Game) -> tuple[sl.Rule, ...]:
    """A guest can play without the game's rules, but can have no hint."""
    try:
        return game.rules
    except sl.RuleError as error:
        raise sl.IllegalCommand(needed_by("a hint", error)) from error


def hints_for(state: sl.State, rules: tuple[sl.Rule, ...], quick: bool = False) -> Hints:
    """It can take seconds. To be `quick`, it advises on a choice without giving figures."""
    try:
        return _for_choices(state, rules, quick) if state.choices else _for_rolls(state, rules)
    except (sl.SnakeLadderError, ImportError, MemoryError) as error:
        return Hints(f"There is no hint: {str(error) or 'it needs too much memory'}")


def _for_choices(state: sl.State, rules: tuple[sl.Rule, ...], quick: bool) -> Hints:
    if is_question(state):
        raise sl.IllegalCommand("it would give the answer away")
    from snakeladder import analysis

    if quick:
        best = analysis.advise(state, rules)
        return Hints("", _marked([""] * len(state.choices), best), _advice(state, best), False)
    found = analysis.hints(state, rules)
    heading, figures = "Each choice's chance to win", [f"{chance:.1%}" for chance in found]
    if found.method != "exact":
        heading += f", give or take {max(0.01, found.margin):.0%}"
        figures = [f"~{chance:.0%}" for chance in found]
    return Hints(heading, _marked(figures, found.best), _advice(state, found.best))


def _marked(figures: Sequence[str], best: Sequence[int]) -> tuple[str, ...]:
    marked = best if len(best) < len(figures) else ()
    return tuple(
        f"{figure}, best".lstrip(", ") if index in marked else figure
        for index, figure in enumerate(figures)
    )


def _advice(state: sl.State, best: Sequence[int]) -> str:
    if len(best) == len(state.choices):
        return "The choices are about equal."
    labels = " or ".join(f'"{state.choices[index].label}"' for index in best)
    return f"Take {labels}{': they are about equal' if len(best) > 1 else ''}."


def _for_rolls(state: sl.State, rules: tuple[sl.Rule, ...]) -> Hints:
    if len(state.rolling.sides) ** state.rolling.count > _MOST_ROLLS:
        raise sl.IllegalCommand("these dice can fall in too many ways to list")
    ways: dict[tuple[int, ...], dict[str, Fraction]] = defaultdict(lambda: defaultdict(Fraction))
    for chance, events in sl.outcomes(state, sl.Roll(), rules):
        assert isinstance(events[0], sl.Rolled)
        ways[tuple(sorted(events[0].faces))][", ".join(_deeds(state, events))] += chance
    rolls = {faces: _either(found) for faces, found in ways.items()}
    totals: dict[tuple[int, ...], str] = {(sum(faces),): text for faces, text in rolls.items()}
    if all(totals[sum(faces),] == text for faces, text in rolls.items()):
        rolls = totals
    texts = (f"{'+'.join(map(str, faces))}: {text}" for faces, text in sorted(rolls.items()))
    return Hints(f"If {state.roller.name} rolls", tuple(texts))


def _deeds(state: sl.State, events: Sequence[sl.Event]) -> Iterator[str]:
    roller = state.roller.name
    goes_on = not any(isinstance(event, sl.GoBegan | sl.LevelEnded) for event in events)
    said = any(isinstance(event, sl.Noted) and event.text for event in events)
    for event in events:
        whose = "" if (name := getattr(event, "player", roller)) == roller else f"{name} "
        match event:
            case sl.GoBegan() | sl.LevelBegan():
                return
            case sl.Moved() | sl.Bounced() | sl.Slid() | sl.Climbed() | sl.Sent():
                yield f"{whose}{_VERBS[type(event)]} {event.target}"
            case sl.Recast(faces=faces):
                yield f"counts as {'+'.join(map(str, faces))}"
            case sl.Stayed(square=square):
                yield f"{whose}stays on {square}"
            case sl.Noted(text) if text:
                yield f'"{text}"'
            case sl.LevelEnded(winners):
                yield "a win!" if roller in winners else "the end of the race"
                return
            case sl.RollDue() if goes_on and not said:
                yield "another roll"
            case sl.Offered(choices=choices) if goes_on:
                squares = sorted({choice.target for choice in choices if choice.target})
                named = 1 < len(squares) <= _MOST_SHOWN
                yield f"a choice of squares {listed(map(str, squares))}" if named else "a choice"


def _either(ways: dict[str, Fraction]) -> str:
    """What a roll does. If a rule leaves that to chance, the likeliest ways with their chances."""
    whole, likeliest = sum(ways.values()), sorted(ways, key=lambda way: -ways[way])
    if len(ways) == 1:
        return likeliest[0] or "no move"
    shown = [f"{way or 'no move'} ({float(ways[way] / whole):.0%})" for way in likeliest]
    more = [f"{len(shown) - _MOST_SHOWN} other ways"] if len(shown) > _MOST_SHOWN + 1 else []
    return "; or ".join([*shown[:_MOST_SHOWN], *more] if more else shown)
