"""What whoever runs a server can do to its database, whether or not the server is running."""

import asyncio
import contextlib
import datetime
from collections.abc import Callable, Coroutine
from pathlib import Path
from typing import TypeVar

import snakeladder as sl

from .._text import escaped
from . import _schema
from ._database import Database
from ._seats import hashed, new_secret
from ._store import Store, Table

_Result = TypeVar("_Result")
_USUAL_ADDRESS = "http://127.0.0.1:8000"


def _require(path: Path) -> None:
    if not path.is_file():
        fault = f"there is no database at {path}: give the server's with --database FILE"
        raise sl.SaveError(escaped(fault), code="cannot-read")


def _with_store(path: Path, work: Callable[[Store], Coroutine[None, None, _Result]]) -> _Result:
    _require(path)
    _schema.prepare(path)
    with contextlib.closing(Database(path)) as database:
        return asyncio.run(work(Store(database)))


def remember_address(path: Path, address: str) -> None:
    _with_store(path, lambda store: store.set_address(address))


def summaries(path: Path) -> list[str]:
    """A line for each game, oldest first."""

    async def summarize(store: Store) -> list[str]:
        return [_summary(await store.table(game)) for game in await store.games()]

    return _with_store(path, summarize)


def _summary(table: Table) -> str:
    last, made = table.last, datetime.datetime.fromtimestamp(table.made)
    progress = f"step {last.number}, {'over' if last.state.over else 'in play'}"
    return escaped(f"{last.game}  {made:%Y-%m-%d %H:%M}  {', '.join(last.state.names)}: {progress}")


def new_host_link(path: Path, game: str, address: str | None) -> str:
    """Void the host's token, and give a private link with a new one."""
    token = new_secret()
    _with_store(path, lambda store: store.set_host(_id_in(game), hashed(token)))
    address = address or _with_store(path, Store.address) or _USUAL_ADDRESS
    return escaped(f"{address.rstrip('/')}/games/{_id_in(game)}#keys={token}")


def delete(path: Path, game: str) -> None:
    _with_store(path, lambda store: store.delete(_id_in(game)))


def _id_in(typed: str) -> str:
    """A game's link will do for its id."""
    return escaped(typed.partition("#")[0].rstrip("/").rpartition("/")[2])


def back_up(path: Path, target: Path) -> None:
    _require(path)
    _schema.back_up(path, target)
