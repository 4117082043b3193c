"""The engine's interface for tools that play a step a piece at a time, as the analysis does.

Make a `StepBuilder`, with an `Observer` to be told what it reads and changes. Set it going with one
of the functions below that return a `Phase`. Then `run` it, or look each phase up in `PHASES` and
stop wherever you like. Nothing subclasses the engine, so there is one way to play.
"""

from .engine import PHASES, begin_go, follow, level_finished, run, up_next
from .moves import as_choice, proposed_moves, usual_move
from .phases import Next, Phase
from .playing import play, take
from .step_builder import Effects, Observer, Source, StepBuilder

__all__ = [
    "PHASES",
    "Effects",
    "Next",
    "Observer",
    "Phase",
    "Source",
    "StepBuilder",
    "as_choice",
    "begin_go",
    "follow",
    "level_finished",
    "play",
    "proposed_moves",
    "run",
    "take",
    "up_next",
    "usual_move",
]
