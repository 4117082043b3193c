"""The picture of a game in progress: title bar, board, panel, and what happened in words."""

import snakeladder as sl

from ..._shared import phrases
from ..._shared.session import person_is_due
from .board import SMALLEST_SQUARE, Picture, grid_for
from .canvas import Canvas, Line, Span, wrap
from .panel import draw_panel
from .position import draw_position
from .view import View

_PANEL = (20, 36)
"""The panel's least and greatest width."""
_LOG = 2
_NARROWEST = 40
"""The least width that is kept for a board, since the log takes its own from it."""


def draw_table(canvas: Canvas, view: View) -> Picture:
    """Returns the picture of the board, which knows how far it could be scrolled."""
    draw_title(canvas, view)
    height = canvas.height - 1 - _LOG
    room = canvas.width - panel_width(view, canvas.width)
    grid = grid_for((view.frame or view.state).board, room, height)
    board = draw_position(view, grid, canvas.theme, height, aims(view))
    breadth = max(board.width, _NARROWEST)
    panel = Canvas(min(canvas.width - breadth, _PANEL[1]), height, canvas.theme)
    left = (canvas.width - breadth - panel.width) // 2
    draw_panel(panel, view)
    canvas.paste(left + (breadth - board.width) // 2, 1, board)
    canvas.paste(left + breadth, 1, panel)

    # Spare rows under a short board make a longer log, but a narrower one.
    spare = height - board.height
    top = 2 + board.height if spare >= 2 else 1 + height
    width = breadth - 1 if spare >= 2 else canvas.width - left - 2
    canvas.write_lines(left + 1, top, log(view, width, canvas.height - top))
    return board


def draw_title(canvas: Canvas, view: View) -> None:
    state, frame = view.state, view.frame
    name = ", ".join(filter(None, (view.status, phrases.level(state)))) or "Snakes and Ladders"
    now = view.doing or phrases.due(state)
    if frame:
        now = f"{state.players[frame.mover].name} is moving"
    canvas.title(name, phrases.turn(state), now)


def panel_width(view: View, width: int) -> int:
    """What the board must leave of a window's width."""
    spare = width - (view.frame or view.state).board.columns * SMALLEST_SQUARE[0]
    return max(_PANEL[0], min(width // 5, spare))


def aims(view: View) -> dict[int, Span]:
    """Of choices that share a square, the highlighted one is shown, or else the first."""
    found: dict[int, Span] = {}
    for index, choice in enumerate(view.state.choices):
        if choice.target and (index == view.cursor or choice.target not in found):
            style = "choice chosen" if index == view.cursor else "choice"
            found[choice.target] = (f"{style} @choice{index}", str(index + 1))
    return found


def news(view: View) -> list[sl.Game]:
    """The steps since a person last acted, that one included, latest first."""
    games = []
    for game in view.recent():
        games.append(game)
        if view.replaying or not game.step or person_is_due(game.undo().state):
            break
    return games


def _told(view: View, game: sl.Game) -> list[str]:
    if not (view.frame and game.step == view.game.step):
        on_a_card = "" if view.story_read or game.state.over else game.state.story
        return [told for told in game.narrate() if not (on_a_card and on_a_card in told)]
    match game.last_events[0]:
        case sl.Rolled(name, faces):
            return [f"{name} rolled {'+'.join(map(str, faces))}..."]
    return [f"{view.state.roller.name} has chosen..."]


def log(view: View, width: int, height: int) -> list[Line]:
    """The news, run together if it must be, under as much of the past as there is room for."""
    latest = [_told(view, game) for game in reversed(news(view)[: 3 * height])]
    fresh = [line for step in latest for line in wrap(" ".join(step), width)]
    if len(fresh) > height:
        sentences = [sentence for step in latest for sentence in step][-4 * height :]
        while len(fresh := wrap(" ".join(sentences), width)) > height and len(sentences) > 1:
            del sentences[0]
        return [[("strong", line)] for line in fresh[-height:]]
    lines: list[Line] = [[("strong", line)] for line in fresh]
    for game in list(view.recent())[len(latest) :]:
        older = wrap(" ".join(game.narrate()), width)
        if len(lines) + len(older) > height:
            break
        lines[:0] = [[("faint", line)] for line in older]
    return lines


def opening(view: View, width: int) -> list[str]:
    """The paragraphs that began the game or a level, story first, if the log is too short for them.

    There are none once a person has had time to read them.
    """
    for game in [] if view.story_read else news(view):
        if not game.step or any(isinstance(event, sl.Titled) for event in game.last_events):
            sentences, story = game.narrate(), game.state.story
            told = [sentence for sentence in sentences if story and story in sentence]
            rest = " ".join(sentence for sentence in sentences if sentence not in told)
            return [*told, rest] if told or len(wrap(rest, width)) > _LOG else []
    return []
