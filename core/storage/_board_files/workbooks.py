"""The rows of an .xlsx workbook, with each cell as the text that it shows."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from typing import Any

from ..._text import safe_repr
from .rows import COMMENT_LINE, LINE_LENGTH, TOO_LONG, Row
from .values import NOT_AS_TYPED, Fault, Notices

UNPACKED_BYTES = 8 * 2**20
_TAGS = 300_000
"""Each costs the library far more than its bytes. The largest deck needs about 180,000."""
_CELLS_AND_CHARACTERS = 8_000_000
"""A small file can place a cell a million rows down, or use one long text in every cell."""
_COPY = "copy just the game to a new workbook"
_TOO_BIG = f"a workbook is at most {UNPACKED_BYTES >> 20} MiB unpacked; {_COPY}"
_TOO_MANY = f"it has too many cells; {_COPY}"
_FRACTION_OR_MONEY = re.compile("[/$£¥€₹]")


def read_workbook(data: bytes, notices: Notices) -> dict[str, list[Row]]:
    """The rows that hold anything, by sheet."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(member.file_size for member in archive.infolist()) > UNPACKED_BYTES:
                raise Fault("", _TOO_BIG)
            if sum(archive.read(member).count(b"<") for member in archive.infolist()) > _TAGS:
                raise Fault("", _TOO_MANY)
        with warnings.catch_warnings(action="ignore"):  # Of styles and drawings that it skips.
            return _sheets(data, notices)
    except Fault:
        raise
    except Exception:  # openpyxl has no error of its own for a damaged or foreign file.
        raise Fault("", "this is not a workbook that can be read; save it as .xlsx") from None


def _sheets(data: bytes, notices: Notices) -> dict[str, list[Row]]:
    import openpyxl  # Slow to import, and most games need none of it.

    values, formulas = (
        openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=only).worksheets
        for only in (True, False)
    )
    sheets: dict[str, list[Row]] = {}
    size = 0
    for sheet, as_typed in zip(values, formulas, strict=True):
        name = f"sheet {safe_repr(sheet.title)}"
        if sheet.sheet_state != "visible":
            notices.append((name, "ignored this sheet, which is hidden"))
            continue
        for number, pair in enumerate(zip(_rows(sheet), _rows(as_typed), strict=True), 1):
            fields = list(map(_shown, *pair))
            length = sum(map(len, fields))
            if (size := size + 4 * (len(fields) + 1) + length) > _CELLS_AND_CHARACTERS:
                raise Fault(name, _TOO_MANY)
            if length > LINE_LENGTH:
                raise Fault(f"{name}, row {number}", TOO_LONG)
            if length and (written := " ".join(filter(None, fields)).strip()):
                row = Row.of(f"{name}, row {number}", written, fields)
                if row.cells or not COMMENT_LINE.match(written):
                    sheets.setdefault(sheet.title, []).append(row)
    return sheets


def _rows(sheet: Any) -> Iterator[Any]:
    sheet.reset_dimensions()  # Some programs state them wrongly, which would hide cells.
    rows: Iterator[Any] = sheet.iter_rows()
    return rows


def _shown(cell: Any, as_typed: Any) -> str:
    value = cell.value
    if value is None:
        never_worked_out = as_typed.data_type == "f" and cell.data_type == "n"
        return NOT_AS_TYPED if never_worked_out else ""
    if isinstance(value, str | bool):
        return str(value)
    if not isinstance(value, int | float) or _FRACTION_OR_MONEY.search(cell.number_format):
        return NOT_AS_TYPED
    return f"{value * 100:.15g}%" if "%" in cell.number_format else f"{value:.15g}"
