"""The menu."""

import contextlib
import itertools
from collections.abc import Callable

import attrs

import snakeladder as sl
from snakeladder.storage import Folder

from .._shared import phrases
from .._shared.offer import Offer, own_folder, preset_lines
from .._shared.replay import Replay
from .._shared.saves import save_row
from .._shared.session import Session
from .._shared.setup import Setup
from .._shared.sitting import NotSaved
from .._text import quoted
from .layout import statistics
from .play import play
from .replay import replay
from .seats import ask_for_seats
from .talk import LEAVING, ask, complain, number_of, say, word_of

_MENU_HELP = "Press Enter for a new game, or type continue, load, replay, statistics or quit."
_PRESET_HELP = "For a ready-made game, type new and one of these (presets describes them):"
_MOST_SAVES = 20


def welcome(folder: Folder) -> None:
    """The menu, until the player leaves it."""
    offer = Offer.read(own_folder())
    introduction = [phrases.HOW_TO_PLAY, f"{_PRESET_HELP} {', '.join(offer.presets)}."]
    say(["Snakes and Ladders", *introduction])
    actions: dict[str, Callable[[Folder], str | None]] = {
        "new": _new_game,
        "continue": _continue,
        "replay": _replay_latest,
        "statistics": lambda folder: say(statistics(folder)),
        "stats": lambda folder: say(statistics(folder)),
        "presets": lambda _: say(preset_lines(offer)),
        "load": _load,
        "help": lambda _: say(introduction),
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
            except NotSaved:
                raise
            except sl.SnakeLadderError as error:
                complain(error)


def _new_game(folder: Folder, preset: str = "") -> str | None:
    setup = Setup.of_preset(preset)
    if not (seats := ask_for_seats()):
        return None
    return play(Session.begin(folder, attrs.evolve(setup, seats=seats).game()))


def _continue(folder: Folder) -> str | None:
    if (saved := folder.unfinished()) is None:
        raise sl.SaveError("there is no unfinished game", code="cannot-read")
    return play(Session.resume(folder, sl.load(saved.path), saved.path))


def _replay_latest(folder: Folder) -> str | None:
    if (saved := next(folder.saves(), None)) is None:
        raise sl.SaveError("there is no saved game", code="cannot-read")
    return replay(Replay(folder, sl.load(saved.path), saved.path))


def _load(folder: Folder) -> str | None:
    saves = list(itertools.islice(folder.saves(), _MOST_SAVES))
    if not saves:
        raise sl.SaveError("there is no saved game", code="cannot-read")
    for number, saved in enumerate(saves, 1):
        row = save_row(folder, saved)
        say([f"  {number}. {row.label}. {row.summary}"])
    say(["For any other save, quit and run: snakeladder resume FILE --plain"])
    if not (typed := ask("Which one? Type its number, or press Enter for none:")):
        return None
    if not 1 <= (number := number_of(typed)) <= len(saves):
        raise sl.IllegalCommand(f"the saves are 1 to {len(saves)}")
    path = saves[number - 1].path
    game = sl.load(path)
    if game.state.over:
        return replay(Replay(folder, game, path))
    return play(Session.resume(folder, game, path))
