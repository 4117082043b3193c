"""A game as plain data for a browser, which holds no rules.

A scene is how the game stands. A frame is what one step shows on the way to the next scene.
"""

import hashlib
import itertools
import re
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import attrs

import snakeladder as sl

from .._shared import phrases, report

Data = dict[str, Any]

_MOTIONS = {sl.Moved: "walk", sl.Bounced: "walk", sl.Climbed: "climb", sl.Slid: "slide"}
_TABLES: Mapping[str, Callable[[Any], str]] = {
    "players": lambda player: player.name,
    "marks": lambda mark: f"{mark.rule} {mark.square}",
    "badges": lambda badge: f"{badge.rule} {badge.player}",
}
"""The fields of a state that may be long, each with what tells its rows apart."""


def frame(step: int, events: Sequence[sl.Event], before: sl.State) -> Data:
    """A step's sentences, its roll, and how pawns move on the board as it was `before`."""
    shown: Data = {"step": step, "told": sl.narrate(events, before), "motions": []}
    for event in itertools.takewhile(lambda e: not isinstance(e, sl.LevelBegan), events):
        if isinstance(event, sl.Rolled):
            shown["roll"] = {"player": event.player, "faces": event.faces}
        elif isinstance(event, sl.Moved | sl.Bounced | sl.Climbed | sl.Slid | sl.Sent):
            way = _MOTIONS.get(type(event), "leap")
            if way == "slide" and before.board.snakes.get(event.origin) != event.target:
                way = "leap"  # It must not be shown going all the way down.
            shown["motions"].append([event.player, way, event.origin, event.target])
    return shown


def changes(before: sl.State | None, state: sl.State) -> Data:
    """What turns the scene `before` into this state's. From `None`, that is the whole scene.

    A table's changes are pairs of a key and its new row, or `None` for a row that is gone.
    """
    old = _facts(before) if before else {}
    changed = {key: fact for key, fact in _facts(state).items() if (key, fact) not in old.items()}
    if before is None:
        changed["letters"] = sl.pawn_letters(state.names)
    if before is None or before.board is not state.board:
        changed["board"] = _name_of(state.board)
    for table, key in _TABLES.items():
        was, now = getattr(before, table, ()), getattr(state, table)
        if before is None or was is not now:
            gone = dict.fromkeys(map(key, _missing(was, now)))
            rows = gone | {key(row): attrs.asdict(row) for row in _missing(now, was)}
            changed[table] = list(rows.items())
    return changed


def _missing(rows: Sequence[object], others: Sequence[object]) -> list[Any]:
    """A state shares with the one before it every row that the step left alone."""
    shared = set(map(id, others))
    return [row for row in rows if id(row) not in shared]


def _facts(state: sl.State) -> Data:
    return {
        "due": phrases.due(state),
        "turn": phrases.turn(state),
        "level": phrases.level(state),
        "story": state.story,
        "current": state.current and state.current.name,
        "choices": [{"label": choice.label, "target": choice.target} for choice in state.choices],
        "sides": state.sides,
        "winners": state.winners,
        "standings": state.standings if state.over else (),
    }


def _name_of(board: sl.Board) -> str:
    return hashlib.sha256(ascii((board, board.name, board.columns)).encode()).hexdigest()[:12]


def picture(board: sl.Board) -> Data:
    """The board's SVG, and its jumps in words for those who cannot see it."""
    # A strict content security policy forbids the style that fits the picture to a notebook.
    svg = re.sub(r'^(<svg[^>]*?) style="[^"]*"', r"\1", board.to_svg())
    return {"svg": svg, "summary": board.summary, "jumps": report.jumps(board)}
