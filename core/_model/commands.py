"""What a player may ask for. The decider turns a command into events, or refuses it."""

from collections.abc import Iterable
from typing import SupportsIndex

import attrs

from .events import Chose, CommandEvent, Rolled
from .values import plain_int


@attrs.frozen
class Command:
    """A request to a game: a `Roll`, a `Choose` or a `Reseat`."""


def _faces(faces: SupportsIndex | Iterable[SupportsIndex]) -> tuple[int, ...]:
    return tuple(map(plain_int, faces if isinstance(faces, Iterable) else [faces]))


@attrs.frozen
class Roll(Command):
    """Roll the seeded dice, or give the `faces` of real ones. `by` must be the one to roll."""

    faces: tuple[int, ...] = attrs.field(default=(), converter=_faces)
    by: str | None = None


@attrs.frozen
class Choose(Command):
    """Take the choice at this `index` of `state.choices`. `by` must be the one to choose."""

    index: int = attrs.field(converter=plain_int)
    by: str | None = None


@attrs.frozen
class Reseat(Command):
    """Hand a seat to a `computer` of that level, or with `None` to a person, whoever is up."""

    player: str
    computer: str | None = None


def command_of(first: CommandEvent) -> Command:
    """The command that a step began with, given the step's first event."""
    if isinstance(first, Rolled):
        return Roll(first.faces if first.real else (), first.player)
    if isinstance(first, Chose):
        return Choose(first.index, first.player)
    return Reseat(first.player, first.computer)


COMMANDS: dict[str, type[Command]] = {kind.__name__: kind for kind in (Roll, Choose, Reseat)}
"""Every command by the tag of its row."""
