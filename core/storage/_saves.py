"""A save is a game's events as JSON Lines, and nothing else."""

import functools
import io
import json
import os
import warnings
from collections.abc import Iterable
from pathlib import Path
from typing import Any, TextIO

from .. import _limits
from .._errors import SaveError
from .._game import Game, resumed
from .._log.reader import Reader
from .._log.rows import from_dict, to_dict
from .._model.events import Event
from .._text import escaped, shown
from ._files import PathLike, complaint, encoding_of, replace

_encode = json.JSONEncoder(ensure_ascii=False).encode


def lines(events: Iterable[Event]) -> str:
    return "".join([_encode(to_dict(event)) + "\n" for event in events])


def dumps(game: Game) -> str:
    """The game, up to its cursor, as the text of a save."""
    return lines(game.events)


def save(game: Game, path: PathLike) -> None:
    """Write the game up to its cursor. An existing file is replaced whole, or left as it was."""
    try:
        replace(path, (lines(events).encode() for events in game.steps))
    except (OSError, ValueError) as error:
        raise SaveError(complaint("write", path, error)) from error


def loads(text: str, rules: Iterable[object] = (), *, salvage: bool = False) -> Game:
    """As `load`, from the text of a save."""
    if not isinstance(text, str):
        raise SaveError(f"a save is text, not {shown(text)}")
    return _read(io.StringIO(text.removeprefix("\ufeff"), newline=None), "save", rules, salvage)


def load(path: PathLike, rules: Iterable[object] = (), *, salvage: bool = False) -> Game:
    """Open a save. `rules` offers variants that are not installed.

    A save that is cut off in its last step opens at the step before, with a warning. Any other
    damage raises `SaveError`, unless `salvage` asks for the steps that precede it.
    """
    name = escaped(os.fspath(path))
    try:
        with Path(path).open("rb") as raw:
            if os.fstat(raw.fileno()).st_size > _limits.SAVE_BYTES:
                raise SaveError(f"{name}: a save is at most {_limits.SAVE_BYTES >> 20} MiB")
            encoding = encoding_of(raw.peek(2))
            # Bytes that are not text get as far as their line, so that it can be named.
            errors = "replace" if encoding == "utf-16" else "surrogateescape"
            with io.TextIOWrapper(raw, encoding, errors) as text:
                return _read(text, name, rules, salvage)
    except (OSError, ValueError) as error:
        raise SaveError(complaint("read", path, error)) from error


class _NotJson(SaveError):
    pass


def _read(text: TextIO, name: str, rules: Iterable[object], salvage: bool) -> Game:
    reader, size, damage = Reader(), 0, None
    # Most lines of a save repeat, so this spares both the parsing and the memory.
    parse = functools.lru_cache(maxsize=8192)(_event)
    for number, line in enumerate(iter(lambda: text.readline(_limits.SAVE_LINE), ""), 1):
        size += len(line)
        try:
            if len(line) == _limits.SAVE_LINE or size > _limits.SAVE_BYTES:
                raise SaveError(
                    f"a line is at most {_limits.SAVE_LINE >> 20} MiB "
                    f"and a save {_limits.SAVE_BYTES >> 20} MiB"
                )
            if not line.isspace():
                reader.add(parse(line))
        except SaveError as error:
            damage = f"{name}, line {number}: {error}"
            cut_off = isinstance(error, _NotJson) and line.lstrip()[0] == "{" and line[-1] != "\n"
            if not reader.records:
                raise SaveError(damage, code=error.code, line=number) from None
            if not (salvage or cut_off):
                way_out = f"--salvage opens it at step {len(reader.records) - 1}"
                raise SaveError(f"{damage} ({way_out})", code=error.code, line=number) from None
            damage = f"{name}, line {number}: the save is cut off" if cut_off else damage
            break
    if not reader.records:
        raise SaveError(f"{name}, line {len(reader.pending) + 1}: it ends before a game has begun")
    if damage or reader.pending:
        damage = damage or f"{name}: the save is cut off in its last step"
        warnings.warn(f"{damage}; opened at step {len(reader.records) - 1}", stacklevel=3)
    return resumed(reader.records, rules)


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    row: dict[str, Any] = {}
    for key, value in pairs:
        if key in row:
            raise SaveError(f"the key {shown(key)} is given twice")
        row[key] = value
    return row


_decode = json.JSONDecoder(object_pairs_hook=_object).decode


def _event(line: str) -> Event:
    try:
        return from_dict(_decode(line))
    except json.JSONDecodeError as error:
        raise _NotJson(
            f"not JSON: {error.msg.removesuffix(' at')} at column {error.colno}"
        ) from None
    except RecursionError:
        raise SaveError("it is nested too deeply") from None
    except ValueError:
        raise SaveError("it holds a number of too many digits") from None
