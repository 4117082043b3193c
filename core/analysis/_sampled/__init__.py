"""Play many games, on the engine or on a table."""
