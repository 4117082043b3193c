"""The menu."""

import contextlib
from collections.abc import Callable

import snakeladder as sl
from snakeladder.storage import Folder

from .._shared import phrases
from .._shared.presets import preset_lines, preset_named
from .._shared.session import Session
from .._text import quoted
from .play import play
from .records import statistics
from .replay import replay
from .seats import ask_for_seats
from .talk import LEAVING, ask, complain, say, word_of

_MENU_HELP = "Press Enter for a new game, or type continue, replay, statistics or quit."
_PRESET_HELP = "For a ready-made game, type new and one of these (presets describes them):"
_LOAD_HELP = (
    "Type continue for the latest unfinished game. For any other save, "
    "quit and run: snakeladder resume FILE --plain"
)


def welcome(folder: Folder) -> None:
    """The menu, until the player leaves it."""
    introduction = [phrases.HOW_TO_PLAY, f"{_PRESET_HELP} {', '.join(sl.presets())}."]
    say(["Snakes and Ladders", *introduction])
    actions: dict[str, Callable[[Folder], str | None]] = {
        "new": _new_game,
        "continue": _continue,
        "replay": _replay_latest,
        "statistics": lambda folder: say(statistics(folder)),
        "stats": lambda folder: say(statistics(folder)),
        "presets": lambda _: say(preset_lines()),
        "load": lambda _: say([_LOAD_HELP]),
        "help": lambda _: say([*introduction, _LOAD_HELP]),
    }
    unused = None
    with contextlib.suppress(*LEAVING):
        while True:
            line, unused = ask(_MENU_HELP) if unused is None else unused, None
            if (command := word_of(line, [*actions, "quit"])) == "quit":
                return
            word, _, preset = line.partition(" ")
            try:
                if command:
                    unused = actions[command](folder)
                elif word_of(word, ["new"]):
                    unused = _new_game(folder, preset.strip())
                else:
                    complain(f"{quoted(line)} is not a command")
            except sl.SnakeLadderError as error:
                complain(error)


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
