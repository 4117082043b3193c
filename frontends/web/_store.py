"""What the database holds: every game's log, a row to a step, and who holds its seats.

A step's events are the truth, and are never changed. Every tenth step also has a snapshot of the
state that they fold to, so that a command reads at most ten rows however long the game is.
"""

import contextlib
import json
import time
from collections.abc import AsyncIterator, Mapping
from functools import partial
from sqlite3 import Connection, IntegrityError
from typing import Any, NamedTuple

import attrs

import snakeladder as sl

from . import _limits
from ._cache import LruCache
from ._database import BatchWriter, Database
from ._errors import RequestError
from ._seats import Seat, SeatChange
from ._step import Opening, Step, from_json

_STEPS_TO_A_SNAPSHOT = 10
_CACHED_BYTES = 16 * 1024**2
_STATE_BYTES = 4096
"""Roughly what a step's state adds to the one before it, beside what its events say."""
_SEAT_COLUMNS = ", ".join(attrs.fields_dict(Seat))


@attrs.frozen
class Table:
    """A game's last step, and all about the game that is not in its log."""

    last: Step
    host: str
    """The hash of the host's token."""
    made: float
    follows: str | None
    rematch: str | None
    seats: Mapping[str, Seat]
    """By player, in the order in which they last changed."""


class NewStep(NamedTuple):
    """What is known of a step without reading it."""

    id: int
    game: str
    number: int
    computer_due: bool
    follows: str | None


class Store:
    def __init__(self, database: Database) -> None:
        self.writer = BatchWriter(database)
        self._database = database
        self._steps: LruCache[tuple[str, int], Step] = LruCache(_CACHED_BYTES)

    async def _rows(self, query: str, *values: object) -> list[Any]:
        return await self._database.transact(lambda db: db.execute(query, values).fetchall())

    # The log.

    async def step(self, game: str, number: int | None = None) -> Step:
        """That step of the game, or else its last."""
        return await self._database.transact(lambda db: self._read_step(db, game, number))

    def _read_step(self, db: Connection, game: str, number: int | None) -> Step:
        query = "SELECT seed, (SELECT max(step) FROM steps WHERE game = ?) FROM games WHERE id = ?"
        seed, last = _existing(db.execute(query, (game, game)).fetchone())
        number = last if number is None else number
        if number > last:
            raise RequestError(f"the steps are 0 to {last}, not {number}", code="no-such-step")
        if cached := self._steps.get((game, number)):
            return cached
        query = "SELECT draws, events FROM steps WHERE game = ? AND step = ?"
        draws, events = db.execute(query, (game, number)).fetchone()
        step = Step(game, number, events, self._fold(db, game, number), sl.Luck(seed, draws))
        return self._steps.add((game, number), step, len(events) + _STATE_BYTES)

    def _fold(self, db: Connection, game: str, number: int) -> sl.State:
        """Go back to a state that is cached or has a readable snapshot, and fold on from there."""
        query = (
            "SELECT step, events, state FROM steps WHERE game = ? AND step <= ? ORDER BY step DESC"
        )
        start, later = None, []
        with contextlib.closing(db.execute(query, (game, number))) as rows:
            for step, events, snapshot in rows:
                cached = self._steps.get((game, step))
                if start := cached.state if cached else _parsed(snapshot):
                    break
                later.append(events)
        return sl.fold((e for events in reversed(later) for e in from_json(events)), start=start)

    async def events(
        self, game: str, since: int, until: int | None = None
    ) -> AsyncIterator[list[tuple[int, str]]]:
        """The steps from `since` to `until` or the last, each as its number and its JSON events.

        They come a few at a time, so that a client that stops reading holds little memory.
        """
        more = True
        while more:
            steps, more = await self._database.transact(partial(_some_steps, game, since, until))
            if steps:
                yield steps
            since += len(steps)

    async def opening(self, game: str) -> str:
        """The JSON events of step 0, with the options that clients may not see."""
        rows = await self._rows("SELECT events FROM openings WHERE game = ?", game)
        return str(_existing(rows)[0][0])

    async def append(self, step: Step, by: str | None, change: SeatChange | None) -> None:
        """Add a step, with any change of seat that it makes, unless another got there first.

        If it is `by` a seat's token, that seat has been heard from.
        """

        def write(db: Connection) -> None:
            _add_step(db, step)
            if by:
                _hear(db, step.game, by)
            if change:
                _change_seat(db, step.game, change)

        await self.writer.write(write)

    # Games.

    async def table(self, game: str) -> Table:
        def read(db: Connection) -> Table:
            last = self._read_step(db, game, None)
            ((host, made, follows, rematch),) = db.execute(
                "SELECT host, made, follows, (SELECT id FROM games WHERE follows = ?)"
                " FROM games WHERE id = ?",
                (game, game),
            )
            return Table(last, host, made, follows, rematch, _seats(db, game))

        return await self._database.transact(read)

    async def games(self) -> list[str]:
        """Their ids, oldest first."""
        return [game for (game,) in await self._rows("SELECT id FROM games ORDER BY made")]

    async def check_room(self) -> None:
        """Refuse if another game would be one too many."""
        await self._database.transact(_check_room)

    async def add_game(self, opening: Opening, host: str) -> None:
        await self.writer.write(lambda db: _add_game(db, opening, host, None))

    async def add_rematch(self, opening: Opening, follows: str) -> None:
        """Add it with the host and the seats of the game that it follows, unless that has one."""

        def write(db: Connection) -> None:
            if db.execute("SELECT 1 FROM games WHERE follows = ?", [follows]).fetchone():
                return
            query = "SELECT host FROM games WHERE id = ?"
            _add_game(db, opening, _existing(db.execute(query, [follows]).fetchone())[0], follows)
            db.execute(
                "INSERT INTO seats (game, player, token, heard)"
                " SELECT ?, player, token, ? FROM seats WHERE game = ? AND token IS NOT NULL",
                (opening.step.game, time.time(), follows),
            )

        await self.writer.write(write)

    async def set_host(self, game: str, host: str) -> None:
        query = "UPDATE games SET host = ? WHERE id = ?"
        await self.writer.write(lambda db: _existing(db.execute(query, (host, game)).rowcount))

    async def delete(self, game: str) -> None:
        query = "DELETE FROM games WHERE id = ?"
        await self.writer.write(lambda db: _existing(db.execute(query, [game]).rowcount))

    async def address(self) -> str | None:
        """Where `snakeladder serve` last served these games."""
        rows = await self._rows("SELECT value FROM settings WHERE name = 'address'")
        return rows[0][0] if rows else None

    async def set_address(self, address: str) -> None:
        query = "REPLACE INTO settings VALUES ('address', ?)"
        await self.writer.write(lambda db: db.execute(query, [address]))

    # Seats.

    async def change_seat(self, game: str, change: SeatChange) -> None:
        await self.writer.write(lambda db: _change_seat(db, game, change))

    async def hear(self, game: str, player: str) -> None:
        await self.writer.write(lambda db: _hear(db, game, player))

    # What is new, whichever process wrote it.

    async def newest(self) -> tuple[int, int]:
        """The ids of the newest step and the newest change of seat."""
        query = "SELECT (SELECT max(id) FROM steps), (SELECT max(id) FROM seats)"
        ((step, seat),) = await self._rows(query)
        return step or 0, seat or 0

    async def after(self, step: int, seat: int) -> tuple[list[NewStep], list[tuple[int, str]]]:
        """The steps with later ids, and the id and the game of each later change of seat."""

        def read(db: Connection) -> tuple[list[NewStep], list[tuple[int, str]]]:
            steps = db.execute(
                "SELECT steps.id, game, step, computer_due, follows"
                " FROM steps JOIN games ON games.id = game WHERE steps.id > ? ORDER BY steps.id",
                [step],
            )
            seats = db.execute("SELECT id, game FROM seats WHERE id > ? ORDER BY id", [seat])
            return [NewStep(*row) for row in steps], seats.fetchall()

        return await self._database.transact(read)

    async def computers_due(self) -> list[tuple[str, int]]:
        """Each game that waits for a computer, with its last step."""
        return await self._rows(
            "SELECT game, step FROM games CROSS JOIN steps ON steps.id ="
            " (SELECT id FROM steps WHERE game = games.id ORDER BY step DESC LIMIT 1)"
            " WHERE computer_due"
        )


def _existing(found: Any) -> Any:
    if not found:
        raise RequestError("there is no such game on this server", code="no-such-game")
    return found


def _parsed(snapshot: str) -> sl.State | None:
    """Another release may have written it, and the events can always be folded again."""
    try:
        return sl.from_dict(json.loads(snapshot), sl.State) if snapshot else None
    except (ValueError, sl.SaveError):
        return None


def _some_steps(
    game: str, since: int, until: int | None, db: Connection
) -> tuple[list[tuple[int, str]], bool]:
    """Also says whether there are more."""
    _require_game(db, game)
    query = "SELECT step, events FROM steps WHERE game = ? AND step BETWEEN ? AND ? ORDER BY step"
    steps: list[tuple[int, str]] = []
    room, last = _limits.BACKLOG_BYTES, _limits.STEPS if until is None else until
    with contextlib.closing(db.execute(query, (game, since, last))) as rows:
        for number, events in rows:
            room -= len(events)
            if steps and room < 0:
                return steps, True
            steps.append((number, events))
    return steps, False


def _require_game(db: Connection, game: str) -> None:
    _existing(db.execute("SELECT 1 FROM games WHERE id = ?", [game]).fetchone())


def _check_room(db: Connection) -> None:
    ((games, recent),) = db.execute(
        "SELECT (SELECT count(*) FROM games), (SELECT count(*) FROM games WHERE made > ?)",
        [time.time() - 60 * _limits.NEW_GAMES_MINUTES],
    )
    if games >= _limits.GAMES:
        fault = f"this server is full, with {games:,} games: whoever runs it can delete some"
        raise RequestError(fault, code="too-many-games")
    if recent >= _limits.NEW_GAMES:
        rate = f"{_limits.NEW_GAMES} games in {_limits.NEW_GAMES_MINUTES} minutes"
        raise RequestError(f"this server makes at most {rate}: try again later", code="too-fast")


def _add_game(db: Connection, opening: Opening, host: str, follows: str | None) -> None:
    _check_room(db)
    step = opening.step
    row = step.game, step.luck.seed, host, time.time(), follows
    db.execute("INSERT INTO games VALUES (?, ?, ?, ?, ?)", row)
    db.execute("INSERT INTO openings VALUES (?, ?)", (step.game, opening.private_json))
    _add_step(db, step, len(opening.private_json))


def _add_step(db: Connection, step: Step, size: int = 0) -> None:
    if step.number:
        query = "SELECT size FROM steps WHERE game = ? AND step = ?"
        (size,) = _existing(db.execute(query, (step.game, step.number - 1)).fetchone())
    snapshot = "" if step.number % _STEPS_TO_A_SNAPSHOT else step.state_json
    size += len(step.events_json) + len(snapshot)
    _limits.at_most(_limits.GAME_BYTES, size, "bytes of steps")
    _limits.at_most(_limits.STEPS, step.number, "steps")
    computer_due = bool(step.state.current and step.state.current.computer)
    row = step.game, step.number, step.luck.draws, computer_due, size, step.events_json, snapshot
    try:
        db.execute("INSERT INTO steps VALUES (NULL, ?, ?, ?, ?, ?, ?, ?)", row)
    except IntegrityError:
        fault = f"step {step.number} has been played already"
        raise RequestError(fault, code="stale-step") from None


def _seats(db: Connection, game: str) -> dict[str, Seat]:
    rows = db.execute(f"SELECT {_SEAT_COLUMNS} FROM seats WHERE game = ? ORDER BY id", [game])
    return {seat.player: seat for seat in (Seat(*row) for row in rows)}


def _hear(db: Connection, game: str, player: str) -> None:
    query = "UPDATE seats SET heard = ? WHERE game = ? AND player = ?"
    db.execute(query, (time.time(), game, player))


def _change_seat(db: Connection, game: str, change: SeatChange) -> None:
    _require_game(db, game)
    seat = _seats(db, game).get(change.player, Seat(0, change.player))
    if change.change == "taken" and seat.token not in (None, change.token):
        raise RequestError(f"{change.player}'s seat is taken", code="seat-taken")
    _, *values = attrs.astuple(change.applied_to(seat, time.time()))
    query = f"REPLACE INTO seats (game, {_SEAT_COLUMNS}) VALUES (?, NULL, ?, ?, ?, ?, ?, ?)"
    db.execute(query, (game, *values))
