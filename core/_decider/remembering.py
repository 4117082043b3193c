"""Remember how a roll went, so that the engine need not work it out again.

A game is the same few thousand situations over and over: this pawn on this square rolls a 4. A
situation is all of the state but the turn, the scores, the other pawns, the marks and the badges.
The second time that one comes up, the engine is watched. If nothing looked beyond the situation
and nothing was drawn, the same events must follow every time, in any game.

With the events goes the difference that their fold made, which is the same every time too.
"""

import contextlib
from collections.abc import Iterator
from contextvars import ContextVar
from operator import attrgetter, itemgetter
from typing import Literal, NamedTuple

import attrs

from .._model import events as e
from .._model.board import fingerprint
from .._model.dice import Dice
from .._model.state import State, changed
from .._rules.rulebook import Rulebook
from .engine import Engine
from .read_tracking import WatchedEngine, beyond_own_pawn
from .step_writer import Source

_MOST_SITUATIONS = 30_000
_MOST_EVENTS = 20

_VARYING = {e.Drew, e.LevelEnded, e.Badged}
"""These depend on luck or on the scores, or change what a situation leaves out."""
_WATCHED = ("players", "turn", "marks", "badges")
_SPELT_OUT = ("board", "dice", "rolling")
"""These go into a key as plain values, which are quicker to hash and to compare."""
_plain_parts = itemgetter(
    *(f.name for f in attrs.fields(State) if f.name not in _WATCHED + _SPELT_OUT)
)
_dice = attrgetter(
    *(f"{dice}.{f.name}" for dice in ("dice", "rolling") for f in attrs.fields(Dice))
)
_computer = attrgetter("computer")


class _Known(NamedTuple):
    """A roll's events, and what they did to the state that they followed."""

    events: tuple[e.Event, ...]
    parts: dict[str, object]
    """The parts of the situation that changed, with their new values."""
    turns: int
    square: int
    cards: tuple[str, ...]
    points: int

    def after(self, state: State) -> State:
        players = list(state.players)
        roller = players[state.seat]
        score = roller.score + self.points
        players[state.seat] = changed(roller, square=self.square, cards=self.cards, score=score)
        return changed(state, players=tuple(players), turn=state.turn + self.turns, **self.parts)


# Threads may race to fill it, but whatever they store is true.
_situations: dict[object, _Known | Literal["met once", "varies"]] = {}

_remembering = ContextVar("remembering", default=True)


@contextlib.contextmanager
def forgetting() -> Iterator[None]:
    """Have the engine work out every step, as a check of a rule's purity needs."""
    token = _remembering.set(False)
    try:
        yield
    finally:
        _remembering.reset(token)


def play_or_recall(
    state: State, first: e.Rolled | e.Chose | e.Reseated, rules: Rulebook, luck: Source
) -> tuple[tuple[e.Event, ...], State]:
    """The step that begins with this event, and the state after it."""
    if isinstance(first, e.Rolled) and _worth_remembering(state, rules):
        situation = _situation(state, first, rules)
        known = _situations.get(situation)
        if type(known) is _Known:
            return known.events, known.after(state)
        if known == "met once":
            watched = WatchedEngine(rules, state, luck, set())
            watched.follow(first)
            _situations[situation] = _lesson(state, watched)
            return tuple(watched.events), watched.state
        if known is None:
            if len(_situations) >= _MOST_SITUATIONS:
                _situations.clear()
            _situations[situation] = "met once"
    engine = Engine(rules, state, luck)
    engine.follow(first)
    return tuple(engine.events), engine.state


def _worth_remembering(state: State, rules: Rulebook) -> bool:
    # Choices multiply the situations until few come up twice, and a limit makes the turn matter.
    may_choose = rules.stages or rules.before_roll or rules.on_landing
    return rules.frozen and not may_choose and state.turn_limit is None and _remembering.get()


def _situation(state: State, roll: e.Rolled, rules: Rulebook) -> object:
    roller = state.players[state.seat]
    own = roller.square, roller.cards, roll.faces, roll.real
    seats = tuple(map(_computer, state.players))
    return rules, fingerprint(state.board), _dice(state), _plain_parts(vars(state)), seats, own


def _lesson(before: State, step: WatchedEngine) -> _Known | Literal["varies"]:
    events, after = tuple(step.events), step.state
    beyond = beyond_own_pawn(step.reads, before.seat) - {"order", "home"}
    if beyond or len(events) > _MOST_EVENTS or _VARYING & set(map(type, events)):
        return "varies"
    was, now = before.roller, after.players[before.seat]
    parts = {
        name: part
        for name, part in vars(after).items()
        if name not in _WATCHED and part is not vars(before)[name]
    }
    turns, points = after.turn - before.turn, now.score - was.score
    return _Known(events, parts, turns, now.square, now.cards, points)
