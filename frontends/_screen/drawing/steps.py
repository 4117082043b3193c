"""A step as one line of a list."""

import snakeladder as sl

from ..._shared.choices import Motion
from ..._shared.rolls import faces_text
from .board import pawns
from .canvas import Canvas, Line, width_of
from .snapshot import state_before

_ROOM_FOR_SENTENCES = 50


def actor(game: sl.Game) -> str:
    """Who took the game's last step. At step 0, who is to take the first."""
    first = game.last_events[0]
    return first.player if isinstance(first, sl.Reseated) else state_before(game).roller.name


def step_line(canvas: Canvas, whole: sl.Game, step: int, marks: str, here: bool) -> Line:
    """As wide as the canvas, with the `marks` after its number."""
    game, glyphs = whole.at(step), canvas.theme.glyphs
    names = game.state.names
    pawn = pawns(names)[names.index(actor(game))] if step else ("", " ")
    number = f"{glyphs['pointer'] if here else ' '}{step:>{len(str(whole.step))}}"
    room = canvas.width - len(number) - len(marks) - width_of(pawn[1]) - 1
    told = " ".join(game.narrate())
    text = told if room >= _ROOM_FOR_SENTENCES else _in_brief(game, canvas) or told
    return [
        ("heading" if here else "faint", number),
        ("heading", marks),
        pawn,
        ("", " "),
        ("cursor" if here else "", canvas.fit(text, room)),
    ]


def _in_brief(game: sl.Game, canvas: Canvas) -> str:
    """Where the step took its own pawn, as in `to 17 ↓4`, or else its roll or its choice."""
    name, glyphs = actor(game), canvas.theme.glyphs
    ways = {sl.Slid: glyphs["down"], sl.Climbed: glyphs["up"]}
    moves = [
        f"{ways.get(type(event), 'to ')}{event.target}"
        for event in game.last_events
        if isinstance(event, Motion) and event.player == name
    ]
    match game.last_events[0]:
        case sl.Started():
            return "The start"
        case _ if moves:
            return " ".join(moves)
        case sl.Rolled(faces=faces):
            return f"rolled {faces_text(faces)}"
        case sl.Chose(index=index):
            return state_before(game).choices[index].label
    return ""
