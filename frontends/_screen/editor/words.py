"""Changes to the words and actions on a game's squares."""

from collections.abc import Sequence

import attrs

import snakeladder as sl

from .game_file import board_of, read_back, written


def special_on(game: sl.Preset, square: int) -> sl.Special | None:
    return next((special for special in game.specials if special.square == square), None)


def with_special(game: sl.Preset, special: sl.Special) -> sl.Preset:
    """With this in place of what is on its square. With no text and no action, that is cleared."""
    others = [other for other in game.specials if other.square != special.square]
    new = [special] if special.text or special.action else []
    if fault := _fault(board_of(game), new):
        raise sl.BoardError(fault)
    return sl.with_content(game, specials=sorted(others + new, key=lambda each: each.square))


def with_board(game: sl.Preset, board: sl.Board) -> sl.Preset:
    """On another board, less the actions that could no longer happen and the squares beyond it."""
    game = attrs.evolve(game, board=board)
    if not _fault(board, game.specials):
        return game
    kept = []
    for special in game.specials:
        ways = [special, *([attrs.evolve(special, action="")] if special.text else [])]
        kept += [way for way in ways if not _fault(board, [way])][:1]
    return sl.with_content(game, specials=kept)


def _fault(board: sl.Board, specials: Sequence[sl.Special]) -> str:
    """Why a file of this board and these squares would be refused, if it would."""
    if not specials:
        return ""
    try:
        read_back(written(sl.with_content(sl.Preset("", "", board), specials=specials)), ())
    except sl.SnakeLadderError as error:
        return str(error).partition(": ")[2]  # Less the place in the file, or the rule's name.
    return ""
