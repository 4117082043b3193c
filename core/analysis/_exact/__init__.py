"""Models that are exactly true of a game, and their solution."""
