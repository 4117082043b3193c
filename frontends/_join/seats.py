"""The seats that this user holds in a game. Their tokens are kept, a file to each."""

import hashlib
from collections.abc import Mapping, Sequence
from pathlib import Path

import click

import snakeladder as sl
from snakeladder.storage import Folder, replacing

from .._plain.talk import LEAVING, ask, complain, say
from .._shared.setup import name_meant
from .remote import Remote

Tokens = Mapping[str, str]
"""By the name of the seat."""


def _file(folder: Folder, remote: Remote, name: str) -> Path:
    (seats := folder.path / "seats").mkdir(0o700, parents=True, exist_ok=True)
    return seats / hashlib.sha256(f"{remote.id} {name}".encode()).hexdigest()[:32]


def keep(folder: Folder, remote: Remote, tokens: Tokens) -> None:
    for name, token in tokens.items():
        with replacing(_file(folder, remote, name)) as file:
            file.write(token.encode())


def still_held(remote: Remote, tokens: Tokens) -> Tokens:
    """Those that the server knows. It forgets one when its seat is freed."""

    def known(token: str) -> bool:
        try:
            return bool(remote.ask("/seats/own", token=token))
        except sl.IllegalCommand as error:
            if error.code != "no-such-token":
                raise
        return False

    return {name: token for name, token in tokens.items() if known(token)}


def sit(folder: Folder, remote: Remote, state: sl.State, wanted: Sequence[str]) -> Tokens:
    """Return to the seats `wanted`, or take them. With none named, any that are held will do."""
    wanted = [name_meant(name, state.names) for name in wanted]
    files = {name: _file(folder, remote, name) for name in wanted or state.names}
    kept = {
        name: file.read_text("ascii", "ignore") for name, file in files.items() if file.exists()
    }
    tokens = dict(still_held(remote, kept))
    if not (wanted or tokens or state.over):
        return _take_one(folder, remote)
    for name in wanted:
        if name not in tokens:
            tokens |= _take(folder, remote, name)
    return tokens


def _take(folder: Folder, remote: Remote, name: str) -> Tokens:
    tokens = {name: remote.ask("/seats", {"name": name})["token"]}
    keep(folder, remote, tokens)
    return tokens


def _take_one(folder: Folder, remote: Remote) -> Tokens:
    """Ask which, and again if someone else was quicker."""
    while (free := _free(remote)) and (name := _chosen(free)):
        try:
            return _take(folder, remote, name)
        except sl.IllegalCommand as error:
            if error.code != "seat-taken":
                raise
            complain(error)
    return {}


def _free(remote: Remote) -> list[str]:
    players, taken = remote.game().state.players, remote.ask("/table")["taken"]
    return [player.name for player in players if not player.computer and player.name not in taken]


def _chosen(free: list[str]) -> str | None:
    numbered = {str(number): name for number, name in enumerate(free, 1)}
    say(["These seats are free:", *(f"  {number}. {name}" for number, name in numbered.items())])
    while True:
        try:
            line = ask("Which is yours? Type its number, or watch:")
        except LEAVING:
            raise click.Abort from None
        if (name := numbered.get(line, name_meant(line, free))) in free:
            return name
        if line.lower() == "watch":
            return None
        complain(f"type {', '.join(numbered)} or watch")
