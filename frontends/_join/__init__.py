"""A seat at a terminal, in a game that a server holds."""
