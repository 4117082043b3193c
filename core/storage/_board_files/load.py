"""From a file to a board, a game or questions, or to a message that names the place and cause."""

import os
import re
from collections.abc import Iterable
from pathlib import Path

from ..._errors import BoardError
from ..._model.board import Board
from ..._model.content import QUESTIONS, Question
from ..._model.preset import Preset
from ..._text import listed, safe_repr
from .._files import PathLike
from .cards import TOO_MANY_QUESTIONS
from .documents import read_document
from .draft import Draft
from .game import preset_of
from .questions import from_document, from_rows, is_laid_out_as_questions, read_questions
from .source import Source
from .syntax import CODE, parse_code
from .tables import read_sheets, read_text
from .values import Fault, Items, Text, line_of

_PROGRAM = re.compile(
    r"(?m)^[ \t]*+(?:(?:import|from|interface|type|function|def|class|enum) +[\w{*]"
    r"|module\.exports *= *\w|export +(?:\{|default +\w)"
    r"|(?:export +)?(?:const|let|var) +\w+ *: *[{(]|.*(?:\brequire\(| as const| satisfies )).*"
)
_WORD_OR_SUM = re.compile(r"[^\W\d]|[?+*/=\xd7\xf7]| - ")


def load_board(path: PathLike) -> Board:
    """Read a board from TOML, JSON, YAML or a workbook, or else from a table, a list or literals.

    A fault raises `BoardError`. What had to be assumed or left out is a `UserWarning`.
    """
    with (source := Source(path)).reading():
        draft = _draft(source)
        board = draft.board()
        left_out = {
            "the squares' labels": draft.specials,
            "their actions": any(each.action.where for each in draft.specials),
            "the questions": draft.question_tables or "questions" in draft.parts,
            **{repr(part): part not in ("board", "questions") for part in draft.parts},
        }
        if names := [name for name, is_there in left_out.items() if is_there]:
            how = "to keep them, load it as a game, with --preset or load_preset"
            source.notices.append(
                ("", f"left out {listed(names)}, which a board does not have; {how}")
            )
    return board


def load_preset(
    path: PathLike,
    *,
    questions: PathLike | Iterable[Question] | None = None,
    data: bytes | None = None,
) -> Preset:
    """Read a game file: a board file that may also have rules, special squares and questions.

    `questions`, or a file of them, take the place of its own. With `data`, as from an upload, the
    path only gives the name and the format, and the file may not name another. Faults and warnings
    are as for `load_board`.
    """
    with (source := Source(path, data)).reading():
        draft = _draft(source)
        if isinstance(questions, str | os.PathLike):
            questions = load_questions(questions)
        if questions is None:
            questions = _own_questions(draft, source)
        elif draft.question_tables or isinstance(draft.parts.get("questions"), Items):
            source.notices.append(("", "ignored its own questions, since others were added"))
        return preset_of(draft, source, tuple(questions))


def load_questions(path: PathLike, *, data: bytes | None = None) -> tuple[Question, ...]:
    """Read a file of questions or prompts. `data`, faults and warnings are as for `load_preset`."""
    with (source := Source(path, data)).reading():
        return _deck(read_questions(source))


def _deck(questions: list[Question]) -> tuple[Question, ...]:
    if not questions:
        raise Fault("", "found no questions; write one in each row, below any header")
    if len(questions) > QUESTIONS:
        raise Fault("", TOO_MANY_QUESTIONS)
    return tuple(questions)


def _own_questions(draft: Draft, source: Source) -> tuple[Question, ...]:
    questions = [q for rows in draft.question_tables for q in from_rows(rows, source.notices)]
    match draft.parts.get("questions"):
        case Text() as name if source.is_upload:
            advice = "put the questions in this file, or send their file too"
            raise Fault(name.where, f"an uploaded file cannot name another; {advice}")
        case Text() as name:
            questions += load_questions(Path(source.path).parent / line_of(name))
        case value if value:
            questions += from_document(value, source.notices)
    return _deck(questions) if questions else ()


def _draft(source: Source) -> Draft:
    """All that the file holds, unless it is a file of questions."""
    draft = Draft(source.notices)
    try:
        if source.is_workbook:
            read_sheets(source.sheets, draft)
        elif source.document is not None:
            read_document(source.document, draft)
        elif CODE.search(source.text) or source.suffix in (".js", ".ts", ".py"):
            _read_code(source.text, draft)
        else:
            read_text(source.text, draft)
    except Fault:
        _refuse_questions(source, draft)
        raise
    _refuse_questions(source, draft)
    return draft


def _read_code(text: str, draft: Draft) -> None:
    try:
        if CODE.search(text):
            read_document(parse_code(text), draft)
        else:
            read_text(text, draft)
        if not draft.has_board:
            raise Fault("", "found no size, snakes or ladders")
    except Fault:
        if not (code := _PROGRAM.search(text)):
            raise
        line = text.count("\n", 0, code.start()) + 1
        advice = f"keep only the data, without {safe_repr(code[0].strip())} and the like"
        raise Fault(f"line {line}", f"this is a program, which is not run; {advice}") from None


def _refuse_questions(source: Source, draft: Draft) -> None:
    """Say so if a file of questions was given as a board or a game."""
    has_squares = draft.has_board or draft.has_board_header or draft.specials
    is_a_game = has_squares or draft.parts.keys() - {"questions"}
    if not is_a_game and ("questions" in draft.parts or _holds_questions(source)):
        advice = "add it to a game with --questions FILE, or name it in a game file"
        message = source.message("", f"this file holds questions, and no board; {advice}")
        raise BoardError(message, code="holds-questions") from None


def _holds_questions(source: Source) -> bool:
    try:
        if is_laid_out_as_questions(source):
            return True
        questions = read_questions(source)
    except Fault:
        return False
    # Any lines can be read as prompts, but a board's are bare numbers, or code.
    is_code = not source.is_workbook and source.document is None and CODE.search(source.text)
    worded = all(_WORD_OR_SUM.search(question.text) for question in questions)
    return len(questions) > 1 and worded and not is_code
