"""What a rule may propose to the engine besides events. Neither is ever logged."""

from collections.abc import Iterable
from typing import Any

import attrs

from .._text import shown
from .events import Effect, Then, effects, known_phase, one_line


def _whole(_: object, field: "attrs.Attribute[Any]", number: int) -> None:
    if type(number) is not int:
        raise TypeError(f"{field.name} must be a whole number, not {shown(number)}")


@attrs.frozen
class Move:
    """One way to use a roll: `events` happen, and then `player`'s pawn travels by `pips`.

    A move of no pips is only its events, and play goes on from `then`. The `label` leads the
    engine's own description of the move. The engine fills in `rule`.
    """

    player: str
    origin: int = attrs.field(validator=_whole)
    pips: int = attrs.field(validator=_whole)
    events: tuple[Effect, ...] = attrs.field(default=(), converter=effects)
    label: str = attrs.field(default="", validator=one_line)
    then: Then = attrs.field(default="done", validator=known_phase)
    rule: str | None = attrs.field(default=None, eq=False, kw_only=True)

    @property
    def target(self) -> int:
        """The square that the pips point at, which may be past the end of the board."""
        return self.origin + self.pips


def _outcomes(
    outcomes: Iterable[tuple[int, Effect | Iterable[Effect]]],
) -> tuple[tuple[int, tuple[Effect, ...]], ...]:
    weighed = tuple((weight, effects(events)) for weight, events in outcomes)
    if not weighed or not all(type(weight) is int and weight > 0 for weight, _ in weighed):
        raise ValueError("a Chance needs outcomes, each with a whole weight above 0")
    return weighed


@attrs.frozen
class Chance:
    """Pairs of a weight and what would happen. The engine draws one pair."""

    outcomes: tuple[tuple[int, tuple[Effect, ...]], ...] = attrs.field(converter=_outcomes)
    rule: str | None = attrs.field(default=None, kw_only=True)
