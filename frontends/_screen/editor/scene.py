"""The editor's keys and clicks."""

from collections.abc import Callable, Sequence
from pathlib import Path

import attrs

import snakeladder as sl

from ..._shared.paths import typed_path
from ..._shared.setup import Setup
from ..._text import counted
from ..controls import Click
from ..drawing.canvas import Canvas, Line
from ..drawing.grid import Grid
from ..keys import Action, Key
from ..parts import paragraphs
from ..prompt import Prompt
from ..scenes.pages import Page
from ..scenes.setup import SetupForm
from ..shell import Scene, Shell
from . import files
from .designing import DesignRequest, ask_designer
from .draft import Draft, left_unsaved
from .edits import cleared, resized
from .picture import Placement, draw_editor
from .state import EditorState
from .words import special_on, with_special

_ROWS_IN_A_PAGE = 5
_IDLE_SECONDS = 0.1
"""A board is measured only after a pause, so that measuring does not slow a held arrow key."""
_HELP_WIDTH = 96
_HELP = (
    "Move the cursor with the arrows, or click a square. G goes to a square by its number.",
    "Press Enter where a snake's head or a ladder's foot should be. Move down for a snake or up "
    "for a ladder, and press Enter again. On a head or a foot, Enter picks up the other end. "
    "X removes, and U undoes any change.",
    "W puts words on a square, and an action: miss a go, miss 2 goes, roll again, forward 3, "
    "back 3, go to 10 or question. Such a square is marked with a star.",
    "The mean length is the number of rolls that one pawn takes to get home with one die. "
    "D asks the designer for new snakes and ladders that give the length you want.",
    "S saves a game file, which New game then offers, and V a page to print. P plays the game, "
    "and its Esc comes back here.",
)


def edit(shell: Shell, source: str | None = None) -> None:
    """Open the editor on what `source` names, or on a bare board that may become that file."""
    bare = sl.Board(100)
    if source is None:
        shell.open(editor := Editor(shell, Draft(shell.folder, bare)))
        editor.offer_what_was_left()
    elif files.is_new(source):
        shell.open(Editor(shell, Draft(shell.folder, bare, Path(source))))
    else:
        shell.open(Editor(shell, files.open_draft(shell, source)))


def _number(text: str) -> int:
    if not text:
        raise sl.BoardError("type a number")
    return int(text)


class Editor(Scene):
    is_home = True

    def __init__(self, shell: Shell, draft: Draft) -> None:
        super().__init__(shell)
        self._state = EditorState(draft)
        self._request = DesignRequest()
        self._placement: Placement | None = None
        self._last_key: float | None = None

    @property
    def _draft(self) -> Draft:
        return self._state.draft

    def _drawing(self) -> bool:
        return self._state.origin is not None

    def _idle(self) -> bool:
        return not self._drawing()

    def keys(self) -> Sequence[Key]:
        def step(right: int, down: int) -> Action:
            return lambda: self._state.step(self._grid(), right, down)

        drawing, idle = self._drawing, self._idle
        return [
            Key("enter space", "Begin", lambda: self._state.begin(), when=idle),
            Key("enter space", "Place", lambda: self._state.place(), when=drawing),
            Key("up", "Move", step(0, -1), caption="Arrows"),
            Key("down", "", step(0, 1)),
            Key("left", "", step(-1, 0)),
            Key("right", "", step(1, 0)),
            Key("pageup", "", step(0, -_ROWS_IN_A_PAGE)),
            Key("pagedown", "", step(0, _ROWS_IN_A_PAGE)),
            Key("home", "", lambda: self._state.point_at(1)),
            Key("end", "", lambda: self._state.point_at(self._draft.board.squares)),
            Key("escape", "Cancel", lambda: self._state.cancel(), when=drawing),
            Key("escape", "Menu", lambda: self._leave("Leave", self.shell.back), when=idle),
            Key("g", "Go to", self._ask_for_square),
            Key("? h", "Help", lambda: self.shell.open(Page(self.shell, "Board editor", _help))),
            *self._commands(),
        ]

    def _commands(self) -> list[Key]:
        """The keys that the panel lists. None works while a jump is being drawn."""
        shell = self.shell

        def key(names: str, label: str, action: Action) -> Key:
            return Key(names, label, action, listed=False, when=self._idle)

        return [
            key("x delete backspace", "Remove", lambda: self._state.remove()),
            key("w", "Words", self._ask_for_words),
            key("u c-z", "Undo", lambda: self._go(-1, "undo")),
            key("r c-y", "Redo", lambda: self._go(1, "redo")),
            key("d", "Design", self._design),
            key("p", "Play", self._play),
            key("s", "Save", lambda: files.ask_to_save(shell, self._draft)),
            key("v", "Print", lambda: files.ask_to_print(shell, self._draft)),
            key("o", "Open", self._ask_what_to_open),
            key("z", "Size", self._ask_for_size),
            key("n", "Name", self._ask_for_name),
            key("c", "Clear", lambda: self._state.change_board(cleared(self._draft.board))),
        ]

    def draw(self, canvas: Canvas) -> None:
        buttons = [key.button(canvas.theme) for key in self._commands() if key.when()]
        self._placement = draw_editor(canvas, self._state.view(), buttons)

    def click(self, click: Click) -> None:
        """A click on the cursor begins a jump, and the next click places it."""
        state = self._state
        if not (self._placement and (square := self._placement.square_at(click.x, click.y))):
            return
        if square == state.cursor and self._idle():
            state.begin()
        else:
            state.point_at(square)
            state.place()

    def interrupt(self) -> None:
        self._state.refusal = self._last_key = None

    def tick(self, now: float) -> bool:
        if self._last_key is None:
            self._last_key = now
        return now - self._last_key >= _IDLE_SECONDS and self._state.poll()

    def unsaved(self) -> str:
        return "your changes to the board" if self._draft.unsaved else ""

    def discard(self) -> None:
        self._draft.discard()

    def offer_what_was_left(self) -> None:
        if spare := left_unsaved(self.shell.folder):
            question = "A board was left unsaved. Go on with it?"
            self.shell.ask(Prompt(question, lambda _: self._draft.recover(spare), yes_or_no=True))

    def _grid(self) -> Grid:
        """The grid as it is drawn. A narrow window has fewer columns than the board."""
        board = self._draft.board
        own = Grid(len(board.grid), board.columns, 1, 1)
        return self._placement.grid(board) if self._placement else own

    def _leave(self, verb: str, then: Action) -> None:
        def leave(_: str = "") -> None:
            self.discard()
            then()

        if lost := self.unsaved():
            self.shell.ask(Prompt(f"{verb}, and lose {lost}?", leave, yes_or_no=True))
        else:
            leave()

    def _go(self, steps: int, verb: str) -> None:
        if self._draft.can_go(steps):
            self._draft.go(steps)
        else:
            self.shell.tell(f"there is nothing to {verb}")

    def _design(self) -> None:
        ask_designer(self.shell, self._draft.board, self._request, self._state.change_board)

    def _play(self) -> None:
        shell, draft = self.shell, self._draft
        game = draft.named(draft.file)
        # A game that is given by its file can be remembered, as the one that was played last.
        saved = draft.file if draft.file and draft.file.is_file() and not draft.unsaved else None
        preset = str(saved.absolute()) if saved else game
        setup = Setup.of_preset(preset, shell.settings.last_setup.seats)
        shell.open(SetupForm(shell, game.title, setup))

    def _ask_for_words(self) -> None:
        draft, square = self._draft, self._state.cursor
        now = special_on(draft.game, square) or sl.Special(square)

        def ask_for_action(text: str) -> None:
            worded = sl.Special(square, " ".join(text.split()))

            def put(action: str) -> None:
                draft.change(with_special(draft.game, attrs.evolve(worded, action=action.strip())))

            self.shell.ask(Prompt("Its action, such as back 3, if any:", put, now.action))

        self.shell.ask(Prompt(f"Words on square {square}:", ask_for_action, now.text))

    def _ask_for_number(self, question: str, accept: Callable[[int], None], now: int) -> None:
        self.shell.ask(Prompt(question, lambda text: accept(_number(text)), str(now), "[0-9]"))

    def _ask_for_square(self) -> None:
        self._ask_for_number("Go to square:", self._state.point_at, self._state.cursor)

    def _ask_for_size(self) -> None:
        board = self._draft.board

        def ask_for_columns(squares: int) -> None:
            def resize(columns: int) -> None:
                self._state.change_board(resized(board, squares, columns))
                if lost := len(board.jumps) - len(self._draft.board.jumps):
                    self.shell.tell(f"Removed {counted(lost, 'jump')} that did not fit. U undoes.")

            resized(board, squares, board.columns)  # Refuse a bad size before asking more.
            self._ask_for_number("Squares in a row:", resize, board.columns)

        self._ask_for_number("Squares in all:", ask_for_columns, board.squares)

    def _ask_for_name(self) -> None:
        def rename(name: str) -> None:
            self._state.change_board(attrs.evolve(self._draft.board, name=name.strip()))

        self.shell.ask(Prompt("The board's name:", rename, self._draft.board.name))

    def _ask_what_to_open(self) -> None:
        def accept(text: str) -> None:
            state = EditorState(files.open_draft(self.shell, typed_path(text)))
            self._leave("Open it", lambda: setattr(self, "_state", state))

        self.shell.ask(Prompt(f"Open ({', '.join(sl.boards())}, a number or a file):", accept))


def _help(canvas: Canvas) -> list[Line]:
    return paragraphs(_HELP, min(canvas.width, _HELP_WIDTH))
