"""A move: one way to use a roll, as rules propose it to the engine. It is never logged."""

import attrs

from .events import Chance, Effect, Then, check_offer, effects


@attrs.frozen
class Move:
    """One way to use a roll: `events` happen, and then `player`'s pawn travels by `pips`.

    A move of no pips is only its events, and play goes on from `then`. The `label` leads the
    engine's own description of the move. The engine fills in `rule`.
    """

    player: str
    origin: int
    pips: int
    events: tuple[Effect | Chance, ...] = attrs.field(default=(), converter=effects)
    label: str = ""
    then: Then = "done"
    rule: str | None = attrs.field(default=None, eq=False, kw_only=True)

    def __attrs_post_init__(self) -> None:
        check_offer(self.label, self.then)

    @property
    def target(self) -> int:
        """The square that the pips point at, which may be past the end of the board."""
        return self.origin + self.pips
