"""Follow a server's game from a thread, and pass this terminal's commands on to it."""

import threading
from collections.abc import Sequence
from typing import Any, Self

import attrs

import snakeladder as sl
from snakeladder.storage import Folder

from .._shared.sitting import Sitting
from .._text import escaped, listed
from . import seats
from .remote import Remote

_RETRY_SECONDS = 1


class Guest(Sitting):
    """Its `game` is built from the feed, so it needs none of the game's plugins."""

    def __init__(self, folder: Folder, link: str, wanted: Sequence[str], *, watch: bool) -> None:
        self._remote = Remote.at(link)
        super().__init__(folder, self._remote.game())
        self._instructions = _instructions(self._remote)
        self._tokens = {} if watch else seats.sit(folder, self._remote, self.game.state, wanted)
        self.can_rematch = bool(self._tokens)
        self._table: dict[str, Any] = {}
        self._connected = True
        self._closed = threading.Event()
        self._fetching = threading.RLock()
        """Both threads bring `game` up to date."""
        while self._tokens and (rematch := self._remote.ask("/table")["rematch"]):
            self._go_to(rematch)
        self.tell(f"You are {listed(self._tokens) if self._tokens else 'watching'}.")
        threading.Thread(target=self._follow, daemon=True).start()

    # What the frontends ask.

    def acts_for(self, name: str) -> bool:
        return name in self._tokens

    def can_reseat(self, name: str) -> bool:
        return name in self._tokens

    @property
    def instructions(self) -> str:
        return self._instructions

    @property
    def status(self) -> str:
        return "" if self._connected else "Reconnecting"

    def give(self, command: sl.Command) -> None:
        game = self.game
        name = command.player if isinstance(command, sl.Reseat) else game.state.roller.name
        body = {"step": game.step, "command": sl.to_dict(command)}
        self._remote.ask("/commands", body, self._tokens.get(name, ""))
        self._fetch_steps()

    def rematch(self) -> Self:
        self._go_to(self._remote.ask("/rematch", {}, next(iter(self._tokens.values()), ""))["id"])
        return self

    def close(self) -> None:
        self._closed.set()

    def leave(self) -> str:
        self.close()
        again = "For a rematch, open" if self.game.state.over else "Go back with: snakeladder join"
        return f"The game is kept on the server. {again} {self._remote.link}"

    # Keeping up with the server.

    def _follow(self) -> None:
        while not self._closed.is_set():
            remote = self._remote
            try:
                for table in remote.tables():
                    with self._fetching:
                        if self._closed.is_set() or remote is not self._remote:
                            break
                        self._hear(table)
                        if remote is not self._remote:
                            break
            except sl.SnakeLadderError as error:
                if self._connected:
                    self._connected = False
                    self.tell(f"{error}. Trying again.")
                self._closed.wait(_RETRY_SECONDS)

    def _hear(self, table: dict[str, Any]) -> None:
        if table["step"] > self.game.step:
            self._fetch_steps()
        if table["seating"] != self._table.get("seating"):
            before, self._tokens = self._tokens, seats.still_held(self._remote, self._tokens)
            for name in before.keys() - self._tokens.keys():
                self.tell(f"{name}'s seat is no longer yours.")
        if table["halt"] and table["halt"] != self._table.get("halt"):
            self.tell(escaped(table["halt"]))
        self._table = table
        if not self._connected:
            self._connected = True
            self.tell("The connection is back.")
        if table["rematch"] and self._tokens:
            self._go_to(table["rematch"])
            self.tell("The rematch has begun.")

    def _fetch_steps(self) -> None:
        with self._fetching:
            if rows := self._remote.ask(f"/events?since={self.game.step + 1}")["events"]:
                game = self.game.extend(rows)
                if game.state.level != self.game.state.level:
                    self._instructions = _instructions(self._remote)
                self.moved_on(game)

    def _go_to(self, rematch: str) -> None:
        """The tokens of a game hold in its rematch too."""
        with self._fetching:
            remote = attrs.evolve(self._remote, id=rematch)
            game, self._instructions = remote.game(), _instructions(remote)
            seats.keep(self.folder, remote, self._tokens)
            self._remote, self._table = remote, {}
            self.moved_on(game)


def _instructions(remote: Remote) -> str:
    return "\n".join(map(escaped, remote.ask("/instructions")["text"].split("\n")))
