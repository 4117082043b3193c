"""What the card says when a game has just ended."""

from collections.abc import Sequence
from itertools import cycle

import snakeladder as sl

from ..._shared import phrases, results
from .board import pawns, seat_style
from .canvas import Line, line_width, wrap

_CONFETTI = "* . + ' o . * : + "


def victory(game: sl.Game, width: int, height: int, buttons: Sequence[Line]) -> list[Line]:
    """The result, the move that brought it, the places, and what can be done next.

    Where they do not fit, the confetti goes first, and then the end of a story.
    """
    state, headline = game.state, phrases.due(game.state)
    head: list[Line] = [[("heading", line)] for line in wrap(headline, width)[:2]]
    foot: list[Line] = [
        *([("", line)] for line in wrap(results.verdict(state), width)),
        *([] if state.team or len(state.names) == 1 else [[], *_places(state, width)[:3]]),
        [],
        [span for button in buttons for span in (("", " "), *button, ("", " "))],
    ]
    last = phrases.whole_move(game, game.step)
    told = wrap(" ".join(sentence for sentence in last if sentence != headline), width)
    room = max(2, height - len(head) - len(foot))
    if len(told) > room:
        told = [*told[: room - 1], "..."]
    elif state.winners and len(told) + 2 <= room:
        confetti = [(seat_style(n), char) for n, char in zip(range(width), cycle(_CONFETTI))]
        head = [confetti, *head, confetti]
    lines = [*head, *([("", line)] for line in told), *foot]
    return [[("", " " * ((width - line_width(line)) // 2)), *line] for line in lines]


def _places(state: sl.State, width: int) -> list[Line]:
    pawn = dict(zip(state.names, pawns(state.names), strict=True))
    lines: list[Line] = [[]]
    for name, place in results.places(state).items():
        entry = [("", f" {place} "), pawn[name], ("strong", f" {wrap(name, width // 2)[0]} ")]
        if line_width(lines[-1] + entry) > width:
            lines.append([])
        lines[-1] += entry
    return lines
