"""What whoever runs a server can do to its database, whether or not the server is running."""

import contextlib
import datetime
from collections.abc import Iterator
from pathlib import Path

import snakeladder as sl

from .._text import escaped, listed
from . import _schema
from ._database import Database
from ._seats import hashed, new_secret
from ._store import Store

_USUAL_ADDRESS = "http://127.0.0.1:8000"


def _require(path: Path) -> None:
    if not path.is_file():
        fault = f"there is no database at {path}: give the server's with --database FILE"
        raise sl.SaveError(escaped(fault), code="cannot-read")


@contextlib.contextmanager
def _opened(path: Path) -> Iterator[Store]:
    _require(path)
    _schema.prepare(path)
    with contextlib.closing(Database(path)) as database:
        yield Store(database)


async def remember_address(path: Path, address: str) -> None:
    with _opened(path) as store:
        await store.set_address(address)


async def summaries(path: Path) -> list[str]:
    """A line for each game, oldest first."""
    lines = []
    with _opened(path) as store:
        for game in await store.games():
            table = await store.table(game)
            made, state = datetime.datetime.fromtimestamp(table.made), table.last.state
            progress = f"step {table.last.number}, {'over' if state.over else 'in play'}"
            lines.append(
                escaped(f"{game}  {made:%Y-%m-%d %H:%M}  {listed(state.names)}: {progress}")
            )
    return lines


async def new_host_link(path: Path, game: str, address: str | None) -> str:
    """Void the host's token, and give a private link with a new one."""
    with _opened(path) as store:
        await store.set_host(game, hashed(token := new_secret()))
        address = address or await store.address() or _USUAL_ADDRESS
    return escaped(f"{address.rstrip('/')}/games/{game}#keys={token}")


async def delete(path: Path, game: str) -> None:
    with _opened(path) as store:
        await store.delete(game)


def back_up(path: Path, target: Path) -> None:
    _require(path)
    _schema.back_up(path, target)
