"""The header of a table of questions: which row it is, and what each of its columns holds."""

import re
from collections.abc import Sequence
from itertools import islice, zip_longest
from string import ascii_lowercase

from ..._text import folded, listed, safe_repr
from .rows import Row, ignored_columns
from .values import Fault, Notices

ADD_A_HEADER = "add a first row that names the columns: Question, Answer, Wrong 1, Wrong 2"
CARD_ROLES = ("text", "right", "wrong", "option")
"""The columns that a question is made of. An option is an answer that may be right or wrong."""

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
_ROLE = re.compile("|".join(f"(?P<{role}>{start})" for role, start in _ROLES.items()))
_QUESTION_COLUMN = re.compile("(?i)question|prompt|term|front")
_ROWS_TRIED = 100
"""Of those that might be a header. Each is slow to try, and a large file may hold nothing else."""


def role_of(name: str) -> str:
    return str(match.lastgroup) if (match := _ROLE.match(folded(name))) else ""


def header_index(rows: Sequence[Row]) -> int | None:
    """Which row names the columns of a table of questions, if one does."""
    candidates = (
        (index, list(filter(None, row.fields)))
        for index, row in enumerate(rows)
        if any(map(_QUESTION_COLUMN.match, row.fields)) and not any(map(str.isdecimal, row.fields))
    )
    of_prompts = None  # A lone "Questions" may be only a heading, with the true header below it.
    for index, names in islice(candidates, _ROWS_TRIED):
        if "text" not in map(role_of, filter(_QUESTION_COLUMN.match, names)):
            continue
        roles = {role_of(name) for name in names if not name.endswith("?")}
        if "text" in roles and roles & {"right", "wrong", "option"}:
            return index
        named = [folded(name) for name in names if role_of(name) != "number"]
        if of_prompts is None and re.fullmatch("(question|prompt)s?", " ".join(named)):
            of_prompts = index
    return of_prompts


def roles_in(header: Row) -> list[str]:
    """What each column holds."""
    roles = list(map(role_of, header.fields))
    options = named(header, roles, "option")
    if "right" not in roles and list(map(folded, options)) == ["answers"]:
        roles[roles.index("option")] = "right"
    for role in ("text", "right"):
        if len(names := named(header, roles, role)) > 1:
            twice = listed(map(safe_repr, names))
            raise Fault(header.where, f"the columns {twice} mean the same; keep one of them")
    if "wrong" in roles and "right" not in roles:
        raise Fault(header.where, "no column has the right answers; name theirs 'Answer'")
    return roles


def named(header: Row, roles: list[str], *wanted: str) -> list[str]:
    """The names of the columns that have these roles."""
    return [name for name, role in zip(header.fields, roles, strict=True) if role in wanted]


def option_number(name: str) -> int:
    """Which option a column holds by its name, as `Answer 2` and `B` hold the second."""
    label = re.match(r"(?:answer|option|choice)?#?(?:(\d\d?)|([a-j])($|\())", folded(name))
    return 0 if not label else int(label[1] or ascii_lowercase.index(label[2]) + 1)


def check_unused_cells(header: Row, roles: list[str], body: list[Row], notices: Notices) -> None:
    """Refuse a cell under no name, unless it numbers its row, and tell of columns not used."""
    first = next(column for column, name in enumerate(header.fields) if name)
    unused, ignored = set(named(header, roles, "", "other")), dict[str, None]()
    for row in body:
        for column, (name, cell) in enumerate(zip_longest(header.fields, row.fields, fillvalue="")):
            if cell and not name and not (column < first and cell.rstrip(".").isdecimal()):
                advice = "name the column, or put a text that has a comma in quotes"
                raise Fault(row.where, f"{safe_repr(cell)} is in a column with no name; {advice}")
            if cell and name and name in unused:
                ignored[name] = None
    if ignored:
        notices.append(ignored_columns(header, list(ignored)))
