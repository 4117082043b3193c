"""The folder of autosaves, and which of its files hold the same game.

A save carries no identity, so its name does: every new game gets a name of its own, and a
further file for that game (after "play on from here", say) adds a number to it. A file of any
other name is taken for a copy of the game that was set up as it was.
"""

import contextlib
import functools
import itertools
import os
import re
import secrets
import time
import warnings
from collections.abc import Iterator
from pathlib import Path

import attrs
import platformdirs

import snakeladder as sl

_OWN_NAME = re.compile(r"(\d{4}-\d\d-\d\d-\d{6}-[0-9a-f]{6})(?:\.(\d+))?\.jsonl")


@contextlib.contextmanager
def warnings_into(notices: list[str]) -> Iterator[None]:
    """Collect what the loaders warn of, which would otherwise be printed over the screen."""
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always", UserWarning)
        yield
    notices += [str(warning.message) for warning in caught if warning.category is UserWarning]


@attrs.frozen
class Saved:
    """A file in the folder, and where its game stands."""

    path: Path
    modified: float
    setup: sl.Started
    step: int
    state: sl.State


@attrs.frozen
class Damaged:
    """A file in the folder that does not open."""

    path: Path
    modified: float
    problem: str


def _load(path: Path) -> sl.Game:
    with warnings_into([]):
        return sl.load(path)


@functools.lru_cache(maxsize=4096)
def _summary(path: Path, modified: float, _size: int) -> Saved | Damaged:
    try:
        game = _load(path)
    except sl.SnakeLadderError as error:
        return Damaged(path, modified, str(error))
    return Saved(path, modified, game.setup, game.step, game.state)


def _steps_shared(one: sl.Game, other: sl.Game) -> int:
    pairs = zip(one.steps, other.steps, strict=False)
    return sum(1 for _ in itertools.takewhile(lambda pair: pair[0] == pair[1], pairs))


def _real(path: Path) -> Path:
    return Path(os.path.realpath(path))


def _home() -> Path:
    given = os.environ.get("SNAKELADDER_HOME")
    return Path(given) if given else platformdirs.user_data_path("snakeladder", appauthor=False)


@attrs.frozen
class Folder:
    """The folder need not exist until something is saved in it."""

    path: Path = attrs.field(factory=_home, converter=_real)

    def make(self) -> None:
        """Create it if possible. If not, the write that follows says what is wrong."""
        with contextlib.suppress(OSError):
            self.path.mkdir(parents=True, exist_ok=True)

    def files(self) -> Iterator[Saved | Damaged]:
        """Every save, newest first, each read only when it is reached."""
        found = []
        with contextlib.suppress(OSError):
            for path in self.path.glob("*.jsonl"):
                with contextlib.suppress(OSError):
                    if path.is_file():
                        status = path.stat()
                        found.append((status.st_mtime, path, status.st_size))
        return (_summary(path, when, size) for when, path, size in sorted(found, reverse=True))

    def saves(self) -> Iterator[Saved]:
        """Those of `files` that open."""
        return (file for file in self.files() if isinstance(file, Saved))

    def unfinished(self) -> Saved | None:
        """The game to continue. A copy that a player made of an autosave is left for them."""
        for saved in self.saves():
            own = (other.setup for other in self.saves() if self.owns(other.path))
            if not saved.state.over and (self.owns(saved.path) or saved.setup not in own):
                return saved
        return None

    def results(self) -> list[sl.State]:
        """How each finished game ended. Of several endings, its earliest file has the true one."""
        saves = sorted(self.saves(), key=lambda saved: (self._name(saved.path), saved.modified))
        games = {saved.setup: name[0] for saved in saves if (name := self._name(saved.path))}
        endings: dict[object, sl.State] = {}
        for saved in sorted(saves, key=lambda saved: not self.owns(saved.path)):
            name = self._name(saved.path)
            if saved.state.over:
                game = name[0] if name else games.get(saved.setup, saved.setup)
                endings.setdefault(game, saved.state)
        return list(endings.values())

    def owns(self, path: Path) -> bool:
        """Whether this is one of the folder's autosaves."""
        return bool(self._name(path))

    def new_file(self) -> Path:
        """The file for a game that has none."""
        return self.path / f"{time.strftime('%Y-%m-%d-%H%M%S')}-{secrets.token_hex(3)}.jsonl"

    def further_file(self, autosave: Path) -> Path:
        """An unused file for the same game as this autosave."""
        game = autosave.name.partition(".")[0]
        paths = (self.path / f"{game}.{number}.jsonl" for number in itertools.count(2))
        return next(path for path in paths if path != autosave and not os.path.lexists(path))

    def file_for_copy(self, game: sl.Game) -> Path:
        """The autosave for a game from elsewhere: one that it only adds to, or else a new one."""
        likeness: dict[Path, tuple[int, bool]] = {}
        for saved in self.saves():
            if saved.setup == game.setup and self.owns(saved.path):
                with contextlib.suppress(sl.SaveError):
                    shared = _steps_shared(_load(saved.path), game)
                    likeness[saved.path] = shared, shared == saved.step + 1
        if not likeness:
            return self.new_file()
        nearest = max(likeness, key=likeness.__getitem__)
        return nearest if likeness[nearest][1] else self.further_file(nearest)

    def _name(self, path: Path) -> tuple[str, int] | tuple[()]:
        match = _OWN_NAME.fullmatch(path.name)
        if match and _real(path.parent) == self.path:
            return match[1], int(match[2] or 1)
        return ()
