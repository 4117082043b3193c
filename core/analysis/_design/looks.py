"""What makes a board ugly. A point is a complex number, in squares across and up the drawing."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from .estimate import Floats, Squares

Points = NDArray[np.complex128]

# What each fault counts for.
_CROSSING, _TOUCHING, _CROWDING = 4.0, 10.0, 1.0
_FLATNESS, _WRONG_LENGTH, _POINTLESSNESS = 3.0, 1.5, 4.0

_WORTHWHILE = 6
"""A jump of fewer squares than this hardly matters to a player."""
_CLEARANCE = 1.6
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


def awkwardness(tried: Lines, length: float, gains: Squares) -> Floats:
    """The faults of each jump alone. It should be about `length` long in the drawing."""
    slant = abs(tried.spans.real / tried.spans.imag)
    return np.asarray(
        _FLATNESS * abs(slant - slant.clip(*_SLANTS))
        + _WRONG_LENGTH * np.log2(abs(tried.spans) / length) ** 2
        + _POINTLESSNESS * (1 - gains / _WORTHWHILE).clip(0)
    )


def obstruction(tried: Lines, spots: Points) -> Floats:
    """How much each jump is in the way of squares that should be clear, such as home."""
    gaps = _distance(_seen_from(tried, spots[:, None])) * abs(tried.spans)
    return np.asarray(_TOUCHING * ((1 - gaps).clip(0) ** 2).sum(axis=0))


def interference(tried: Lines, others: Lines, spacing: float) -> Floats:
    """How much each jump crosses, touches and crowds the others, which should be `spacing` off."""
    tried = Lines(tried.origins[:, None], tried.targets[:, None])
    ours = [_seen_from(others, end) for end in tried]
    theirs = [_seen_from(tried, end) for end in others]
    crosses = (ours[0].imag * ours[1].imag < 0) & (theirs[0].imag * theirs[1].imag < 0)
    gap = np.minimum(
        np.minimum(*map(_distance, ours)) * abs(others.spans),
        np.minimum(*map(_distance, theirs)) * abs(tried.spans),
    )
    touches = (1 - gap / _CLEARANCE).clip(0) ** 2
    # Jumps of one kind keep further apart, so that snakes and ladders mingle.
    alike = tried.spans.imag * others.spans.imag > 0
    crowds = np.exp(-((abs(tried.middles - others.middles) / (spacing * (1 + alike / 2))) ** 2))
    return np.asarray((_CROSSING * crosses + _TOUCHING * touches + _CROWDING * crowds).sum(axis=1))


def _seen_from(lines: Lines, points: Points) -> Points:
    """Where points would be, if the drawing were turned and shrunk until a line ran from 0 to 1."""
    return (points - lines.origins) * (1 / lines.spans)


def _distance(seen: Points) -> Floats:
    """How far from a line are points that are seen from it, in lengths of that line."""
    return np.asarray(abs(seen - seen.real.clip(0, 1)))
