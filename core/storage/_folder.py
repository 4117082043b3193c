"""The folder of saves, and which of its files hold the same game.

A save carries no identity, so its name does: every new game gets a name of its own, and a
further file for that game (after "play on from here", say) adds a number to it. A file of any
other name is taken for a copy of the game that was set up as it was. Many games can share a setup
that has no seed, so there the steps must be the same too.
"""

import contextlib
import functools
import itertools
import os
import re
import secrets
import time
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path

import attrs

from .._errors import IllegalCommand, SaveError
from .._game import Game, place_of
from .._log.entries import Entry
from .._model.events import Ended, Started
from .._model.state import State
from .._upgrades import default_missing_fields
from ._files import PathLike, Stamp
from ._saves import Scanner
from ._statistics import Career, Ending, HeadToHead, careers, head_to_head

_AUTOSAVE_NAME = re.compile(r"(\d{4}-\d\d-\d\d-\d{6}-[0-9a-f]{6})(?:\.(\d+))?\.jsonl")


@attrs.frozen
class Saved:
    """A save in the folder, and where its game stands. `load(saved.path)` gives the game."""

    path: Path
    modified: float
    """When the file was last written, in seconds since the epoch."""
    setup: Started
    """The game's first event."""
    step: int
    """Where its cursor stands."""
    state: State
    """The state after that step."""
    last_step: int = attrs.field(default=attrs.Factory(lambda saved: saved.step, takes_self=True))
    """Where its present line ends."""
    last_state: State = attrs.field(
        default=attrs.Factory(lambda saved: saved.state, takes_self=True)
    )
    """The state there, whose result is the one that counts."""
    line: int = 0
    """The index of its present line."""
    lines: int = 1
    """How many lines it has."""


default_missing_fields(Saved)


@attrs.frozen
class Damaged:
    """A file in the folder that does not open."""

    path: Path
    modified: float
    """When the file was last written, in seconds since the epoch."""
    problem: str
    """The message that `load` gives for it."""


class Folder:
    """A folder of saves: by default, the one that the `snakeladder` command uses.

    Every `*.jsonl` file in it is a save. The folder need not exist. Each method sees it as it is
    now, but reads a file again only if that has changed, so keep one `Folder` for many questions.
    """

    def __init__(self, path: PathLike | None = None) -> None:
        self._path = Path(os.path.realpath(_home() if path is None else path))
        self._scanner = Scanner()
        self._known: dict[Path, tuple[Stamp, Saved | Damaged]] = {}

    def __repr__(self) -> str:
        return f"Folder({os.fspath(self.path)!r})"

    @property
    def path(self) -> Path:
        """Where the folder is."""
        return self._path

    # What it holds.

    def files(self) -> Iterator[Saved | Damaged]:
        """Every save, the newest first. Each is read only when it is reached."""
        return itertools.starmap(self._summary, self._listing().items())

    def saves(self) -> Iterator[Saved]:
        """Those of `files` that open."""
        return (file for file in self.files() if isinstance(file, Saved))

    def unfinished(self) -> Saved | None:
        """The newest game that is not over. A copy that was made of an autosave is passed by."""
        listing = self._listing()
        by_setup = functools.cache(lambda: self._autosaves_by_setup(listing))

        def has_autosave(saved: Saved) -> bool:
            files = (self._summary(path, listing[path]) for path in by_setup()[saved.setup])
            return any(isinstance(file, Saved) for file in files)

        for path, stamp in listing.items():
            if isinstance(self._scanner.last_event(path), Ended):
                continue
            match self._summary(path, stamp):
                case Saved(state=State(over=False)) as saved:
                    if self.is_autosave(path) or not has_autosave(saved):
                        return saved
        return None

    def careers(self) -> list[Career]:
        """Each player's record in the finished games that had a person in them, the best first.

        What counts is the end of a save's present line, wherever its cursor is. A game counts once,
        however many files hold it: if they end in different ways, as its first autosave does.
        """
        return careers(self._endings())

    def head_to_head(self) -> list[HeadToHead]:
        """Over the same games, each pair of which one has beaten the other, the busiest first."""
        return head_to_head(self._endings())

    def _endings(self) -> Iterable[Ending]:
        named = [(self._name(saved.path), saved) for saved in self.saves()]
        named.sort(key=lambda pair: (not pair[0], pair[0], pair[1].modified))
        copied = {saved.setup for name, saved in named if not name}
        games = {self._identity(s): name[0] for name, s in named if name and s.setup in copied}
        endings: dict[object, Ending] = {}
        for name, saved in named:
            if saved.last_state.over:
                game = name[0] if name else games.get(identity := self._identity(saved), identity)
                endings.setdefault(game, (saved.setup, saved.last_state))
        return endings.values()

    def _identity(self, saved: Saved) -> object:
        """What a copy has in common with its game, and no other game has."""
        if saved.setup.seed is None:
            with contextlib.suppress(SaveError):
                return self._scanner.game(saved.path).at(saved.last_step).steps
        return saved.setup

    # Where to save a game.

    def is_autosave(self, path: PathLike) -> bool:
        """Whether the path has a name that `new_path` gave, and not one that a player chose."""
        return bool(self._name(Path(path)))

    def new_path(self, same_game_as: PathLike | None = None) -> Path:
        """An unused path for an autosave: of a new game, or of the game in another autosave.

        The folder is made if it is missing. If it cannot be, writing to the path will say why.
        """
        with contextlib.suppress(OSError):
            self.path.mkdir(parents=True, exist_ok=True)
        if same_game_as is None:
            now = time.strftime("%Y-%m-%d-%H%M%S")
            stems = (f"{now}-{secrets.token_hex(3)}" for _ in itertools.count())
        elif name := self._name(Path(same_game_as)):
            stems = (f"{name[0]}.{number}" for number in itertools.count(2) if number != name[1])
        else:
            raise ValueError(f"{os.fspath(same_game_as)} is not an autosave in {self.path}")
        paths = (self.path / f"{stem}.jsonl" for stem in stems)
        return next(path for path in paths if not os.path.lexists(path))

    def path_for(self, game: Game) -> Path:
        """Where to autosave a game from elsewhere, so that it counts once and no step is lost.

        That is an autosave which the game only adds to, if there is one, or else a `new_path`.
        """
        likeness: dict[Path, tuple[bool, int]] = {}
        ours = game.at(game.last_step)
        for path in self._autosaves_by_setup(self._listing())[game.setup]:
            with contextlib.suppress(SaveError, IllegalCommand):
                theirs = self._scanner.game(path)
                shared = ours.common_step(theirs.at(theirs.last_step))
                adds_to = place_of(ours)[0].holds(place_of(theirs)[0])
                if game.setup.seed is not None or adds_to or shared == ours.step > 0:
                    likeness[path] = adds_to, shared
        if not likeness:
            return self.new_path()
        nearest = max(likeness, key=likeness.__getitem__)
        return nearest if likeness[nearest][0] else self.new_path(same_game_as=nearest)

    def _listing(self) -> dict[Path, Stamp]:
        """The newest first."""
        found = []
        with contextlib.suppress(OSError):
            for path in self.path.glob("*.jsonl"):
                with contextlib.suppress(OSError):
                    if path.is_file():
                        found.append((path, Stamp.of(path.stat())))
        return dict(sorted(found, key=lambda pair: (pair[1].modified, pair[0].name), reverse=True))

    def _summary(self, path: Path, stamp: Stamp) -> Saved | Damaged:
        if path not in self._known or self._known[path][0] != stamp:
            self._known[path] = stamp, self._read(path, stamp.modified)
        return self._known[path][1]

    def _read(self, path: Path, modified: float) -> Saved | Damaged:
        try:
            game = self._scanner.game(path)
        except SaveError as error:
            return Damaged(path, modified, str(error))
        end, lines = game.at(game.last_step), place_of(game)[0].line_count
        return Saved(
            path, modified, game.setup, game.step, game.state, end.step, end.state, game.line, lines
        )

    def _autosaves_by_setup(self, listing: dict[Path, Stamp]) -> dict[Entry | None, list[Path]]:
        found = defaultdict(list)
        for path in filter(self.is_autosave, listing):
            found[self._scanner.first_event(path)].append(path)
        return found

    def _name(self, path: Path) -> tuple[str, int] | tuple[()]:
        """An autosave's game, and its number among that game's files."""
        match = _AUTOSAVE_NAME.fullmatch(path.name)
        if match and (path.parent == self.path or Path(os.path.realpath(path.parent)) == self.path):
            return match[1], int(match[2] or 1)
        return ()


def _home() -> PathLike:
    import platformdirs  # Only a program that uses the default folder waits for it.

    given = os.environ.get("SNAKELADDER_HOME")
    return given or platformdirs.user_data_path("snakeladder", appauthor=False)
