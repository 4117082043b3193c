"""Find out what rules depend on, by handing them a state that notes what they read.

The views behave exactly as the values that they stand for. One that raised instead would be
defeated by a rule's `except Exception`.
"""

from typing import Any, TypeVar

from .._model.events import Event, Limited
from .._model.state import Player, State
from .._rules.rulebook import Rulebook
from .engine import Picker, Step

Reads = set[str]
"""Which of these a game was seen to depend on: `turn`, `score`, `order`, `others` (another
player's pawn, cards or memory) and `ending` (it is not over just when the first pawn is home)."""

_ALL = ("turn", "score", "order", "others")
_WHOLESALE = {"__class__": (), "__dict__": _ALL, "__reduce_ex__": _ALL, "__reduce__": _ALL}
"""These come from the real value, so that comparing, copying and pickling a view all work."""
_OF_STATE = {
    "turn": ("turn",),
    "turn_limit": ("turn",),
    "order": ("order",),
    "memory": ("others",),
    **_WHOLESALE,
}
_OF_SELF = {"score": ("score",), **_WHOLESALE}
_OF_OTHER = {
    "score": ("score", "others"),
    "square": ("others",),
    "cards": ("others",),
    **_WHOLESALE,
}

_get = object.__getattribute__
_View = TypeVar("_View", bound="_Noting")


class _Noting:
    def __getattribute__(self, name: str) -> Any:
        watched, reads = _get(self, "_watch")
        if name in watched:
            reads.update(watched[name])
        return getattr(_get(self, "_real"), name) if name in _WHOLESALE else _get(self, name)


class _PlayerView(_Noting, Player):
    pass


class _StateView(_Noting, State):
    def recall(self, rule: str, key: str, player: str | None = None) -> int:
        real: State = _get(self, "_real")
        if player and player != real.roller.name:
            _get(self, "_watch")[1].add("others")
        return real.recall(rule, key, player)


def _view(kind: type[_View], value: object, **fields: object) -> _View:
    view = object.__new__(kind)
    object.__setattr__(view, "__dict__", {**vars(value), **fields, "_real": value})
    return view


class WatchedStep(Step):
    """A step of the real engine that adds to `reads` whatever its rules look at."""

    __slots__ = ("_view", "_viewed", "reads")

    def __init__(self, hooks: Rulebook, state: State, luck: Picker, reads: Reads) -> None:
        super().__init__(hooks, state, luck)
        self.reads = reads
        self._viewed: State | None = None

    def seen(self) -> State:
        state, reads = self.state, self.reads
        if state is not self._viewed:
            players = tuple(
                _view(_PlayerView, p, _watch=(_OF_SELF if seat == state.seat else _OF_OTHER, reads))
                for seat, p in enumerate(state.players)
            )
            self._viewed = state
            self._view = _view(_StateView, state, players=players, _watch=(_OF_STATE, reads))
        return self._view

    def record(self, event: Event) -> None:
        # A limit set during play means more or less according to the turn that it is set in.
        if type(event) is Limited and event.rule and self.state.turn:
            self.reads.add("turn")
        super().record(event)

    def winners(self, tie_break: tuple[str, ...]) -> tuple[tuple[str, ...], str | None]:
        # The standings are in order of score, which matters once it can change the result.
        state = self.state
        if len(state.names) - len(state.home) > 1 and (self.hooks.decide_level or not state.home):
            self.reads.update(("score", "others"))
        return super().winners(tie_break)
