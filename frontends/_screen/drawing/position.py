"""The board of a game in progress: which part is in view, and which jumps matter now."""

from collections.abc import Mapping

import snakeladder as sl

from .board import Picture, Place, draw_board, pawns
from .canvas import Span
from .grid import Grid
from .theme import Theme
from .view import View


def draw_position(
    view: View, grid: Grid, theme: Theme, height: int, aims: Mapping[int, Span]
) -> Picture:
    """`aims` has a choice's number for each square that one leads to."""
    state, frame = view.state, view.frame
    shown = frame or state
    places = frame.places if frame else [player.square for player in state.players]
    return draw_board(
        shown.board,
        grid,
        theme,
        height,
        focus=_focus(view, state),
        placed=list(zip(pawns(state.names), places, strict=True)),
        aims={} if frame else aims,
        marks=shown.marks,
        scroll=view.scroll,
        level=state.level,
        reach=_reach(view, state),
    )


def _focus(view: View, state: sl.State) -> Place:
    if view.frame:
        return view.frame.places[view.frame.mover]
    if len(state.results) == state.level and state.home:
        return state.board.squares
    if state.choices and (aim := state.choices[view.cursor or 0].target):
        return aim
    moves = [event for event in view.game.last_events if isinstance(event, sl.Moved | sl.Sent)]
    if moves and (view.replaying or not (view.move_seen or state.choices)):
        return state.player(moves[0].player).square
    return state.roller.square


def _reach(view: View, state: sl.State) -> list[int]:
    """In a replay, where the step's jumps began. In play, the squares that a roll may reach.

    A pawn that has a choice to make may be standing on a jump, and hiding its words.
    """
    if view.replaying:
        events = view.game.last_events
        return [event.origin for event in events if isinstance(event, sl.Slid | sl.Climbed)]
    dice, square = state.rolling, state.roller.square
    if state.choices:
        return [square]
    pips = range(dice.count, dice.count * dice.faces + 1) if state.phase == "roll" else ()
    return [square + count for count in pips]
