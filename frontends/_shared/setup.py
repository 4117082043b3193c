"""What every way of setting up a game needs."""

import itertools
import secrets
from collections.abc import Iterable, Iterator, Sequence

import snakeladder as sl

_DEFAULT_NAMES = ("Ada", "Ben", "Cleo", "Dev", "Eve", "Finn", "Gita", "Hal")


def new_seed() -> int:
    """For a game whose board is generated before it starts. Any JSON reader keeps 53 bits."""
    return secrets.randbits(53)


def default_names(taken: list[str]) -> Iterator[str]:
    """Names for seats that were given none."""
    numbered = (f"Player {number}" for number in itertools.count(len(_DEFAULT_NAMES) + 1))
    return (name for name in itertools.chain(_DEFAULT_NAMES, numbered) if name not in taken)


def name_meant(typed: str, names: Sequence[str]) -> str:
    """The one name that was typed, in whatever case. Failing that, just what was typed."""
    alike = [name for name in names if name.casefold() == typed.casefold()]
    return alike[0] if len(alike) == 1 else typed


def kinds_of_player() -> list[str | None]:
    """A person, and then each level of computer, the usual one first."""
    usual = sl.Computer("").level
    return [None, *sorted(sl.computers(), key=lambda level: level != usual)]


def check_seats(seats: Iterable[str | sl.Computer]) -> None:
    """Raise whatever a game would, about these names and levels."""
    sl.Game.new(seats, order="listed")
