"""The tokens of the seats that this user holds. Each seat has a file, with a token on a line."""

import contextlib
import hashlib
import secrets
from collections.abc import Iterable, Mapping
from pathlib import Path

import snakeladder as sl
from snakeladder.storage import Folder, replacing

from .remote import Remote

Tokens = Mapping[str, str]
"""By the name of the seat."""


def _file(folder: Folder, game_id: str, name: str) -> Path:
    return folder.path / "seats" / hashlib.sha256(f"{game_id} {name}".encode()).hexdigest()[:32]


def _read(file: Path) -> list[str]:
    with contextlib.suppress(OSError):
        return file.read_text("ascii", "ignore").split()
    return []


def _add(file: Path, token: str) -> None:
    """The tokens already there stay, since another terminal may just have taken the seat."""
    if token not in (tokens := _read(file)):
        with contextlib.suppress(OSError):  # If it cannot be made, the write says why.
            file.parent.mkdir(0o700, parents=True, exist_ok=True)
        with replacing(file) as written:
            written.write("\n".join([*tokens, token]).encode())


def take_seat(folder: Folder, remote: Remote, name: str) -> Tokens:
    """The token is stored first, so that neither a full disk nor a lost answer can lose it."""
    token = secrets.token_urlsafe(24)
    try:
        _add(_file(folder, remote.id, name), token)
    except sl.SaveError as error:
        fault = f"the seat was not taken, since its token could not be kept: {error}"
        raise sl.SaveError(fault, code=error.code) from error
    remote.ask("/seats", {"name": name, "token": token})
    return {name: token}


def keep(folder: Folder, remote: Remote, tokens: Tokens) -> None:
    """Store tokens that came from a private link or an earlier game, which still has them."""
    with contextlib.suppress(sl.SaveError):
        for name, token in tokens.items():
            _add(_file(folder, remote.id, name), token)


def stored(folder: Folder, remote: Remote, names: Iterable[str]) -> list[str]:
    """All that are stored for these seats, in this game or in one of which it is a rematch."""
    ids = _game_and_those_before(remote)
    return [token for name in names for id_ in ids for token in _read(_file(folder, id_, name))]


def private_link(folder: Folder, link: str) -> str:
    """A link that carries this user's seats in that game to another device."""
    remote = Remote.at(link)
    if not (tokens := held(remote, stored(folder, remote, remote.game().state.names))):
        raise sl.IllegalCommand("this computer holds no seat in that game")
    return f"{remote.link}#keys={','.join(tokens.values())}"


def _game_and_those_before(remote: Remote) -> list[str]:
    ids = [remote.id]
    with contextlib.suppress(sl.IllegalCommand):  # An earlier game may have been deleted.
        while (before := remote.of_game(ids[-1]).table()["follows"]) and before not in ids:
            ids.append(before)
    return ids


def held(remote: Remote, tokens: Iterable[str]) -> Tokens:
    """Those that hold a seat. Asking also tells the server that their seats are not away."""
    seats = {}
    for token in dict.fromkeys(tokens):
        try:
            if name := remote.ask("/seats/own", token=token)["name"]:
                seats[name] = token
        except sl.IllegalCommand as error:
            if error.code != "no-such-token":
                raise
    return seats
