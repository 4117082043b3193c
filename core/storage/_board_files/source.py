"""A file as it is given: on the disk, or as the name and the bytes of an upload."""

import contextlib
import functools
import os
import re
import warnings
from collections.abc import Iterator
from pathlib import Path

from ..._errors import BoardError
from ..._text import escaped
from .._files import PathLike, complaint
from .rows import Row
from .syntax import parse_json, parse_toml, parse_yaml
from .values import Fault, Notices, Value
from .workbooks import read_workbook

FILE_BYTES = 4 * 2**20
_CODECS = ["utf_8", "utf_16", "cp1252"]
_PARSERS = {".toml": parse_toml, ".json": parse_json, ".yaml": parse_yaml, ".yml": parse_yaml}
_LOST_LETTERS = re.compile(r"\?\? \?\?")
"""What a spreadsheet makes of words in another script, when it saves them in Windows-1252."""
_ZIP = b"PK\x03\x04"


class Source:
    """One file. Its `notices` tell, by place, what was assumed or left out in reading it."""

    def __init__(self, path: PathLike, data: bytes | None = None) -> None:
        self.path = path
        self.suffix = Path(path).suffix.lower()
        self.is_upload = data is not None
        self.notices: Notices = []
        self._data = _read(path) if data is None else data
        if len(self._data) > FILE_BYTES:
            raise BoardError(self.message("", f"a file is at most {FILE_BYTES >> 20} MiB"))

    @property
    def is_workbook(self) -> bool:
        return self._data.startswith(_ZIP)

    @functools.cached_property
    def sheets(self) -> dict[str, list[Row]]:
        """The rows of a workbook, by the name of their sheet."""
        return read_workbook(self._data, self.notices)

    @functools.cached_property
    def document(self) -> Value | None:
        """What the file holds, if it is TOML, JSON or YAML."""
        return _PARSERS[self.suffix](self.text) if self.suffix in _PARSERS else None

    @functools.cached_property
    def text(self) -> str:
        from charset_normalizer import from_bytes  # Slow to import, and most games need none of it.

        # With a sample of text to judge, it can prefer cp1252 to sound UTF-8, so it is given none.
        fits = from_bytes(
            self._data, steps=1, chunk_size=0, cp_isolation=_CODECS, preemptive_behaviour=False
        )
        if not fits or "\0" in (text := str(fits.best())):
            raise Fault("", "this is not text; save a spreadsheet as .xlsx, or as CSV in UTF-8")
        if re.match(r"\s*<(?s:.*)(</|/>)", text):
            raise Fault("", "XML is not read; write the file as JSON, TOML, YAML or CSV")
        if self.suffix == ".csv" and _LOST_LETTERS.search(text):
            notice = "some letters seem to have become '?'; save it as .xlsx, or as CSV in UTF-8"
            self.notices.append(("", notice))
        # No-break spaces come unseen with text that is copied from a web page.
        return text.replace("\r\n", "\n").replace("\r", "\n").replace("\xa0", " ")

    def message(self, where: str, text: str) -> str:
        return escaped(f"{os.fspath(self.path)}{where and ', '}{where}: {text}")

    @contextlib.contextmanager
    def reading(self) -> Iterator[None]:
        """Turn a `Fault` into a `BoardError` that names the file, or else warn of each notice."""
        try:
            yield
        except Fault as fault:
            raise BoardError(self.message(*fault.args)) from None
        for notice in self.notices:
            warnings.warn(self.message(*notice), stacklevel=4)  # At the caller of the loader.


def _read(path: PathLike) -> bytes:
    try:
        with Path(path).open("rb") as file:
            return file.read(FILE_BYTES + 1)
    except (OSError, ValueError) as error:
        raise BoardError(complaint("read", path, error)) from error
