"""Boards as rows: a spreadsheet's CSV or TSV, or a plain list of pairs."""

import csv
import re
from collections.abc import Iterator
from itertools import chain, takewhile, zip_longest
from typing import NamedTuple

from ..._text import folded, listed, safe_repr, unknown
from .draft import BOTH_ENDS, LONGEST_SIDE, Draft
from .values import Fault, Text, number, words
from .vocabulary import FIELDS, KINDS, REMARKS, SETTINGS, look_up, resembles

LINES = 100_000
LINE_LENGTH = 2_000
TITLES = 50
_TOO_LONG = f"a table has at most {LINES:,} lines, of at most {LINE_LENGTH:,} characters each"

# The space keeps a spreadsheet's `#REF!` from passing as a comment.
_BEFORE_COMMENT = re.compile(r"(?<!\S)(?=#++(?: |$))")
_HEADING = re.compile(r"#*(?:(s|l|snake|chute|ladder)|(\d*)(snakes|chutes|ladders)(\d*))")
_Count = tuple[Text, str | None, int]  # A number, the kind it is under, and the jumps above it.
_has_digit = re.compile(r"\d").search


class _Row(NamedTuple):
    where: str
    written: str
    words: list[str]
    cells: list[str]  # Empty if there is only one column, or only spaces between them.


def read_table(text: str, draft: Draft) -> None:
    """Read titles and settings, then jumps: under a header, a heading, a count or nothing."""
    header: list[str] = []
    kind: str | None = None
    counts: list[_Count] = []
    titles, opens_bare = 0, False
    for row in _without_players(list(_rows(text, draft)), draft):
        first, *rest = row.words
        if _is_header(row):
            header = _header(row, draft)
        elif len(rest) < 2 and (heading := _HEADING.fullmatch(folded("".join(row.words)))):
            kind = KINDS[heading[1] or heading[3]]
            if count := heading[2] or heading[4]:
                counts.append((Text(row.where, count), kind, len(draft.jumps)))
        elif SETTINGS.get(folded(first)) == "name" and rest and not header:
            draft.set("name", Text(row.where, " ".join(rest)))
        elif setting := SETTINGS.get(folded("".join(row.words[:-1]))):
            draft.set(setting, Text(row.where, rest[-1]))
        elif first.isdecimal() and not rest and not header:
            counts.append((Text(row.where, first), kind, len(draft.jumps)))
        elif header or counts or draft.jumps or titles == TITLES or _resembles_data(row):
            opens_bare |= not (header or kind or draft.jumps) and len(row.words) == 2
            _read_jump(row, header, kind, draft)
        else:
            titles += 1
            if row.cells or _has_digit("".join(row.words)):
                draft.notices.append((row.where, f"{safe_repr(row.written)} is taken for a title"))
    highest = max((max(jump.origin, jump.target) for jump in draft.jumps), default=0)
    counted = _settle_counts(counts, highest, draft) if counts else 0
    if opens_bare and not counted:
        _settle_first_pair(highest, draft)


def _rows(text: str, draft: Draft) -> Iterator[_Row]:
    lines = text.removesuffix("\n").split("\n")
    for line, written in enumerate(lines, 1):
        if line > LINES or len(written) > LINE_LENGTH:
            raise Fault(f"line {line}", _TOO_LONG)
    # csv.Sniffer is misled by titles and blank rows.
    uncommented = [_BEFORE_COMMENT.split(written)[0] for written in lines]
    delimiter = max("\t;,", key=lambda mark: sum(mark in part for part in uncommented))
    numbered = enumerate(lines, 1)
    for line, written in numbered:
        where, onward = f"line {line}", chain([(line, written)], numbered)
        # The reader asks for the piece after a `#` only while a quote is open. Else it is dropped.
        pieces = (piece for _, each in onward for piece in _BEFORE_COMMENT.split(each + "\n"))
        reader = csv.reader(pieces, delimiter=delimiter, skipinitialspace=True, strict=True)
        try:
            cells = [cell.strip() for cell in next(reader)]
        except csv.Error as error:
            raise Fault(where, f"a quoted cell is not closed properly: {error}") from None
        if any(re.search(r"\d[,;\t] *\d", cell.partition("\n")[2]) for cell in cells):
            draft.notices.append((where, "a quoted cell runs on over lines that look like jumps"))
        if parts := words(" ".join(cells)):
            yield _Row(where, written, parts, cells if sum(map(bool, cells)) > 1 else [])


def _without_players(rows: list[_Row], draft: Draft) -> list[_Row]:
    """Programming exercises end with the number of players and then their names."""
    last = takewhile(lambda r: re.fullmatch(r"\D+\d*", " ".join(r.words)), rows[::-1][:TITLES])
    names = list(takewhile(lambda row: len(row.words) == 1 or not _resembles_data(row), last))
    match rows[: -len(names)]:
        case [*board, _Row(words=[count]) as row] if board and count == str(len(names)):
            ignored = listed(safe_repr(name.written) for name in reversed(names))
            draft.notices.append((row.where, f"ignored the players' names, {ignored}"))
            return board
    return rows


def _is_header(row: _Row) -> bool:
    """Whether the row names columns, though perhaps not all of them rightly."""
    names = [folded(name) for name in row.cells or row.words if name]
    known = sum(name in FIELDS for name in names)
    if len(names) < 2 or not known or any(cell[:1].isdigit() for cell in row.cells):
        return False
    # A title is words too, so among words all but one must be known. A board may be named "Top".
    likely = bool(row.cells) or (known >= len(names) - 1 and not any(map(_has_digit, names)))
    return likely and (len(names) > 2 or SETTINGS.get(names[0]) != "name")


def _resembles_data(row: _Row) -> bool:
    """Whether a row is a jump or a setting, perhaps mistyped, and so not a title or a name."""
    digits = [bool(_has_digit(word)) for word in row.words]
    if digits[0] or digits[1:] == [True, True]:
        return True
    label = folded("".join(takewhile(lambda word: not _has_digit(word), row.words)))
    return any(digits) and resembles(label.removesuffix("from"), KINDS | SETTINGS)


def _header(row: _Row, draft: Draft) -> list[str]:
    names = row.cells or row.words
    others = [name for name in names if name and folded(name) not in FIELDS | REMARKS]
    if not {"origin", "target"} <= {FIELDS.get(folded(name)) for name in names}:
        guesses = [unknown("column", name, FIELDS) for name in others]
        raise Fault(row.where, min(guesses, key=len, default=f"the header {BOTH_ENDS}"))
    if others:
        draft.notices.append((row.where, f"ignored the column {listed(map(safe_repr, others))}"))
    return names


def _read_jump(row: _Row, header: list[str], kind: str | None, draft: Draft) -> None:
    where = row.where
    if header:
        record = list(zip_longest(header, row.cells or row.words, fillvalue=""))
        for name, cell in record[next(i for i, name in enumerate(header) if name) :]:
            if cell and not name:
                raise Fault(where, f"{safe_repr(cell)} is in a column that has no name")
        known = [(Text(where, k), Text(where, v)) for k, v in record if folded(k) in FIELDS]
        draft.add_record(kind, where, known)
        return
    match [Text(where, word) for word in row.words if folded(word) not in ("from", "to")]:
        case [label, _] if label.text.isalpha() and folded(label.text) not in KINDS:
            raise Fault(where, unknown("setting", label.text, SETTINGS))
        case [origin, target] if not origin.text.isalpha():
            draft.add(kind, origin, target)
        case [label, origin, target] if label.text.isalpha():
            draft.add(look_up("kind of jump", label, KINDS), origin, target)
        case _:
            raise Fault(
                where, f"{safe_repr(row.written)} is not two squares; '# ' begins a comment"
            )


def _settle_counts(counts: list[_Count], highest: int, draft: Draft) -> int:
    """Check numbers that stand alone, and tell how many of them count the jumps below them."""
    top, kind, jumps_above = counts[0]
    first, ends = number(top), [above for _, _, above in counts] + [len(draft.jumps)]
    lists = [(count, end - above) for (count, _, above), end in zip(counts, ends[1:], strict=True)]
    if jumps_above:
        raise Fault(top.where, f"{first} stands alone; a jump needs two squares")
    if not kind and first >= highest > 0:
        draft.set("squares", lists.pop(0)[0])
    elif not ends[1] and first and len(lists) - 1 in (first, 2 * first):  # An exercise's cases.
        if first > 1:
            raise Fault(top.where, f"{first} test cases are more than one board; keep only one")
        del lists[0]
    for count, found in lists:
        if number(count) != found:
            raise Fault(count.where, f"{count.text} is read as a count, but {found} jumps follow")
    if len(lists) > 2:
        raise Fault(lists[2][0].where, "a third list begins, so this is more than one board")
    return len(lists)


def _settle_first_pair(highest: int, draft: Draft) -> None:
    """Two numbers at the top may count the snakes and the ladders, or the rows and columns."""
    (where, _, first, second), *others = draft.jumps
    snakes = sum(jump.target < jump.origin for jump in others)
    size, area = draft.settings.get("squares"), first * second
    if sorted([first, second]) == sorted([snakes, len(others) - snakes]):
        draft.notices.append((where, f"{first} and {second} are taken for counts, not a jump"))
        del draft.jumps[0]
    elif others and all(jump.stated_kind for jump in others) and (not size or number(size) == area):
        doubt = "only this line has no kind, so it may be the rows and columns"
        if max(first, second) <= LONGEST_SIDE and area >= highest:
            raise Fault(where, f"{doubt}; write 'size {area}' instead, or add the kind")
        draft.notices.append((where, f"{doubt}; it is taken for a jump"))
