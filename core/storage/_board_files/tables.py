"""Boards as rows: a spreadsheet's CSV or TSV, or a plain list of pairs."""

import csv
import difflib
import itertools
import re
from collections.abc import Iterator

import attrs

from ..._text import folded, listed, shown, unknown
from .draft import FIELDS, KINDS, REMARKS, SETTINGS, Draft
from .values import Fault, Text, look_up, number, words

LINES = 100_000
LINE_LENGTH = 2_000
TITLES = 50

# The space keeps a spreadsheet's `#REF!` from passing as a comment.
_COMMENT = re.compile(r"(?:^|(?<=\s))(?<!#)#++(?: .*)?$")


@attrs.frozen
class _Row:
    line: int
    cells: list[Text]
    words: list[Text]

    @property
    def filled(self) -> list[Text]:
        return [cell for cell in self.cells if cell.text]

    @property
    def columns(self) -> list[Text]:
        """The cells, or the words of a row that has only spaces between its columns."""
        return self.cells if len(self.filled) > 1 else self.words

    def __str__(self) -> str:
        return shown(" ".join(cell.text for cell in self.filled))


def read_table(text: str, draft: Draft) -> None:
    """Read titles and settings, then jumps: under a header, a heading, a count or nothing."""
    header: list[Text] = []
    kind: str | None = None
    counts: list[tuple[Text, int]] = []
    jumps = titles = 0
    for row in _rows(text):
        label = folded("".join(word.text for word in row.words[:-1]))
        if _is_header(row):
            header = _header(row, draft)
        elif len(row.words) == 1 and folded(row.words[0].text) in KINDS:
            kind = KINDS[folded(row.words[0].text)]
        elif SETTINGS.get(folded(row.words[0].text)) == "name" and row.words[1:] and not header:
            draft.set("name", Text(row.line, " ".join(word.text for word in row.words[1:])))
        elif label in SETTINGS:
            draft.set(SETTINGS[label], row.words[-1])
        elif len(row.words) == 1 and row.words[0].text.isdecimal() and not header:
            counts.append((row.words[0], jumps))
        elif header or jumps or counts or titles == TITLES or _resembles_data(row):
            _read_jump(row, header, kind, draft)
            jumps += 1
        else:
            titles += 1
            if len(row.filled) > 1 or any(map(_has_digit, row.words)):
                draft.notices.append((row.line, f"{row} is taken for a title"))
    _check_counts(counts, jumps)


def _rows(text: str) -> Iterator[_Row]:
    if text.count("\n") > LINES:
        raise Fault(LINES + 1, f"a table has at most {LINES:,} lines")
    lines = text.split("\n")
    for line, typed in enumerate(lines, 1):
        if len(typed) > LINE_LENGTH:
            raise Fault(line, f"a table's line is at most {LINE_LENGTH:,} characters")
    lines = [_COMMENT.sub("", typed) + "\n" for typed in lines]
    # csv.Sniffer is misled by titles and blank rows.
    delimiter = max("\t;,", key=lambda mark: sum(mark in typed for typed in lines))
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)
    line = 1
    try:
        for cells in reader:
            if parts := words(Text(line, " ".join(cells))):
                yield _Row(line, [Text(line, cell.strip()) for cell in cells], parts)
            line = reader.line_num + 1
    except csv.Error as error:
        raise Fault(line, f"a quoted cell is not closed properly: {error}") from None


def _has_digit(word: Text) -> bool:
    return any(map(str.isdigit, word.text))


def _is_header(row: _Row) -> bool:
    """Whether the row names columns, though perhaps not all of them rightly."""
    names = [folded(name.text) for name in row.columns if name.text]
    known = sum(name in FIELDS for name in names)
    if len(names) < 2 or not known or any(word.text[0].isdigit() for word in row.filled):
        return False
    # A title is words too, so among words all but one must be known.
    return len(row.filled) > 1 or (known >= len(names) - 1 and not any(map(_has_digit, row.words)))


def _resembles_data(row: _Row) -> bool:
    """Whether a row at the top is a jump or a setting, perhaps mistyped, and so not a title."""
    digits = [_has_digit(word) for word in row.words]
    if digits[0] or digits[1:] == [True, True]:
        return True
    before = itertools.takewhile(lambda word: not _has_digit(word), row.words)
    label = folded("".join(word.text for word in before)).removesuffix("from")
    return any(digits) and bool(difflib.get_close_matches(label, KINDS | SETTINGS, cutoff=0.75))


def _header(row: _Row, draft: Draft) -> list[Text]:
    names = [name.text for name in row.columns if name.text]
    others = [name for name in names if folded(name) not in FIELDS | REMARKS]
    if not {"origin", "target"} <= {FIELDS.get(folded(name)) for name in names}:
        needed = "the header needs both ends: from and to, head and tail, or foot and top"
        guesses = [unknown("column", name, FIELDS) for name in others]
        raise Fault(row.line, min(guesses, key=len, default=needed))
    if others:
        draft.notices.append((row.line, f"ignored the column {listed(map(shown, others))}"))
    return row.columns


def _read_jump(row: _Row, header: list[Text], kind: str | None, draft: Draft) -> None:
    if header:
        record = list(itertools.zip_longest(header, row.columns, fillvalue=Text(row.line, "")))
        for name, cell in record[next(i for i, name in enumerate(header) if name.text) :]:
            if cell.text and not name.text:
                raise Fault(row.line, f"{shown(cell.text)} is in a column that has no name")
        known = [(name, cell) for name, cell in record if folded(name.text) in FIELDS]
        draft.add_record(kind, row.line, known)
        return
    match [word for word in row.words if folded(word.text) not in ("from", "to")]:
        case [label, _] if label.text.isalpha() and folded(label.text) not in KINDS:
            raise Fault(row.line, unknown("setting", label.text, SETTINGS))
        case [origin, target] if not origin.text.isalpha():
            draft.add(kind, origin, target)
        case [label, origin, target] if label.text.isalpha():
            draft.add(look_up("kind of jump", label, KINDS), origin, target)
        case _:
            raise Fault(row.line, f"expected two squares, found {row}; '# ' begins a comment")


def _check_counts(counts: list[tuple[Text, int]], jumps: int) -> None:
    """Numbers on their own must count two lists of pairs. Any other is half of a jump."""
    if counts and (len(counts) != 2 or counts[0][1]):
        lone = counts[0 if counts[0][1] else -1][0]
        advice = f"a jump needs two squares, and a size is written 'size {number(lone)}'"
        raise Fault(lone.line, f"{number(lone)} stands alone; {advice}")
    ends = [before for _, before in counts[1:]] + [jumps]
    for (count, before), after in zip(counts, ends, strict=False):
        if number(count) != after - before:
            raise Fault(count.line, f"the count is {number(count)}, but {after - before} follow")
