"""What a save holds besides events. These come between steps, and change no game.

They name a step by its place among all the steps in the save, counted from 0.
"""

import attrs

from .. import _limits
from .._model.events import Event
from .._text import is_plain, safe_repr


@attrs.frozen
class Cursor:
    """The cursor moves to an earlier `step` of the save, which any next step follows."""

    step: int


@attrs.frozen
class Comment:
    """A remark on an earlier `step` of the save, in place of any other. `""` removes it."""

    step: int
    text: str


Entry = Event | Cursor | Comment
BETWEEN_STEPS: dict[str, type] = {kind.__name__: kind for kind in (Cursor, Comment)}


def fault_in_comment(text: str) -> str | None:
    """Why this cannot be a comment, if it cannot."""
    if not is_plain(text):
        return f"a comment is one line of text, not {safe_repr(text)}"
    if len(text) > _limits.COMMENT_LENGTH:
        return f"a comment has at most {_limits.COMMENT_LENGTH:,} characters, not {len(text):,}"
    return None
