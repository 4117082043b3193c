"""Who may do what. A command is the last step read, `decide`, and one row written."""

import functools
import hashlib
import json
import secrets

import attrs

import snakeladder as sl

from ._errors import Refusal
from ._playing import Steps
from ._step import Step
from ._store import Store

_HOST = None
"""Who acts, where others go by the name of their seat."""


def _new_secret() -> str:
    return secrets.token_urlsafe(16)


def _hashed(token: str) -> str:
    """A token is too random to be guessed from its hash, so it needs no salt."""
    return hashlib.sha256(token.encode()).hexdigest()


class Referee:
    """It keeps nothing that the store does not, so any process can answer any request."""

    def __init__(self, store: Store, steps: Steps) -> None:
        self._store, self._steps = store, steps
        self.opening = functools.lru_cache(maxsize=1024)(self._opening)

    def _opening(self, game: str) -> sl.Game:
        """The game at step 0, which knows its rules and their options."""
        return sl.Game.from_events(json.loads(self._store.step(game, 0).events_json))

    def begin(self, game: sl.Game) -> tuple[str, str]:
        """Store a new game. Returns its id and its host's token."""
        name, token = _new_secret(), _new_secret()
        self._store.add_game(name, game, _hashed(token))
        return name, token

    def begin_rematch(self, game: sl.Game, follows: str) -> None:
        self._store.add_rematch(_new_secret(), game, follows)

    # Seats.

    def seat(self, game: str, player: str) -> str:
        """Give out a free seat's token."""
        token = _new_secret()
        self._store.take_seat(game, player, _hashed(token))
        return token

    def admit(self, game: str, token: str) -> tuple[Step, str | None]:
        """The game's last step, and whose token this is: a seat's, or else the host's."""
        last, player = self._store.step_and_seat(game, hashed := _hashed(token))
        if player is None and hashed != self._store.host(game):
            raise Refusal("that token holds no seat in this game", code="no-such-token")
        return last, player or _HOST

    def free(self, game: str, token: str, player: str) -> None:
        last, actor = self.admit(game, token)
        _require_own_or_host(actor, player)
        self._store.free_seat(game, last.state.player(player).name)

    # Commands.

    async def obey(self, game: str, token: str, seen: int, command: sl.Command) -> int:
        """Play a person's command, given at the step `seen`. Returns the new step's number."""
        last, actor = self.admit(game, token)
        if seen != last.number:
            raise Refusal(f"the game is at step {last.number}, not {seen}", code="stale-step")
        if isinstance(command, sl.Reseat):
            return await self._reseat(last, actor, command)
        assert isinstance(command, sl.Roll | sl.Choose)
        if actor is _HOST or command.by not in (None, actor):
            raise Refusal("only a seat's own token plays for it", code="not-yours")
        if last.state.player(actor).computer:
            raise Refusal(f"the computer plays {actor}'s seat", code="not-yours")
        if isinstance(command, sl.Roll) and command.faces:
            raise Refusal("the server rolls the dice", code="bad-roll")
        return await self.play(last, attrs.evolve(command, by=actor))

    async def _reseat(self, last: Step, actor: str | None, command: sl.Reseat) -> int:
        _require_own_or_host(actor, command.player)
        if command.computer is None:
            return await self.play(last, command)
        # Whoever steps away may come back. Whoever the host replaces may not.
        command = attrs.evolve(command, computer=sl.computers().find(command.computer))
        return await self.play(last, command, unseat=command.player if actor is _HOST else None)

    async def play(self, last: Step, command: sl.Command, *, unseat: str | None = None) -> int:
        return await self._steps.play(last, command, self.opening(last.game).rules, unseat)

    # The end.

    def ended(self, game: str) -> Step:
        """The last step, provided that the game is over."""
        if not (last := self._store.step(game)).state.over:
            raise Refusal("the game is not over yet", code="not-over")
        return last

    def save(self, game: str) -> str:
        """The whole log, with the seed that was kept out of it."""
        seed = self.ended(game).luck.seed
        setup, *rest = (row for _, rows in self._store.events(game, 0) for row in json.loads(rows))
        setup = sl.to_dict(attrs.evolve(sl.from_dict(setup, sl.Started), seed=seed))
        return "".join(json.dumps(row, ensure_ascii=False) + "\n" for row in (setup, *rest))


def _require_own_or_host(actor: str | None, player: str) -> None:
    if actor not in (_HOST, player):
        raise Refusal("only the host may change another's seat", code="not-yours")
