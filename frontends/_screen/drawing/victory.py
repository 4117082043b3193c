"""What the card says when a game has just ended."""

from collections.abc import Sequence
from itertools import cycle

import snakeladder as sl

from ..._session import phrases, results
from .board import pawns, seat_style
from .canvas import Line, width_of, wrap

_LINES_TOLD = 3
_CONFETTI = "* . + ' o . * : + "


def victory(game: sl.Game, width: int, buttons: Sequence[Line]) -> list[Line]:
    """The result, the step that brought it, the places, and what can be done next."""
    state, headline = game.state, phrases.due(game.state)
    confetti = [(seat_style(n), char) for n, char in zip(range(width), cycle(_CONFETTI))]
    festive = [confetti] if state.winners else []
    told = wrap(" ".join(sentence for sentence in game.narrate() if sentence != headline), width)
    if len(told) > _LINES_TOLD:
        told = [*told[: _LINES_TOLD - 1], "..."]
    lines = [
        *festive,
        *([("heading", line)] for line in wrap(headline, width)[:2]),
        *festive,
        *([("", line)] for line in (*told, *wrap(results.verdict(state), width))),
        *([] if state.team or len(state.names) == 1 else [[], *_places(state, width)[:3]]),
        [],
        [span for button in buttons for span in (("", " "), *button, ("", " "))],
    ]
    return [[("", " " * ((width - _width(line)) // 2)), *line] for line in lines]


def _places(state: sl.State, width: int) -> list[Line]:
    pawn = dict(zip(state.names, pawns(state.names), strict=True))
    lines: list[Line] = [[]]
    for name, place in results.places(state).items():
        entry = [("", f" {place} "), pawn[name], ("strong", f" {wrap(name, width // 2)[0]} ")]
        if _width(lines[-1] + entry) > width:
            lines.append([])
        lines[-1] += entry
    return lines


def _width(line: Line) -> int:
    return sum(width_of(text) for _, text in line)
