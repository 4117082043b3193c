"""The game line by line, for screen readers and pipes."""

from .records import statistics
from .seats import ask_for_seats

__all__ = ["ask_for_seats", "statistics"]
