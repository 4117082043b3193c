"""Who may do what. To obey a command, read the last step, call `decide`, and write one row."""

import contextlib
import time

import attrs

import snakeladder as sl

from . import _limits
from ._changes import ChangeFeed
from ._errors import RequestError
from ._rule_calls import RuleCalls
from ._seats import HOST, SeatChange, hashed
from ._step import Step
from ._store import Store, Table


class Referee:
    """It keeps nothing that the store does not, so any process can answer any request."""

    def __init__(self, store: Store, rules: RuleCalls, feed: ChangeFeed) -> None:
        self._store, self._rules, self._feed = store, rules, feed
        self._started = time.time()

    # Seats.

    async def admit(self, game: str, token: str) -> tuple[Table, str | None]:
        """How the game stands, and whose token this is: a seat's, or else the host's."""
        table, held = await self._store.table(game), hashed(token)
        if held == table.host:
            return table, HOST
        seat = next((seat for seat in table.seats.values() if seat.token == held), None)
        if seat is None:
            raise RequestError("that token holds no seat in this game", code="no-such-token")
        return table, seat.player

    async def hear(self, game: str, token: str) -> str | None:
        """Note that whoever holds this token is here, and say who that is."""
        table, actor = await self.admit(game, token)
        # Noting it costs a write, so a client that asks very often is not noted every time.
        if actor and time.time() > table.seats[actor].heard + _limits.AWAY_SECONDS / 12:
            with contextlib.suppress(RequestError):
                await self._store.hear(game, actor)
            if actor in self.away(table):
                self._feed.notify(game)
        return actor

    def away(self, table: Table) -> list[str]:
        """The people who have not been heard from. Only time since the server started counts."""
        since = time.time() - _limits.AWAY_SECONDS
        return [
            player.name
            for player in table.last.state.players
            if not player.computer
            and (seat := table.seats.get(player.name))
            and seat.token
            and max(seat.heard, self._started) < since
        ]

    async def take_seat(self, game: str, name: str, token: str) -> None:
        """Give a free seat to this token. Asking again changes nothing."""
        table, held = await self._store.table(game), hashed(token)
        player = table.last.state.player(name)
        holders = {table.host: HOST} | {seat.token: seat.player for seat in table.seats.values()}
        if holders.get(held) == name:
            return
        if held in holders:
            raise RequestError("each seat needs a token of its own", code="bad-argument")
        if player.computer:
            raise RequestError(f"the computer plays {name}'s seat", code="seat-taken")
        await self._store.change_seat(game, SeatChange(name, "taken", name, held))

    async def free_seat(self, game: str, token: str, name: str) -> None:
        table, actor = await self.admit(game, token)
        if actor not in (HOST, name):
            raise RequestError("only the host may free another's seat", code="not-yours")
        seat = table.seats.get(table.last.state.player(name).name)
        if seat and seat.token:
            await self._store.change_seat(game, SeatChange(name, "freed", actor))

    # Commands.

    async def obey(self, game: str, token: str, seen: int | None, command: sl.Command) -> int:
        """Play a person's command, given at the step `seen`. Returns the last step's number.

        A `Reseat` may be given at no particular step, and then follows whichever is the last.
        """
        while True:
            table, actor = await self.admit(game, token)
            if seen not in (None, table.last.number):
                fault = f"the game is at step {table.last.number}, not {seen}"
                raise RequestError(fault, code="stale-step")
            try:
                if isinstance(command, sl.Reseat):
                    return await self._reseat(table, actor, command)
                return await self._move(table.last, actor, command)
            except RequestError as error:
                if error.code != "stale-step":
                    raise

    async def _move(self, last: Step, actor: str | None, command: sl.Command) -> int:
        assert isinstance(command, sl.Roll | sl.Choose)
        if actor is HOST or command.by not in (None, actor):
            raise RequestError("only a seat's own token plays for it", code="not-yours")
        if last.state.player(actor).computer:
            raise RequestError(f"the computer plays {actor}'s seat", code="not-yours")
        if isinstance(command, sl.Roll) and command.faces:
            raise RequestError("the server rolls the dice", code="bad-roll")
        return await self.play(last, attrs.evolve(command, by=actor), actor)

    async def _reseat(self, table: Table, actor: str | None, command: sl.Reseat) -> int:
        last, name, seat = table.last, command.player, table.seats.get(command.player)
        level = None if command.computer is None else sl.computers().find(command.computer)
        if actor not in (HOST, name) and not (level and self._is_awaited_and_away(table, name)):
            fault = "only the host may change another's seat, unless it is away and holds up play"
            raise RequestError(fault, code="not-yours")
        change = SeatChange(name, "computer" if level else "person", actor)
        if level == last.state.player(name).computer and not last.state.over:
            if level and actor is HOST and seat and seat.token:
                await self._store.change_seat(last.game, change)
            return last.number
        if level and actor is not HOST and seat and seat.handovers >= _limits.HANDOVERS:
            fault = f"players may hand a seat to the computer {_limits.HANDOVERS} times in a game"
            raise RequestError(f"{fault}; after that, only the host may", code="too-fast")
        return await self.play(last, sl.Reseat(name, level), actor, change)

    def _is_awaited_and_away(self, table: Table, name: str) -> bool:
        current = table.last.state.current
        return current is not None and current.name == name and name in self.away(table)

    async def play(
        self,
        last: Step,
        command: sl.Command,
        by: str | None = None,
        change: SeatChange | None = None,
    ) -> int:
        """Add the step after `last`, and return its number."""
        events = await self._rules.call(last.game, _decide, last.state, command, last.luck)
        await self._store.append(step := last.followed_by(events), by, change)
        return step.number

    async def why_stuck(self, last: Step) -> str | None:
        return await self._rules.call(last.game, sl.why_stuck, last.state)


def _decide(
    state: sl.State, command: sl.Command, luck: sl.Luck, rules: tuple[sl.Rule, ...]
) -> tuple[sl.Event, ...]:
    return sl.decide(state, command, rules, luck)
