"""Board files, the other way: from a `Board` to the format that a path names."""

import functools
import json
import os
import re
import warnings
from collections.abc import Callable
from pathlib import Path

from ..._errors import SaveError
from ..._model.board import COLUMNS, Board
from ..._text import escaped, folded, listed, safe_repr
from .._files import PathLike, replacing
from .vocabulary import FIELDS

_SIMPLE_WORDS = re.compile(r"[^\W\d_]+( [^\W_]+)*")
"""A name that a table gives back as it is, and that no spreadsheet takes for a formula."""


def save_board(board: Board, path: PathLike) -> None:
    """Write a board file, whole or not at all, in the format that the path's suffix names.

    `load_board` reads it back as an equal board. A name that a table or a plain list cannot hold
    is left out, with a `UserWarning`.
    """
    if not (write := _WRITERS.get(Path(path).suffix.lower())):
        suffixes = listed(filter(None, _WRITERS), "or")
        fault = f"cannot write {os.fspath(path)}: a board file's name ends in {suffixes}"
        raise SaveError(escaped(fault), code="cannot-write")
    text = write(board)
    with replacing(path) as file:
        file.write(text.encode())


def _settings(board: Board) -> dict[str, object]:
    return {
        **({"name": board.name} if board.name else {}),
        "squares": board.squares,
        **({} if board.columns == COLUMNS else {"columns": board.columns}),
        "start": board.start,
    }


def _document(line: str, board: Board) -> str:
    """A line for each key. Values are written as in JSON, which TOML and YAML can read."""
    jumps = {"snakes": list(board.snakes.items()), "ladders": list(board.ladders.items())}
    values = (_settings(board) | jumps).items()
    return "".join(line.format(key, json.dumps(value, ensure_ascii=False)) for key, value in values)


def _json(board: Board) -> str:
    return "{\n" + _document('  "{}": {},\n', board).removesuffix(",\n") + "\n}\n"


def _table(delimiter: str, board: Board) -> str:
    settings = _settings(board)
    words = [folded(word) for word in board.name.split()]
    like_a_header = delimiter == " " and len(words) > 1 and FIELDS.keys() >= set(words)
    if like_a_header or (board.name and not _SIMPLE_WORDS.fullmatch(board.name)):
        notice = (
            f"left out the name {safe_repr(settings.pop('name'))}; TOML, JSON or YAML can hold it"
        )
        warnings.warn(notice, stacklevel=3)
    rows: list[tuple[object, ...]] = [*settings.items(), ("type", "from", "to")]
    for kind, jumps in (("snake", board.snakes), ("ladder", board.ladders)):
        rows += [(kind, *ends) for ends in jumps.items()]
    return "".join(delimiter.join(map(str, row)) + "\n" for row in rows)


_WRITERS: dict[str, Callable[[Board], str]] = {
    ".toml": functools.partial(_document, "{} = {}\n"),
    ".json": _json,
    **dict.fromkeys([".yaml", ".yml"], functools.partial(_document, "{}: {}\n")),
    ".csv": functools.partial(_table, ","),
    ".tsv": functools.partial(_table, "\t"),
    **dict.fromkeys([".txt", ""], functools.partial(_table, " ")),
}
"""Pasted code is read but never written, as its file may hold a program too."""
