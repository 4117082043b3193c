"""What a player is told when a step cannot be played, through no fault of theirs."""

import contextlib
from collections.abc import Callable, Iterator

import snakeladder as sl

from .phrases import sentence

_REASONS = {
    "clash": "Two rules disagree about this step, so it cannot be played ({error}).",
    "faulty-rule": "This step cannot be played, as a rule or a computer went wrong ({error}).",
    "missing-computer": "{name} cannot choose: only the program that began this game knows how. "
    "A person or another computer can take the seat.",
    "no-seed": "This copy of the game has no seed, so it cannot roll or leave anything to chance.",
}
"""What to say for each code of error. Any other fault in the rules is told in its own words."""

_PLUGIN = "Install it, or give its file with --plugin FILE on the command line."
_UNKNOWN = "If it is a plugin's, install that, or give its file with --plugin FILE."


def advised(error: Exception) -> str:
    """An error's message, and what a player can do about it that the library cannot know."""
    message, code = str(error), error.code if isinstance(error, sl.RuleError) else None
    if code == "missing-rule":
        return f"{message}. {_PLUGIN}"
    if code == "unknown-name" and message.startswith("unknown rule") and not message.endswith("?"):
        return f"{message}. {_UNKNOWN}"
    return message


def needed_by(what: str, error: Exception) -> str:
    """An error's message, for when it is not play that a missing rule holds up."""
    return advised(error).replace("playing on needs", f"{what} needs", 1)


class Halt(sl.SnakeLadderError):
    """Its message gives the reason, and what the player can still do."""


@contextlib.contextmanager
def explained(state: sl.State, can_undo: Callable[[], bool]) -> Iterator[None]:
    """Turn the failure of a step into a `Halt`. A player's own slip is left as it is."""
    try:
        yield
    except sl.SnakeLadderError as error:
        if error.code in _REASONS:
            reason = _REASONS[error.code].format(error=error, name=state.roller.name)
        elif isinstance(error, sl.RuleError):
            reason = sentence(advised(error))
        else:
            raise
        ways_out = "undo the last move, or save" if can_undo() else "save"
        raise Halt(f"{reason} You can {ways_out} the game.", code=error.code) from error
