"""Opening a board, and writing its file or its picture with no other file lost."""

import os
import re
from collections.abc import Callable
from pathlib import Path

import attrs

import snakeladder as sl
from snakeladder.storage import replacing

from ..._cli.options import completed, find_board
from ..._shared.session import typed_path, warnings_into
from ..._text import escaped
from ..prompt import Prompt
from ..shell import Shell
from .draft import Draft

_USUAL_FILE = Path("board.toml")


def is_new(text: str) -> bool:
    """Whether this names a file that is yet to be made."""
    return bool(Path(text).suffix) and not os.path.lexists(text)


def open_draft(shell: Shell, text: str) -> Draft:
    """Of a board file, of a board on offer, or of so many bare squares."""
    if re.fullmatch("[0-9]{1,30}", text):
        return Draft(shell.folder, sl.Board(int(text)))
    text = completed(text)
    notices: list[str] = []
    with warnings_into(notices):
        board = find_board(text, None, None, 0)
    shell.tell(*notices)
    if text in sl.boards() or not os.path.lexists(text):
        # Once it is changed, it is no longer the board of that name.
        return Draft(shell.folder, attrs.evolve(board, name=""))
    return Draft(shell.folder, board, Path(text))


def ask_to_save(shell: Shell, draft: Draft) -> None:
    def save(path: Path) -> None:
        notices: list[str] = []
        with warnings_into(notices):
            draft.save(path)
        shell.tell(escaped(f"Saved the board to {path}."), *notices)

    def accept(text: str) -> None:
        path = _path(text)
        if not path.suffix and path != draft.file:
            path = path.with_suffix(_USUAL_FILE.suffix)
        _write(shell, path, save, ask=draft.would_overwrite(path))

    shell.ask(Prompt("Save the board as:", accept, escaped(str(draft.file or _USUAL_FILE))))


def ask_for_picture(shell: Shell, draft: Draft) -> None:
    def draw(path: Path) -> None:
        with replacing(path) as file:
            file.write(draft.board.to_svg().encode())
        shell.tell(escaped(f"Saved the picture to {path}. Open it in a browser to print it."))

    def accept(text: str) -> None:
        path = _path(text)
        if path.suffix.lower() != ".svg":
            path = path.with_name(f"{path.name}.svg")
        _write(shell, path, draw, ask=os.path.lexists(path))

    suggestion = (draft.file or _USUAL_FILE).with_suffix(".svg")
    shell.ask(Prompt("Save the picture as:", accept, escaped(str(suggestion))))


def _path(text: str) -> Path:
    path = Path(typed_path(text))
    if path.name in ("", "..") or text.strip().endswith(("/", os.sep)):
        raise sl.SaveError("type a name for the file", code="cannot-write")
    return path


def _write(shell: Shell, path: Path, write: Callable[[Path], None], *, ask: bool) -> None:
    if ask:
        question = escaped(f"{path} exists. Overwrite it?")
        shell.ask(Prompt(question, lambda _: write(path), yes_or_no=True))
    else:
        write(path)
