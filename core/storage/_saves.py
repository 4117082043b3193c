"""A save is a game's log as JSON Lines, and nothing else."""

import contextlib
import functools
import io
import json
import os
import re
import warnings
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any, NamedTuple, TextIO

from .. import _limits
from .._decider.computers import Computer
from .._errors import SaveError
from .._game import Game, log_of, read_game
from .._log.entries import Entry
from .._log.reader import Reader
from .._log.rows import entry_from, to_dict
from .._text import escaped, safe_repr
from ..hooks import Rules
from ._files import PathLike, failing_to, replacing

_encode = json.JSONEncoder(ensure_ascii=False).encode
_TAIL = 256
"""How many bytes at the end of a save are enough to hold an `Ended`."""


def _line(entry: Entry) -> str:
    return _encode(to_dict(entry)) + "\n"


def encoded(entries: Iterable[Entry]) -> bytes:
    return "".join(map(_line, entries)).encode()


def refuse_if_too_big(name: PathLike, size: int) -> None:
    if size > _limits.SAVE_BYTES:
        limit = f"a save is at most {_limits.SAVE_BYTES >> 20} MiB"
        raise SaveError(escaped(f"{os.fspath(name)}: {limit}"), code="too-big")


def dumps(game: Game) -> str:
    """The text of a save: every line of the game, its comments and where its cursor stands."""
    return "".join(map(_line, log_of(game)))


def save(game: Game, path: PathLike) -> None:
    """Write the game as `dumps` gives it. An existing file is replaced whole, or left as it was."""
    with failing_to("write", path), replacing(path) as file:
        for entry in log_of(game):
            file.write(_line(entry).encode())
            refuse_if_too_big(path, file.tell())


def loads(
    text: str, rules: Rules = (), *, computers: Iterable[Computer] = (), salvage: bool = False
) -> Game:
    """As `load`, from the text of a save."""
    if not isinstance(text, str):
        raise SaveError(f"a save is text, not {safe_repr(text)}")
    refuse_if_too_big("save", len(text))
    stream = io.StringIO(text.removeprefix("\ufeff"), newline=None)
    return read_game(
        _warning_of_damage(_read(stream, "save", _parser(), salvage)), rules, computers
    )


def load(
    path: PathLike, rules: Rules = (), *, computers: Iterable[Computer] = (), salvage: bool = False
) -> Game:
    """Open a save. `rules` and `computers` are as in `Game.from_events`.

    A save that is cut off in its last step opens at the step before, with a warning. Any other
    damage raises `SaveError`, unless `salvage` asks for the steps that precede it.
    """
    return read_game(_warning_of_damage(_read_file(path, _parser(), salvage)), rules, computers)


class Scanner:
    """Reads many saves, without their rules and without warnings."""

    def __init__(self) -> None:
        self._parse = _parser()

    def game(self, path: Path) -> Game:
        """What `load` would give."""
        return read_game(_read_file(path, self._parse, salvage=False).reader)

    def first_event(self, path: Path) -> Entry | None:
        """The setup, unless the save is damaged. Nothing after it is read."""
        with contextlib.suppress(SaveError, StopIteration), _opened(path) as text:
            return _entry(next(line for line in text if not line.isspace()))
        return None

    def last_event(self, path: Path) -> Entry | None:
        """The last event, if it is short and as `save` wrote it. Nothing before it is read."""
        with contextlib.suppress(OSError, ValueError, SaveError), path.open("rb") as file:
            file.seek(max(0, file.seek(0, os.SEEK_END) - _TAIL))
            return self._parse(file.read().rstrip().rpartition(b"\n")[2].decode())
        return None


_Parser = Callable[[str], Entry]


def _parser() -> _Parser:
    """Most lines of a save repeat, so this spares both the parsing and the memory."""
    return functools.lru_cache(maxsize=8192)(_entry)


class _Log(NamedTuple):
    reader: Reader
    damage: str | None
    """Why the reader stopped before the text did."""


def _warning_of_damage(log: _Log) -> Reader:
    if log.damage and log.reader.cursor:
        warnings.warn(f"{log.damage}; opened at step {log.reader.cursor.depth}", stacklevel=3)
    return log.reader


class _Metered(io.FileIO):
    """Counts what is read, since a pipe has no size to refuse beforehand."""

    _taken = 0

    def readinto(self, buffer: Any, /) -> int:
        self._taken += (count := super().readinto(buffer) or 0)
        refuse_if_too_big(self.name, self._taken)
        return count


@contextlib.contextmanager
def _opened(path: PathLike) -> Iterator[TextIO]:
    with failing_to("read", path), io.BufferedReader(_Metered(Path(path))) as raw:
        refuse_if_too_big(path, os.fstat(raw.fileno()).st_size)
        encoding = json.detect_encoding(raw.peek(4))
        # Bytes that are not text get as far as their line, so that it can be named.
        errors = "surrogateescape" if encoding.startswith("utf-8") else "replace"
        with io.TextIOWrapper(raw, encoding, errors) as text:
            yield text


def _read_file(path: PathLike, parse: _Parser, salvage: bool) -> _Log:
    with _opened(path) as text:
        return _read(text, escaped(os.fspath(path)), parse, salvage)


class _NotJson(SaveError):
    pass


def _read(text: TextIO, name: str, parse: _Parser, salvage: bool) -> _Log:
    reader, number = Reader(), 0
    for number, line in enumerate(text, 1):
        try:
            if not line.isspace():
                reader.add(parse(line))
        except SaveError as error:
            damage = f"{name}, line {number}: {error}"
            if reader.cursor is None:
                raise SaveError(damage, code=error.code, line=number) from None
            if isinstance(error, _NotJson) and line.lstrip()[0] == "{" and line[-1] != "\n":
                return _Log(reader, f"{name}, line {number}: the save is cut off")
            if salvage:
                return _Log(reader, damage)
            way_out = f"--salvage opens it at step {reader.cursor.depth}"
            raise SaveError(f"{damage} ({way_out})", code=error.code, line=number) from None
    if reader.cursor is None:
        number += 1
        raise SaveError(f"{name}, line {number}: it ends before a game has begun", line=number)
    cut_off = f"{name}: the save is cut off in its last step"
    return _Log(reader, cut_off if reader.pending else None)


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    row: dict[str, Any] = {}
    for key, value in pairs:
        if key in row:
            raise SaveError(f"the key {safe_repr(key)} is given twice")
        row[key] = value
    return row


_decode = json.JSONDecoder(object_pairs_hook=_object).decode


def _entry(line: str) -> Entry:
    try:
        return entry_from(_decode(line))
    except SaveError:
        if re.search("[\udc80-\udcff]", line):
            raise SaveError("it is not UTF-8 text: save the file as UTF-8") from None
        raise
    except json.JSONDecodeError as error:
        raise _NotJson(
            f"not JSON: {error.msg.removesuffix(' at')} at column {error.colno}"
        ) from None
    except RecursionError:
        raise SaveError("it is nested too deeply") from None
    except ValueError:
        raise SaveError("it holds a number of too many digits") from None
