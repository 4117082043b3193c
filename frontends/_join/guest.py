"""Follow a server's game from a thread, and pass this terminal's commands on to it."""

import contextlib
import os
import threading
from collections.abc import Sequence
from typing import Self

import snakeladder as sl
from snakeladder.storage import Folder

from .._shared.phrases import command_line
from .._shared.save_file import make
from .._shared.sitting import Sitting, leads_to
from .._text import escaped, listed
from . import seats, tokens
from .remote import Remote, Table, keys_in

_RETRY_SECONDS = 1
_PRESENCE_SECONDS = 20
"""A seat that is not heard from for a minute is taken to be away."""


class Guest(Sitting):
    """Its `game` is built from the feed, so it needs none of the game's plugins."""

    def __init__(self, folder: Folder, link: str, wanted: Sequence[str], *, watch: bool) -> None:
        self._remote = remote = Remote.at(link)
        self._table = remote.table()
        super().__init__(folder, game := remote.game())
        for change in self._table["changes"]:  # What others did to this user's seats meanwhile.
            if change["by"] != change["name"] and tokens.stored(folder, remote, [change["name"]]):
                self.tell(escaped(change["text"]))
        self._tokens = {} if watch else seats.sit(folder, remote, game.state, wanted, keys_in(link))
        self._instructions = self._fetch_instructions(game)
        self._connected = True
        self._closed = threading.Event()
        self._lock = threading.RLock()
        """Held by whichever thread is bringing the game, the table or the tokens up to date."""
        self._kept = ""
        """Where the finished game has been saved."""
        self.tell(f"You are {listed(self._tokens) if self._tokens else 'watching'}.")
        self._show(self._remote.game())
        self._tell_changes({**self._table, "halt": None, "rematch": None, "away": []}, self._table)
        for target in (self._follow, self._stay_present):
            threading.Thread(target=target, daemon=True).start()

    # What the frontends ask.

    def acts_for(self, name: str) -> bool:
        return name in self._tokens

    def can_reseat(self, name: str) -> bool:
        return name in self._tokens or name == self._awaited_absentee(self._table)

    @property
    def can_rematch(self) -> bool:
        return bool(self._tokens or self._table["rematch"])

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
        self._remote.ask("/commands", body, self._tokens.get(name, self._any_token))
        self._fetch_steps()

    def rematch(self) -> Self:
        """Start the game's one rematch, or go to it if another has. The same tokens hold there."""
        with self._lock:
            started = self._table["rematch"]
            remote = self._remote.of_game(
                started or self._remote.ask("/rematch", {}, self._any_token)["id"]
            )
            table, game = remote.table(), remote.game()
            tokens.keep(self.folder, remote, self._tokens)
            self._remote, self._table, self._kept = remote, table, ""
            self._instructions = self._fetch_instructions(game)
            self._show(game)
        # The thread that followed the old game ends when it next hears from it.
        threading.Thread(target=self._follow, daemon=True).start()
        return self

    def close(self) -> None:
        self._closed.set()

    def leave(self) -> str:
        self.close()
        if self.game.state.over:
            saved = f", and saved in {self._kept}" if self._kept else ""
            return f"The game is kept on the server{saved}. For a rematch, open {self._remote.link}"
        words = ["join", self._remote.link, *(f"--seat={name}" for name in self._tokens)]
        return f"The game is kept on the server. Go back with: {command_line(*words)}"

    @property
    def _any_token(self) -> str:
        return next(iter(self._tokens.values()), "")

    def _awaited_absentee(self, table: Table) -> str | None:
        """Whom the game waits for, if they are away. Anyone seated may give that seat away."""
        player = self.game.state.current
        if self._tokens and player and player.name in table["away"] and not self.is_up:
            return player.name
        return None

    # Keeping up with the server.

    def _follow(self) -> None:
        remote = self._remote

        def is_wanted() -> bool:
            return remote is self._remote and not self._closed.is_set()

        while is_wanted():
            try:
                for table in remote.tables():
                    with self._lock:
                        if not is_wanted():
                            return
                        self._hear(table)
            except sl.SnakeLadderError as error:
                if self._connected and is_wanted():
                    self._connected = False
                    self.tell(f"{error}. Trying again.")
                self._closed.wait(_RETRY_SECONDS)

    def _stay_present(self) -> None:
        while not self._closed.wait(_PRESENCE_SECONDS):
            with contextlib.suppress(sl.SnakeLadderError):  # `_follow` reports a lost connection.
                tokens.held(self._remote, self._tokens.values())

    def _hear(self, table: Table) -> None:
        if not self._connected:
            self._reconnect()
        elif table["step"] > self.game.step:
            self._fetch_steps()
        if table["seating"] != self._table["seating"]:
            self._check_tokens()
        before, self._table = self._table, table
        self._tell_changes(before, table)

    def _reconnect(self) -> None:
        """All is fetched again, since the server may have been restored from a backup."""
        before, game = self.game, self._remote.game()
        self._check_tokens()
        self._connected = True
        self.tell("The connection is back.")
        if not leads_to(before, game):
            self.tell(f"The server has lost some steps, and its game is at step {game.step:,}.")
        self._show(game)

    def _check_tokens(self) -> None:
        before, self._tokens = self._tokens, tokens.held(self._remote, self._tokens.values())
        for name in before.keys() - self._tokens.keys():
            self.tell(f"{name}'s seat is no longer yours.")

    def _tell_changes(self, before: Table, table: Table) -> None:
        for change in table["changes"]:
            if change["seating"] > before["seating"] and change["by"] not in self._tokens:
                self.tell(escaped(change["text"]))
        if table["halt"] and table["halt"] != before["halt"]:
            self.tell(escaped(table["halt"]))
        absentee = self._awaited_absentee(table)
        if absentee and (absentee not in before["away"] or table["step"] != before["step"]):
            self.tell(f"{absentee} is away. You can hand that seat to the computer.")
        if table["rematch"] and not before["rematch"]:
            self.tell("A rematch has begun. You can join it when you like.")

    def _fetch_steps(self) -> None:
        with self._lock:
            if rows := self._remote.ask(f"/events?since={self.game.step + 1}")["events"]:
                self._show(self.game.extend(rows))

    def _show(self, game: sl.Game) -> None:
        if game.state.level != self.game.state.level:
            self._instructions = self._fetch_instructions(game)
        if game.state.over and self._tokens and not self._kept:
            self._keep_the_save()  # First, so that the results on show already count it.
        self.moved_on(game)

    def _keep_the_save(self) -> None:
        # It is named after the game, so that two terminals which share a folder count it once.
        path = self.folder.path / f"online-{self._remote.id[:8]}.jsonl"
        try:
            if not os.path.lexists(path):
                make(self.folder)
                sl.save(self._remote.save(self._any_token), path)
            self._kept = escaped(str(path))
        except sl.SnakeLadderError as error:
            self.tell(f"This game is not in your statistics until you join it again: {error}")

    def _fetch_instructions(self, game: sl.Game) -> str:
        """If the server lacks one of the game's plugins, these are as much as is known here."""
        try:
            text = self._remote.ask("/instructions")["text"]
        except sl.IllegalCommand:
            return game.instructions
        return "\n".join(map(escaped, text.split("\n")))
