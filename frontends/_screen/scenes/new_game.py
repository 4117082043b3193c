"""The screen that sets a game up."""

import functools
from collections.abc import Callable, Iterator, Sequence
from typing import Any

import attrs

import snakeladder as sl

from ..._cli.options import find_board
from ..._session import presets
from ..._session.session import Session, typed_path, warnings_into
from ..._session.settings import Plan
from ..._session.setup import check_seats, default_names, new_seed
from ..._text import listed
from ..keys import Key
from ..prompt import Prompt
from ..shell import Shell
from .menu import Menu, Row
from .play import sit_down
from .variants import HouseRules, TickedRules, offered

_SEATS = 8
_SOME_SQUARES = "80"
_BOARD_HELP = "Press Enter to type any number of squares, or the path of a board file."


def _next_of(options: Sequence[Any], now: object, by: int) -> Any:
    return options[(options.index(now) + by) % len(options)] if now in options else options[0]


def _board(plan: Plan, seed: int) -> sl.Board:
    counts = (plan.snakes, plan.ladders) if plan.board.isdecimal() else (None, None)
    return find_board(plan.board, *counts, seed)


class NewGame(Menu):
    title = "New game"

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._plan = shell.settings.plan
        self._ticks = TickedRules(shell, self._plan.rules)
        self._presets = presets.plans()
        self._own = Plan()
        """The setup to come back to after looking through the presets."""

    def own_keys(self) -> Sequence[Key]:
        start = Key("s", "Start", self._start, listed=lambda: self.cursor > 0)
        return [self.other_key("delete backspace x", "Remove"), start]

    def rows(self) -> Sequence[Row]:
        groups = {
            "Players": self._seat_rows(),
            "Game": self._board_rows(),
            "Mode": self._rule_rows(),
        }
        rows = [self._start_row()]
        for heading, (first, *others) in groups.items():
            rows += [attrs.evolve(first, heading=heading), *others]
        return rows

    def _start(self) -> None:
        plan, seed, notices = self._plan, new_seed(), list[str]()
        seats = [sl.Computer(s.name, s.computer) if s.computer else s.name for s in plan.seats]
        with warnings_into(notices):
            board = _board(plan, seed)
        game = sl.Game.new(seats, board, self._ticks.built(), plan.dice, seed)
        self.shell.remember(plan=self._filled_in())
        self.shell.tell(*notices)
        sit_down(self.shell, Session.begin(self.shell.folder, game))

    def _filled_in(self) -> Plan:
        return attrs.evolve(self._plan, rules=self._ticks.rules)

    def _asking(
        self, question: str, accept: Callable[[str], None], text: str, pattern: str = "."
    ) -> Callable[[], None]:
        return lambda: self.shell.ask(Prompt(question, accept, text, pattern))

    # Presets. They share the first row, so that nobody has to step over them.

    def _start_row(self) -> Row:
        preset = self._preset()
        about = "Left and Right choose a ready-made game. Or change anything below first."
        value, about = (preset.title, preset.text) if preset else ("No preset", about)
        return Row("Start the game", value, about, "Start", self._start, self._shift_preset)

    def _preset(self) -> sl.Preset | None:
        """The one that the form now matches, whoever is playing."""
        setup = attrs.evolve(self._filled_in(), seats=Plan().seats)
        return next((preset for preset, plan in self._presets.items() if plan == setup), None)

    def _shift_preset(self, by: int) -> None:
        if (now := self._preset()) is None:
            self._own = self._filled_in()
        preset = _next_of([None, *self._presets], now, by)
        plan = self._presets[preset] if preset else self._own
        self._plan = attrs.evolve(plan, seats=self._plan.seats)
        self._ticks = TickedRules(self.shell, plan.rules)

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

    def _add(self, name: str) -> None:
        self._replace(len(self._plan.seats), sl.Seat(name.strip()))

    def _rename(self, index: int, name: str) -> None:
        self._replace(index, attrs.evolve(self._plan.seats[index], name=name.strip()))

    def _shift_seat(self, index: int, by: int) -> None:
        seat = self._plan.seats[index]
        usual = sl.Computer(seat.name).level
        levels = [None, *sorted(sl.computers(), key=lambda level: level != usual)]
        self._replace(index, sl.Seat(seat.name, _next_of(levels, seat.computer, by)))

    def _replace(self, index: int, *new: sl.Seat) -> None:
        before = self._plan.seats
        seats = (*before[:index], *new, *before[index + 1 :])
        check_seats(seat.name for seat in seats)
        self._plan = attrs.evolve(self._plan, seats=seats)
        against_computer = any(seat.computer for seat in seats)
        if against_computer != any(seat.computer for seat in before):
            for variant in sl.variants().values():
                if variant.against_computer:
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
            about = "They are laid out afresh for every game."
            yield Row(f"  {kind.capitalize()}", text or "the usual number", about, "Type", ask)
        about = "How many dice, and of how many faces: 2d6 is two ordinary dice."
        yield Row(
            "Dice", plan.dice, about, "Type", self._asking("Dice:", self._set_dice, plan.dice)
        )

    def _set_board(self, text: str) -> None:
        self._try(attrs.evolve(self._plan, board=typed_path(text), snakes=None, ladders=None))

    def _set_count(self, kind: str, text: str) -> None:
        change: dict[str, Any] = {kind: int(text) if text else None}
        self._try(attrs.evolve(self._plan, **change))

    def _try(self, plan: Plan) -> None:
        notices: list[str] = []
        with warnings_into(notices):
            _board(plan, seed=0)
        self.shell.tell(*notices)
        self._plan = plan

    def _set_dice(self, text: str) -> None:
        self._plan = attrs.evolve(self._plan, dice=str(sl.Dice.parse(text)))

    # The rules.

    def _rule_rows(self) -> Iterator[Row]:
        ticks, modes = self._ticks, offered("mode")

        def only_race() -> None:
            for mode in modes:
                ticks.set(mode, False)

        racing = not any(mode.name in ticks.rules for mode in modes)
        about = "The first pawn home wins. The other modes can be combined where that makes sense."
        yield Row(f"{ticks.box(racing)} Race", "", about, "Tick", only_race)
        yield from ticks.rows([*modes, *offered("setup")])
        house = listed(v.title for v in offered("house") if v.name in ticks.rules)
        about = "Extra rolls, cards, captures and whatever else is installed."
        further = HouseRules(self.shell, ticks)
        yield Row("House rules...", house, about, "Open", lambda: self.shell.open(further))
