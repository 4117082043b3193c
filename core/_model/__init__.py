"""The game's values, and the fold of events into a state. Nothing here knows of a plugin."""
