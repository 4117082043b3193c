"""A whole game as one page that needs nothing else."""

import base64
import hashlib
import html
import json
import re
from urllib.parse import quote

import snakeladder as sl

from .._shared.view import step_view, view_of
from .._text import listed
from . import frames, stage

_SCRIPTS = ("dom.js", "board.js", "panel.js", "stage.js", "replay.js")
"""Each imports only from those before it, so they make one script when their imports are cut."""


def replay_page(game: sl.Game) -> str:
    files = stage.files()
    script = re.sub(r"(?m)^import .*\n", "", "".join(files[name] for name in _SCRIPTS))
    style = files["base.css"] + files["stage.css"]
    return stage.page(
        files["replay.html"],
        policy=f"default-src 'none'; img-src data:; base-uri 'none'; form-action 'none'; "
        f"script-src {_allowing(script)}; style-src {_allowing(style)}",
        title=html.escape(listed(game.state.names)),
        icon=quote(files["icon.svg"]),
        style=style,
        script=script,
        # With no `<` in it, no name can end the element that holds this.
        game=json.dumps(_recording(game), separators=(",", ":")).replace("<", "\\u003c"),
    )


def _allowing(source: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(source.encode()).digest()).decode()}'"


def _recording(game: sl.Game) -> frames.Data:
    """Each step holds only what it changed, and pictures share the pieces that they have alike."""
    steps, pictures, pieces = [], dict[str, frames.Data](), dict[str, int]()
    comments, events = game.comments, game.events
    before, shown = game.at(0).state, None
    for now in map(game.at, range(game.step + 1)):
        frame = {**step_view(now.step, now.last_events, before), "comment": comments.get(now.step)}
        scene = frames.scene(view_of(now), now.state, events)
        steps.append([frame, frames.changes(shown, scene)])
        if scene["picture"] not in pictures:
            picture = pictures[scene["picture"]] = frames.picture(now.state)
            groups = re.split("(?=<g[ >])", picture["svg"])
            picture["svg"] = [pieces.setdefault(group, len(pieces)) for group in groups]
        before, shown = now.state, scene
    instructions = game.at(0).instructions
    return {"steps": steps, "pictures": pictures, "pieces": [*pieces], "instructions": instructions}
