"""Board files: from a path to a `Board`, or to a message that names the place and the cause."""

import os
import re
import warnings
from pathlib import Path

from ..._errors import BoardError
from ..._model.board import Board
from ..._text import escaped
from .._files import PathLike, complaint
from .documents import read_document
from .draft import Draft
from .syntax import CODE, parse_code, parse_json, parse_toml, parse_yaml
from .tables import read_table
from .values import Fault

FILE_BYTES = 4 * 2**20
_CODECS = ["utf_8", "utf_16", "cp1252"]
_PARSERS = {".toml": parse_toml, ".json": parse_json, ".yaml": parse_yaml, ".yml": parse_yaml}


def load_board(path: PathLike) -> Board:
    """Read a board from TOML, JSON or YAML, or else from a table, a list or pasted literals.

    A fault raises `BoardError`. What had to be assumed, such as the size, is a `UserWarning`.
    """
    try:
        text, draft = _text(path), Draft()
        if (parse := _PARSERS.get(Path(path).suffix.lower())) or CODE.search(text):
            read_document((parse or parse_code)(text), draft)
        else:
            read_table(text, draft)
        board = draft.board()
    except Fault as fault:
        raise BoardError(_message(path, *fault.args)) from None
    for where, notice in draft.notices:
        warnings.warn(_message(path, where, notice), stacklevel=2)
    return board


def _text(path: PathLike) -> str:
    from charset_normalizer import from_bytes  # Slow to import, and most games need none of it.

    try:
        with Path(path).open("rb") as file:
            data = file.read(FILE_BYTES + 1)
    except (OSError, ValueError) as error:
        raise BoardError(complaint("read", path, error)) from error
    if len(data) > FILE_BYTES:
        raise Fault("", f"a board file is at most {FILE_BYTES >> 20} MiB")
    # With a sample of text to judge, it can prefer cp1252 to sound UTF-8, so it is given none.
    fits = from_bytes(data, steps=1, chunk_size=0, cp_isolation=_CODECS, preemptive_behaviour=False)
    if not fits or "\0" in (text := str(fits.best())):
        raise Fault("", "this is not text; save a spreadsheet, such as an .xlsx, as CSV in UTF-8")
    if re.match(r"\s*<(?s:.*)(</|/>)", text):
        raise Fault("", "XML is not read; write the board as JSON, TOML, YAML or CSV")
    # No-break spaces come unseen with text that is copied from a web page.
    return text.replace("\r\n", "\n").replace("\r", "\n").replace("\xa0", " ")


def _message(path: PathLike, where: str, text: str) -> str:
    return escaped(f"{os.fspath(path)}{where and ', '}{where}: {text}")
