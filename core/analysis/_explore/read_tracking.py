"""Find out what a step depends on, by handing the rules a state that notes what they read.

The views behave exactly as the values that they stand for. One that raised instead would be
defeated by a rule's `except Exception`.
"""

from collections.abc import Mapping
from operator import attrgetter
from typing import Any, TypeVar

import attrs

from ..._decider.stepping import PHASES, Next, Observer, Phase, StepBuilder
from ..._model import events as e
from ..._model.proposals import Move
from ..._model.state import Note, Player, State, seat_of
from ..._rules.rulebook import Rulebook

Reads = set[int | str]
"""The parts of the state that a step was seen to read or to change.

- A seat's number: that pawn's square, cards, score and memory. `pawns`: those of every seat.
- `turn`, `score`, `order`, `home`, `faces`, `marks`, `badges`: that part was read.
- `frame`: any other part was read that can change while a level is played.
- `marking`, `noting`, `sharing`: the marks were changed, or a note that all the players share, or
  anything else that they share.
"""
_Parts = tuple[str, ...]

_CONSTANT = ("dice", "rules", "names", "level", "phase", "results", "winners", "losers")
_OF_STATE: dict[str, _Parts] = {
    **{name: ("frame",) for name in attrs.fields_dict(State) if name not in _CONSTANT},
    **{name: (name,) for name in ("turn", "order", "home", "faces", "marks", "badges")},
    "turn_limit": ("turn",),
    "memory": ("pawns", "frame"),
}
_CHANGES: dict[type[e.Event], _Parts] = {
    **dict.fromkeys((e.Teamed, e.Titled, e.Rebuilt), ("sharing",)),
    **dict.fromkeys((e.SquaresValued, e.LevelBegan), ("sharing", "pawns")),
    e.Ordered: ("sharing", "order"),
    e.Marked: ("marking",),
    e.Recast: ("faces",),
}
_MOVING = {Phase.MOVE, Phase.MOVE_BY_CHOICE}
_Value = TypeVar("_Value")
_set = object.__setattr__


class _View:
    """A stand-in for `_real`. Reading a field adds its parts, and any `_seat`, to `_reads`."""

    _real: Any
    _reads: Reads
    _seat: tuple[int, ...]

    def __init_subclass__(cls, of: type, parts: Mapping[str, _Parts], more: _Parts = ()) -> None:
        def passing(name: str) -> property:
            return property(attrgetter(f"_real.{name}"))

        def noting(name: str, noted: _Parts) -> property:
            def get(view: _View) -> object:
                view._reads.update(noted + view._seat)
                return getattr(view._real, name)

            return property(get)

        # With these from the real value, a view can also be compared, copied and pickled.
        everything = (*(part for noted in parts.values() for part in noted), *more)
        watched = {**parts, "__reduce_ex__": everything, "__reduce__": everything}
        for name in {*attrs.fields_dict(of), *watched} - vars(cls).keys():
            setattr(cls, name, noting(name, watched[name]) if name in watched else passing(name))
        cls._whole = noting("__dict__", everything)

    _whole: Any
    __dict__ = property(lambda view: view._whole)
    __class__ = property(lambda view: type(view._real))


def _view(kind: type[_Value], real: object, reads: Reads, seat: tuple[int, ...] = ()) -> _Value:
    view = object.__new__(kind)
    _set(view, "_real", real)
    _set(view, "_reads", reads)
    _set(view, "_seat", seat)
    return view


class _PlayerView(_View, Player, of=Player, parts={"square": (), "cards": (), "score": ("score",)}):
    pass


class _MoveView(_View, Move, of=Move, parts={"origin": ()}):
    """A rule that only passes the usual move on need not know where it starts."""


class _LimitView(_View, e.Limited, of=e.Limited, parts={"turns": ("turn",)}):
    """Overtime's limit tells the turn."""


class _StateView(_View, State, of=State, parts=_OF_STATE, more=("score",)):
    _players: dict[int, Player]

    def _at(self, seat: int) -> Player:
        """Always the same view of a seat, since a rule may ask whether one player `is` another."""
        if seat not in self._players:
            self._players[seat] = _view(_PlayerView, self._real.players[seat], self._reads, (seat,))
        return self._players[seat]

    @property
    def players(self) -> tuple[Player, ...]:
        return tuple([self._at(seat) for seat in range(len(self.names))])

    @property
    def roller(self) -> Player:
        return self._at(self.seat)

    @property
    def up_next(self) -> Player | None:
        self._reads.update(("frame", "order", "home"))  # But not the turn's number.
        player = self._real.up_next
        return player and self.player(player.name)

    def player(self, name: str) -> Player:
        return self._at(seat_of(self._real, name))

    def recall(self, rule: str, key: str, player: str | None = None) -> int:
        real: State = self._real
        self._reads.update(["frame", seat_of(real, player)] if player else ["frame"])
        return real.recall(rule, key, player)


def watched(state: State, reads: Reads) -> State:
    """The state, such that whatever is read of it is added to `reads`."""
    view = _view(_StateView, state, reads)
    _set(view, "_players", {})
    return view


def watched_move(move: Move, seat: int, reads: Reads) -> Move:
    """A move of that seat's pawn, such that to read where it starts is to read the pawn."""
    return _view(_MoveView, move, reads, (seat,))


def own_part(state: State) -> State:
    """The state behind any view, for a reader that uses only the acting pawn and its go."""
    if isinstance(state, _StateView):
        state._reads.update((state.seat, "faces"))
        state = state._real
    return state


def beyond_own_pawn(reads: Reads, seat: int) -> Reads:
    """Those reads that reach past a player's own go and pawn."""
    return reads - {seat, "frame", "faces"}


def _lasting(state: State) -> list[Note]:
    return [note for note in state.memory if not note.player and note.scope != "go"]


class ReadTracker(Observer):
    """Adds to `reads` what the rules and the engine look at or change.

    It does not note the engine's own use of the frame, the turn, the order or who is home.
    """

    __slots__ = ("reads", "rules")

    def __init__(self, rules: Rulebook, reads: Reads) -> None:
        self.rules, self.reads = rules, reads

    def perform(self, step: StepBuilder, phase: Phase) -> Next:
        """Play one phase of the step that this observes."""
        if phase in _MOVING:
            self.reads.update(("faces", step.state.seat))
        elif phase is Phase.END_GO and self.rules.after_turn:
            self.reads.update(("order", "home"))  # A rule learns of them by being asked, or not.
        return PHASES[phase](step)

    def asking(self, hook: object, arguments: tuple[Any, ...]) -> tuple[Any, ...]:
        if type(arguments[-1]) is e.Limited:
            arguments = arguments[0], _view(_LimitView, arguments[1], self.reads)
        return watched(arguments[0], self.reads), *arguments[1:]

    def recorded(self, before: State, event: e.Event, after: State) -> None:
        if after.interrupted:
            self.reads.add(after.seat)
        if not isinstance(event, e.Effect) or isinstance(event, e.Badged):
            return
        self.reads.update(_CHANGES.get(type(event), ()))
        if player := getattr(event, "player", None):
            self.reads.add(seat_of(before, player))
        elif isinstance(event, e.Noted) and _lasting(before) != _lasting(after):
            self.reads.add("noting")
        elif isinstance(event, e.Limited) and event.rule:
            self.reads.add("turn")  # What a limit comes to depends on when it is set.

    def playing(self, state: State, pawn: str) -> None:
        self.reads.add(seat_of(state, pawn))

    def ranked(self, state: State, rule: str | None) -> None:
        hook = self.rules.decide_level
        shown = hook.wrappers or any(True in each.select((False, True)) for each in hook.plain)
        # Those who are not home stand in order of score.
        if len(state.names) - len(state.home) > 1 and (shown or not (rule or state.home)):
            self.reads.update(("score", "pawns", "order"))
