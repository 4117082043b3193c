"""What is said and understood in any game, whether it is held here or on a server."""

import abc
import contextlib
import functools
import itertools
import sys
from collections.abc import Callable
from typing import Generic, TypeVar

import click

import snakeladder as sl

from .._shared.choices import choice_meant
from .._shared.hindsight import look_back
from .._shared.hints import hints_for, rules_for_hints
from .._shared.setup import name_meant, read_seat
from .._shared.sitting import Sitting, leads_to
from .._shared.view import View, view_of
from .._streams import is_terminal
from .._text import quoted
from . import layout
from .talk import complain, if_slow, prompt, read, say, word_of

_Held = TypeVar("_Held", bound=Sitting)

WORDS = (
    *("roll", "undo", "redo", "save", "board", "help", "instructions", "quit"),
    *("hint", "computer", "person"),
)
"""A letter stands for the first word that begins with it."""
_WHOLE_WORDS = ("amend", "line", "lines", "comment", "rematch")
_SEATS_HELP = "Type computer NAME to hand a seat over, and person NAME to take it back."


class Dialogue(abc.ABC, Generic[_Held]):
    commands_help: str
    words_after_the_end: tuple[str, ...] = ("rematch", "board")
    """Any other line lets the result stand."""

    def __init__(self, sitting: _Held) -> None:
        self.sitting = sitting
        self.sittings = [sitting]
        """The first game and its rematches."""
        self.told = sitting.game
        """The game as the player has last been told it."""
        self.view = view_of(self.told)

    @property
    def has_ended(self) -> bool:
        return self.view["over"] or bool(self.view["stuck"])

    @property
    def is_waiting(self) -> bool:
        """Whether the next step is up to someone at another terminal."""
        return False

    @abc.abstractmethod
    def ways_on(self) -> list[str]:
        """What can be typed once the game has ended, each with what it does."""

    @property
    def _help(self) -> str:
        seats = any(map(self.sitting.can_reseat, self.told.state.names))
        return f"{self.commands_help} {_SEATS_HELP}" if seats else self.commands_help

    def run(self) -> str | None:
        """Returns any line of a script that was read after the end, and was not meant for it."""
        say([self.sitting.instructions, "", self._help, "", *self.told.narrate()])
        while True:
            self._attempt(self.let_computers_play)
            self.tell_position()
            if self.has_ended and not self.ways_on():
                return None
            self.prompt()
            line = self.read()
            if self.has_ended and line.partition(" ")[0].lower() not in self.words_after_the_end:
                return None if is_terminal(sys.stdin) else line
            self._attempt(functools.partial(self._obey_line, line))

    def let_computers_play(self) -> None:
        """A server plays its own."""

    def read(self) -> str:
        return read()

    # Telling.

    def _attempt(self, action: Callable[[], object]) -> None:
        try:
            action()
        except sl.SnakeLadderError as error:
            self.catch_up()
            complain(error)
        self.catch_up()

    def catch_up(self) -> None:
        """Tell what has happened since the last time."""
        told, game = self.told, self.sitting.game
        if game is not told:
            first = told.step + 1 if leads_to(told, game) else game.step
            say(game.narrate(range(first, game.step + 1)))
            self.mark_told(game)
        while self.sitting.notices:
            complain(self.sitting.notices.pop(0))

    def mark_told(self, game: sl.Game) -> None:
        self.told, self.view = game, view_of(game)

    def tell_position(self) -> None:
        view = self.view
        if view["stuck"]:
            say(["", f"{view['due']}. {view['stuck']}"])
        elif view["over"]:
            say(["", *_luck(self.told), *layout.results(self.told, view)])
            say(["", "Over all games:", *layout.statistics(self.sitting.folder)])
        elif not self.is_waiting:
            say([layout.standing(view), *layout.choices(view)])

    def prompt(self) -> None:
        view = self.view
        if not self.has_ended:
            prompt(f"Waiting for {view['current']}." if self.is_waiting else f"{view['due']}:")
        elif ways := self.ways_on():
            prompt(f"Press Enter to leave, or type {', or '.join(ways)}.")
        else:
            prompt("Press Enter to leave.")

    # Obeying.

    def _obey_line(self, line: str) -> None:
        index = choice_meant(self.view["choices"], line) if self.sitting.is_up else None
        word, _, rest = line.partition(" ")
        # A key wins over the first letter of a command, but an answer never hides a whole command.
        if index is not None and line.lower() not in (*WORDS, *_WHOLE_WORDS):
            self.sitting.give(sl.Choose(index))
        else:
            command = word.lower() if word.lower() in _WHOLE_WORDS else word_of(word, WORDS)
            self.obey(command, rest.strip(), line)

    def obey(self, command: str, rest: str, line: str) -> None:
        """`command` is the word that the line's first stands for, or is empty if there is none."""
        view, choices = self.view, self.view["choices"]
        match command, rest:
            case "rematch", "":
                self._rematch()
            case "board", "":
                say(layout.board(self.told))
            case "help" | "instructions", "":
                say([self.sitting.instructions, "", self._help])
            case "quit", "":
                raise EOFError
            # During a question a lone C is a slip, and must not give the seat away.
            case "computer" | "person" as kind, name if not (view["prompt"] and len(line) == 1):
                self._reseat(name or self.told.state.roller.name, to_computer=kind == "computer")
            case _ if not self.sitting.is_up:
                pass
            case "hint", "":
                _hint(self.told, view)
            case "roll", "" if choices and choices[0]["label"] == "Roll":
                self.sitting.give(sl.Choose(0))
            case _ if choices:
                first, last = choices[0]["key"], choices[-1]["key"]
                raise sl.IllegalCommand(f"type a key from {first} to {last}, or help")
            case "roll", "":
                self.sitting.give(sl.Roll())
            case _:
                raise sl.IllegalCommand(f"{quoted(line)} is not a command. {self._help}")

    def _rematch(self) -> None:
        before, self.sitting = self.sitting, self.sitting.rematch()
        if self.sitting is not before:
            before.close()
            self.sittings.append(self.sitting)
        game = self.sitting.game
        say(game.narrate(range(game.step + 1)))
        self.mark_told(game)

    def _reseat(self, typed: str, *, to_computer: bool) -> None:
        state = self.told.state
        if (name := name_meant(typed, state.names)) in state.names:
            level = str(sl.Computer(name).level)
        else:
            seat = read_seat(typed, computer=True)
            name, level = state.player(name_meant(seat.name, state.names)).name, str(seat.computer)
        if not self.sitting.can_reseat(name):
            raise sl.IllegalCommand(f"{name}'s seat cannot be changed from here")
        self.sitting.give(sl.Reseat(name, level if to_computer else None))


def _hint(game: sl.Game, view: View) -> None:
    """Advice comes at once, and its figures when they have been worked out."""
    with if_slow("Working out a hint..."):
        rules = rules_for_hints(game)
        hints = first = hints_for(game.state, rules, quick=True)
        if first.advice:
            click.echo(first.advice)
        if not first.final:
            hints = hints_for(game.state, rules)
    if not hints.texts:
        raise sl.IllegalCommand(hints.heading)
    labels = [f"{choice['key']}. {choice['label']}: " for choice in view["choices"]]
    lines = itertools.zip_longest(labels, hints.texts, fillvalue="")
    say([f"{hints.heading}:", *(f"  {label}{text}" for label, text in lines)])
    if hints.advice != first.advice:
        click.echo(f"On a closer look: {hints.advice}")


def _luck(game: sl.Game) -> list[str]:
    """What the dice did for each player. It can take seconds, so a script is not kept waiting."""
    if is_terminal(sys.stdin):
        with contextlib.suppress(KeyboardInterrupt), if_slow("Weighing the luck (Ctrl-C skips)..."):
            if dice := look_back(game).dice:
                return [dice]
    return []
