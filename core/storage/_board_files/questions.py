"""Questions, from a table with or without a header, from Aiken text, or from a document."""

import contextlib
import functools
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice, repeat
from string import ascii_lowercase

from ..._model.content import QUESTIONS, Question
from ..._text import counted, folded, listed, safe_repr
from .cards import Card, by_letter, by_number, by_text, questions_of
from .rows import COMMENT_LINE, DELIMITERS, Row, lines_of, split_rows, usual_delimiter
from .source import Source
from .values import Entries, Fault, Items, Notices, Text, Value, described, line_of

_ROWS_ABOVE_HEADER = 50
_ROLES = {
    "number": r"(question|q)?(#|no|num|number|id)$",
    "type": r"(question)?type$",
    "other": r".*(explanation|feedback|image)|answertime",
    "wrong": r"incorrect|wrong|distractor",
    "option": r"(answer|option|choice)#?(\d|[a-j]($|\())|(options|choices|answers|[a-j])$",
    "right": r"correct|right|solution|answer($|key|text|\()|(definition|back|key)$",
    "text": r"question|prompt|(term|front|text|q)$",
}
"""What a column holds, by how its name begins. The first that fits counts."""
_ANSWER_ROLES = {"wrong", "option", "right"}
_QUESTION_COLUMN = re.compile("(?i)question|prompt|term|front")
_SAYS_BY_NUMBER = re.compile(r"answer\(s\)|#|number|questiontype")
_USE_A_HEADER = "add a first row that names the columns: Question, Answer, Wrong 1, Wrong 2"

_AIKEN_OPTION = re.compile(r"\(?([A-Ja-j])[.)]\s+(.*)")
_AIKEN_ANSWER = re.compile(r"(?i)(?:correct )?answer\s*:\s*(.*)")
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
    if _is_aiken(lines):
        return questions_of(_aiken_cards(lines), [by_letter, by_text], source.notices)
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
    return bool(_rows_with_header(lines, source.suffix)) or _is_aiken(lines)


def _from_workbook(source: Source) -> Iterator[Question]:
    headed = [name for name, rows in source.sheets.items() if header_index(rows) is not None]
    for name, rows in source.sheets.items():
        if name in (headed or list(source.sheets)[:1]):
            yield from from_rows(rows, source.notices)
        else:
            source.notices.append(ignored_sheet(name))


def ignored_sheet(name: str) -> tuple[str, str]:
    return f"sheet {safe_repr(name)}", "ignored this sheet, which has no header that is known"


# Tables.


@functools.lru_cache(1024)
def _role(name: str) -> str:
    return next((role for role, start in _ROLES.items() if re.match(start, folded(name))), "")


def header_index(rows: Sequence[Row]) -> int | None:
    """Which row names the columns of a table of questions, if one does."""
    lone = None
    for index, row in enumerate(rows):
        names = [name for name in row.fields if name]
        if not any(_role(name) == "text" for name in names if _QUESTION_COLUMN.match(name)):
            continue
        roles = {_role(name) for name in names if not name.endswith("?")}
        if "text" in roles and roles & _ANSWER_ROLES and not any(map(str.isdecimal, names)):
            return index
        named = [folded(name) for name in names if _role(name) != "number"]
        if lone is None and re.fullmatch("(question|prompt)s?", " ".join(named)):
            lone = index
    return lone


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
    roles = _roles_of(header, body, notices)
    columns = [column for column, role in enumerate(roles) if role in ("text", *_ANSWER_ROLES)]
    columns.sort(key=lambda column: _place(header.fields[column]))

    def card_of(row: Row) -> Card | None:
        cells = row.fields + [""] * len(roles)
        return _card(row.where, [(roles[column], cells[column]) for column in columns])

    cards = list(islice(filter(None, map(card_of, body)), QUESTIONS + 2))
    if "type" in roles and cards and _is_instructions(cards[0]):
        notices.append((cards.pop(0).where, "skipped this row, which tells how to fill in a row"))
    says_so = _SAYS_BY_NUMBER.search("".join(map(folded, _named(header, roles, "right", "type"))))
    readings = [by_number, by_letter, by_text]
    return questions_of(cards, readings, notices, first_wins=bool(says_so))


def _place(name: str) -> int:
    """Which option a column holds by its name, as `Answer 2` and `B` hold the second."""
    label = re.match(r"(?:answer|option|choice)?#?(?:(\d\d?)|([a-j])($|\())", folded(name))
    return 0 if not label else int(label[1] or ascii_lowercase.index(label[2]) + 1)


def _named(header: Row, roles: list[str], *wanted: str) -> list[str]:
    return [name for name, role in zip(header.fields, roles, strict=True) if role in wanted]


def _roles_of(header: Row, body: list[Row], notices: Notices) -> list[str]:
    roles = list(map(_role, header.fields))
    for role in ("text", "right"):
        if len(names := _named(header, roles, role)) > 1:
            twice = listed(map(safe_repr, names))
            raise Fault(header.where, f"the columns {twice} mean the same; keep one of them")
    first = next(n for n, name in enumerate(header.fields) if name)
    ignored: dict[str, None] = {}
    for row in body:
        for column, (cell, name) in enumerate(
            zip(row.fields, chain(header.fields, repeat("")), strict=False)
        ):
            if cell and not name and not (column < first and cell.rstrip(".").isdecimal()):
                advice = "name the column, or put a text that has a comma in quotes"
                raise Fault(row.where, f"{safe_repr(cell)} is in a column with no name; {advice}")
            if cell and name and roles[column] in ("", "other"):
                ignored[safe_repr(" ".join(name.split()))] = None
    if ignored:
        notices.append((header.where, f"ignored the column {listed(ignored)}"))
    return roles


def _card(where: str, cells: Iterable[tuple[str, str]]) -> Card | None:
    """The question of cells with these roles, unless they are as empty as a template's row."""
    found: dict[str, list[str]] = {role: [] for role in ("text", *_ANSWER_ROLES)}
    for role, cell in cells:
        if role in found:
            found[role].append(line_of(Text(where, cell)))
    if not any(map(any, found.values())):
        return None
    if len(found["right"]) > 1:
        raise Fault(where, "the question has several right answers; keep one")
    text, right = " ".join(found["text"]), "".join(found["right"])
    return Card(where, text, right, found["wrong"], found["option"])


def _is_instructions(card: Card) -> bool:
    return any(card.options) and len(card.right.split()) > 3 and not by_text(card)


def _headless_cards(rows: Sequence[Row]) -> Iterator[Card]:
    """One column of prompts, or two of questions and their answers."""
    margin = min((next(n for n, cell in enumerate(r.fields) if cell) for r in rows), default=0)
    for row in rows:
        text, answer, *others = *row.fields[margin:], "", ""
        if any(others):
            raise Fault(row.where, f"it is unclear which answer is right; {_USE_A_HEADER}")
        if bool(row.cells) != bool(rows[0].cells):
            cause = f"of this row and {rows[0].where}, only one has an answer"
            raise Fault(row.where, f"{cause}; {_USE_A_HEADER}")
        yield Card(row.where, line_of(Text(row.where, text)), line_of(Text(row.where, answer)))


# Aiken: a question, its lettered answers, and a line such as `ANSWER: B`.


def _is_aiken(lines: list[str]) -> bool:
    bare = [line.strip() for line in lines if line.strip()]
    letters = "".join(m[1].lower() if (m := _AIKEN_OPTION.match(x)) else " " for x in bare)
    return " ab" in letters or any(map(_AIKEN_ANSWER.match, bare))


def _aiken_cards(lines: list[str]) -> Iterator[Card]:
    where, text, options = "", "", list[str]()
    for number, written in enumerate(lines, 1):
        here = f"line {number}"
        if not (line := line_of(Text(here, written))) or COMMENT_LINE.match(line):
            continue
        if answer := _AIKEN_ANSWER.match(line):
            yield Card(where or here, text, answer[1], options=options)
            where, text, options = "", "", []
        elif text and (option := _AIKEN_OPTION.match(line)):
            if option[1].lower() != ascii_lowercase[len(options)]:
                raise Fault(here, "the answers are not lettered A, B, C in order; mend this one")
            options.append(option[2])
        elif options:
            break
        else:
            where, text = where or here, f"{text} {line}".strip()
    if text:
        raise Fault(where, "this question has no right answer; end it with a line like ANSWER: B")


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
            if (role := _role(line_of(key))) in ("text", *_ANSWER_ROLES):
                parts = value.items if isinstance(value, Items) and role != "text" else [value]
                cells += [(role, line_of(part)) for part in parts]
            elif role not in ("number", "type"):
                ignored[described(key)] = None
        cards.append(_card(item.where, cells) or Card(item.where, ""))
    if ignored:
        notices.append((questions.where, f"ignored {listed(islice(ignored, 10))}"))
    # Programs count a list's places from 0 or from 1, so a number cannot point at an option.
    return questions_of(cards, [by_text, by_letter], notices, first_wins=True)
