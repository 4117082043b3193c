"""What the screen remembers between runs: its settings, and the last game's setup."""

import json
from collections.abc import Mapping
from typing import get_type_hints

import attrs
import cattrs

from snakeladder import Seat
from snakeladder.storage import Folder, replacing

from .._text import is_plain
from .save_file import make

_FILE = "settings.json"
_FORMAT = 1


@attrs.frozen
class Plan:
    """The form of a new game, filled in. `rules` holds each ticked variant's options as typed."""

    seats: tuple[Seat, ...] = attrs.field(
        default=(Seat("Ada"), Seat("Ben")), validator=attrs.validators.min_len(1)
    )
    board: str = "starter"
    snakes: int | None = None
    ladders: int | None = None
    dice: str = "1d6"
    rules: Mapping[str, Mapping[str, str]] = attrs.Factory(dict)


@attrs.frozen
class Settings:
    theme: str = ""
    animation: bool = True
    chances: bool = True
    plan: Plan = Plan()
    begun: bool = False
    """Whether a game has been begun from the New game screen. Release 1.0.0 did not store it."""

    @property
    def played(self) -> bool:
        """Whether `plan` is one that somebody chose."""
        return self.begun or self.plan != Plan()


def _exactly(value: object, kind: type) -> object:
    if type(value) is not kind or (isinstance(value, str) and not is_plain(value)):
        raise TypeError(kind)
    return value


_converter = cattrs.Converter()
for _kind in (str, int, bool):
    _converter.register_structure_hook(_kind, _exactly)


def read_settings(folder: Folder) -> Settings:
    """Each setting that can be read, and the default for any other."""
    settings = Settings()
    try:
        stored = json.loads((folder.path / _FILE).read_bytes())
    except (OSError, ValueError, RecursionError):
        return settings
    if not isinstance(stored, dict) or stored.get("format") != _FORMAT:
        return settings
    for name, kind in get_type_hints(Settings).items():
        try:
            value = _converter.structure(stored[name], kind)
        except (KeyError, TypeError, cattrs.BaseValidationError):
            continue
        settings = attrs.evolve(settings, **{name: value})
    return settings


def write_settings(folder: Folder, settings: Settings) -> None:
    text = json.dumps({"format": _FORMAT, **attrs.asdict(settings)}, indent=2) + "\n"
    make(folder)
    with replacing(folder.path / _FILE) as file:
        file.write(text.encode())
