"""Playing a game: one that this program holds, or one on a server."""

import contextlib
import sys

import click

import snakeladder as sl

from .._shared.lines import list_lines, on_line
from .._shared.rolls import read_faces, real_rolls
from .._shared.session import Session, computer_is_due
from .._shared.sitting import Sitting, leave_all
from .._streams import is_terminal
from .._text import escaped
from .dialogue import WORDS, Dialogue
from .talk import LEAVING, ask, if_slow, meanwhile, number_of, read, say, word_of

_REMATCH = "rematch to play again"


def play(sitting: Sitting) -> str | None:
    """Play until the input ends, or the player quits or lets the result stand.

    Returns any line of a script that was read after the game's end, and was not meant for it.
    """
    dialogue = (
        _SessionDialogue(sitting) if isinstance(sitting, Session) else _GuestDialogue(sitting)
    )
    unused = None
    try:
        with contextlib.suppress(*LEAVING):
            unused = dialogue.run()
    finally:
        dialogue.sitting.close()
    click.echo(leave_all(dialogue.sittings), err=True)
    return unused


class _SessionDialogue(Dialogue[Session]):
    """It also plays the computers, and offers undo, real dice, lines and saves."""

    commands_help = (
        "Press Enter to roll, or type the number on a real die or the key of a choice. "
        "You can also type hint, undo, redo, save NAME, board, help or quit. "
        "Type amend to mend a real roll, comment TEXT to remark on the last step, "
        "and line to list or change the lines that this game has taken."
    )
    words_after_the_end = (
        *Dialogue.words_after_the_end,
        *("u", "undo", "save", "amend", "line", "lines", "comment"),
    )

    def ways_on(self) -> list[str]:
        if self.sitting.can_undo:
            return ["undo to take back the last move", _REMATCH]
        return [_REMATCH] if self.view["stuck"] else []

    def let_computers_play(self) -> None:
        if computer_is_due(self.sitting.game.state) and not self.has_ended:
            with if_slow("The computer is thinking..."):
                self.sitting.let_computers_play()

    def obey(self, command: str, rest: str, line: str) -> None:
        session = self.sitting
        may_roll = session.is_up and not self.view["choices"]
        match command, rest:
            case "save", name:
                self._save(name or ask("Save as:"))
            case "undo", "":
                session.undo()
                self._tell_move(f"Back to step {session.game.step}.")
            case "redo", "":
                session.redo()
                self._tell_move(f"Forward to step {session.game.step}.")
            case "amend", text:
                self._amend(text)
            case "line" | "lines", "":
                say([*list_lines(session.game), "Type line and a number to go on with that one."])
            case "line", number:
                session.go_to(on_line(session.game, number_of(number)))
                self._tell_move(f"Line {number}, step {session.game.step}.")
            case "comment", text:
                session.go_to(session.game.comment(text))
                click.echo(f"Step {session.game.step} has {'your' if text else 'no'} comment.")
            case "rematch", "" if not self.has_ended:
                raise sl.IllegalCommand("a rematch can begin once this game is over")
            case "roll", faces if faces and may_roll:
                session.give(sl.Roll(read_faces(faces)))
            case _ if may_roll and line[:1].isdigit():
                session.give(sl.Roll(read_faces(line)))
            case _:
                super().obey(command, rest, line)

    def _tell_move(self, sentence: str) -> None:
        """Say where the game now is, and any result, in place of the steps that lead there."""
        self.mark_told(self.sitting.game)
        say([sentence, self.view["due"]] if self.view["over"] else [sentence])

    def _amend(self, text: str) -> None:
        step, _, faces = text.partition(" ")
        if not step:
            if not (rolls := real_rolls(self.sitting.game)):
                raise sl.IllegalCommand("no roll of real dice has been typed in this game")
            say(reversed(rolls.values()))
            if not (step := ask("Which step is wrong? (Enter for none):")):
                return
        told = self.sitting.amend(number_of(step), read_faces(faces or ask("What was rolled?")))
        self._tell_move(told)

    def _save(self, name: str) -> None:
        path = self.sitting.file_named(name)
        question = escaped(f"{path} exists. Overwrite it? (yes or no)")
        if not self.sitting.would_overwrite(path) or word_of(ask(question), ("no", "yes")) == "yes":
            click.echo(self.sitting.save_copy(path))


class _GuestDialogue(Dialogue[Sitting]):
    """It tells the others' steps as they come, also while it waits for a line."""

    commands_help = (
        "Press Enter to roll, or type the key of a choice. Or type hint, board, help or quit."
    )

    @property
    def is_waiting(self) -> bool:
        return not self.sitting.is_up

    def ways_on(self) -> list[str]:
        return [_REMATCH] if self.sitting.can_rematch else []

    def read(self) -> str:
        """A typed line is obeyed at once. A piped one waits for this seat's go, unless it quits."""
        try:
            with meanwhile(self._tell_news):
                line = read()
        except EOFError:
            if not is_terminal(sys.stdin):
                self._wait_for_a_go()
            raise
        if not is_terminal(sys.stdin) and word_of(line, WORDS) != "quit":
            self._wait_for_a_go()
        return line

    def _wait_for_a_go(self) -> None:
        self._tell_news()
        while not (self.has_ended or (self.sitting.is_up and self.sitting.game is self.told)):
            self.sitting.wait(self.told)
            self._tell_news()

    def _tell_news(self) -> None:
        told = self.told
        if self.sitting.game is told and not self.sitting.notices:
            return
        if is_terminal(sys.stdin):
            click.echo()  # The cursor is at the end of a prompt.
        self.catch_up()
        if self.told is not told:
            self.tell_position()
        self.prompt()
