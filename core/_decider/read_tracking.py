"""Find out what a step depends on, by handing the rules a state that notes what they read.

The views behave exactly as the values that they stand for. One that raised instead would be
defeated by a rule's `except Exception`.
"""

from collections.abc import Mapping
from typing import Any, TypeVar

from .._model import events as e
from .._model.state import Note, Player, State, seat_of
from .._rules.rulebook import Rulebook
from .engine import Engine, Phase
from .step_writer import Happenings, Source

Reads = set[str]
"""Which of these a step was seen to depend on, or to do.

- `turn`, `score`, `order`, `marks` and `badges`: a rule read that part of the state.
- `others`: it read or changed another player's pawn, cards or memory, or changed what all share.
- `marking`: it changed the marks.
- `ending`: the level is not over just when the first pawn is home.
"""

_ALL = ("turn", "score", "order", "others", "marks", "badges")
_WHOLESALE = {"__class__": (), "__dict__": _ALL, "__reduce_ex__": _ALL, "__reduce__": _ALL}
"""These come from the real value, so that comparing, copying and pickling a view all work."""
_OF_STATE = {
    "turn": ("turn",),
    "turn_limit": ("turn",),
    "order": ("order",),
    "memory": ("others",),
    "marks": ("marks",),
    "badges": ("badges", "others"),
    **_WHOLESALE,
}
_OF_SELF = {"score": ("score",), **_WHOLESALE}
_OF_OTHER = {
    "score": ("score", "others"),
    "square": ("others",),
    "cards": ("others",),
    **_WHOLESALE,
}
_SHARED = (e.Ordered, e.Teamed, e.Limited, e.Titled, e.SquaresValued, e.Rebuilt)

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
    """It makes each player's view when that is first wanted, since most hooks want just one."""

    def _at(self, seat: int) -> Player:
        made, own = _get(self, "_made"), _get(self, "_own_seat")
        if seat not in made:
            watched, player = (
                _OF_SELF if seat == own else _OF_OTHER,
                _get(self, "_real").players[seat],
            )
            made[seat] = _view(_PlayerView, player, watched, _get(self, "_watch")[1])
        view: Player = made[seat]
        return view

    @property
    def players(self) -> tuple[Player, ...]:
        return tuple(map(self._at, range(len(self.names))))

    @property
    def roller(self) -> Player:
        return self._at(self.seat)

    def player(self, name: str) -> Player:
        return self._at(seat_of(self, name))

    def recall(self, rule: str, key: str, player: str | None = None) -> int:
        real: State = _get(self, "_real")
        if player and player != real.names[_get(self, "_own_seat")]:
            _get(self, "_watch")[1].add("others")
        return real.recall(rule, key, player)


def _view(
    kind: type[_View], real: object, watched: Mapping[str, object], reads: Reads, **more: object
) -> _View:
    view = object.__new__(kind)
    fields = {**vars(real), **more, "_real": real, "_watch": (watched, reads)}
    object.__setattr__(view, "__dict__", fields)
    return view


def _lasting(state: State) -> list[Note]:
    return [note for note in state.memory if not note.player and note.scope != "go"]


class WatchedEngine(Engine):
    """The real engine, which adds to `reads` all that reaches past the acting player's own pawn."""

    __slots__ = ("_own_seat", "_view", "_viewed", "reads")

    def __init__(self, rules: Rulebook, state: State, luck: Source, reads: Reads) -> None:
        super().__init__(rules, state, luck)
        self.reads = reads
        self._own_seat = state.seat
        self._viewed: State | None = None

    def seen(self) -> State:
        if (state := self.state) is not self._viewed:
            self._viewed = state
            self._view = _view(
                _StateView, state, _OF_STATE, self.reads, _own_seat=self._own_seat, _made={}
            )
        return self._view

    def record(self, event: e.Event, doubted: bool = False) -> None:
        before = self.state
        super().record(event, doubted)
        if not isinstance(event, e.Effect) or isinstance(event, e.Badged):
            return
        # A limit set during play means more or less according to the turn that it is set in.
        if isinstance(event, e.Limited) and event.rule and before.turn:
            self.reads.add("turn")
        if isinstance(event, e.Marked):
            self.reads.add("marking")
        elif (
            getattr(event, "player", None) not in (None, before.names[self._own_seat])
            or isinstance(event, _SHARED)
            or (isinstance(event, e.Noted) and _lasting(before) != _lasting(self.state))
        ):
            self.reads.add("others")

    def play(self, pawn: str, events: Happenings, then: e.Then, doubted: bool = False) -> Phase:
        if pawn != self.state.names[self._own_seat]:
            self.reads.add("others")  # The engine itself goes on to look at that pawn.
        return super().play(pawn, events, then, doubted)

    def winners(self, tie_break: tuple[str, ...]) -> tuple[tuple[str, ...], str | None]:
        # The standings are in order of score, which matters once it can change the result.
        state = self.state
        if len(state.names) - len(state.home) > 1 and (self.rules.decide_level or not state.home):
            self.reads.update(("score", "others"))
        return super().winners(tie_break)
