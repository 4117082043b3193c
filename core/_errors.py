"""Everything that snakeladder raises on purpose."""


class SnakeLadderError(Exception):
    """The base of every error here. Its message is fit to show to a player."""


class IllegalCommand(SnakeLadderError):
    """The game cannot start with those players or dice, or cannot do that now."""


class BoardError(SnakeLadderError):
    """A board, or the file that holds it, cannot be played."""


class RuleError(SnakeLadderError):
    """A rule or computer player is unknown, missing, misconfigured or misbehaving."""


class Refusal(RuleError):
    """A rule has declared that it cannot be played in this setup."""


class SaveError(SnakeLadderError):
    """A log cannot be read or written, or tells of a game that cannot have happened."""


# Tracebacks and pickles should name the errors as users import them.
for _error in (SnakeLadderError, IllegalCommand, BoardError, RuleError, SaveError):
    _error.__module__ = "snakeladder"
