"""The form that sets a game up."""

import functools
import re
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any

import attrs
from prompt_toolkit.application import get_app
from prompt_toolkit.layout import Container, DynamicContainer, HSplit, VSplit

import snakeladder as sl

from ..._shared.offer import Offer, own_folder
from ..._shared.paths import typed_path
from ..._shared.session import Session, warnings_into
from ..._shared.settings import to_remember
from ..._shared.setup import Setup, check_seats, default_names, kinds_of_player, new_seed
from ..._shared.typed_rules import question_variant
from ..._text import listed
from ..keys import Key
from ..prompt import Prompt
from ..shell import Shell
from .menu import Menu, Row
from .play import sit_down
from .preview import Preview, draw_preview
from .variants import HouseRules, TickedRules

_SEATS = 8
_FORM = 62
"""The width of the form, when the board is beside it."""
_SOME_SQUARES = "80"
_BOARD_HELP = "Press Enter to type any number of squares, or the path of a board file."


def _next_of(options: Sequence[Any], now: object, by: int) -> Any:
    return options[(options.index(now) + by) % len(options)] if now in options else options[0]


def _loaded(setup: Setup, layout: int) -> Setup:
    """A board that is generated has no jump along a row, which would be hard to see."""
    if isinstance(setup.board, str) and re.fullmatch("[0-9]{1,30}", setup.board):
        counts = int(setup.board), setup.snakes, setup.ladders
        board = sl.Board.generate(*counts, layout, across_rows=True)
        setup = attrs.evolve(setup, board=board, snakes=None, ladders=None)
    return setup.loaded()


class SetupForm(Menu):
    def __init__(self, shell: Shell, name: str, setup: Setup) -> None:
        super().__init__(shell)
        self.title = f"New game: {name}"
        self._setup = setup
        self._has_own_board = not setup.board
        self._ticks = TickedRules(shell, setup.rules)
        self._wanted_anyway: set[str] = set()
        """What was ticked before a computer was seated, and so stays when it leaves."""
        self._layout = new_seed()
        """The seed of a generated board."""
        self._shown: tuple[object, sl.Board] | None = None
        """The board last laid out, after the `_recipe` that it was made from."""

    @functools.cached_property
    def _boards(self) -> dict[str, sl.Board]:
        return Offer.read(own_folder()).boards

    def own_keys(self) -> Sequence[Key]:
        return [
            self.other_key("delete backspace x", "Remove"),
            Key("s", "Start", self.start, listed=lambda: self.cursor > 0),
            Key("v", "View board", lambda: self.shell.open(Preview(self.shell, self.board))),
        ]

    def arranged(self, column: Container) -> Container:
        def wide() -> bool:
            return get_app().output.get_size().columns >= 2 * _FORM

        preview = self.shell.picture(lambda canvas: draw_preview(canvas, self.board))
        beside = VSplit([HSplit([column], width=_FORM), preview])
        return DynamicContainer(lambda: beside if wide() else column)

    def rows(self) -> Sequence[Row]:
        groups = {
            "Players": self._seat_rows(),
            "Game": iter([*self._board_rows(), self._dice_row()]),
            "Mode": self._rule_rows(),
        }
        about = "Or change the players, the board or the rules first."
        rows = [Row("Start the game", "", about, "Start", self.start)]
        for heading, (first, *others) in groups.items():
            rows += [attrs.evolve(first, heading=heading), *others]
        return rows

    def board(self) -> sl.Board:
        """The one that would be played. It is kept, since every redraw asks for it."""
        if not self._shown or self._shown[0] != self._recipe(self._setup):
            self._try(self._setup)
        assert self._shown
        return self._shown[1]

    def _recipe(self, setup: Setup) -> object:
        return setup.board, setup.snakes, setup.ladders, self._layout

    def _try(self, setup: Setup) -> Setup:
        """Take the setup, unless one of its files cannot be read. Returns it with them read."""
        notices: list[str] = []
        with warnings_into(notices):
            loaded = _loaded(setup, self._layout)
        self.shell.tell(*notices)
        assert isinstance(loaded.board, sl.Board)
        self._setup, self._shown = setup, (self._recipe(setup), loaded.board)
        return loaded

    def start(self) -> None:
        setup = attrs.evolve(self._setup, rules=self._ticks.rules)
        game = self._try(setup).game()  # A file may have changed since it was shown.
        if lasting := to_remember(setup):
            self.shell.remember(last_setup=lasting, begun=True)
        sit_down(self.shell, Session.begin(self.shell.folder, game))

    def _asking(
        self, question: str, accept: Callable[[str], None], text: str, pattern: str = "."
    ) -> Callable[[], None]:
        return lambda: self.shell.ask(Prompt(question, accept, text, pattern))

    # Players.

    def _seat_rows(self) -> Iterator[Row]:
        seats = self._setup.seats
        for index, seat in enumerate(seats):
            yield Row(
                seat.name,
                f"Computer, {seat.computer}" if seat.computer else "Person",
                "Enter changes the name. Left and Right choose a person or a computer.",
                "Rename",
                self._asking("Name:", functools.partial(self._rename, index), seat.name),
                functools.partial(self._shift_seat, index),
                functools.partial(self._replace, index) if len(seats) > 1 else None,
            )
        if len(seats) < _SEATS:
            suggestion = next(default_names([seat.name for seat in seats]))
            add = self._asking("Name:", self._add, suggestion)
            yield Row("+ Add a player", "", f"Up to {_SEATS} can play.", "Add", add)

    def ask_for_names(self, index: int = 0) -> None:
        """Ask for each player's name in turn, starting with this seat."""

        def accept(name: str) -> None:
            self._rename(index, name)
            self.ask_for_names(index + 1)

        if index < len(seats := self._setup.seats):
            self.shell.ask(Prompt(f"Name of player {index + 1}:", accept, seats[index].name))

    def _add(self, name: str) -> None:
        self._replace(len(self._setup.seats), sl.Seat(name.strip()))

    def _rename(self, index: int, name: str) -> None:
        self._replace(index, attrs.evolve(self._setup.seats[index], name=name.strip()))

    def _shift_seat(self, index: int, by: int) -> None:
        seat = self._setup.seats[index]
        self._replace(index, sl.Seat(seat.name, _next_of(kinds_of_player(), seat.computer, by)))

    def _replace(self, index: int, *new: sl.Seat) -> None:
        before = self._setup.seats
        seats = (*before[:index], *new, *before[index + 1 :])
        check_seats(sl.Seat(seat.name) for seat in seats)
        self._setup = attrs.evolve(self._setup, seats=seats)
        against_computer = any(seat.computer for seat in seats)
        if against_computer != any(seat.computer for seat in before):
            if against_computer:
                self._wanted_anyway = set(self._ticks.rules)
            for variant in sl.variants().values():
                if variant.against_computer and variant.name not in self._wanted_anyway:
                    self._ticks.set(variant, against_computer)

    # The board, the dice and the questions.

    def _board_rows(self) -> Iterator[Row]:
        setup, boards = self._setup, self._boards
        if not isinstance(typed := setup.board, str):
            return
        generated = typed.isdecimal()
        value = f"{typed} squares" if generated else Path(typed).name or "this game's own"
        about = _BOARD_HELP
        if board := boards.get(typed):
            value, about = f"{value} ({board.squares} squares)", f"{board.summary}. {about}"

        def shift(by: int) -> None:
            other = _SOME_SQUARES if typed in ("", *boards) else typed
            names = [*([""] if self._has_own_board else []), *boards, other]
            board = _next_of(names, typed, by)
            self._setup = attrs.evolve(setup, board=board, snakes=None, ladders=None)

        ask = self._asking("Board (a name, a number of squares or a file):", self._set_board, typed)
        yield Row("Board", value, about, "Type", ask, shift)
        for kind in ("snakes", "ladders") if generated else ():
            count = getattr(setup, kind)
            text = "" if count is None else str(count)
            accept = functools.partial(self._set_count, kind)
            ask = self._asking(f"How many {kind} (blank for the usual):", accept, text, "[0-9]")
            about = "They are laid out afresh for every game. Each leaves its own row."
            yield Row(f"  {kind.capitalize()}", text or "the usual number", about, "Type", ask)
        if generated:
            yield Row(
                "  Shuffle", "", "Lay the snakes and ladders out anew.", "Shuffle", self._shuffle
            )

    def _dice_row(self) -> Row:
        dice = str(self._setup.dice)
        about = "How many dice, and of how many faces: 2d6 is two ordinary dice."
        return Row("Dice", dice, about, "Type", self._asking("Dice:", self._set_dice, dice))

    def _set_board(self, text: str) -> None:
        self._try(attrs.evolve(self._setup, board=typed_path(text), snakes=None, ladders=None))

    def _set_count(self, kind: str, text: str) -> None:
        change: dict[str, Any] = {kind: int(text) if text else None}
        self._try(attrs.evolve(self._setup, **change))

    def _shuffle(self) -> None:
        self._layout = new_seed()

    def _questions_row(self) -> Row:
        typed = self._setup.questions if isinstance(self._setup.questions, str) else ""
        about = (
            "Ask your own, from a spreadsheet or a text file, in place of any that this game has."
        )
        ask = self._asking("File of questions (blank for none):", self._set_questions, typed)
        return Row("Your questions", Path(typed).name or "no file", about, "Type", ask)

    def _set_questions(self, text: str) -> None:
        self._try(attrs.evolve(self._setup, questions=typed_path(text)))
        if self._setup.questions:
            self._ticks.make_way_for(question_variant())

    def _set_dice(self, text: str) -> None:
        self._setup = attrs.evolve(self._setup, dice=str(sl.Dice.parse(text)))

    # The rules.

    def _rule_rows(self) -> Iterator[Row]:
        ticks, modes = self._ticks, self._ticks.offered("mode")

        def only_race() -> None:
            for mode in modes:
                ticks.set(mode, False)

        racing = not any(mode.name in ticks.rules for mode in modes)
        about = "The first pawn home wins. The other modes can be combined where that makes sense."
        yield Row(f"{ticks.box(racing)} Race", "", about, "Tick", only_race)
        yield from ticks.rows([*modes, *ticks.offered("setup")])
        house = [v.title for v in ticks.offered("house") if v.name in ticks.rules]
        house += ["Your questions"] if self._setup.questions else []
        about = "Extra rolls, cards, captures, your own questions, and whatever else is installed."
        further = HouseRules(self.shell, ticks, self._questions_row)
        yield Row("House rules...", listed(house), about, "Open", lambda: self.shell.open(further))
