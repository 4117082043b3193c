"""Asking who is playing."""

import sys

import click

import snakeladder as sl

from .._shared.setup import check_seats, default_names
from .._streams import is_terminal
from .talk import ask, complain, word_of


def ask_for_seats() -> tuple[str | sl.Computer, ...] | None:
    """Two or more players, or `None` if whoever was asked has left.

    Only a person at a terminal can leave with `quit`. To a script it is a name like any other.
    """
    click.echo("Who is playing? For a computer, add its level, as in Bot:normal.")
    seats: dict[str, str | sl.Computer] = {}
    while True:
        default = next(default_names(list(seats))) if len(seats) < 2 else ""
        try:
            hint = f"Enter for {default}" if default else "Enter to start"
            line = ask(f"Name of player {len(seats) + 1} ({hint}):") or default
        except EOFError:
            return tuple(seats.values()) or None
        except KeyboardInterrupt:
            return None
        if not line:
            return tuple(seats.values())
        if word_of(line, ["quit"]) and is_terminal(sys.stdin):
            return None
        try:
            seat = read_seat(line)
            check_seats([*seats.values(), seat])
        except sl.SnakeLadderError as error:
            complain(error)
        else:
            seats[seat if isinstance(seat, str) else seat.name] = seat


def read_seat(line: str) -> str | sl.Computer:
    """A colon is part of a person's name, unless a computer's level follows it."""
    name, colon, level = (part.strip() for part in line.rpartition(":"))
    try:
        return sl.Computer(name, sl.computers().find(level)) if colon else line
    except sl.RuleError as error:
        if error.code == "unknown-name":
            return line
        raise
