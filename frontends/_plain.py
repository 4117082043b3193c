"""The game line by line, for screen readers and pipes."""

import contextlib
import re
import sys
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

import click

import snakeladder as sl
from snakeladder.storage import Folder, tallies

from ._session import halts, phrases, report
from ._session.presets import preset_lines, preset_named
from ._session.session import Session, computer_is_due, read_faces
from ._session.setup import check_seats, default_names
from ._streams import is_terminal
from ._text import counted, escaped, quoted

_PLAY_HELP = (
    "Press Enter to roll, or type the number on a real die or of a choice. "
    "You can also type undo, redo, save NAME, board, help or quit."
)
_REPLAY_HELP = (
    "Press Enter for the next step, or type a step's number. "
    "You can also type back, start, end, all, board, play (on from here), help or quit."
)
_ENDING_HELP = "Press Enter to leave, or type undo to take back the last move."
_MENU_HELP = "Press Enter for a new game, or type continue, replay, statistics or quit."
_PRESET_HELP = "For a ready-made game, type new and one of these (presets describes them):"
_LEAVING = (EOFError, KeyboardInterrupt)


def _ask(question: str) -> str:
    """The next line of input. Raises `EOFError` when there is none."""
    typed = is_terminal(sys.stdin)
    click.echo(f"{question} " if typed else question, nl=not typed)
    line = sys.stdin.readline() if sys.stdin else ""
    if not line:
        raise EOFError
    return line.strip()


def _command(line: str, words: Sequence[str]) -> str:
    """The word that was typed, whole or as its first letter. An empty line is the first word."""
    typed = {"": words[0], "?": "help"}.get(line, line.lower())
    return next((word for word in words if typed in (word, word[0])), "")


def _say(lines: Iterable[str]) -> None:
    for line in lines:
        click.echo(line)


def _complain(message: object) -> None:
    click.echo(phrases.sentence(message), err=True)


def _board(state: sl.State) -> list[str]:
    return [*report.jumps(state.board), *report.marks(state.marks)]


def statistics(folder: Folder) -> list[str]:
    """A line for each player, over all games."""
    return [
        f"{career.name}: {career.wins:,} won, {career.losses:,} lost, total score {career.score:,}."
        for career in folder.careers()
    ] or [phrases.NO_RESULTS]


def ask_for_seats() -> tuple[str | sl.Computer, ...] | None:
    """Two or more players, or `None` if whoever was asked has left."""
    click.echo("Who is playing? For a computer, add its level, as in Bot:normal.")
    seats: dict[str, str | sl.Computer] = {}
    while True:
        default = next(default_names(list(seats))) if len(seats) < 2 else ""
        try:
            hint = f"Enter for {default}" if default else "Enter to start"
            line = _ask(f"Name of player {len(seats) + 1} ({hint}):") or default
        except EOFError:
            return tuple(seats.values()) or None
        except KeyboardInterrupt:
            return None
        if not line:
            return tuple(seats.values())
        try:
            seat = _seat(line)
            check_seats([*seats.values(), seat])
        except sl.SnakeLadderError as error:
            _complain(error)
        else:
            seats[seat if isinstance(seat, str) else seat.name] = seat


def _seat(line: str) -> str | sl.Computer:
    """A colon is part of a person's name, unless a computer's level follows it."""
    name, colon, level = (part.strip() for part in line.rpartition(":"))
    try:
        return sl.Computer(name, sl.computers().find(level)) if colon else line
    except sl.RuleError as error:
        if error.code == "unknown-name":
            return line
        raise


def play(session: Session) -> str | None:
    """Play until the input ends, or the player quits or lets the result stand.

    Returns any line of a script that was read after the game's end, and was not meant for it.
    """
    unused = None
    _say([session.game.instructions, "", _PLAY_HELP, "", *session.game.narrate()])
    with contextlib.closing(session), contextlib.suppress(*_LEAVING):
        while True:
            try:
                with halts.explained(session):
                    _let_computers_play(session)
            except sl.SnakeLadderError as error:
                _complain(error)
            while session.notices:
                _complain(session.notices.pop(0))
            if session.game.state.over:
                _say(_summary(session))
                if not session.can_undo:
                    break
                if _command(line := _ask(_ENDING_HELP), ("leave", "undo")) != "undo":
                    unused = None if is_terminal(sys.stdin) else line
                    break
                _obey(session, line)
                continue
            try:
                with halts.explained(session):
                    _obey(session, _ask(_question(session.game.state)))
            except sl.SnakeLadderError as error:
                _complain(error)
    click.echo(session.leave(), err=True)
    return unused


def _step_to(session: Session, game: sl.Game) -> None:
    before = session.game.step
    session.go_to(game)
    _say(game.narrate(range(before + 1, game.step + 1)))


def _let_computers_play(session: Session) -> None:
    game = session.game
    try:
        game = game.advance()
    except sl.SnakeLadderError as error:
        # `advance` keeps nothing if a step fails, but those before that one belong to the game.
        while error.code != "too-big" and computer_is_due(game.state):
            game = game.play_step()
        raise
    finally:
        if game.step > session.game.step:
            _step_to(session, game)


def _question(state: sl.State) -> str:
    choices = [f"  {number}. {choice.label}" for number, choice in enumerate(state.choices, 1)]
    return "\n".join([report.standing(state), *choices, f"{phrases.due(state)}:"])


def _obey(session: Session, line: str) -> None:
    game = session.game
    word, _, rest = line.partition(" ")
    words = ("roll", "undo", "redo", "save", "board", "help", "instructions", "quit")
    match _command(word, words), rest:
        case "save", name:
            _save(session, name or _ask("Save as:"))
        case "undo" | "redo" as verb, "":
            (session.undo if verb == "undo" else session.redo)()
            click.echo(f"{'Back' if verb == 'undo' else 'Forward'} to step {session.game.step}.")
        case "board", "":
            _say(_board(game.state))
        case "help" | "instructions", "":
            _say([game.instructions, "", _PLAY_HELP])
        case "quit", "":
            raise EOFError
        case _ if computer_is_due(game.state):
            pass
        case _ if game.state.choices:
            numbers = [str(number) for number in range(1, len(game.state.choices) + 1)]
            if line not in numbers:
                raise sl.IllegalCommand(f"type a number from 1 to {numbers[-1]}, or help")
            _step_to(session, game.choose(numbers.index(line)))
        case "roll", faces:
            _step_to(session, game.roll(*read_faces(faces) if faces else ()))
        case _ if line[0].isdigit():
            _step_to(session, game.roll(*read_faces(line)))
        case _:
            raise sl.IllegalCommand(f"{quoted(line)} is not a command. {_PLAY_HELP}")


def _save(session: Session, name: str) -> None:
    path = session.file_named(name)
    question = escaped(f"{path} exists. Overwrite it? (yes or no)")
    if not session.would_overwrite(path) or _command(_ask(question), ("no", "yes")) == "yes":
        click.echo(session.save_copy(path))


def _summary(session: Session) -> list[str]:
    lines = [
        f"{tally.name}: {counted(tally.rolls, 'roll')}, {counted(tally.snakes, 'snake')}, "
        f"{counted(tally.ladders, 'ladder')}, score {tally.score:,}."
        for tally in tallies(session.game)
    ]
    return ["", *lines, "", "Over all games:", *statistics(session.folder)]


def replay(folder: Folder, whole: sl.Game, source: Path) -> str | None:
    """Step through a game. Input that ends without a quit has the rest of it told.

    Returns what `play` does, if the player plays on.
    """
    click.echo(_REPLAY_HELP)
    game, last = whole.at(0), whole.step
    _tell(whole, [0])
    words = ("next", "back", "start", "end", "all", "board", "play", "help", "quit")
    while True:
        try:
            line = _ask("Replay:")
        except _LEAVING as reason:
            if isinstance(reason, EOFError) and not is_terminal(sys.stdin):
                _tell(whole, range(game.step + 1, last + 1))
            return None
        steps = {"next": game.step + 1, "back": game.step - 1, "start": 0, "end": last, "all": last}
        command = _command(line, words)
        step = int(line) if re.fullmatch(r"[0-9]{1,9}", line) else steps.get(command)
        if command == "quit":
            return None
        if command == "play":
            return play(Session.branch(folder, game, source))
        if command == "board":
            _say(_board(game.state))
        elif step is None:
            click.echo(_REPLAY_HELP)
        elif 0 <= step <= last:
            _tell(whole, range(game.step + 1, last + 1) if command == "all" else [step])
            game = whole.at(step)
        else:
            _complain(f"the steps are 0 to {last}")


def _tell(whole: sl.Game, steps: Iterable[int]) -> None:
    for step in steps:
        game = whole.at(step)
        told = " ".join(game.narrate())
        _say([f"Step {step} of {whole.step}. {told}", report.standing(game.state)])


def welcome(folder: Folder) -> None:
    """The menu, until the player leaves it."""
    _say(["Snakes and Ladders", phrases.HOW_TO_PLAY, f"{_PRESET_HELP} {', '.join(sl.presets())}."])
    actions: dict[str, Callable[[Folder], str | None]] = {
        "new": _new_game,
        "continue": _continue,
        "replay": _replay_latest,
        "statistics": lambda folder: _say(statistics(folder)),
        "presets": lambda _: _say(preset_lines()),
    }
    unused = None
    with contextlib.suppress(*_LEAVING):
        while True:
            line, unused = _ask(_MENU_HELP) if unused is None else unused, None
            if (command := _command(line, [*actions, "quit"])) == "quit":
                return
            word, _, preset = line.partition(" ")
            try:
                if command:
                    unused = actions[command](folder)
                elif _command(word, ["new"]):
                    unused = _new_game(folder, preset.strip())
            except sl.SnakeLadderError as error:
                _complain(error)


def _new_game(folder: Folder, preset_name: str | None = None) -> str | None:
    preset = preset_named(preset_name)
    if not (seats := ask_for_seats()):
        return None
    return play(Session.begin(folder, sl.Game.new(seats, preset.board, preset.rules, preset.dice)))


def _continue(folder: Folder) -> str | None:
    if (saved := folder.unfinished()) is None:
        raise sl.SaveError("there is no unfinished game", code="cannot-read")
    return play(Session.resume(folder, sl.load(saved.path), saved.path))


def _replay_latest(folder: Folder) -> str | None:
    if (saved := next(folder.saves(), None)) is None:
        raise sl.SaveError("there is no saved game", code="cannot-read")
    return replay(folder, sl.load(saved.path), saved.path)
