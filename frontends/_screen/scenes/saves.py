"""The screen that lists the saved games."""

import functools
import itertools
from collections.abc import Sequence
from pathlib import Path

import attrs

import snakeladder as sl
from snakeladder.storage import Damaged, Saved

from ..._shared.paths import typed_path
from ..._shared.replay import Replay
from ..._shared.saves import save_row
from ..._shared.session import Session, warnings_into
from ..._text import escaped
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
        watch(shell, Replay(shell.folder, game, path, salvaged=salvage))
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
            identity, row = _identity(file), self._row(file)
            if not self.shell.folder.is_autosave(file.path):
                self._named.add(identity)
                for hidden in self._autosaves.pop(identity, ()):
                    self._rows.remove(hidden)
            elif identity in self._named:
                continue
            else:
                self._autosaves.setdefault(identity, []).append(row)
            self._rows.insert(-1, row)
        return bool(files)

    def _row(self, file: Saved | Damaged) -> Row:
        load = functools.partial(open_save, self.shell, file.path)
        if isinstance(file, Damaged):
            salvage = functools.partial(load, replay=True, salvage=True)
            return Row(escaped(file.path.stem), "Damaged", file.problem, "Salvage", salvage)
        told, replay = save_row(self.shell.folder, file), functools.partial(load, replay=True)
        verb = "Replay" if file.state.over else "Continue"
        return Row(told.label, told.summary, told.about, verb, load, other=replay)

    def _ask_for_path(self) -> None:
        def accept(text: str) -> None:
            open_save(self.shell, Path(typed_path(text)))

        self.shell.ask(Prompt("Path:", accept))


def _identity(file: Saved | Damaged) -> object:
    """What two saves have in common if they hold the same game."""
    if isinstance(file, Damaged):
        return file
    return file.setup, file.step, file.state, file.last_state, file.lines
