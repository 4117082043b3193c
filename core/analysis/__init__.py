"""Odds, best play, simulation and review, for any rules. Needs the extra `analysis`.

Everything here walks or plays the real engine, so there is no second copy of the rules.
"""

from importlib.util import find_spec

if not (find_spec("numpy") and find_spec("scipy")):
    raise ImportError(
        'this needs the analysis extra: pip install ".[analysis]" in the project folder'
    )

from ._expert import best_choice
from ._odds import Chances, Odds, analyze, win_chances
from ._review import Account, Mistake, Review, review
from ._simulate import Batch, Simulation, simulate

__all__ = [
    "Account",
    "Batch",
    "Chances",
    "Mistake",
    "Odds",
    "Review",
    "Simulation",
    "analyze",
    "best_choice",
    "review",
    "simulate",
    "win_chances",
]
