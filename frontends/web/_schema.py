"""The database file: its tables, bringing an older one up to date, and copying it.

It uses SQLite's rollback journal. With a write-ahead log the latest steps would be in a second
file, and would be lost by whoever moved or copied only the first.
"""

import contextlib
import os
import sqlite3
import tempfile
from collections.abc import Iterator
from pathlib import Path

import snakeladder as sl

from .._text import escaped
from . import _limits

_APPLICATION = int.from_bytes(b"SnLa")
_VERSION = 2
_TABLES = """
    CREATE TABLE games (
        id TEXT PRIMARY KEY,
        seed INTEGER NOT NULL,
        host TEXT NOT NULL,         -- The hash of the host's token.
        made REAL NOT NULL,
        follows TEXT UNIQUE         -- The game whose rematch this is.
    );
    CREATE INDEX games_by_time ON games (made);
    CREATE TABLE openings (
        game TEXT PRIMARY KEY REFERENCES games ON DELETE CASCADE,
        events TEXT NOT NULL        -- Step 0, with the options that clients may not see.
    );
    CREATE TABLE steps (
        id INTEGER PRIMARY KEY AUTOINCREMENT,   -- Never used again, so that new rows can be found.
        game TEXT NOT NULL REFERENCES games ON DELETE CASCADE,
        step INTEGER NOT NULL,
        draws INTEGER NOT NULL,
        computer_due INTEGER NOT NULL,
        size INTEGER NOT NULL,      -- The bytes of the game's steps up to here.
        events TEXT NOT NULL,       -- As clients are sent them.
        state TEXT NOT NULL,        -- A snapshot, or empty.
        UNIQUE (game, step)         -- This settles races.
    );
    CREATE TABLE seats (
        id INTEGER PRIMARY KEY AUTOINCREMENT,   -- New at each change, so that changes can be found.
        game TEXT NOT NULL REFERENCES games ON DELETE CASCADE,
        player TEXT NOT NULL,
        token TEXT,                 -- A hash, or NULL while nobody holds the seat.
        heard REAL NOT NULL DEFAULT 0,
        change TEXT,                -- What last happened to the seat,
        changed_by TEXT,            -- and who did it: a player, or NULL for the host.
        handovers INTEGER NOT NULL DEFAULT 0,
        UNIQUE (game, player)
    );
    CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL)
"""
_FROM_VERSION_1 = f"""
    ALTER TABLE games RENAME TO old_games;
    ALTER TABLE steps RENAME TO old_steps;
    ALTER TABLE seats RENAME TO old_seats;
    {_TABLES};
    INSERT INTO games SELECT * FROM old_games;
    INSERT INTO openings SELECT game, events FROM old_steps WHERE step = 0;
    INSERT INTO steps SELECT id, game, step, draws, computer_due, 0, events, state FROM old_steps;
    INSERT INTO seats (id, game, player, token) SELECT * FROM old_seats;
    DROP TABLE old_games;
    DROP TABLE old_steps;
    DROP TABLE old_seats
"""
"""The bytes of these games are counted from now on, so that each of them can be played on."""
_UPGRADES = {0: _TABLES, 1: _FROM_VERSION_1}


def connect(path: Path, timeout: float) -> sqlite3.Connection:
    """Open a file that exists. Transactions are begun explicitly."""
    uri = f"{path.absolute().as_uri()}?mode=rw"
    db = sqlite3.connect(
        uri, timeout=timeout, isolation_level=None, check_same_thread=False, uri=True
    )
    try:
        db.execute("PRAGMA synchronous = EXTRA")  # With less, a power cut can undo a commit.
        db.execute("PRAGMA foreign_keys = ON")
        db.execute("PRAGMA secure_delete = ON")
    except sqlite3.Error:
        db.close()
        raise
    return db


def prepare(path: Path) -> None:
    """Make the database, or bring it up to date. Raises `SaveError` if it cannot hold games."""
    with _failing_to("keep games in", path):
        if os.fspath(path) == ":memory:":
            raise OSError("games are kept in a file, so give a path, perhaps in a temporary folder")
        path.parent.mkdir(parents=True, exist_ok=True)
        if not path.exists():
            path.touch(0o600)  # It will hold the seeds.
        with contextlib.closing(connect(path, _limits.LOCK_SECONDS)) as db:
            _version(db)
            _use_rollback_journal(db)
            with db:
                db.execute("BEGIN IMMEDIATE")  # Another server may be starting too.
                if upgrade := _UPGRADES.get(_version(db)):
                    for statement in upgrade.split(";"):
                        db.execute(statement)
                    db.execute(f"PRAGMA application_id = {_APPLICATION}")
                    db.execute(f"PRAGMA user_version = {_VERSION}")


def back_up(path: Path, target: Path) -> None:
    """Copy the database as it is at one moment, even while servers write to it."""
    with _failing_to("back up", path):
        if target.exists() and (target.samefile(path) or not target.is_file()):
            raise OSError(f"the copy cannot take the place of {target}")
        if not target.parent.is_dir():
            raise OSError(f"there is no folder {target.parent} for the copy")
        with tempfile.TemporaryDirectory(dir=target.parent) as folder:
            (draft := Path(folder, "draft")).touch(0o600)
            with (
                contextlib.closing(connect(path, _limits.LOCK_SECONDS)) as db,
                contextlib.closing(connect(draft, 0)) as copy,
            ):
                db.execute("BEGIN")  # Or `backup` would wait for a lock without any limit.
                _version(db)
                db.backup(copy)
                _use_rollback_journal(copy)
            draft.replace(target)


def _version(db: sqlite3.Connection) -> int:
    """Its version, or 0 if it is empty."""
    ((application, version, tables),) = db.execute(
        "SELECT *, (SELECT count(*) FROM sqlite_master)"
        " FROM pragma_application_id, pragma_user_version"
    )
    if not tables:
        return 0
    if application != _APPLICATION:
        raise OSError("it is another program's database")
    if not 1 <= version <= _VERSION:
        raise OSError(f"it has version {version}, and this snakeladder reads up to {_VERSION}")
    return int(version)


def _use_rollback_journal(db: sqlite3.Connection) -> None:
    """Release 1.1.0 used a write-ahead log. This moves its steps into the file, and removes it."""
    try:
        db.execute("PRAGMA journal_mode = DELETE")
    except sqlite3.OperationalError as error:
        if is_locked(error):
            raise OSError("it is in use, perhaps by an older server: stop that first") from error
        raise


def is_locked(error: sqlite3.Error) -> bool:
    """Whether it failed only because another connection has the database."""
    return getattr(error, "sqlite_errorname", "").startswith("SQLITE_BUSY")


@contextlib.contextmanager
def _failing_to(verb: str, path: Path) -> Iterator[None]:
    try:
        yield
    except (OSError, sqlite3.Error) as error:
        raise sl.SaveError(escaped(f"cannot {verb} {path}: {error}"), code="cannot-read") from error
