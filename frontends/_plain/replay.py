"""Stepping through a game."""

import sys
from collections.abc import Iterable
from typing import get_args

import click

import snakeladder as sl

from .._shared.hindsight import REVIEWED, Hindsight, Sight, look_back, next_sight, remarks
from .._shared.lines import list_lines
from .._shared.replay import Replay
from .._shared.session import Session
from .._shared.view import view_of
from .._streams import is_terminal
from . import layout
from .play import play
from .talk import LEAVING, ask, complain, if_slow, number_of, say, word_of

_HELP = (
    "Press Enter for the next step, or type a step's number. "
    "You can also type back, start, end, all, board, help or quit. "
    "Type snake, ladder or mistake to go to the next one, or turning point to go there. "
    "Type play to play on from here with new dice, or play same to keep the old ones. "
    "Type comment TEXT to remark on this step."
)
_LINES_HELP = "Type line to change to the next line, line N to pick one, or lines to list them."
_SIGHTS: dict[str, Sight] = {sight.split()[0]: sight for sight in get_args(Sight)}
_WORDS = (
    *("next", "back", "start", "end", "all", "board", "play", "help", "quit"),
    *(*_SIGHTS, "comment", "line", "lines"),
)


def replay(game: Replay) -> str | None:
    """Step through a game. Input that ends without a quit has the rest of it told.

    Returns what `play` does, if the player plays on.
    """
    session = _Dialogue(game).run()
    return play(session) if session else None


class _Dialogue:
    def __init__(self, replay: Replay) -> None:
        self._replay = replay
        self._step = 0
        self._help = f"{_HELP} {_LINES_HELP}" if replay.forks else _HELP

    def run(self) -> Session | None:
        """Returns the session in which the player plays on, if they do."""
        click.echo(self._help)
        self._tell([0])
        while True:
            try:
                word, _, rest = ask("Replay:").partition(" ")
            except LEAVING as reason:
                if isinstance(reason, EOFError) and not is_terminal(sys.stdin):
                    self._obey("all", "")
                return None
            command = word if word.isdigit() else word_of(word, _WORDS)
            try:
                if command == "quit":
                    return None
                if command == "play" and rest.lower() in ("", "on", "same"):
                    return self._replay.play_on(self._step, same_dice=rest.lower() == "same")
                self._obey(command, rest.strip())
            except sl.SnakeLadderError as error:
                complain(error)

    def _obey(self, command: str, rest: str) -> None:
        replay, step, last = self._replay, self._step, self._replay.line.step
        steps = {"next": step + 1, "back": step - 1, "start": 0, "end": last}
        if command in steps or command.isdigit():
            step = steps[command] if command in steps else number_of(command)
            if not 0 <= step <= last:
                raise sl.IllegalCommand(f"the steps are 0 to {last}")
            self._tell([step])
        elif command == "all":
            self._tell(range(step + 1, last + 1))
        elif command == "board":
            say(layout.board(replay.line.at(step)))
        elif command == "comment":
            replay.comment(step, rest)
            click.echo(f"Step {step} has {'your' if rest else 'no'} comment.")
        elif command == "lines":
            say(list_lines(replay.line))
        elif command == "line":
            step, told = replay.change_line(step, number_of(rest) if rest else None)
            click.echo(told)
            self._tell([step])
        elif command in _SIGHTS:
            self._seek(_SIGHTS[command])
        else:
            click.echo(self._help)

    def _seek(self, sight: Sight) -> None:
        line = self._replay.line
        try:
            with if_slow("Reviewing the game..."):
                hindsight = look_back(line) if sight in REVIEWED else Hindsight()
        except KeyboardInterrupt:
            raise sl.IllegalCommand("the review was stopped") from None
        self._tell([next_sight(line, sight, self._step, hindsight)])
        say(remarks(line, self._step, hindsight))

    def _tell(self, steps: Iterable[int]) -> None:
        """Tell these steps, and stay at the last."""
        replay = self._replay
        for step in steps:
            game, self._step = replay.line.at(step), step
            place = f"Step {step} of {replay.line.step}"
            place += f", {replay.title.lower()}" if replay.title else ""
            shown = view_of(game)
            say([f"{place}. {' '.join(game.narrate())}", layout.standing(shown)])
            say([*layout.choices(shown), *replay.notes(step)])
