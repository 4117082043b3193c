"""What the screen remembers between runs: its settings, and the last game's setup."""

import contextlib
import json
from pathlib import Path
from typing import Any, get_type_hints

import attrs
import cattrs

from snakeladder import Seat
from snakeladder.storage import Folder, replacing

from .._text import is_plain
from .offer import board_file, own_files, own_folder, preset_file
from .save_file import make
from .setup import Setup, with_default_names
from .typed_rules import TypedRules

_FILE = "settings.json"
_FORMAT = 1
_FIRST_SETUP = Setup(with_default_names((), 2))
_STORED_SETUP: dict[str, Any] = {
    "seats": tuple[Seat, ...],
    "preset": str,
    "questions": str,
    "board": str,
    "snakes": int | None,
    "ladders": int | None,
    "dice": str,
    "rules": TypedRules,
}
"""The fields of a setup that are stored, under the key `plan`."""


@attrs.frozen
class Settings:
    theme: str = ""
    animation: bool = True
    chances: bool = True
    last_setup: Setup = _FIRST_SETUP
    begun: bool = False
    """Whether a game has been begun from the New game screen. Release 1.0.0 did not store it."""

    @property
    def played(self) -> bool:
        """Whether `last_setup` is one that somebody chose."""
        return self.begun or self.last_setup != _FIRST_SETUP


def to_remember(setup: Setup) -> Setup | None:
    """The setup as it still means the same from another folder, unless it holds any object."""
    preset, board, questions = setup.preset, setup.board, setup.questions
    if not (isinstance(preset, str) and isinstance(board, str) and isinstance(questions, str)):
        return None

    def lasting(text: str, file: Path | None) -> str:
        return str(file.absolute()) if file and text not in own_files(own_folder()) else text

    return attrs.evolve(
        setup,
        preset=lasting(preset, preset_file(preset)),
        board=lasting(board, board_file(board)),
        questions=questions and str(Path(questions).absolute()),
    )


def _exactly(value: object, kind: type) -> object:
    if type(value) is not kind or (isinstance(value, str) and not is_plain(value)):
        raise TypeError(kind)
    return value


_converter = cattrs.Converter()
for _kind in (str, int, bool):
    _converter.register_structure_hook(_kind, _exactly)


def _read_setup(stored: Any) -> Setup:
    kinds = {name: kind for name, kind in _STORED_SETUP.items() if name in stored}
    fields: dict[str, Any] = {n: _converter.structure(stored[n], kinds[n]) for n in kinds}
    setup = attrs.evolve(_FIRST_SETUP, **fields)
    return setup if setup.seats else _FIRST_SETUP


def read_settings(folder: Folder) -> Settings:
    """Each setting that can be read, and the default for any other."""
    try:
        stored = json.loads((folder.path / _FILE).read_bytes())
    except (OSError, ValueError, RecursionError):
        return Settings()
    if not isinstance(stored, dict) or stored.get("format") != _FORMAT:
        return Settings()
    found: dict[str, Any] = {}
    for name, kind in get_type_hints(Settings).items():
        with contextlib.suppress(KeyError, TypeError, AttributeError, cattrs.BaseValidationError):
            if kind is Setup:
                found[name] = _read_setup(stored["plan"])
            else:
                found[name] = _converter.structure(stored[name], kind)
    return Settings(**found)


def write_settings(folder: Folder, settings: Settings) -> None:
    stored = attrs.asdict(settings)
    setup = stored.pop("last_setup")
    stored["plan"] = {name: setup[name] for name in _STORED_SETUP}
    make(folder)
    with replacing(folder.path / _FILE) as file:
        file.write((json.dumps({"format": _FORMAT, **stored}, indent=2) + "\n").encode())
