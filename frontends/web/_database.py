"""Reading and writing the database, in a thread, so that the event loop never waits for a disk."""

import asyncio
import sqlite3
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import TypeVar

import snakeladder as sl

from . import _limits, _schema
from ._errors import RequestError

_Result = TypeVar("_Result")
_ATTEMPT_SECONDS = 0.02
"""A wait for a lock is cut into attempts, so that other requests get their turn in between."""
_LONGEST_PAUSE_SECONDS = 0.02

Write = Callable[[sqlite3.Connection], object]


class Database:
    """One connection and its thread. Other processes may share the file."""

    def __init__(self, path: Path) -> None:
        self.stopping = False
        """Once this is set, nothing waits for a lock."""
        self._path = path
        self._thread = ThreadPoolExecutor(1)
        self._connection: sqlite3.Connection | None = None

    async def transact(
        self, work: Callable[[sqlite3.Connection], _Result], *, writes: bool = False
    ) -> _Result:
        """Do the work in one transaction. It is done again if it finds the database locked."""
        deadline = time.monotonic() + _limits.LOCK_SECONDS
        while True:
            try:
                return await asyncio.wrap_future(self._thread.submit(self._attempt, work, writes))
            except sqlite3.Error as error:
                if self.stopping or not _schema.is_locked(error) or time.monotonic() > deadline:
                    fault = f"the database refused: {error}"
                    raise RequestError(fault, code="not-stored") from error

    def _attempt(self, work: Callable[[sqlite3.Connection], _Result], writes: bool) -> _Result:
        db = self._connection = self._connection or _schema.connect(self._path, _ATTEMPT_SECONDS)
        with db:
            db.execute("BEGIN IMMEDIATE" if writes else "BEGIN")
            return work(db)

    def close(self) -> None:
        self._thread.shutdown()
        if self._connection:
            self._connection.close()


class BatchWriter:
    """Commits together all the writes that are waiting, so that they share a wait for the disk."""

    def __init__(self, database: Database) -> None:
        self.committed = asyncio.Event()
        """Set after each batch, for whoever follows the changes."""
        self._database = database
        self._waiting: dict[asyncio.Future[None], Write] = {}
        self._writing: asyncio.Task[None] | None = None

    def write(self, write: Write) -> asyncio.Future[None]:
        """Done once it is on the disk. If it raises a `SnakeLadderError`, it alone is undone."""
        done: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        self._waiting[done] = write
        if self._writing is None or self._writing.done():
            self._writing = asyncio.create_task(self._write_batches())
        return done

    async def _write_batches(self) -> None:
        while self._waiting:
            batch, self._waiting, began = self._waiting, {}, time.monotonic()
            try:
                work = partial(_write_each, [*batch.values()])
                errors = await self._database.transact(work, writes=True)
            except Exception as failure:
                errors = [failure] * len(batch)
            for done, error in zip(batch, errors, strict=True):
                if done.cancelled():
                    continue
                if error:
                    done.set_exception(error)
                else:
                    done.set_result(None)
            self.committed.set()
            # Nothing can be read during a commit, so let watchers read this batch before the next.
            await asyncio.sleep(min((time.monotonic() - began) / 2, _LONGEST_PAUSE_SECONDS))


def _write_each(writes: Sequence[Write], db: sqlite3.Connection) -> list[Exception | None]:
    """Returns why each was refused, if it was."""
    errors: list[Exception | None] = []
    for write in writes:
        db.execute("SAVEPOINT one_write")
        try:
            write(db)
            errors.append(None)
        except sl.SnakeLadderError as error:
            db.execute("ROLLBACK TO one_write")
            errors.append(error)
        db.execute("RELEASE one_write")
    return errors
