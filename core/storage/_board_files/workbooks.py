"""The rows of an .xlsx workbook, with each cell as the text that it shows."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from decimal import ROUND_HALF_UP, Decimal, localcontext
from typing import Any

from ..._text import safe_repr
from .rows import COMMENT_LINE, LINE_LENGTH, TOO_LONG, Row, trimmed
from .values import UNREADABLE, Fault, Notices

UNPACKED_BYTES = 8 * 2**20
_TAGS = 300_000
"""Each costs the library far more than its bytes. The largest deck needs about 180,000."""
_TAGS_IN_ANOTHER_PART = 20_000
"""A style or a named range costs the library several times as much as a cell."""
_PART_WITH_CELLS = re.compile(r"xl/(worksheets/|sharedStrings)")
_CELLS_AND_CHARACTERS = 8_000_000
"""A small file can place a cell a million rows down, or use one long text in every cell."""
_COPY = "copy just the game to a new workbook"
_TOO_BIG = f"a workbook is at most {UNPACKED_BYTES >> 20} MiB unpacked; {_COPY}"
_TOO_MANY = f"it has too many cells; {_COPY}"
_MERGED_ROWS = re.compile(rb'mergeCell ref="([A-Z]+(\d+):[A-Z]+(?!\2")\d+)"')
_LAYOUT_CODES = re.compile(r'\[\$([^]-]*)[^]]*\]|\[[^]]*\]|[_*].|[\\"]')
"""What a number format does not show: locales, colours, padding and quotes. Group 1 is shown."""
_FORMAT_LENGTH = 100
_PLAIN_FORMAT = re.compile(r"([^#0?]*)[#,0]*0(?:\.(0+))?([^#0?]*)")


def read_workbook(data: bytes, notices: Notices) -> dict[str, list[Row]]:
    """The rows that hold anything, by sheet."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            _inspect(archive, notices)
        with warnings.catch_warnings(action="ignore"):  # Of styles and drawings that it skips.
            return _sheets(data, notices)
    except Fault:
        raise
    except Exception:  # openpyxl has no error of its own for a damaged or foreign file.
        raise Fault("", "this is not a workbook that can be read; save it as .xlsx") from None


def _inspect(archive: zipfile.ZipFile, notices: Notices) -> None:
    """Refuse what the library would take long over, and find the merged cells that it hides."""
    if sum(member.file_size for member in archive.infolist()) > UNPACKED_BYTES:
        raise Fault("", _TOO_BIG)
    total = 0
    for member in archive.infolist():
        xml = archive.read(member)
        total += (tags := xml.count(b"<"))
        if total > _TAGS:
            raise Fault("", _TOO_MANY)
        if tags > _TAGS_IN_ANOTHER_PART and not _PART_WITH_CELLS.match(member.filename):
            raise Fault("", f"it has too many styles or other extras; {_COPY}")
        if merged := _MERGED_ROWS.search(xml):
            notice = f"merged cells, such as {merged[1].decode()}, count only for their top row"
            notices.append(("", notice))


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
            if length and any(map(trimmed, fields)):
                written = " ".join(filter(None, fields)).strip()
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
        return "#VALUE!" if never_worked_out else ""
    if isinstance(value, str | bool):
        return str(value)
    if not isinstance(value, int | float) or "?/" in cell.number_format:
        return UNREADABLE.format(cell.coordinate)
    return _formatted(value, cell.number_format)


def _formatted(value: float, number_format: str) -> str:
    """A number with the decimal places of its format, and any sign of money, unit or per cent."""
    number_format = _LAYOUT_CODES.sub(r"\1", number_format[:_FORMAT_LENGTH].partition(";")[0])
    if "%" in number_format:
        value *= 100
    digits = f"{value:.15g}"  # As many as a spreadsheet keeps.
    if not (plain := _PLAIN_FORMAT.fullmatch(number_format)):
        return digits + "%" * ("%" in number_format)
    before, decimals, after = plain.groups("")
    if before or after or value % 1:  # A square's number stays whole in a column of decimals.
        with localcontext(rounding=ROUND_HALF_UP):
            digits = f"{Decimal(digits):.{len(decimals)}f}"
    sign, unsigned = "-" * digits.startswith("-"), digits.removeprefix("-")
    return f"{sign}{before}{unsigned}{after}"
