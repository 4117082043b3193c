"""Finding out which seats are this terminal's."""

from collections.abc import Sequence

import click

import snakeladder as sl
from snakeladder.storage import Folder

from .._plain.talk import LEAVING, ask, complain, say
from .._shared.setup import name_meant
from .._text import listed
from .remote import Remote
from .tokens import Tokens, held, keep, stored, take_seat


def sit(
    folder: Folder, remote: Remote, state: sl.State, wanted: Sequence[str], keys: Sequence[str]
) -> Tokens:
    """Take the seats `wanted` or return to them. Else those of a private link's `keys`, or ask."""
    wanted = [state.player(name_meant(name, state.names)).name for name in wanted]
    if not (brought := held(remote, keys)) and keys:
        complain("this private link holds no seat")
    tokens = {**held(remote, stored(folder, remote, wanted or state.names)), **brought}
    keep(folder, remote, tokens)
    if not wanted:
        return brought or (tokens if state.over else _ask_which(folder, remote, tokens))
    for name in wanted:
        if name not in tokens:
            tokens |= take_seat(folder, remote, name)
    return {name: tokens[name] for name in wanted}


def _ask_which(folder: Folder, remote: Remote, own: Tokens) -> Tokens:
    """The folder's `own` seats may be another person's, who plays at a terminal beside this one."""
    while free := _free(remote):
        name = _chosen(free, list(own))
        if name is None:
            return {}
        if not name:
            break
        try:
            return {name: own[name]} if name in own else take_seat(folder, remote, name)
        except sl.IllegalCommand as error:
            if error.code != "seat-taken":
                raise
            complain(error)
    return own


def _free(remote: Remote) -> list[str]:
    players, taken = remote.game().state.players, remote.table()["taken"]
    return [player.name for player in players if not player.computer and player.name not in taken]


def _chosen(free: list[str], own: list[str]) -> str | None:
    """A seat's name, `""` to go back to the folder's own, or `None` to watch."""
    numbered = {str(number): name for number, name in enumerate(free, 1)}
    say(["These seats are free:", *(f"  {number}. {name}" for number, name in numbered.items())])
    if own:
        say([f"This computer has played as {listed(own)}. Press Enter to go back to that."])
    while True:
        try:
            line = ask("Which is yours? Type its number, or watch:")
        except LEAVING:
            raise click.Abort from None
        name = numbered.get(line, name_meant(line, [*free, *own]))
        if name in free or name in own or (own and not name):
            return name
        if line.lower() == "watch":
            return None
        if line.lower() in ("q", "quit"):
            raise click.exceptions.Exit
        complain(f"type {', '.join(numbered)} or watch")
