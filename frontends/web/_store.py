"""The database: every game's log, a row to a step, and who holds its seats.

A step's events are the truth. Every tenth step also has a snapshot of the state that they fold to,
so that a command reads at most ten rows however long the game is. No step is changed or removed.
"""

import contextlib
import itertools
import json
import os
import sqlite3
import threading
import time
from collections import OrderedDict
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import snakeladder as sl

from .._text import escaped
from . import _limits
from ._errors import Refusal
from ._step import Step

_APPLICATION = int.from_bytes(b"SnLa")
_VERSION = 1
_PATIENCE_SECONDS = 10
_REMEMBERED_STEPS = 2_000
_STEPS_TO_A_SNAPSHOT = 10
_SCHEMA = f"""
    CREATE TABLE games (
        id TEXT PRIMARY KEY,
        seed INTEGER NOT NULL,      -- Nowhere else: the log's first event is stored without it.
        host TEXT NOT NULL,         -- The hash of the host's token.
        made REAL NOT NULL,
        follows TEXT UNIQUE         -- The game whose rematch this is.
    );
    CREATE INDEX games_by_age ON games (made);
    CREATE TABLE steps (
        id INTEGER PRIMARY KEY,
        game TEXT NOT NULL,
        step INTEGER NOT NULL,
        draws INTEGER NOT NULL,
        computer_due INTEGER NOT NULL,
        events TEXT NOT NULL,
        state TEXT NOT NULL,        -- A snapshot, or empty.
        UNIQUE (game, step)         -- This settles races.
    );
    CREATE TABLE seats (
        id INTEGER PRIMARY KEY AUTOINCREMENT,   -- New at each change, so that changes can be found.
        game TEXT NOT NULL,
        player TEXT NOT NULL,
        token TEXT,                 -- A hash, or NULL once the seat is freed.
        UNIQUE (game, player)
    );
    PRAGMA application_id = {_APPLICATION};
    PRAGMA user_version = {_VERSION}
"""


class Write(NamedTuple):
    """A step on its way to the disk, with any seat that it frees."""

    step: Step
    unseat: str | None

    def run(self, db: sqlite3.Connection) -> bool:
        try:
            _add_step(db, self.step)
        except sqlite3.IntegrityError:
            return False
        if self.unseat is not None:
            _set_seat(db, self.step.game, self.unseat, None)
        return True


class Store:
    """Any thread may call it, and other processes may share its file."""

    def __init__(self, path: str | os.PathLike[str]) -> None:
        self._known: OrderedDict[tuple[str, int], Step] = OrderedDict()
        """The latest steps that were read or written here, each with its state once it is asked."""
        try:
            Path(path).parent.mkdir(parents=True, exist_ok=True)
            if not Path(path).exists():
                Path(path).touch(0o600)  # It will hold the seeds.
            # One connection waits its turn to write. The other reads, or writes if it can at once.
            self._patient, self._writing = _connect(path), threading.Lock()
            self._prepare()
            self._prompt, self._reading = _connect(path), threading.Lock()
        except (OSError, sqlite3.Error, Refusal) as error:
            fault = escaped(f"cannot keep games in {os.fspath(path)}: {error}")
            raise sl.SaveError(fault, code="cannot-read") from error

    def _prepare(self) -> None:
        with self._transaction() as db:
            ((application, version, tables),) = db.execute(
                "SELECT *, (SELECT count(*) FROM sqlite_schema)"
                " FROM pragma_application_id, pragma_user_version"
            )
            if not tables:
                for statement in _SCHEMA.split(";"):
                    db.execute(statement)
            elif application != _APPLICATION:
                raise Refusal("it is another program's database")
            elif version != _VERSION:
                raise Refusal(f"it has version {version}, and this snakeladder reads {_VERSION}")
        # This one statement does not wait for a lock, which a server starting beside us may hold.
        for _ in range(_PATIENCE_SECONDS * 100):
            with contextlib.suppress(sqlite3.OperationalError):
                self._patient.execute("PRAGMA journal_mode = WAL")
                break
            time.sleep(0.01)

    def close(self) -> None:
        with self._writing, self._reading:
            self._prompt.close()
            self._patient.close()

    def _read(self, query: str, *values: object) -> list[Any]:
        with self._reading:
            return self._prompt.execute(query, values).fetchall()

    @contextlib.contextmanager
    def _transaction(self, *, wait: bool = True) -> Iterator[sqlite3.Connection]:
        """All that the block writes is on the disk when it ends, or none of it is."""
        db, lock = (self._patient, self._writing) if wait else (self._prompt, self._reading)
        if not lock.acquire(timeout=_PATIENCE_SECONDS):
            raise Refusal("the database is busy: try again in a moment", code="not-stored")
        try:
            with db:
                db.execute("BEGIN IMMEDIATE" if wait else "BEGIN")
                if not wait:  # SQLite lets no transaction that has read wait for the lock to write.
                    db.execute("SELECT 1 FROM games LIMIT 1").fetchall()
                yield db
        except sqlite3.OperationalError as error:
            raise Refusal(f"the database refused: {error}", code="not-stored") from error
        finally:
            lock.release()

    # The log.

    def step(self, game: str, number: int | None = None) -> Step:
        """That step of the game, or else its last."""
        rows = self._read(
            "SELECT step, seed, draws, events, state FROM steps JOIN games ON games.id = game"
            " WHERE game = ? AND step <= ? ORDER BY step DESC LIMIT 1",
            game,
            _limits.STEPS if number is None else number,
        )
        if not rows:
            raise Refusal("there is no such game on this server", code="no-such-game")
        found, seed, draws, events, snapshot = rows[0]
        if number not in (None, found):
            raise Refusal(f"the steps are 0 to {found}, not {number}", code="no-such-step")

        def state(step: Step) -> sl.State:
            if snapshot:
                return sl.from_dict(json.loads(snapshot), sl.State)
            return sl.fold(step.events, start=self.step(game, found - 1).state)

        known = self._known.get((game, found))
        return known or self._remember(Step(game, found, sl.Luck(seed, draws), events, state))

    def _remember(self, step: Step) -> Step:
        self._known[step.game, step.number] = step
        while len(self._known) > _REMEMBERED_STEPS:
            self._known.popitem(last=False)
        return step

    def step_and_seat(self, game: str, token: str) -> tuple[Step, str | None]:
        """The last step, and the seat with this hash of a token. Mostly that takes one query."""
        ((number, player),) = self._read(
            "SELECT (SELECT max(step) FROM steps WHERE game = ?),"
            " (SELECT player FROM seats WHERE game = ? AND token = ?)",
            game,
            game,
            token,
        )
        return self._known.get((game, number)) or self.step(game), player

    def events(self, game: str, since: int, most: int = -1) -> list[tuple[int, str]]:
        """The number of each step from `since` on, with its events as a JSON array."""
        query = "SELECT step, events FROM steps WHERE game = ? AND step >= ? ORDER BY step LIMIT ?"
        return self._read(query, game, since, most)

    def append(self, writes: Sequence[Write], *, wait: bool) -> list[bool]:
        """Add these steps. For each, says whether it won, or another had got there first.

        Unless it may `wait`, it is refused while any other thread or process is writing.
        """
        with self._transaction(wait=wait) as db:
            outcomes = [write.run(db) for write in writes]
        for step, _ in itertools.compress(writes, outcomes):
            self._remember(step)
        return outcomes

    # Games.

    def check_room(self) -> None:
        """Refuse if another game would be one too many."""
        with self._reading:
            _check_room(self._prompt)

    def add_game(self, name: str, game: sl.Game, host: str) -> None:
        with self._transaction() as db:
            _add_game(db, name, game, host, None)

    def add_rematch(self, name: str, game: sl.Game, follows: str) -> None:
        """Add it with the host and the seats of the game that it follows, unless that has one."""
        with contextlib.suppress(sqlite3.IntegrityError), self._transaction() as db:
            _add_game(db, name, game, self.host(follows), follows)
            for player, token in self.seats(follows).items():
                _set_seat(db, name, player, token)

    def host(self, game: str) -> str:
        """The hash of its host's token."""
        return str(self._read("SELECT host FROM games WHERE id = ?", game)[0][0])

    def rematch(self, game: str) -> str | None:
        rows = self._read("SELECT id FROM games WHERE follows = ?", game)
        return rows[0][0] if rows else None

    # Seats.

    def seats(self, game: str) -> Mapping[str, str]:
        """The hash of the token of each seat that is taken."""
        query = "SELECT player, token FROM seats WHERE game = ? AND token IS NOT NULL"
        return dict(self._read(query, game))

    def seating(self, game: str) -> int:
        """A number that grows whenever one of its seats changes hands."""
        return self._read("SELECT max(id) FROM seats WHERE game = ?", game)[0][0] or 0

    def take_seat(self, game: str, player: str, token: str) -> None:
        with self._transaction() as db:  # While this is open, no process can change what it reads.
            if self.step(game).state.player(player).computer:
                raise Refusal(f"the computer plays {player}'s seat", code="seat-taken")
            if player in self.seats(game):
                raise Refusal(f"{player}'s seat is taken", code="seat-taken")
            _set_seat(db, game, player, token)

    def free_seat(self, game: str, player: str) -> None:
        with self._transaction() as db:
            _set_seat(db, game, player, None)

    # What is new, whichever process wrote it.

    def ends(self) -> tuple[int, int]:
        """The ids of the newest step and the newest change of seat."""
        query = "SELECT (SELECT max(id) FROM steps), (SELECT max(id) FROM seats)"
        steps, seats = self._read(query)[0]
        return steps or 0, seats or 0

    def steps_after(self, seen: int) -> list[tuple[int, str, int, bool, str | None]]:
        """Each later step's id, game and number, whether a computer is due, and what it follows."""
        return self._read(
            "SELECT steps.id, game, step, computer_due, iif(step, NULL, follows)"
            " FROM steps JOIN games ON games.id = game WHERE steps.id > ? ORDER BY steps.id",
            seen,
        )

    def seats_after(self, seen: int) -> list[tuple[int, str]]:
        """The id and the game of each later change of seat."""
        return self._read("SELECT id, game FROM seats WHERE id > ? ORDER BY id", seen)

    def computers_due(self) -> list[tuple[str, int]]:
        """Each game that waits for a computer, with its last step."""
        return self._read(
            "SELECT game, step FROM games CROSS JOIN steps ON steps.id ="
            " (SELECT id FROM steps WHERE game = games.id ORDER BY step DESC LIMIT 1)"
            " WHERE computer_due"
        )


def _connect(path: str | os.PathLike[str]) -> sqlite3.Connection:
    db = sqlite3.connect(
        path, timeout=_PATIENCE_SECONDS, isolation_level=None, check_same_thread=False
    )
    db.execute("PRAGMA synchronous = FULL")
    return db


def _check_room(db: sqlite3.Connection) -> None:
    ((games, recent),) = db.execute(
        "SELECT (SELECT count(*) FROM games), (SELECT count(*) FROM games WHERE made > ?)",
        [time.time() - 60 * _limits.NEW_GAMES_MINUTES],
    )
    if games >= _limits.GAMES:
        fault = f"this server is full, with {games:,} games: its host can start another database"
        raise Refusal(fault, code="too-many-games")
    if recent >= _limits.NEW_GAMES:
        rate = f"{_limits.NEW_GAMES} games in {_limits.NEW_GAMES_MINUTES} minutes"
        raise Refusal(f"this server makes at most {rate}: try again later", code="too-fast")


def _add_game(
    db: sqlite3.Connection, name: str, game: sl.Game, host: str, follows: str | None
) -> None:
    _check_room(db)
    row = (name, game.luck.seed, host, time.time(), follows)
    db.execute("INSERT INTO games VALUES (?, ?, ?, ?, ?)", row)
    _add_step(db, Step.of(name, 0, game.feed(), game.state, game.luck))


def _add_step(db: sqlite3.Connection, step: Step) -> None:
    computer_due = bool(step.state.current and step.state.current.computer)
    snapshot = "" if step.number % _STEPS_TO_A_SNAPSHOT else step.state_json
    row = (step.game, step.number, step.luck.draws, computer_due, step.events_json, snapshot)
    db.execute("INSERT INTO steps VALUES (NULL, ?, ?, ?, ?, ?, ?)", row)


def _set_seat(db: sqlite3.Connection, game: str, player: str, token: str | None) -> None:
    db.execute("REPLACE INTO seats VALUES (NULL, ?, ?, ?)", (game, player, token))
