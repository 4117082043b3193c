"""A game's place in its series of draws, as a value that a host program can keep."""

from collections.abc import Iterable

import attrs

from .. import _limits
from .._errors import IllegalCommand
from .._text import safe_repr
from .draws import fault_in_seed
from .events import DRAWS, Event, Reseeded
from .values import plain_int


@attrs.frozen
class Luck:
    """Where a game stands in its series of draws: the `seed`, and how many `draws` were made.

    It foretells every roll, so keep it from the players. With no seed, it refuses to draw.
    """

    seed: int | None = attrs.field(converter=plain_int, repr=False)
    draws: int = attrs.field(default=0, converter=plain_int)

    def __attrs_post_init__(self) -> None:
        if self.seed is not None and (fault := fault_in_seed(self.seed)):
            raise IllegalCommand(fault)
        if type(self.draws) is not int or not 0 <= self.draws <= _limits.NUMBER:
            raise IllegalCommand(f"draws are counted from 0 up, not {safe_repr(self.draws)}")

    def after(self, events: Iterable[Event]) -> "Luck":
        """The luck that is left once these events have happened."""
        seed, draws = self.seed, self.draws
        for event in events:
            if not isinstance(event, Event):
                raise IllegalCommand(
                    f"{safe_repr(event)} is no event; `from_dict` makes one of a row"
                )
            if isinstance(event, Reseeded):
                seed, draws = event.seed, 0
            draws += isinstance(event, DRAWS)
        return Luck(seed, draws)
