"""A game as plain data for a browser, which holds no rules.

A scene is the view of a state, with what else the page needs to draw it. A frame is the view of
the step that led there.
"""

import hashlib
import re
from collections.abc import Iterable, Sequence
from typing import Any

import snakeladder as sl

from .._shared import phrases
from .._shared.view import View, answers_view

Data = dict[str, Any]


def scene(view: View, state: sl.State, events: Iterable[sl.Event]) -> Data:
    """`events` is the whole log, which is read only once the game is over."""
    answers = answers_view(events) if state.over else []
    return {**view, "picture": _picture_name(state.board, state.marks), "answers": answers}


def _picture_name(board: sl.Board, marks: Sequence[sl.Marked]) -> str:
    """It changes whenever the picture does."""
    drawn = ascii((board, board.name, board.columns, marks))
    return hashlib.sha256(drawn.encode()).hexdigest()[:12]


def picture(state: sl.State) -> Data:
    """The board's SVG with its marks, and its jumps in words for those who cannot see it."""
    board = state.board
    svg = board.to_svg(marks=state.marks, legend=False)
    # A strict content security policy forbids the style that fits the picture to a notebook.
    svg = re.sub(r'^(<svg[^>]*?) style="[^"]*"', r"\1", svg)
    return {"svg": svg, "summary": board.summary, "jumps": phrases.jumps(board)}


def changes(old: object, new: object) -> object:
    """What differs between two scenes, by key or by index. `patched` in replay.js applies it."""
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        old, new = dict(enumerate(old)), dict(enumerate(new))
    if isinstance(old, dict) and isinstance(new, dict):
        return {key: changes(old[key], part) for key, part in new.items() if part != old[key]}
    return new
