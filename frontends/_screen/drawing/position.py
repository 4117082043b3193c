"""The board of a game in progress: which part is in view, and which jumps matter now."""

from .board import Picture, Place, draw_board, grid_for, pawns
from .canvas import Span
from .snapshot import Snapshot, last_step_of
from .theme import Theme


def draw_position(snapshot: Snapshot, theme: Theme, width: int, height: int) -> Picture:
    state, frame = snapshot.state, snapshot.frame
    shown = frame or state
    return draw_board(
        shown.board,
        grid_for(shown.board, width, height),
        theme,
        height,
        focus=_focus(snapshot),
        placed=list(zip(pawns(state.names), snapshot.places, strict=True)),
        aims={} if frame else _aims(snapshot),
        marks=shown.marks,
        scroll=snapshot.scroll,
        level=state.level,
        lit=_lit(snapshot),
    )


def _aims(snapshot: Snapshot) -> dict[int, Span]:
    """Choices' keys by square. Of those that share one, the highlighted is shown, or the first."""
    found: dict[int, Span] = {}
    for index, choice in enumerate(snapshot.view["choices"]):
        target, chosen = choice["target"], index == snapshot.cursor
        if target and (chosen or target not in found):
            found[target] = (f"choice{' chosen' * chosen} @choice{index}", choice["key"])
    return found


def _focus(snapshot: Snapshot) -> Place:
    state, choices = snapshot.state, snapshot.view["choices"]
    if snapshot.frame:
        return snapshot.frame.places[snapshot.frame.mover]
    if len(state.results) == state.level and state.home:
        return state.board.squares
    if choices and (aim := choices[snapshot.cursor or 0]["target"]):
        return aim
    motions = last_step_of(snapshot.game)["motions"]
    if motions and (snapshot.replaying or not (snapshot.move_seen or choices)):
        return state.player(motions[0]["player"]).square
    return state.roller.square


def _lit(snapshot: Snapshot) -> list[int]:
    """Where the jumps begin that a replayed step took, or that a choice or the roll may take."""
    state, view = snapshot.state, snapshot.view
    if snapshot.replaying:
        motions = last_step_of(snapshot.game)["motions"]
        return [motion["origin"] for motion in motions if motion["way"] in ("climb", "slide")]
    dice, square = state.rolling, state.roller.square
    if view["prompt"]:
        return [square]  # The question may be about the jump that the pawn is standing on.
    pips = range(dice.count, dice.count * dice.faces + 1) if state.phase == "roll" else ()
    chosen = [jump for choice in view["choices"] for jump in choice["jumps"]]
    return [*chosen, *(square + count for count in pips)]
