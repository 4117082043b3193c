"""Odds, best play, simulation and review, for any rules. Needs the extra `analysis`.

Everything here walks or plays the real engine, so it holds for any variant.
"""

from importlib.util import find_spec

if not (find_spec("numpy") and find_spec("scipy")):
    raise ImportError(
        'this needs the analysis extra: pip install ".[analysis]" in the project folder'
    )

from ._advice import advise, best_choice, hints
from ._chain import chain
from ._chances import win_chances
from ._design.designer import design
from ._odds import analyze
from ._output.chain import Chain, PawnState
from ._output.odds import Chances, Hints, Odds
from ._output.review import Account, Mistake, Review
from ._review import review
from ._simulate import Batch, Simulation, simulate

__all__ = [
    "Account",
    "Batch",
    "Chain",
    "Chances",
    "Hints",
    "Mistake",
    "Odds",
    "PawnState",
    "Review",
    "Simulation",
    "advise",
    "analyze",
    "best_choice",
    "chain",
    "design",
    "hints",
    "review",
    "simulate",
    "win_chances",
]
