"""A game as a picture."""

from .._model.state import State, side_of
from .._svg.picture import draw
from .._svg.tokens import Pawn
from .._text import listed
from .labels import pawn_letters


def picture(state: State) -> str:
    """The board as an SVG document, with all that the rules have put on and beside it."""

    def about(name: str) -> list[str]:
        partners = [other for other in side_of(state, name) if other != name] if state.sides else []
        badges = [badge.text for badge in state.badges if badge.player == name]
        return [f"with {listed(partners)}", *badges] if partners else badges

    lettered = zip(state.players, pawn_letters(state.names), strict=True)
    pawns = [Pawn(p.name, letter, p.square, about(p.name)) for p, letter in lettered]
    return draw(state.board, pawns, state.marks)
