"""Playing a game."""

import contextlib
import sys
from collections.abc import Callable

import click

import snakeladder as sl
from snakeladder.storage import tallies

from .._session import phrases, report
from .._session.session import Session, read_faces
from .._session.sitting import Sitting, leads_to
from .._streams import is_terminal
from .._text import counted, escaped, quoted
from .records import statistics
from .talk import LEAVING, ask, complain, say, word_of

_HELP = "Press Enter to roll, or type the number of a choice. Or type board, help or quit."
_HELP_HERE = (
    "Press Enter to roll, or type the number on a real die or of a choice. "
    "You can also type undo, redo, save NAME, board, help or quit."
)
_ENDING_HELP = "Press Enter to leave, or type undo to take back the last move."
_WORDS = ("roll", "undo", "redo", "save", "board", "help", "instructions", "quit")


def play(session: Sitting) -> str | None:
    """Play until the input ends, or the player quits or lets the result stand.

    Returns any line of a script that was read after the game's end, and was not meant for it.
    """
    unused = None
    with contextlib.closing(session), contextlib.suppress(*LEAVING):
        unused = _Talk(session).run()
    click.echo(session.leave(), err=True)
    return unused


class _Talk:
    def __init__(self, session: Sitting) -> None:
        self._session = session
        self._here = session if isinstance(session, Session) else None
        self._help = _HELP_HERE if self._here else _HELP
        self._told = session.game

    def run(self) -> str | None:
        session = self._session
        say([session.instructions, "", self._help, "", *self._told.narrate()])
        while True:
            if self._here:
                self._attempt(self._here.let_computers_play)
            state = self._told.state
            if state.over:
                say(_summary(session))
                if not (self._here and self._here.can_undo):
                    return None
                if word_of(line := ask(_ENDING_HELP), ("leave", "undo")) != "undo":
                    return None if is_terminal(sys.stdin) else line
                self._obey(line)
            elif self._here or session.is_up:
                self._attempt(lambda: self._obey(ask(_question(self._catch_up().state))))
            else:
                self._attempt(lambda: session.wait(self._told))

    def _attempt(self, action: Callable[[], object]) -> None:
        try:
            action()
        except sl.SnakeLadderError as error:
            self._catch_up()
            complain(error)
        self._catch_up()

    def _catch_up(self) -> sl.Game:
        """Tell what has happened since the last time."""
        told, game = self._told, self._session.game
        say(game.narrate(range(told.step + 1 if leads_to(told, game) else 0, game.step + 1)))
        while self._session.notices:
            complain(self._session.notices.pop(0))
        self._told = game
        return game

    def _obey(self, line: str) -> None:
        game, here, give = self._told, self._here, self._session.give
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
                say([self._session.instructions, "", self._help])
            case "quit", "":
                raise EOFError
            case _ if not self._session.is_up:
                pass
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


def _question(state: sl.State) -> str:
    choices = [f"  {number}. {choice.label}" for number, choice in enumerate(state.choices, 1)]
    return "\n".join([report.standing(state), *choices, f"{phrases.due(state)}:"])


def _save(session: Session, name: str) -> None:
    path = session.file_named(name)
    question = escaped(f"{path} exists. Overwrite it? (yes or no)")
    if not session.would_overwrite(path) or word_of(ask(question), ("no", "yes")) == "yes":
        click.echo(session.save_copy(path))


def _summary(session: Sitting) -> list[str]:
    lines = [
        f"{tally.name}: {counted(tally.rolls, 'roll')}, {counted(tally.snakes, 'snake')}, "
        f"{counted(tally.ladders, 'ladder')}, score {tally.score:,}."
        for tally in tallies(session.game)
    ]
    return ["", *lines, "", "Over all games:", *statistics(session.folder)]
