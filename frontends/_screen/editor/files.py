"""Opening, saving and printing a game. Each asks before it replaces a file."""

import contextlib
import itertools
import os
import re
from collections.abc import Callable
from pathlib import Path

import attrs

import snakeladder as sl
from snakeladder.storage import replacing

from ..._page.printing import print_page
from ..._shared.offer import board_file, find_board, own_folder
from ..._shared.paths import typed_path
from ..._shared.session import warnings_into
from ..._shared.setup import Setup
from ..._text import escaped
from ..prompt import Prompt
from ..shell import Shell
from .draft import Draft


def is_new(text: str) -> bool:
    """Whether this names a file that is yet to be made."""
    return bool(Path(text).suffix) and not os.path.lexists(board_file(text) or text)


def open_draft(shell: Shell, text: str) -> Draft:
    """`text` is a board file, a game file, the name of a board, or a number of squares."""
    if re.fullmatch("[0-9]{1,30}", text):
        return Draft(shell.folder, sl.Board(int(text)))
    if not (file := board_file(text)):
        # Once it is changed, it is no longer the board of that name.
        return Draft(shell.folder, attrs.evolve(find_board(text), name=""))
    notices: list[str] = []
    game: sl.Preset | sl.Board
    with warnings_into(notices):
        try:
            game = sl.load_preset(file)
        except sl.BoardError as error:  # Its rules or dice may be meant for another program.
            game = sl.load_board(file)
            notices.append(f"Only the board is opened. {error}")
    shell.tell(*notices)
    return Draft(shell.folder, game, file)


def ask_to_save(shell: Shell, draft: Draft) -> None:
    suggested = _place_to_save(draft)

    def save(path: Path) -> None:
        if path.parent == own_folder():
            with contextlib.suppress(OSError):  # Writing the file will say what is wrong.
                path.parent.mkdir(parents=True, exist_ok=True)
        notices: list[str] = []
        with warnings_into(notices):
            draft.save(path)
        shell.tell(escaped(f"Saved the board to {path}."), *notices)

    def accept(text: str) -> None:
        path = _path(text)
        if not os.path.dirname(typed_path(text)):  # noqa: PTH120 (Path's drops a leading ./)
            path = suggested.parent / path
        if not path.suffix and path != draft.file:
            path = path.with_suffix(".toml")
        loss = " Any comments in it would be lost." if draft.would_lose_something(path) else ""
        _write(shell, path, save, ask=draft.would_overwrite(path), warning=loss)

    where = " in your games folder" if suggested.parent == own_folder() else ""
    shell.ask(Prompt(f"Save it{where} as:", accept, escaped(suggested.name)))


def _place_to_save(draft: Draft) -> Path:
    """The draft's own file if nothing in it would be lost, or else a new one beside it.

    A board that has no file goes to the folder whose games are on offer.
    """
    if draft.file and not draft.would_lose_something(draft.file):
        return draft.file
    folder = draft.file.parent if draft.file else own_folder()
    stem = draft.file.stem if draft.file else re.sub(r'[<>:"/\\|?*.]', "", draft.board.name).strip()
    endings = itertools.chain([""], (f"-{number}" for number in itertools.count(2)))
    paths = (folder / f"{stem or 'board'}{ending}.toml" for ending in endings)
    return next(path for path in paths if not os.path.lexists(path))


def ask_to_print(shell: Shell, draft: Draft) -> None:
    """Write the page to print, or only the board's picture if the name ends in `.svg`."""
    game = draft.named(draft.file)

    def write(path: Path) -> None:
        if path.suffix.lower() == ".svg":
            text = draft.board.to_svg()
        else:
            text = print_page(Setup.of_preset(game))
        with replacing(path) as file:
            file.write(text.encode())
        shell.tell(escaped(f"Saved {path.absolute()}. Open it in a browser to print it."))

    def accept(text: str) -> None:
        path = _path(text)
        if path.suffix.lower() not in (".html", ".svg"):
            path = path.with_name(f"{path.name}.html")
        _write(shell, path, write, ask=os.path.lexists(path))

    stem = (draft.file or _place_to_save(draft)).stem
    shell.ask(Prompt("Save the page to print as:", accept, escaped(f"{stem}.html")))


def _path(text: str) -> Path:
    path = Path(typed_path(text))
    if path.name in ("", "..") or text.strip().endswith(("/", os.sep)):
        raise sl.SaveError("type a name for the file", code="cannot-write")
    return path


def _write(
    shell: Shell, path: Path, write: Callable[[Path], None], *, ask: bool, warning: str = ""
) -> None:
    if ask:
        question = escaped(f"{path.name} exists.{warning} Overwrite it?")
        shell.ask(Prompt(question, lambda _: write(path), yes_or_no=True))
    else:
        write(path)
