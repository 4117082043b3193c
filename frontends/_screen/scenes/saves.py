"""The screen that lists the saved games."""

import functools
import itertools
import time
from collections.abc import Sequence
from pathlib import Path

import attrs

import snakeladder as sl
from snakeladder.storage import Damaged, Saved

from ..._shared import phrases
from ..._shared.session import Session, typed_path, warnings_into
from ..._text import escaped, listed
from ..keys import Key
from ..prompt import Prompt
from ..shell import Shell
from .menu import Menu, Row
from .play import sit_down, watch

_AT_FIRST = 40
_AT_A_TIME = 20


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
    """Opens on the newest saves, and reads the older ones between keys."""

    title = "Load or replay"

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._unread = shell.folder.files()
        self._rows: list[Row] = []
        # A save that the player named hides the autosave that holds just the same.
        self._named: set[object] = set()
        self._autosaves: dict[object, list[Row]] = {}
        about = escaped(f"Games are saved in {shell.folder.path}. Type the path of any other.")
        self._rows.append(Row("Open a file...", "", about, "Open", self._ask_for_path))
        self._read(_AT_FIRST)

    def rows(self) -> Sequence[Row]:
        return self._rows

    def own_keys(self) -> Sequence[Key]:
        replay = self.other_key("r", "Replay")
        return [attrs.evolve(replay, listed=lambda: self.row.verb != "Replay")]

    def tick(self, now: float) -> bool:
        pointed_at = self._rows[self.cursor]
        if not self._read(_AT_A_TIME):
            return False
        places = (place for place, row in enumerate(self._rows) if row is pointed_at)
        self.cursor = next(places, min(self.cursor, len(self._rows) - 1))
        return True

    def _read(self, most: int) -> bool:
        """Returns whether there was anything left to read."""
        files = list(itertools.islice(self._unread, most))
        for file in files:
            gist, row = _gist(file), self._row(file)
            if not self.shell.folder.is_autosave(file.path):
                self._named.add(gist)
                for hidden in self._autosaves.pop(gist, ()):
                    self._rows.remove(hidden)
            elif gist in self._named:
                continue
            else:
                self._autosaves.setdefault(gist, []).append(row)
            self._rows.insert(-1, row)
        return bool(files)

    def _row(self, file: Saved | Damaged) -> Row:
        when = time.strftime("%Y-%m-%d %H:%M", time.localtime(file.modified))
        label = when if self.shell.folder.is_autosave(file.path) else escaped(file.path.stem)
        load = functools.partial(open_save, self.shell, file.path)
        if isinstance(file, Damaged):
            salvage = functools.partial(load, replay=True, salvage=True)
            return Row(label, "Damaged", file.problem, "Salvage", salvage)
        state = file.state
        outlook = phrases.due(state) if state.over else f"turn {state.turn:,}"
        about = f"{state.board.summary}. Rules: {listed(state.rules)}. Step {file.step:,}."
        return Row(
            label,
            f"{listed(state.names)}: {outlook}",
            escaped(f"{about} Saved {when} as {file.path.name}."),
            "Replay" if state.over else "Continue",
            load,
            other=functools.partial(load, replay=True),
        )

    def _ask_for_path(self) -> None:
        def accept(text: str) -> None:
            open_save(self.shell, Path(typed_path(text)))

        self.shell.ask(Prompt("Path:", accept))


def _gist(file: Saved | Damaged) -> object:
    return (file.setup, file.step, file.state) if isinstance(file, Saved) else file
