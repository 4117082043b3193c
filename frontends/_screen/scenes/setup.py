"""The form that sets a game up."""

import functools
import re
from collections.abc import Callable, Iterator, Sequence
from typing import Any

import attrs
from prompt_toolkit.application import get_app
from prompt_toolkit.layout import Container, DynamicContainer, HSplit, VSplit

import snakeladder as sl

from ..._cli.options import find_board
from ..._shared.session import Session, typed_path, warnings_into
from ..._shared.settings import Plan
from ..._shared.setup import check_seats, default_names, kinds_of_player, new_seed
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


def _board(plan: Plan, seed: int) -> sl.Board:
    if re.fullmatch("[0-9]{1,30}", plan.board):
        return sl.Board.generate(int(plan.board), plan.snakes, plan.ladders, seed, across_rows=True)
    return find_board(plan.board, None, None, seed)


class Setup(Menu):
    """A `board` that is given takes the place of the plan's, and cannot be changed here."""

    def __init__(self, shell: Shell, name: str, plan: Plan, board: sl.Board | None = None) -> None:
        super().__init__(shell)
        self.title = f"New game: {name}"
        self._plan = plan
        self._given = board
        self._ticks = TickedRules(shell, plan.rules)
        self._wanted_anyway: set[str] = set()
        """What was ticked before a computer was seated, and so stays when it leaves."""
        self._layout = new_seed()
        """The seed of a generated board."""
        self._shown: tuple[object, sl.Board] | None = None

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
            "Game": iter([*(() if self._given else self._board_rows()), self._dice_row()]),
            "Mode": self._rule_rows(),
        }
        about = "Or change the players, the board or the rules first."
        rows = [Row("Start the game", "", about, "Start", self.start)]
        for heading, (first, *others) in groups.items():
            rows += [attrs.evolve(first, heading=heading), *others]
        return rows

    def board(self) -> sl.Board:
        """The one that would be played. It is kept, since every redraw asks for it."""
        if not self._shown or self._shown[0] != self._recipe(self._plan):
            self._try(self._plan)
        assert self._shown
        return self._shown[1]

    def _recipe(self, plan: Plan) -> object:
        return plan.board, plan.snakes, plan.ladders, self._layout

    def start(self) -> None:
        plan = attrs.evolve(self._plan, rules=self._ticks.rules)
        seats = [sl.Computer(s.name, s.computer) if s.computer else s.name for s in plan.seats]
        self._try(self._plan)  # A board's file may have changed since it was shown.
        game = sl.Game.new(seats, self.board(), self._ticks.built(), plan.dice, new_seed())
        if not self._given:
            self.shell.remember(plan=plan, begun=True)
        sit_down(self.shell, Session.begin(self.shell.folder, game))

    def _asking(
        self, question: str, accept: Callable[[str], None], text: str, pattern: str = "."
    ) -> Callable[[], None]:
        return lambda: self.shell.ask(Prompt(question, accept, text, pattern))

    # Players.

    def _seat_rows(self) -> Iterator[Row]:
        seats = self._plan.seats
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
        """Of each player in turn, from this one."""

        def accept(name: str) -> None:
            self._rename(index, name)
            self.ask_for_names(index + 1)

        if index < len(seats := self._plan.seats):
            self.shell.ask(Prompt(f"Name of player {index + 1}:", accept, seats[index].name))

    def _add(self, name: str) -> None:
        self._replace(len(self._plan.seats), sl.Seat(name.strip()))

    def _rename(self, index: int, name: str) -> None:
        self._replace(index, attrs.evolve(self._plan.seats[index], name=name.strip()))

    def _shift_seat(self, index: int, by: int) -> None:
        seat = self._plan.seats[index]
        self._replace(index, sl.Seat(seat.name, _next_of(kinds_of_player(), seat.computer, by)))

    def _replace(self, index: int, *new: sl.Seat) -> None:
        before = self._plan.seats
        seats = (*before[:index], *new, *before[index + 1 :])
        check_seats(seat.name for seat in seats)
        self._plan = attrs.evolve(self._plan, seats=seats)
        against_computer = any(seat.computer for seat in seats)
        if against_computer != any(seat.computer for seat in before):
            if against_computer:
                self._wanted_anyway = set(self._ticks.rules)
            for variant in sl.variants().values():
                if variant.against_computer and variant.name not in self._wanted_anyway:
                    self._ticks.set(variant, against_computer)

    # The board and the dice.

    def _board_rows(self) -> Iterator[Row]:
        plan = self._plan
        generated = plan.board.isdecimal()
        value = f"{plan.board} squares" if generated else plan.board
        about = _BOARD_HELP
        if plan.board in sl.boards():
            board = sl.Board.named(plan.board)
            value, about = f"{value} ({board.squares} squares)", f"{board.summary}. {about}"

        def shift(by: int) -> None:
            boards = [*sl.boards(), _SOME_SQUARES if plan.board in sl.boards() else plan.board]
            self._plan = attrs.evolve(plan, board=_next_of(boards, plan.board, by))

        question = f"Board ({', '.join(sl.boards())}, a number or a file):"
        ask = self._asking(question, self._set_board, plan.board)
        yield Row("Board", value, about, "Type", ask, shift)
        for kind in ("snakes", "ladders") if generated else ():
            count = getattr(plan, kind)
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
        dice = self._plan.dice
        about = "How many dice, and of how many faces: 2d6 is two ordinary dice."
        return Row("Dice", dice, about, "Type", self._asking("Dice:", self._set_dice, dice))

    def _set_board(self, text: str) -> None:
        self._try(attrs.evolve(self._plan, board=typed_path(text), snakes=None, ladders=None))

    def _set_count(self, kind: str, text: str) -> None:
        change: dict[str, Any] = {kind: int(text) if text else None}
        self._try(attrs.evolve(self._plan, **change))

    def _shuffle(self) -> None:
        self._layout = new_seed()

    def _try(self, plan: Plan) -> None:
        """Take the plan, unless its board cannot be had."""
        notices: list[str] = []
        with warnings_into(notices):
            board = self._given or _board(plan, self._layout)
        self.shell.tell(*notices)
        self._plan, self._shown = plan, (self._recipe(plan), board)

    def _set_dice(self, text: str) -> None:
        self._plan = attrs.evolve(self._plan, dice=str(sl.Dice.parse(text)))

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
        house = listed(v.title for v in ticks.offered("house") if v.name in ticks.rules)
        about = "Extra rolls, cards, captures and whatever else is installed."
        further = HouseRules(self.shell, ticks)
        yield Row("House rules...", house, about, "Open", lambda: self.shell.open(further))
