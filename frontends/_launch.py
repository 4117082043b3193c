"""Choose between the screen and plain mode. The screen is imported only if it is chosen."""

import os
import sys
from collections.abc import Sequence

import snakeladder as sl
from snakeladder.storage import Folder

from ._plain import menu as plain_menu
from ._plain import play as plain_play
from ._plain import replay as plain_replay
from ._shared.phrases import sentence
from ._shared.replay import Replay
from ._shared.session import Session
from ._shared.sitting import NotSaved, Sitting
from ._streams import is_terminal


def has_screen() -> bool:
    """Whether a person is at a terminal that can show the full-screen game."""
    attached = is_terminal(sys.stdin) and is_terminal(sys.stdout)
    return attached and os.environ.get("TERM") not in ("dumb", "unknown")


def welcome(folder: Folder, *, plain: bool) -> None:
    if has_screen() and not plain:
        from ._screen import terminal

        terminal.welcome(folder)
    else:
        plain_menu.welcome(folder)


def sit_down(session: Sitting, *, plain: bool = False) -> sl.Game:
    if has_screen() and not plain:
        from ._screen import terminal

        return terminal.play(session)
    plain_play.play(session)
    return session.game


def replay(replay: Replay, notices: Sequence[str], *, plain: bool) -> None:
    if has_screen() and not plain:
        from ._screen import terminal

        terminal.replay(replay, notices)
    else:
        for notice in notices:
            print(f"Warning: {notice}", file=sys.stderr)
        plain_replay.replay(replay)


def play(game: sl.Game) -> sl.Game:
    """Open the screen on a game, and return the game as it was left.

    It is saved at every step, like any other. With no terminal it is played line by line.
    Called inside a running asyncio loop, it holds that loop up until the player leaves.
    """
    session = (Session.branch if game.step else Session.begin)(Folder(), game)
    try:
        return sit_down(session)
    except NotSaved as error:  # Nothing is lost, since the caller gets the game.
        print(sentence(error), file=sys.stderr)
        last: sl.Game = error.game
        return last if last.setup == game.setup else session.game
