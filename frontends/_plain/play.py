"""Playing a game."""

import contextlib
import itertools
import sys
from collections.abc import Callable

import click

import snakeladder as sl

from .._shared import phrases, report
from .._shared.hints import hints_for, rules_for_hints
from .._shared.session import Session, computer_is_due, read_faces
from .._shared.setup import name_meant
from .._shared.sitting import Sitting, leads_to
from .._streams import is_terminal
from .._text import escaped, quoted
from .records import statistics, summary
from .talk import LEAVING, as_soon_as, ask, complain, if_slow, say, word_of

_HELP = "Press Enter to roll, or type a choice's number. Or type hint, board, help or quit."
_HELP_HERE = (
    "Press Enter to roll, or type the number on a real die or of a choice. "
    "You can also type hint, undo, redo, save NAME, board, help or quit."
)
_SEATS_HELP = "Type computer NAME to hand a seat over, and person NAME to take it back."
_REMATCH = "Another player has started a rematch. Press Enter to play, or type quit."
_WORDS = (
    *("roll", "undo", "redo", "save", "board", "help", "instructions", "quit"),
    *("hint", "computer", "person"),
)
"""A letter stands for the first word that begins with it."""


def play(session: Sitting) -> str | None:
    """Play until the input ends, or the player quits or lets the result stand.

    Returns any line of a script that was read after the game's end, and was not meant for it.
    """
    talk, unused = _Talk(session), None
    try:
        with contextlib.suppress(*LEAVING):
            unused = talk.run()
    finally:
        talk.session.close()
    click.echo(talk.session.leave(), err=True)
    return unused


class _Talk:
    def __init__(self, session: Sitting) -> None:
        self.session = session
        self._told = session.game

    @property
    def _here(self) -> Session | None:
        return self.session if isinstance(self.session, Session) else None

    @property
    def _help(self) -> str:
        seats = any(map(self.session.can_reseat, self._told.state.names))
        return (_HELP_HERE if self._here else _HELP) + (f" {_SEATS_HELP}" if seats else "")

    def run(self) -> str | None:
        say([self.session.instructions, "", self._help, "", *self._told.narrate()])
        while True:
            self._attempt(self._let_computers_play)
            if self._told.state.over:
                say(self._summary())
                if not (self._here.can_undo if self._here else self.session.can_rematch):
                    return None
                if (line := self._ask_at_the_end()) is not None:
                    return None if is_terminal(sys.stdin) else line
            elif self._here or self.session.is_up:
                self._attempt(lambda: self._obey(ask(_question(self._told.state))))
            else:
                self._attempt(lambda: self.session.wait(self._told))

    def _let_computers_play(self) -> None:
        if (here := self._here) and computer_is_due(here.game.state):
            with if_slow("The computer is thinking..."):
                here.let_computers_play()

    def _summary(self) -> list[str]:
        ever = ["", "Over all games:", *statistics(self._here.folder)] if self._here else []
        return ["", *summary(self._told), *ever]

    def _ask_at_the_end(self) -> str | None:
        """Returns the line with which the player leaves, if they do."""
        here = self._here
        undo = "undo to take back the last move, or " if here else ""
        with as_soon_as(self._is_behind, _REMATCH):
            line = ask(f"Press Enter to leave, or type {undo}rematch to play again.")
        if self._is_behind():
            return line if word_of(line, _WORDS) == "quit" else None
        if line.lower() == "rematch":
            self._attempt(self._rematch)
        elif here and word_of(line, ("leave", "undo")) == "undo":
            self._obey(line)
        else:
            return line
        return None

    def _is_behind(self) -> bool:
        return self.session.game is not self._told

    def _rematch(self) -> None:
        before, self.session = self.session, self.session.rematch()
        if self.session is not before:
            before.close()

    def _attempt(self, action: Callable[[], object]) -> None:
        try:
            action()
        except sl.SnakeLadderError as error:
            self._catch_up()
            complain(error)
        self._catch_up()

    def _catch_up(self) -> sl.Game:
        """Tell what has happened since the last time."""
        told, game = self._told, self.session.game
        say(game.narrate(range(told.step + 1 if leads_to(told, game) else 0, game.step + 1)))
        while self.session.notices:
            complain(self.session.notices.pop(0))
        self._told = game
        return game

    def _obey(self, line: str) -> None:
        game, here, give = self._told, self._here, self.session.give
        word, _, rest = line.partition(" ")
        match word_of(word, _WORDS), rest:
            case "save", name if here:
                _save(here, name or ask("Save as:"))
            case "undo" | "redo" as verb, "" if here:
                (here.undo if verb == "undo" else here.redo)()
                self._told = here.game
                click.echo(f"{'Back' if verb == 'undo' else 'Forward'} to step {here.game.step}.")
            case "board", "":
                say(report.board(game.state))
            case "help" | "instructions", "":
                say([self.session.instructions, "", self._help])
            case "quit", "":
                raise EOFError
            case "computer" | "person" as kind, name:
                self._reseat(name.strip() or game.state.roller.name, to_computer=kind == "computer")
            case _ if not self.session.is_up:
                pass
            case "hint", "":
                say(_hints(game))
            case "roll", "" if game.state.choices and game.state.choices[0].label == "Roll":
                give(sl.Choose(0))
            case _ if game.state.choices:
                numbers = [str(number) for number in range(1, len(game.state.choices) + 1)]
                if line not in numbers:
                    raise sl.IllegalCommand(f"type a number from 1 to {numbers[-1]}, or help")
                give(sl.Choose(numbers.index(line)))
            case "roll", "":
                give(sl.Roll())
            case "roll", faces if here:
                give(sl.Roll(tuple(read_faces(faces))))
            case _ if here and line[0].isdigit():
                give(sl.Roll(tuple(read_faces(line))))
            case _:
                raise sl.IllegalCommand(f"{quoted(line)} is not a command. {self._help}")

    def _reseat(self, typed: str, *, to_computer: bool) -> None:
        state = self._told.state
        name, colon, level = (part.strip() for part in typed.rpartition(":"))
        whole, name = name_meant(typed, state.names), name_meant(name, state.names)
        if whole in state.names or not colon:
            seat = sl.Computer(state.player(whole).name)
        else:
            seat = sl.Computer(state.player(name).name, sl.computers().find(level))
        if not self.session.can_reseat(seat.name):
            raise sl.IllegalCommand(f"{seat.name}'s seat cannot be changed from here")
        self.session.give(sl.Reseat(seat.name, str(seat.level) if to_computer else None))


def _hints(game: sl.Game) -> list[str]:
    with if_slow("Working out a hint..."):
        hints = hints_for(game.state, rules_for_hints(game))
    if not hints.texts:
        raise sl.IllegalCommand(hints.heading)
    labels = [f"{n}. {choice.label}: " for n, choice in enumerate(game.state.choices, 1)]
    lines = itertools.zip_longest(labels, hints.texts, fillvalue="")
    return [f"{hints.heading}:", *(f"  {label}{text}" for label, text in lines)]


def _question(state: sl.State) -> str:
    choices = [f"  {number}. {choice.label}" for number, choice in enumerate(state.choices, 1)]
    return "\n".join([report.standing(state), *choices, f"{phrases.due(state)}:"])


def _save(session: Session, name: str) -> None:
    path = session.file_named(name)
    question = escaped(f"{path} exists. Overwrite it? (yes or no)")
    if not session.would_overwrite(path) or word_of(ask(question), ("no", "yes")) == "yes":
        click.echo(session.save_copy(path))
