"""Questions, from a table with or without a header, from Aiken text, or from a document."""

import contextlib
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from ..._model.content import QUESTIONS, Question
from ..._text import counted, folded, listed, safe_repr
from .aiken import aiken_cards, is_aiken
from .cards import Card, by_letter, by_number, by_text, questions_of
from .question_headers import (
    ADD_A_HEADER,
    CARD_ROLES,
    check_unused_cells,
    header_index,
    named,
    option_number,
    role_of,
    roles_in,
)
from .rows import COMMENT_LINE, DELIMITERS, Row, lines_of, split_rows, usual_delimiter
from .source import Source
from .values import Entries, Fault, Items, Notices, Text, Value, described, line_of

_ROWS_ABOVE_HEADER = 50
_SAYS_BY_NUMBER = re.compile(r"answer\(s\)|#|number|questiontype")
"""Quiz sites point at the right answer by its number, and their headers show it."""
_ANKI_SETTING = re.compile(r"#[a-z ]+:")


def read_questions(source: Source) -> list[Question]:
    """All that a file of questions holds."""
    if source.is_workbook:
        return list(_from_workbook(source))
    if source.document is not None:
        return from_document(_part_of(source.document, source.notices), source.notices)
    lines = lines_of(source.text)
    if rows := _rows_with_header(lines, source.suffix):
        return from_rows(rows, source.notices)
    if is_aiken(lines):
        return questions_of(aiken_cards(lines), [by_letter, by_text], source.notices)
    if source.suffix == ".csv" or any("\t" in line.strip() for line in lines):
        delimiter = usual_delimiter(lines) if source.suffix == ".csv" else "\t"
        rows = list(split_rows(lines, delimiter, COMMENT_LINE))
    else:
        numbered = ((n, line) for n, line in enumerate(lines, 1) if not COMMENT_LINE.match(line))
        rows = [Row.of(f"line {n}", line, [line]) for n, line in numbered if line.strip()]
    return from_rows([row for row in rows if not _ANKI_SETTING.match(row.written)], source.notices)


def is_laid_out_as_questions(source: Source) -> bool:
    """Whether a header of questions, or Aiken's answers, leave no doubt of what the file holds."""
    if source.is_workbook:
        return any(header_index(rows) is not None for rows in source.sheets.values())
    lines = lines_of(source.text)
    return bool(_rows_with_header(lines, source.suffix)) or is_aiken(lines)


def _from_workbook(source: Source) -> Iterator[Question]:
    headed = [name for name, rows in source.sheets.items() if header_index(rows) is not None]
    for name, rows in source.sheets.items():
        if name in (headed or list(source.sheets)[:1]):
            yield from from_rows(rows, source.notices)
        else:
            source.notices.append(ignored_sheet(name))


def ignored_sheet(name: str) -> tuple[str, str]:
    return f"sheet {safe_repr(name)}", f"ignored this sheet; if it holds questions, {ADD_A_HEADER}"


# Tables.


def _rows_with_header(lines: list[str], suffix: str) -> list[Row] | None:
    """The rows, as split by the delimiter that gives a header its most columns."""
    widths = {}
    for delimiter in DELIMITERS[::-1] if suffix == ".csv" else DELIMITERS:
        top: list[Row] = []
        # The rows before a fault are kept. If the header is among them, the fault is met again.
        with contextlib.suppress(Fault):
            top += islice(split_rows(lines, delimiter, COMMENT_LINE), _ROWS_ABOVE_HEADER)
        if (index := header_index(top)) is not None:
            widths[delimiter] = len(top[index].fields)
    if not widths:
        return None
    return list(split_rows(lines, max(widths, key=widths.__getitem__), COMMENT_LINE))


def from_rows(rows: Sequence[Row], notices: Notices) -> list[Question]:
    """The questions of one table."""
    if (index := header_index(rows)) is None:
        return questions_of(_headless_cards(rows), [], notices)
    header = rows[index]
    if index:
        skipped = f"skipped {counted(index, 'row')} above the header, from "
        notices.append((rows[0].where, skipped + safe_repr(" ".join(rows[0].words))))
    body = [row for row in rows[index + 1 :] if row.words != header.words]
    roles = roles_in(header)
    check_unused_cells(header, roles, body, notices)
    columns = [column for column, role in enumerate(roles) if role in CARD_ROLES]
    columns.sort(key=lambda column: option_number(header.fields[column]))

    def card_of(row: Row) -> Card | None:
        cells = row.fields + [""] * len(roles)
        return _card(row.where, [(roles[column], cells[column]) for column in columns])

    # One over the limit is enough to refuse them, and another may be a row of instructions.
    cards = list(islice(filter(None, map(card_of, body)), QUESTIONS + 2))
    if "type" in roles and cards and _is_instructions(cards[0]):
        notices.append((cards.pop(0).where, "skipped this row, which tells how to fill in a row"))
    says_so = _SAYS_BY_NUMBER.search("".join(map(folded, named(header, roles, "right", "type"))))
    readings = [by_number, by_letter, by_text]
    return questions_of(cards, readings, notices, first_wins=bool(says_so))


def _card(where: str, cells: Iterable[tuple[str, str]]) -> Card | None:
    """The question of cells with these roles, unless they are as empty as a template's row."""
    found: dict[str, list[str]] = {role: [] for role in CARD_ROLES}
    for role, cell in cells:
        found[role].append(line_of(Text(where, cell)))
    if not any(map(any, found.values())):
        return None
    if len(found["right"]) > 1:
        raise Fault(where, "the question has several right answers; keep one")
    text, right = " ".join(found["text"]), "".join(found["right"])
    return Card(where, text, right, found["wrong"], found["option"])


def _is_instructions(card: Card) -> bool:
    """Wayground's template has a sentence where the number of the right answer belongs."""
    return any(card.options) and len(card.right.split()) > 3 and not by_text(card)


def _headless_cards(rows: Sequence[Row]) -> Iterator[Card]:
    """One column of prompts, or two of questions and their answers."""
    margin = min((next(n for n, cell in enumerate(r.fields) if cell) for r in rows), default=0)
    for row in rows:
        text, answer, *others = *row.fields[margin:], "", ""
        if any(others):
            raise Fault(row.where, f"it is unclear which answer is right; {ADD_A_HEADER}")
        if bool(row.cells) != bool(rows[0].cells):
            cause = f"of this row and {rows[0].where}, only one has an answer"
            raise Fault(row.where, f"{cause}; {ADD_A_HEADER}")
        yield Card(row.where, line_of(Text(row.where, text)), line_of(Text(row.where, answer)))


# Documents.


def _part_of(document: Value, notices: Notices) -> Value:
    """The list of questions, whether it is the whole document or under a key."""
    entries = document.entries if isinstance(document, Entries) else []
    for key, value in entries:
        if isinstance(key, Text) and folded(key.text) in ("questions", "prompts"):
            if others := [described(other) for other, _ in entries if other is not key]:
                notices.append(("", f"ignored {listed(others)}, since only questions are wanted"))
            return value
    return document


def from_document(questions: Value, notices: Notices) -> list[Question]:
    """A list of prompts and of records, whose keys are as a table's columns."""
    if not isinstance(questions, Items):
        example = '[{"question": "2 + 2?", "answer": "4"}]'
        raise Fault(questions.where, f"expected a list of questions, such as {example}")
    cards, ignored = [], dict[str, None]()
    for item in questions.items:
        entries = item.entries if isinstance(item, Entries) else [(Text("", "question"), item)]
        cells = []
        for key, value in entries:
            if (role := role_of(line_of(key))) in CARD_ROLES:
                parts = value.items if isinstance(value, Items) and role != "text" else [value]
                cells += [(role, line_of(part)) for part in parts]
            elif role not in ("number", "type"):
                ignored[described(key)] = None
        cards.append(_card(item.where, cells) or Card(item.where, ""))
    if ignored:
        notices.append((questions.where, f"ignored {listed(islice(ignored, 10))}"))
    # Programs count a list's places from 0 or from 1, so a number cannot point at an option.
    return questions_of(cards, [by_text, by_letter], notices, first_wins=True)
