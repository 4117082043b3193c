"""Asking who is playing."""

import sys

import click

import snakeladder as sl

from .._shared.setup import check_seats, default_names, read_seat
from .._streams import is_terminal
from .talk import ask, complain, word_of


def ask_for_seats() -> tuple[sl.Seat, ...] | None:
    """Two or more players, or `None` if whoever was asked has left.

    Only a person at a terminal can leave with `quit`. To a script it is a name like any other.
    """
    click.echo("Who is playing? For a computer, add its level, as in Bot:normal.")
    seats: dict[str, sl.Seat] = {}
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
            seats[seat.name] = seat
