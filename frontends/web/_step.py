"""One step of a game, as the database holds it and clients are sent it."""

import functools
import json
from collections.abc import Callable, Sequence
from typing import Self

import attrs

import snakeladder as sl

_json = json.JSONEncoder(separators=(",", ":")).encode


@attrs.define
class Step:
    """Its events can be sent on as they are. Its state is worked out only on demand."""

    game: str
    number: int
    luck: sl.Luck
    events_json: str
    _find_state: Callable[["Step"], sl.State]

    @classmethod
    def of(cls, game: str, number: int, rows: object, state: sl.State, luck: sl.Luck) -> Self:
        return cls(game, number, luck, _json(rows), lambda _: state)

    @property
    def events(self) -> list[sl.Event]:
        return [sl.from_dict(row, sl.Event) for row in json.loads(self.events_json)]

    @functools.cached_property
    def state(self) -> sl.State:
        return self._find_state(self)

    @property
    def state_json(self) -> str:
        return _json(sl.to_dict(self.state))

    def followed_by(self, events: Sequence[sl.Event]) -> "Step":
        rows, state = [sl.to_dict(event) for event in events], sl.fold(events, start=self.state)
        return Step.of(self.game, self.number + 1, rows, state, self.luck.after(events))
