"""What makes a board ugly. A point is a complex number, in squares across and up the drawing."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from .estimate import Floats

Points = NDArray[np.complex128]

_CROSSING, _TOUCHING, _CROWDING, _FLATNESS, _WRONG_LENGTH = 4.0, 4.0, 1.0, 3.0, 1.5
"""What each fault counts for."""
_CLEARANCE = 1.3
"""Two jumps that come nearer than this begin to touch."""
_SLANTS = 0.2, 1.0
"""A jump looks best if it goes this far across for each row that it goes up or down."""


class Lines(NamedTuple):
    """Jumps, from where they begin to where they end."""

    origins: Points
    targets: Points

    @property
    def spans(self) -> Points:
        return self.targets - self.origins

    @property
    def middles(self) -> Points:
        return (self.origins + self.targets) / 2


def ugliness(tried: Lines, others: Lines, length: float, spacing: float) -> Floats:
    """What each of the jumps tried would add to a board that has the others.

    It should be about `length` long, and `spacing` away from the others.
    """
    slant = abs(tried.spans.real / tried.spans.imag)
    alone = _FLATNESS * abs(slant - slant.clip(*_SLANTS))
    alone += _WRONG_LENGTH * np.log2(abs(tried.spans) / length) ** 2

    tried = Lines(tried.origins[:, None], tried.targets[:, None])
    crosses = _straddles(tried, others) & _straddles(others, tried)
    gap = np.minimum(_gap(tried, others), _gap(others, tried))
    touches = (1 - gap / _CLEARANCE).clip(0)
    # Jumps of one kind keep further apart, so that snakes and ladders mingle.
    alike = tried.spans.imag * others.spans.imag > 0
    crowds = np.exp(-((abs(tried.middles - others.middles) / (spacing * (1 + alike / 2))) ** 2))
    together = _CROSSING * crosses + _TOUCHING * touches + _CROWDING * crowds
    return np.asarray(alone + together.sum(axis=1))


def _straddles(lines: Lines, others: Lines) -> NDArray[np.bool_]:
    """Whether a line's ends lie on the two sides of another."""
    first, second = (((end - others.origins) * others.spans.conj()).imag for end in lines)
    return np.asarray(first * second < 0)


def _gap(lines: Lines, others: Lines) -> Floats:
    """How near either end of a line comes to another."""
    ends = ((end - others.origins) / others.spans for end in lines)
    first, second = (abs(end - end.real.clip(0, 1)) for end in ends)
    return np.asarray(np.minimum(first, second) * abs(others.spans))
