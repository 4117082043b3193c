"""Everything that snakeladder raises on purpose."""

from typing import Any


class SnakeLadderError(Exception):
    """The base of every error here. Its message is fit to show to a player."""

    code: str = "error"
    """A word for programs, such as `"out-of-turn"`. Unlike the message, it never changes."""

    game: Any = None
    """If `advance` or `play_out` raised this, the `Game` as far as it got."""

    def __init__(self, *message: object, code: str | None = None) -> None:
        super().__init__(*message)
        if code is not None:
            self.code = code


class IllegalCommand(SnakeLadderError):
    """The game cannot start with those players or dice, or cannot do that now."""

    code = "bad-argument"


class BoardError(SnakeLadderError):
    """A board, or the file that holds it, cannot be played."""

    code = "bad-board"

    square: int | None = None
    """With the code `stuck`, a square from which a pawn may never get home."""

    def __init__(
        self, *message: object, code: str | None = None, square: int | None = None
    ) -> None:
        super().__init__(*message, code=code)
        self.square = square


class RuleError(SnakeLadderError):
    """A rule or computer player is unknown, missing, misconfigured or misbehaving."""

    code = "faulty-rule"


class Refusal(RuleError):
    """A rule has declared that it cannot be played in this setup."""

    code = "refused"


class Clash(RuleError):
    """Two rules gave different answers to a question that takes one."""

    code = "clash"


class SaveError(SnakeLadderError):
    """A log cannot be read or written, or tells of a game that cannot have happened."""

    code = "bad-log"

    line: int | None = None
    """The line of the save, or the row among those given, that is at fault. The first is 1."""

    def __init__(self, *message: object, code: str | None = None, line: int | None = None) -> None:
        super().__init__(*message, code=code)
        self.line = line


# Tracebacks and pickles should name the errors as users import them.
for _error in (SnakeLadderError, IllegalCommand, BoardError, RuleError, SaveError):
    _error.__module__ = "snakeladder"
