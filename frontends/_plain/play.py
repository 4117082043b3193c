"""Playing a game."""

import contextlib
import functools
import itertools
import sys
from collections.abc import Callable

import click

import snakeladder as sl

from .._shared.choices import choice_meant
from .._shared.hindsight import look_back
from .._shared.hints import hints_for, rules_for_hints
from .._shared.lines import list_lines, on_line, real_rolls
from .._shared.session import Session, computer_is_due, read_faces
from .._shared.setup import name_meant, read_seat
from .._shared.sitting import Sitting, leads_to
from .._shared.view import View, view_of
from .._streams import is_terminal
from .._text import escaped, quoted
from . import layout
from .talk import LEAVING, ask, complain, if_slow, meanwhile, number_of, prompt, read, say, word_of

_GUEST_HELP = "Press Enter to roll, or type the key of a choice. Or type hint, board, help or quit."
_SESSION_HELP = (
    "Press Enter to roll, or type the number on a real die or the key of a choice. "
    "You can also type hint, undo, redo, save NAME, board, help or quit. "
    "Type amend to mend a real roll, comment TEXT to remark on the last step, "
    "and line to list or change the lines that this game has taken."
)
_SEATS_HELP = "Type computer NAME to hand a seat over, and person NAME to take it back."
_WORDS = (
    *("roll", "undo", "redo", "save", "board", "help", "instructions", "quit"),
    *("hint", "computer", "person"),
)
"""A letter stands for the first word that begins with it."""
_WHOLE_WORDS = ("amend", "line", "lines", "comment", "rematch")


def play(sitting: Sitting) -> str | None:
    """Play until the input ends, or the player quits or lets the result stand.

    Returns any line of a script that was read after the game's end, and was not meant for it.
    """
    dialogue, unused = _Dialogue(sitting), None
    try:
        with contextlib.suppress(*LEAVING):
            unused = dialogue.run()
    finally:
        dialogue.sitting.close()
    click.echo(dialogue.sitting.leave(), err=True)
    return unused


class _Dialogue:
    def __init__(self, sitting: Sitting) -> None:
        self.sitting = sitting
        self._told = sitting.game
        """The game as the player has last been told it."""
        self._view = view_of(self._told)

    @property
    def _session(self) -> Session | None:
        """The sitting, if the game is held here and not by a server."""
        return self.sitting if isinstance(self.sitting, Session) else None

    @property
    def _has_ended(self) -> bool:
        return self._view["over"] or bool(self._view["stuck"])

    @property
    def _help(self) -> str:
        seats = any(map(self.sitting.can_reseat, self._told.state.names))
        keys = _SESSION_HELP if self._session else _GUEST_HELP
        return f"{keys} {_SEATS_HELP}" if seats else keys

    def run(self) -> str | None:
        say([self.sitting.instructions, "", self._help, "", *self._told.narrate()])
        while True:
            self._attempt(self._let_computers_play)
            self._tell_position()
            if self._has_ended and not self._ways_on():
                return None
            self._prompt()
            line = read() if self._session else self._read_while_others_play()
            if self._has_ended and not self._goes_on_after_the_end(line):
                return None if is_terminal(sys.stdin) else line
            self._attempt(functools.partial(self._obey, line))

    # Telling.

    def _attempt(self, action: Callable[[], object]) -> None:
        try:
            action()
        except sl.SnakeLadderError as error:
            self._catch_up()
            complain(error)
        self._catch_up()

    def _catch_up(self) -> None:
        """Tell what has happened since the last time."""
        told, game = self._told, self.sitting.game
        if game is not told:
            first = told.step + 1 if leads_to(told, game) else game.step
            self._jump(game, *game.narrate(range(first, game.step + 1)))
        while self.sitting.notices:
            complain(self.sitting.notices.pop(0))

    def _jump(self, game: sl.Game, *sentences: str) -> None:
        """Say only this of how the game came to where it is."""
        say(sentences)
        self._told, self._view = game, view_of(game)

    def _tell_position(self) -> None:
        view = self._view
        if view["stuck"]:
            say(["", f"{view['due']}. {view['stuck']}"])
        elif view["over"]:
            say(["", *_luck(self._told), *layout.results(self._told, view)])
            say(["", "Over all games:", *layout.statistics(self.sitting.folder)])
        elif self._session or self.sitting.is_up:
            say([layout.standing(view), *layout.choices(view)])

    def _prompt(self) -> None:
        if not self._has_ended:
            is_up = self._session or self.sitting.is_up
            prompt(f"{self._view['due']}:" if is_up else f"Waiting for {self._view['current']}.")
        elif ways := self._ways_on():
            prompt(f"Press Enter to leave, or type {', or '.join(ways)}.")
        else:
            prompt("Press Enter to leave.")

    def _ways_on(self) -> list[str]:
        if not self._session:
            return ["rematch to play again"] if self.sitting.can_rematch else []
        ways = ["undo to take back the last move"] if self._session.can_undo else []
        return [*ways, "rematch to play again"] if ways or self._view["stuck"] else []

    # Listening.

    def _read_while_others_play(self) -> str:
        """A person is heard at once. A script's next line is kept for its go, unless it quits."""
        try:
            with meanwhile(self._tell_news):
                line = read()
        except EOFError:
            if not is_terminal(sys.stdin):
                self._wait_for_a_go()
            raise
        if not is_terminal(sys.stdin) and word_of(line, _WORDS) != "quit":
            self._wait_for_a_go()
        return line

    def _wait_for_a_go(self) -> None:
        self._tell_news()
        while not (self._has_ended or (self.sitting.is_up and self.sitting.game is self._told)):
            self.sitting.wait(self._told)
            self._tell_news()

    def _tell_news(self) -> None:
        told = self._told
        if self.sitting.game is told and not self.sitting.notices:
            return
        if is_terminal(sys.stdin):
            click.echo()  # The cursor is at the end of a prompt.
        self._catch_up()
        if self._told is not told:
            self._tell_position()
        self._prompt()

    def _goes_on_after_the_end(self, line: str) -> bool:
        word = line.partition(" ")[0].lower()
        return word == "rematch" or bool(self._session and word in ("u", "undo", *_WHOLE_WORDS))

    # Obeying.

    def _let_computers_play(self) -> None:
        session = self._session
        if session and computer_is_due(session.game.state) and not self._has_ended:
            with if_slow("The computer is thinking..."):
                session.let_computers_play()

    def _obey(self, line: str) -> None:
        view, session, give = self._view, self._session, self.sitting.give
        is_up, choices = self.sitting.is_up, view["choices"]
        word, _, rest = line.partition(" ")
        index = choice_meant(choices, line) if is_up else None
        # A key wins over the first letter of a command, but an answer never hides a whole command.
        if index is not None and line.lower() not in (*_WORDS, *_WHOLE_WORDS):
            give(sl.Choose(index))
            return
        command = word.lower() if word.lower() in _WHOLE_WORDS else word_of(word, _WORDS)
        match command, rest.strip():
            case "save", name if session:
                _save(session, name or ask("Save as:"))
            case "undo", "" if session:
                session.undo()
                self._jump(session.game, f"Back to step {session.game.step}.")
            case "redo", "" if session:
                session.redo()
                self._jump(session.game, f"Forward to step {session.game.step}.")
            case "amend", text if session:
                self._amend(session, text)
            case "line" | "lines", "" if session:
                say([*list_lines(session.game), "Type line and a number to go on with that one."])
            case "line", number if session:
                session.go_to(on_line(session.game, number_of(number)))
                self._jump(session.game, f"Line {number}, step {session.game.step}.")
            case "comment", text if session:
                session.go_to(session.game.comment(text))
                click.echo(f"Step {session.game.step} has {'your' if text else 'no'} comment.")
            case "rematch", "" if self._has_ended or not session:  # A server can say for itself.
                self._rematch()
            case "board", "":
                say(layout.board(self._told))
            case "help" | "instructions", "":
                say([self.sitting.instructions, "", self._help])
            case "quit", "":
                raise EOFError
            # During a question a lone C is a slip, and must not give the seat away.
            case "computer" | "person" as kind, name if not (view["prompt"] and len(line) == 1):
                self._reseat(name or self._told.state.roller.name, to_computer=kind == "computer")
            case _ if not is_up:
                pass
            case "hint", "":
                _hint(self._told, view)
            case "roll", "" if choices and choices[0]["label"] == "Roll":
                give(sl.Choose(0))
            case _ if choices:
                keys = [choice["key"] for choice in choices]
                raise sl.IllegalCommand(f"type a key from {keys[0]} to {keys[-1]}, or help")
            case "roll", "":
                give(sl.Roll())
            case "roll", faces if session:
                give(sl.Roll(read_faces(faces)))
            case _ if session and line[0].isdigit():
                give(sl.Roll(read_faces(line)))
            case _:
                raise sl.IllegalCommand(f"{quoted(line)} is not a command. {self._help}")

    def _amend(self, session: Session, text: str) -> None:
        step, _, faces = text.partition(" ")
        if not step:
            if not (rolls := real_rolls(session.game)):
                raise sl.IllegalCommand("no roll of real dice has been typed in this game")
            say(reversed(rolls.values()))
            if not (step := ask("Which step is wrong? (Enter for none):")):
                return
        told = session.amend(number_of(step), read_faces(faces or ask("What was rolled?")))
        self._jump(session.game, told)

    def _rematch(self) -> None:
        before, self.sitting = self.sitting, self.sitting.rematch()
        if self.sitting is not before:
            before.close()
        game = self.sitting.game
        self._jump(game, *game.narrate(range(game.step + 1)))

    def _reseat(self, typed: str, *, to_computer: bool) -> None:
        state = self._told.state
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


def _save(session: Session, name: str) -> None:
    path = session.file_named(name)
    question = escaped(f"{path} exists. Overwrite it? (yes or no)")
    if not session.would_overwrite(path) or word_of(ask(question), ("no", "yes")) == "yes":
        click.echo(session.save_copy(path))
