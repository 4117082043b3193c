"""One step of a game, as the database holds it and clients are sent it."""

import functools
import json
from collections.abc import Sequence
from typing import Self

import attrs

import snakeladder as sl

_json = json.JSONEncoder(separators=(",", ":")).encode


def _to_json(events: Sequence[sl.Event]) -> str:
    return _json([sl.to_dict(event) for event in events])


def from_json(events_json: str) -> list[sl.Event]:
    return [sl.from_dict(row, sl.Event) for row in json.loads(events_json)]


@attrs.define
class Step:
    """`events_json` holds no secret, so clients get it as it is. `state` and `luck` follow it."""

    game: str
    number: int
    events_json: str
    state: sl.State
    luck: sl.Luck

    @property
    def events(self) -> list[sl.Event]:
        return from_json(self.events_json)

    @functools.cached_property
    def state_json(self) -> str:
        return _json(sl.to_dict(self.state))

    def followed_by(self, events: Sequence[sl.Event]) -> "Step":
        state = sl.fold(events, start=self.state)
        return Step(self.game, self.number + 1, _to_json(events), state, self.luck.after(events))


@attrs.frozen
class Opening:
    """A new game as plain data, which holds none of its rules' code."""

    step: Step
    private_json: str
    """The step's events in full. A feed leaves out the seed, and options such as right answers."""

    @classmethod
    def of(cls, game_id: str, game: sl.Game) -> Self:
        step = Step(game_id, 0, _json(game.feed()), game.state, game.luck)
        return cls(step, _to_json(game.events))
