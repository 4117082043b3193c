"""Boards as rows: a spreadsheet's CSV or TSV, or a plain list of pairs."""

import re
from itertools import takewhile, zip_longest

from ..._text import folded, listed, safe_repr, unknown
from .counts import Count, settle_counts, settle_first_pair
from .draft import BOTH_ENDS, Draft, SpecialEntry
from .question_headers import header_index
from .questions import ignored_sheet
from .rows import (
    ANY_COMMENT,
    COMMENT_LINE,
    Row,
    ignored_columns,
    lines_of,
    split_rows,
    usual_delimiter,
)
from .values import Fault, Text, is_words
from .vocabulary import FIELDS, KINDS, PARTS, REMARKS, SETTINGS, WORDS, look_up, resembles

TITLES = 50

_TITLE_OR_COMMENT = "put 'Title' in the cell before a title, or '# ' before a comment"
_ADD_A_HEADER = "add a row above it that names the columns: Square, To, Text, Action"
_COLUMNS = FIELDS | WORDS
_SENTENCE_SETTINGS = {word: part for word, part in PARTS.items() if part != "special"}
_SENTENCE_SETTINGS |= {"name": "name", "title": "name", "board": "board"}
_NAMES_SENTENCES = re.compile(
    r"(?im)(^|[,;\t])[ \"]*+(text|words|message|questions?)[ \"]*+([,;:\t]|$)"
)
_HEADING = re.compile(r"#*(?:(s|l|snake|chute|ladder)|(\d*)(snakes|chutes|ladders)(\d*))")
_has_digit = re.compile(r"\d").search


def read_text(text: str, draft: Draft) -> None:
    """Read a table or a plain list, and set aside any table of questions below it."""
    lines = lines_of(text)
    comment = COMMENT_LINE if _NAMES_SENTENCES.search(text) else ANY_COMMENT
    rows = list(split_rows(lines, usual_delimiter(lines), comment))
    for row in rows:
        if any(re.search(r"\d[,;\t] *\d", cell.partition("\n")[2]) for cell in row.fields):
            notice = "a quoted cell runs on over lines that look like jumps"
            draft.notices.append((row.where, notice))
    _read_table(_above_questions(rows, draft), draft)


def read_sheets(sheets: dict[str, list[Row]], draft: Draft) -> None:
    """Read the first sheet and any other with a board's header, and set aside any questions."""
    for place, (name, rows) in enumerate(sheets.items()):
        index = header_index(rows)
        has_board = any(_names_a_board(row) for row in rows[:index])
        is_named_questions = PARTS.get(folded(name)) == "questions"
        if not has_board and (is_named_questions or (place and index is not None)):
            draft.question_tables.append(rows)
        elif has_board or not place:
            _read_table(_above_questions(rows, draft), draft)
        else:
            draft.notices.append(ignored_sheet(name))


def _names_a_board(row: Row) -> bool:
    names = [folded(name) for name in row.cells if name]
    is_size = len(names) == 2 and SETTINGS.get(names[0]) == "squares"
    return is_size or (_is_header(row) and "origin" in map(FIELDS.get, names))


def _above_questions(rows: list[Row], draft: Draft) -> list[Row]:
    if (index := header_index(rows)) is not None:
        if "square" in map(folded, rows[index].fields):
            draft.has_board_header = True
            advice = "put them on a second sheet, and write 'question' as a square's action"
            raise Fault(rows[index].where, f"questions are not tied to squares; {advice}")
        draft.question_tables.append(rows[index:])
    # A lone "Questions" above the header is its heading.
    return [row for row in rows[:index] if row.words and folded("".join(row.words)) != "questions"]


def _read_table(rows: list[Row], draft: Draft) -> None:
    """Read titles and settings, then jumps: under a header, a heading, a count or nothing."""
    header: list[str] = []
    kind: str | None = None
    counts: list[Count] = []
    opens_with_a_bare_pair = False
    # Where the header has columns, a single cell such as "Top dog" is a title.
    in_columns = any(row.cells and _names_a_board(row) for row in rows[: 2 * TITLES])
    draft.has_board_header |= in_columns
    for row in _without_players([_without_aside(row, draft) for row in rows], draft):
        first, *rest = row.words
        if sentence := _sentence_setting(row, header):
            draft.set(*sentence)
        elif _is_header(row) and (row.cells or not in_columns):
            header = _header(row, draft)
        elif heading := _heading(row, header):
            kind = KINDS[heading[1] or heading[3]]
            if count := heading[2] or heading[4]:
                counts.append(Count(Text(row.where, count), kind, len(draft.jumps)))
        elif SETTINGS.get(folded(first)) == "name" and rest and not header:
            draft.set("name", Text(row.where, " ".join(rest)))
        elif setting := SETTINGS.get(folded("".join(row.words[:-1]))):
            draft.set(setting, Text(row.where, rest[-1]))
        elif first.isdecimal() and not rest and not header:
            counts.append(Count(Text(row.where, first), kind, len(draft.jumps)))
        elif not header and (special := _special(row)):
            draft.add_special(special)
        elif header:
            _read_record(row, header, kind, draft)
        elif counts or draft.jumps or len(draft.titles) == TITLES or _resembles_data(row):
            opens_with_a_bare_pair |= not (kind or draft.jumps) and len(row.words) == 2
            _read_jump(row, kind, draft)
        else:
            draft.titles.append(Text(row.where, ", ".join(filter(None, row.fields))))
            if row.cells or _has_digit("".join(row.words)):
                draft.notices.append((row.where, f"{safe_repr(row.written)} is taken for a title"))
    has_counts = counts and settle_counts(counts, draft)
    if opens_with_a_bare_pair and not has_counts:
        settle_first_pair(draft)


def _heading(row: Row, header: list[str]) -> re.Match[str] | None:
    """A line such as `Snakes` or `2 ladders`, unless it is a square and its text."""
    has_texts = "text" in (WORDS.get(folded(name)) for name in header)
    if len(row.words) > 2 or (has_texts and row.cells):
        return None
    return _HEADING.fullmatch(folded("".join(row.words)))


def _without_aside(row: Row, draft: Draft) -> Row:
    """A setting's row may have a remark further along, after an empty cell."""
    start = next(column for column, cell in enumerate(row.fields) if cell)
    setting = list(takewhile(bool, row.fields[start:]))
    aside = " ".join(row.fields[start + len(setting) :]).strip()
    is_setting = folded(setting[0]) in SETTINGS or folded(setting[0]) in _SENTENCE_SETTINGS
    if not (aside and is_setting and len(setting) > 1) or _names_a_board(row):
        return row
    draft.notices.append((row.where, f"ignored {safe_repr(aside)}"))
    return Row.of(row.where, row.written, setting)


def _sentence_setting(row: Row, header: list[str]) -> tuple[str, Text] | None:
    """A setting whose value may be several words, as in `Title,Fruit market` or `dice: 2d6`."""
    first, *others = filter(None, row.fields)
    key, *after_colon = re.split("[:=]", first, maxsplit=1)
    values = [value.strip() for value in (*after_colon, *others) if value.strip()]
    setting = _SENTENCE_SETTINGS.get(folded(key))
    if not setting or ((len(values) > 1 or setting == "text") and _names_a_board(row)):
        return None
    is_a_square = header and any(map(str.isdecimal, values))
    is_a_size = setting == "board" and _has_digit(row.written)
    if is_a_square or is_a_size:
        return None
    return setting, Text(row.where, ", ".join(values))


def _special(row: Row) -> SpecialEntry | None:
    """A line such as `7: name three fruits`."""
    square, _, text = row.written.partition(":")
    if not square.strip().isdecimal() or not is_words(text):
        return None
    return SpecialEntry(Text(row.where, square), Text(row.where, text))


def _without_players(rows: list[Row], draft: Draft) -> list[Row]:
    """Programming exercises end with `Players` or the number of them, and then their names."""
    for index, row in enumerate(rows):
        if folded(row.words[0]) == "players" and not _is_header(row):
            names = list(takewhile(_may_be_a_name, rows[index + 1 : index + TITLES]))
            draft.notices.append((row.where, "ignored the players, who are chosen for each game"))
            return rows[:index] + rows[index + 1 + len(names) :]
    last = takewhile(lambda r: re.fullmatch(r"\D+\d*", " ".join(r.words)), rows[::-1][:TITLES])
    names = list(takewhile(lambda row: len(row.words) == 1 or not _resembles_data(row), last))
    match rows[: -len(names)]:
        case [*board, Row(words=[count]) as row] if board and count == str(len(names)):
            ignored = listed(safe_repr(name.written) for name in reversed(names))
            draft.notices.append((row.where, f"ignored the players' names, {ignored}"))
            return board
    return rows


def _may_be_a_name(row: Row) -> bool:
    label = folded(row.words[0])
    is_known = label in _SENTENCE_SETTINGS or _HEADING.fullmatch(label) or _is_header(row)
    return not (is_known or row.cells or _resembles_data(row))


def _is_header(row: Row) -> bool:
    """Whether the row names columns, though perhaps not all of them rightly."""
    names = [folded(name) for name in row.cells or row.words if name]
    known = sum(name in FIELDS for name in names)
    if len(names) < 2 or not known or any(cell[:1].isdigit() for cell in row.cells):
        return False
    # A title is words too, so among words all but one must be known. A board may be named "Top".
    likely = bool(row.cells) or (known >= len(names) - 1 and not any(map(_has_digit, names)))
    return likely and (len(names) > 2 or SETTINGS.get(names[0]) != "name")


def _resembles_data(row: Row) -> bool:
    """Whether a row is a jump or a setting, perhaps mistyped, and so not a title or a name."""
    digits = [bool(_has_digit(word)) for word in row.words]
    if digits[0] or digits[1:] == [True, True]:
        return True
    label = folded("".join(takewhile(lambda word: not _has_digit(word), row.words)))
    return any(digits) and resembles(label.removesuffix("from"), KINDS | SETTINGS)


def _header(row: Row, draft: Draft) -> list[str]:
    names = row.cells or row.words
    others = [name for name in names if name and folded(name) not in _COLUMNS | REMARKS]
    columns = {_COLUMNS.get(folded(name)) for name in names}
    if "origin" not in columns or not columns & {"target", "text", "action"}:
        guesses = [unknown("column", name, _COLUMNS) for name in others]
        raise Fault(row.where, min(guesses, key=len, default=f"the header {BOTH_ENDS}"))
    if others:
        draft.notices.append(ignored_columns(row, others))
    for name in names:
        if folded(name) in REMARKS.keys() - _COLUMNS.keys():
            draft.remarks.setdefault(safe_repr(name), row.where)
    return names


def _read_record(row: Row, header: list[str], kind: str | None, draft: Draft) -> None:
    where = row.where
    is_in_columns = row.cells or len(row.words) == 1 or not row.fields[0]
    record = list(zip_longest(header, row.fields if is_in_columns else row.words, fillvalue=""))
    for name, cell in record[next(i for i, name in enumerate(header) if name) :]:
        if cell and not name:
            raise Fault(where, f"{safe_repr(cell)} is in a column that has no name")
    known = [(Text(where, k), Text(where, v)) for k, v in record if folded(k) in _COLUMNS]
    try:
        draft.add_record(kind, where, known)
    except Fault:
        for name, cell in record:  # The cause may be a slip in the header.
            if cell and folded(name) not in _COLUMNS and resembles(folded(name), _COLUMNS):
                raise Fault(where, unknown("column", name, _COLUMNS)) from None
        raise


def _read_jump(row: Row, kind: str | None, draft: Draft) -> None:
    """Read a row that is under no header."""
    where = row.where
    match [Text(where, word) for word in row.words if folded(word) not in ("from", "to")]:
        case [label, _] if label.text.isalpha() and folded(label.text) not in KINDS:
            raise Fault(where, unknown("setting", label.text, SETTINGS))
        case [label, *_] if folded(label.text) in SETTINGS:
            raise Fault(
                where, f"write {safe_repr(label.text)} and one value, with nothing after it"
            )
        case [origin, target] if not origin.text.isalpha():
            draft.add(kind, origin, target)
        case [label, origin, target] if label.text.isalpha():
            draft.add(look_up("kind of jump", label, KINDS), origin, target)
        case _:
            has_words = row.cells and row.words[0].isdecimal() and is_words(row.written)
            advice = _ADD_A_HEADER if has_words else _TITLE_OR_COMMENT
            raise Fault(where, f"{safe_repr(row.written)} is not two squares; {advice}")
