"""A save as a list of them shows it."""

import contextlib
import time

import attrs

import snakeladder as sl
from snakeladder.storage import Folder, Saved

from .._text import escaped, listed
from .setup import Setup
from .view import view


@attrs.frozen
class SaveRow:
    label: str
    """The name that the player gave it, or else when it was saved."""
    summary: str
    """The game, how it stands and who plays, so that cutting it short loses least."""
    about: str


def save_row(folder: Folder, saved: Saved) -> SaveRow:
    state, shown = saved.state, view(saved.state)
    when = time.strftime("%Y-%m-%d %H:%M", time.localtime(saved.modified))
    outlook = shown["due"].removesuffix("!") if state.over else f"step {saved.step:,}"
    if saved.step < saved.last_step:
        outlook += f" of {saved.last_step:,}"
    if saved.lines > 1:
        outlook += f" (line {saved.line + 1:,} of {saved.lines:,})"
    squares = listed(f"{player.name} on {player.square}" for player in state.players)
    about = f"{state.board.summary}. Rules: {listed(shown['rules'])}. {squares}."
    return SaveRow(
        when if folder.is_autosave(saved.path) else escaped(saved.path.stem),
        f"{_game_name(saved.setup)}, {outlook}: {listed(state.names)}",
        escaped(f"{about} Saved {when} as {saved.path.name}."),
    )


def _game_name(setup: sl.Started) -> str:
    """The title of the preset that has this board and these rules, or else the board's name."""
    rules = {rule.name for rule in setup.rules}
    for preset in sl.presets().values():
        with contextlib.suppress(sl.SnakeLadderError):  # A preset may need a missing plugin.
            offered = Setup.of_preset(preset)
            if set(offered.rules) == rules and offered.loaded().board == setup.board:
                return preset.title
    return setup.board.name or f"{setup.board.squares:,} squares"
