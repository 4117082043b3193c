"""Board files: from a path to a `Board`, or to a message that names the line."""

import os
import warnings
from pathlib import Path

from ..._errors import BoardError
from ..._model.board import Board
from ..._text import escaped
from .._files import PathLike, complaint, encoding_of
from .documents import read_document
from .draft import Draft
from .syntax import parse_json, parse_toml, parse_yaml
from .tables import read_table
from .values import Fault

FILE_BYTES = 4 * 2**20

_PARSERS = {".toml": parse_toml, ".json": parse_json, ".yaml": parse_yaml, ".yml": parse_yaml}


def load_board(path: PathLike) -> Board:
    """Read a board from TOML, JSON or YAML, or under any other extension from a table or list.

    A fault raises `BoardError`. What had to be assumed, such as the size, is a `UserWarning`.
    """
    draft = Draft()
    try:
        text = _text(path)
        if parse := _PARSERS.get(Path(path).suffix.lower()):
            read_document(parse(text), draft)
        else:
            read_table(text, draft)
        board = draft.board()
    except Fault as fault:
        raise BoardError(_message(path, fault.line, str(fault))) from None
    for line, notice in draft.notices:
        warnings.warn(_message(path, line, notice), stacklevel=2)
    return board


def _text(path: PathLike) -> str:
    try:
        with Path(path).open("rb") as file:
            data = file.read(FILE_BYTES + 1)
    except (OSError, ValueError) as error:
        raise BoardError(complaint("read", path, error)) from error
    if len(data) > FILE_BYTES:
        raise Fault(None, f"a board file is at most {FILE_BYTES >> 20} MiB")
    try:
        text = data.decode(encoding_of(data))
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise Fault(line, "this is not UTF-8 or UTF-16 text; save the file as UTF-8") from None
    # No-break spaces come unseen with text that is copied from a web page.
    return text.replace("\r\n", "\n").replace("\r", "\n").replace("\xa0", " ")


def _message(path: PathLike, line: int | None, text: str) -> str:
    return escaped(f"{os.fspath(path)}{f', line {line}' if line else ''}: {text}")
