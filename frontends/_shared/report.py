"""It goes once the page imports `phrases.jumps`."""

from .phrases import jumps as jumps
