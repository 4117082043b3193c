"""Follow the decider over every outcome, to learn what a game can do."""
