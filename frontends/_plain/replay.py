"""Stepping through a game."""

import re
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import get_args

import click

import snakeladder as sl
from snakeladder.storage import Folder

from .._shared import report
from .._shared.hindsight import REVIEWED, Hindsight, Sight, look_back, next_sight, remarks
from .._shared.session import Session
from .._streams import is_terminal
from .play import play
from .talk import LEAVING, ask, complain, if_slow, say, word_of

_REPLAY_HELP = (
    "Press Enter for the next step, or type a step's number. "
    "You can also type back, start, end, all, board, play (on from here), help or quit. "
    "Type snake, ladder or mistake to go to the next one, or turning point to go there."
)
_SIGHTS: dict[str, Sight] = {sight: sight for sight in get_args(Sight)} | {
    "turning": "turning point"
}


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
            line = ask("Replay:")
        except LEAVING as reason:
            if isinstance(reason, EOFError) and not is_terminal(sys.stdin):
                _tell(whole, range(game.step + 1, last + 1))
            return None
        steps = {"next": game.step + 1, "back": game.step - 1, "start": 0, "end": last, "all": last}
        command = word_of(line, (*words, *_SIGHTS))
        step = int(line) if re.fullmatch(r"[0-9]{1,9}", line) else steps.get(command)
        if command == "quit":
            return None
        if command == "play":
            return play(Session.branch(folder, game, source))
        if command == "board":
            say(report.board(game.state))
        elif command in _SIGHTS:
            game = whole.at(_seek(whole, _SIGHTS[command], game.step))
        elif step is None:
            click.echo(_REPLAY_HELP)
        elif 0 <= step <= last:
            _tell(whole, range(game.step + 1, last + 1) if command == "all" else [step])
            game = whole.at(step)
        else:
            complain(f"the steps are 0 to {last}")


def _seek(whole: sl.Game, sight: Sight, step: int) -> int:
    """Tell the next such step and return it, or else say why not and return `step`."""
    try:
        with if_slow("Reviewing the game..."):
            hindsight = look_back(whole) if sight in REVIEWED else Hindsight()
        step = next_sight(whole, sight, step, hindsight)
    except sl.IllegalCommand as reason:
        complain(reason)
    except KeyboardInterrupt:
        complain("the review was stopped")
    else:
        _tell(whole, [step])
        say(remarks(whole, step, hindsight))
    return step


def _tell(whole: sl.Game, steps: Iterable[int]) -> None:
    for step in steps:
        game = whole.at(step)
        told = " ".join(game.narrate())
        say([f"Step {step} of {whole.step}. {told}", report.standing(game.state)])
