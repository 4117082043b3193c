"""The picture of a game in progress: title bar, board, panel, and what happened in words."""

import snakeladder as sl

from ..._shared.rolls import faces_text, last_roll
from .board import SMALLEST_SQUARE, Picture
from .canvas import Canvas, Line, wrap
from .cards import unread_story
from .panel import draw_panel
from .position import draw_position
from .snapshot import Snapshot

PANEL_WIDTH = 20
"""The panel's least width. It grows with the window, up to `_WIDEST_PANEL`."""
LOG_HEIGHT = 2
"""The log's least height. It also takes any rows that a short board leaves."""
_WIDEST_PANEL = 36
_NARROWEST = 40
"""The least width that is kept for a board, since the log takes its own from it."""


def draw_table(canvas: Canvas, snapshot: Snapshot) -> Picture:
    """Returns the picture of the board, which knows how far it could be scrolled."""
    draw_title(canvas, snapshot)
    height = canvas.height - 1 - LOG_HEIGHT
    room = canvas.width - panel_width(snapshot, canvas.width)
    board = draw_position(snapshot, canvas.theme, room, height)
    breadth = max(board.width, _NARROWEST)
    panel = Canvas(min(canvas.width - breadth, _WIDEST_PANEL), height, canvas.theme)
    left = (canvas.width - breadth - panel.width) // 2
    draw_panel(panel, snapshot)
    canvas.paste(left + (breadth - board.width) // 2, 1, board)
    canvas.paste(left + breadth, 1, panel)

    # Spare rows under a short board make a longer log, but a narrower one.
    spare = height - board.height
    top = 2 + board.height if spare >= 2 else 1 + height
    width = breadth - 1 if spare >= 2 else canvas.width - left - 2
    canvas.write_lines(left + 1, top, log(snapshot, width, canvas.height - top))
    return board


def draw_title(canvas: Canvas, snapshot: Snapshot) -> None:
    state, view, frame = snapshot.state, snapshot.view, snapshot.frame
    board = state.board.name and f"Board: {state.board.name}"
    name = ", ".join(filter(None, (snapshot.status, view["level"] or board)))
    now = f"{state.names[frame.mover]} is moving" if frame else snapshot.doing or view["due"]
    canvas.title(name or "Snakes and Ladders", view["turn"], now)


def panel_width(snapshot: Snapshot, width: int) -> int:
    """What the board must leave of a window's width."""
    spare = width - (snapshot.frame or snapshot.state).board.columns * SMALLEST_SQUARE[0]
    return max(PANEL_WIDTH, min(width // 5, spare))


def _told(snapshot: Snapshot, game: sl.Game, on_a_card: str) -> list[str]:
    if not (snapshot.frame and game.step == snapshot.game.step):
        return [told for told in game.narrate() if not (on_a_card and on_a_card in told)]
    if roll := last_roll(game):
        return [f"{roll.player} rolled {faces_text(roll.faces)}..."]
    return [f"{snapshot.view['current']} has chosen..."]


def log(snapshot: Snapshot, width: int, height: int) -> list[Line]:
    """The news, run together if it must be, under as much of the past as there is room for."""
    story = unread_story(snapshot)
    latest = [_told(snapshot, game, story) for game in reversed(snapshot.news()[: 3 * height])]
    fresh = [line for step in latest for line in wrap(" ".join(step), width)]
    if len(fresh) > height:
        sentences = [sentence for step in latest for sentence in step][-4 * height :]
        while len(fresh := wrap(" ".join(sentences), width)) > height and len(sentences) > 1:
            del sentences[0]
        return [[("strong", line)] for line in fresh[:height]]
    lines: list[Line] = [[("strong", line)] for line in fresh]
    for game in list(snapshot.recent())[len(latest) :]:
        older = wrap(" ".join(game.narrate()), width)
        if len(lines) + len(older) > height:
            break
        lines[:0] = [[("faint", line)] for line in older]
    return lines
