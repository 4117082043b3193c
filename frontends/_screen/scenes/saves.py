"""The screen that lists the saved games."""

import functools
import time
from collections.abc import Sequence
from pathlib import Path

import snakeladder as sl
from snakeladder._describe.narration import sketch
from snakeladder.storage import Damaged, Saved

from ..._session import phrases
from ..._session.session import Session, typed_path, warnings_into
from ..._text import escaped, listed
from ..keys import Key
from ..prompt import Prompt
from ..shell import Shell
from .menu import Menu, Row
from .play import sit_down, watch


def open_save(shell: Shell, path: Path, *, replay: bool = False, salvage: bool = False) -> None:
    """Go on with a save, or replay it if that is asked for or the game is over."""
    notices: list[str] = []
    with warnings_into(notices):
        game = sl.load(path, salvage=salvage)
    shell.tell(*notices)
    if replay or game.state.over:
        watch(shell, game, path)
    else:
        sit_down(shell, Session.resume(shell.folder, game, path))


class Saves(Menu):
    title = "Load or replay"

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        files, owns = list(shell.folder.files()), shell.folder.is_autosave
        # A save that the player named hides the autosave that holds just the same.
        named = {_gist(file) for file in files if not owns(file.path)}
        listing = [file for file in files if not (owns(file.path) and _gist(file) in named)]
        about = escaped(f"Games are saved in {shell.folder.path}. Type the path of any other.")
        elsewhere = Row("Open a file...", "", about, "Open", self._ask_for_path)
        self._rows = [*map(self._row, listing), elsewhere]

    def rows(self) -> Sequence[Row]:
        return self._rows

    def _row(self, file: Saved | Damaged) -> Row:
        when = time.strftime("%Y-%m-%d %H:%M", time.localtime(file.modified))
        label = when if self.shell.folder.is_autosave(file.path) else escaped(file.path.stem)
        load = functools.partial(open_save, self.shell, file.path)
        if isinstance(file, Damaged):
            salvage = functools.partial(load, replay=True, salvage=True)
            return Row(label, "Damaged", file.problem, "Salvage", salvage)
        state = file.state
        outlook = phrases.due(state) if state.over else f"turn {state.turn:,}"
        about = f"{sketch(state.board)}. Rules: {listed(state.rules)}. Step {file.step:,}."
        return Row(
            label,
            f"{listed(state.names)}: {outlook}",
            escaped(f"{about} Saved {when} as {file.path.name}."),
            "Replay" if state.over else "Continue",
            load,
            keys=[Key("r", "Replay", functools.partial(load, replay=True), listed=not state.over)],
        )

    def _ask_for_path(self) -> None:
        def accept(text: str) -> None:
            open_save(self.shell, Path(typed_path(text)))

        self.shell.ask(Prompt("Path:", accept))


def _gist(file: Saved | Damaged) -> object:
    return (file.setup, file.step, file.state) if isinstance(file, Saved) else file
