"""The pure heart: a state and an event give the next state.

Nothing here asks a plugin, rolls a die or refuses anything, so any log folds on any machine.
"""

import functools
from bisect import bisect_left
from collections.abc import Callable, Iterable
from typing import Any, TypeVar

from .._errors import SaveError
from .._text import safe_repr
from . import events as e
from .state import Note, Player, State, begins_a_turn, changed, level_decided, resumed
from .values import reusing

_Reducer = TypeVar("_Reducer", bound=Callable[[State, Any], State])
REDUCERS: dict[type[e.Event], Callable[[State, Any], State]] = {}
_Player = reusing(Player)
_Shown = TypeVar("_Shown", e.Marked, e.Badged)


def fold(events: Iterable[e.Event], start: State | None = None) -> State:
    """The state that events lead to: a whole game's, or those that follow the state `start`.

    They are taken on trust. `Game.from_events` and `Game.extend` also check them.
    """
    stream = iter(events)
    if start is None:
        first = next(stream, None)
        if not isinstance(first, e.Started):
            raise SaveError("a game's events begin with Started")
        start = begin(first)
    return functools.reduce(evolve, stream, start)


def begin(setup: e.Started) -> State:
    """The state after the first event."""
    start, names = setup.board.start, tuple(seat.name for seat in setup.players)
    return State(
        board=setup.board,
        dice=setup.dice,
        rolling=setup.dice,
        rules=tuple(rule.name for rule in setup.rules),
        names=names,
        order=names,
        players=tuple(Player(s.name, start, start, (), s.computer) for s in setup.players),
    )


def evolve(state: State, event: e.Event) -> State:
    """The state after one more event, which is taken on trust."""
    if type(event) not in REDUCERS:
        raise SaveError(f"{safe_repr(event)} is not an event that can follow the start of a game")
    return REDUCERS[type(event)](state, event)


def _on(*kinds: type[e.Event]) -> Callable[[_Reducer], _Reducer]:
    def register(reducer: _Reducer) -> _Reducer:
        REDUCERS.update(dict.fromkeys(kinds, reducer))
        return reducer

    return register


def _seated(state: State, player: Player) -> tuple[Player, ...]:
    players = list(state.players)
    players[state.names.index(player.name)] = player
    return tuple(players)


@_on(e.RolledOff, e.Stayed, e.Landed, e.Pushed, e.Drew, e.Reseeded)
def _only_told(state: State, event: e.Event) -> State:
    return state


# A go.


@_on(e.GoBegan)
def _go_began(state: State, event: e.GoBegan) -> State:
    return changed(
        state,
        seat=state.names.index(event.player),
        turn=state.turn + begins_a_turn(state, event.player),
        faces=(),
        rolling=state.dice,
        memory=state.memory and tuple(note for note in state.memory if note.scope != "go"),
    )


@_on(e.RollDue)
def _roll_due(state: State, event: e.RollDue) -> State:
    return changed(state, phase="roll", faces=(), rolling=event.dice or state.dice)


@_on(e.Rolled, e.Recast)
def _rolled(state: State, event: e.Rolled | e.Recast) -> State:
    return changed(state, phase="playing", faces=event.faces)


@_on(e.Offered)
def _offered(state: State, event: e.Offered) -> State:
    seat = state.names.index(event.player)
    if seat != state.seat and state.turn and not level_decided(state):
        state = changed(state, interrupted=state.roller.name)
    return changed(state, phase="choice", choices=event.choices, seat=seat)


@_on(e.Chose)
def _chose(state: State, event: e.Chose) -> State:
    return resumed(state)


# A player.


@_on(e.Moved, e.Bounced, e.Slid, e.Climbed, e.Sent)
def _pawn_went(state: State, event: e.PawnEvent) -> State:
    name, target, home = event.player, event.target, state.home
    players, seat = list(state.players), state.names.index(name)
    player = players[seat]
    score = player.score + (target - player.square) * state.square_points
    if target != state.board.squares:
        home = home and tuple(other for other in home if other != name)
    elif name not in home:
        home = (*home, name)
    players[seat] = _Player(name, target, score, player.cards, player.computer)
    return changed(state, players=tuple(players), home=home)


@_on(e.Released)
def _released(state: State, event: e.Released) -> State:
    return changed(state, home=tuple(name for name in state.home if name != event.player))


@_on(e.Scored)
def _scored(state: State, event: e.Scored) -> State:
    player = state.player(event.player)
    return changed(
        state, players=_seated(state, changed(player, score=player.score + event.points))
    )


@_on(e.Dealt, e.Played, e.Discarded)
def _hand_changed(state: State, event: e.Dealt | e.Played | e.Discarded) -> State:
    player = state.player(event.player)
    cards = list(player.cards)
    if isinstance(event, e.Dealt):
        cards.append(event.card)
    else:
        cards.remove(event.card)
    return changed(state, players=_seated(state, changed(player, cards=tuple(cards))))


@_on(e.Reseated)
def _reseated(state: State, event: e.Reseated) -> State:
    player = changed(state.player(event.player), computer=event.computer)
    return changed(state, players=_seated(state, player))


@_on(e.Noted)
def _noted(state: State, event: e.Noted) -> State:
    if not event.key:
        return state
    place = (event.rule or "", event.key, event.player or "")
    memory = [note for note in state.memory if (note.rule, note.key, note.player) != place]
    # Sorted and without zeros, so that states which recall alike are equal.
    if event.value:
        memory.append(Note(*place, event.value, event.scope))
    return changed(state, memory=tuple(sorted(memory)))


# What is shown.


def _put(
    shown: tuple[_Shown, ...], event: _Shown, place: Callable[[_Shown], Any], *, blank: bool
) -> tuple[_Shown, ...]:
    """These in order of place, with whatever was in the event's place replaced or removed."""
    at = bisect_left(shown, place(event), key=place)
    taken = at < len(shown) and place(shown[at]) == place(event)
    return shown[:at] + (() if blank else (event,)) + shown[at + taken :]


@_on(e.Marked)
def _marked(state: State, event: e.Marked) -> State:
    marks = _put(state.marks, event, lambda m: (m.square, m.rule or ""), blank=not event.symbol)
    return changed(state, marks=marks)


@_on(e.Badged)
def _badged(state: State, event: e.Badged) -> State:
    badges = _put(state.badges, event, lambda b: (b.player, b.rule or ""), blank=not event.text)
    return changed(state, badges=badges)


# A level.


@_on(e.Rebuilt)
def _rebuilt(state: State, event: e.Rebuilt) -> State:
    return changed(state, board=event.board)


@_on(e.Ordered)
def _ordered(state: State, event: e.Ordered) -> State:
    order = event.players
    if event.between_turns:
        return changed(state, order=order, seat=state.names.index(order[-1]))
    if state.turn and not level_decided(state):
        # The roller keeps their place in the turn, so that the turn keeps its number of goes.
        roller = state.roller.name
        shift = order.index(roller) - state.order.index(roller)
        order = order[shift:] + order[:shift]
    return changed(state, phase="playing", order=order)


@_on(e.Teamed)
def _teamed(state: State, event: e.Teamed) -> State:
    joined = set(event.players or state.names)
    if len(joined) == len(state.names):
        return changed(state, team=True, sides=())
    before = [state.names] if state.team else state.sides
    sides = [tuple([name for name in side if name not in joined]) for side in before]
    sides.append(tuple([name for name in state.names if name in joined]))
    return changed(state, team=False, sides=tuple(sorted(s for s in sides if len(s) > 1)))


@_on(e.SquaresValued)
def _squares_valued(state: State, event: e.SquaresValued) -> State:
    gain = event.points - state.square_points
    players = tuple(changed(p, score=p.score + p.square * gain) for p in state.players)
    return changed(state, square_points=event.points, players=players)


@_on(e.Limited)
def _limited(state: State, event: e.Limited) -> State:
    return changed(state, turn_limit=event.turns)


@_on(e.Titled)
def _titled(state: State, event: e.Titled) -> State:
    return changed(state, title=event.title, story=event.story)


@_on(e.LevelEnded)
def _level_ended(state: State, event: e.LevelEnded) -> State:
    return changed(state, results=(*state.results, event.winners))


@_on(e.LevelBegan)
def _level_began(state: State, event: e.LevelBegan) -> State:
    start = event.board.start
    gain = start * state.square_points
    return changed(
        state,
        board=event.board,
        level=state.level + 1,
        turn=0,
        players=tuple(changed(p, square=start, score=p.score + gain) for p in state.players),
        memory=tuple(note for note in state.memory if note.scope == "game"),
        faces=(),
        rolling=state.dice,
        home=(),
        turn_limit=None,
        title="",
        story="",
        marks=(),
    )


# The end.


@_on(e.Won)
def _won(state: State, event: e.Won) -> State:
    return changed(state, winners=(*state.winners, event.player))


@_on(e.Lost)
def _lost(state: State, event: e.Lost) -> State:
    return changed(state, losers=(*state.losers, event.player))


@_on(e.Ended)
def _ended(state: State, event: e.Ended) -> State:
    return changed(state, phase="over")
