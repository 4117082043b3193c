"""Whether an event can follow a state under any rules at all.

This stands between the reducer and what it cannot trust: a log being loaded, a plugin's answer.
"""

import unicodedata
from collections.abc import Callable, Iterable
from typing import Any, get_args

from .. import _limits
from .._text import cells, is_plain, safe_repr
from . import events as e
from .dice import fault_in_roll
from .state import State, can_play, leaders, level_decided, next_up, ranked

_PHASES: dict[type[e.Event], tuple[str, ...]] = {
    e.RolledOff: ("opening",),
    e.Ordered: ("opening", "playing"),
    e.Rolled: ("roll",),
    e.Chose: ("choice",),
    e.Reseated: ("roll", "choice"),
    e.Reseeded: ("roll", "choice"),
}
"""When each event can happen. Any other happens in the middle of a step."""
_UNRULED = "it names no rule, and only a rule can cause it"
_WHILE = {
    "opening": "before the order of play is settled",
    "playing": "in the middle of a step",
    "roll": "while a roll is due",
    "choice": "while a choice is due",
    "over": "after the game is over",
}


def fault_in_names(names: Iterable[object]) -> str | None:
    """Why these cannot be the players of a game, if they cannot."""
    seen: set[str] = set()
    for name in names:
        if not isinstance(name, str) or not is_plain(name):
            return f"a name is text with no control characters, not {safe_repr(name)}"
        if all(unicodedata.category(char) in ("Zs", "Cf") for char in name):
            return "a name cannot be empty"
        if len(name) > _limits.NAME_LENGTH:
            return f"the name {safe_repr(name)} is longer than {_limits.NAME_LENGTH} characters"
        look = unicodedata.normalize("NFC", name.strip())
        if look in seen:
            return f"two players are named {name}"
        seen.add(look)
        if len(seen) > _limits.PLAYERS:
            return f"a game has at most {_limits.PLAYERS:,} players"
    return None if seen else "a game needs at least one player"


def fault_in(state: State, event: e.Event) -> str | None:
    """Why the event cannot happen next, if it cannot."""
    kind = type(event)
    if kind is e.Started:
        return "the game has already started"
    if state.phase not in _PHASES.get(kind, ("playing",)):
        return f"it cannot happen {_WHILE[state.phase]}"
    if event.rule is not None and event.rule not in state.rules:
        return f"the game has no rule {safe_repr(event.rule)}"
    player = getattr(event, "player", None)
    if player is not None and player not in state.names:
        return f"there is no player {safe_repr(player)}"
    return _CHECKS[kind](state, event)


def _fault_in_travel(state: State, event: e.PawnEvent) -> str | None:
    board, origin, target, kind = state.board, event.origin, event.target, type(event)
    square = state.player(event.player).square
    if origin != square:
        return f"{event.player} is on {square}, not on {origin}"
    if not min(board.start, 1) <= target <= board.squares:
        return f"{target} is off the board"
    if isinstance(event, e.Moved):
        if event.rule is None and not target - origin == event.pips == sum(state.faces):
            return f"a roll of {sum(state.faces)} does not lead from {origin} to {target}"
    elif kind is e.Slid or kind is e.Climbed:
        noun, jumps = ("snake", board.snakes) if kind is e.Slid else ("ladder", board.ladders)
        end = jumps.get(origin, origin)
        part_way = event.rule and min(origin, end) < target < max(origin, end)
        if origin not in jumps or not (target == end or part_way):
            return f"no {noun} leads from {origin} to {target}"
    elif event.rule is None:
        return _UNRULED
    elif kind is e.Bounced and origin != board.squares:
        return f"a pawn bounces off the last square, not off {origin}"
    return None


def _fault_if_unruled(state: State, event: e.Event) -> str | None:
    return None if event.rule else _UNRULED


def _fault_in_stay(state: State, event: e.Stayed) -> str | None:
    square, roll = state.player(event.player).square, sum(state.faces)
    if event.square != square:
        return f"{event.player} is on {square}, not on {event.square}"
    if event.rule is None and event.pips:
        fits = event.pips != roll or square + roll <= state.board.squares
        return f"a roll of {roll} does not keep a pawn on {square}" if fits else None
    return None if state.rules else _UNRULED


def _fault_in_release(state: State, event: e.Released) -> str | None:
    if event.player not in state.home:
        return f"{event.player} is not home"
    return _fault_if_unruled(state, event)


def _fault_in_recasting(state: State, event: e.Recast) -> str | None:
    faces, dice, most = event.faces, _limits.DICE, _limits.FACES
    if not 1 <= len(faces) <= dice or not all(1 <= face <= most for face in faces):
        return f"a roll is 1 to {dice} faces, each from 1 to {most:,}, not {safe_repr(faces)}"
    return _fault_in_actor(state, event.player) or _fault_if_unruled(state, event)


def _fault_in_card(state: State, event: e.Played | e.Discarded) -> str | None:
    if event.card not in state.player(event.player).cards:
        return f"{event.player} holds no {safe_repr(event.card)}"
    return _fault_if_unruled(state, event)


def _fault_in_order(state: State, event: e.Ordered) -> str | None:
    if sorted(event.players) != sorted(state.names):
        return "the order of play must name each player once"
    if event.between_turns and not state.turn:
        return "no turn has ended"
    return None if state.phase == "opening" else _fault_if_unruled(state, event)


def _fault_in_limit(state: State, event: e.Limited) -> str | None:
    if event.turns < 1:
        return "a level lasts at least one turn"
    overtime = state.turn_limit is not None and event.turns == state.turn + 1
    return None if overtime else _fault_if_unruled(state, event)


def _fault_in_next_level(state: State, event: e.LevelBegan) -> str | None:
    if not level_decided(state) or state.winners or state.losers:
        return "a level begins only when the last is decided and the game is not"
    return _fault_if_unruled(state, event)


def _fault_in_mark(state: State, event: e.Marked) -> str | None:
    symbol = event.symbol
    if not min(state.board.start, 1) <= event.square <= state.board.squares:
        return f"{event.square} is off the board"
    if symbol and not (symbol.strip() and len(symbol) <= 8 and 1 <= cells(symbol) <= 2):
        return f"a symbol is one or two cells wide, unlike {safe_repr(symbol)}"
    return _fault_if_unruled(state, event)


def _fault_in_badge(state: State, event: e.Badged) -> str | None:
    if len(event.text) > _limits.NAME_LENGTH:
        return f"a badge has at most {_limits.NAME_LENGTH} characters"
    return _fault_if_unruled(state, event)


def _fault_in_rebuilding(state: State, event: e.Rebuilt) -> str | None:
    old, new = state.board, event.board
    if (old.squares, old.start) != (new.squares, new.start):
        return f"the board must keep its {old.squares} squares, and its start on {old.start}"
    return _fault_if_unruled(state, event)


def _fault_in_side(state: State, event: e.Teamed) -> str | None:
    if not _each_once(state, event.players):
        return f"a side must be players, each named once, not {safe_repr(event.players)}"
    return _fault_if_unruled(state, event)


def _each_once(state: State, names: tuple[str, ...]) -> bool:
    return len(set(names).intersection(state.names)) == len(names)


def _fault_in_actor(state: State, name: str) -> str | None:
    acting = state.names[state.seat]
    return None if name == acting else f"it is {acting}'s go, not {name}'s"


def _fault_in_playing_on(state: State) -> str | None:
    if level_decided(state):
        return "the level is decided"
    return (
        f"{state.home[0]} is home, so the game is over" if state.home and not state.rules else None
    )


def fault_in_named(state: State, name: str) -> str | None:
    """Why a rule cannot give this player the next go, if it cannot."""
    if name not in state.names:
        return f"there is no player {safe_repr(name)}"
    return None if can_play(state, name) else f"{name} is home"


def _fault_in_go(state: State, event: e.GoBegan) -> str | None:
    if event.rule:
        return fault_in_named(state, event.player) or _fault_in_playing_on(state)
    if not level_decided(state) and event.player != next_up(state)[0]:
        return f"the next go is not {event.player}'s"
    return _fault_in_playing_on(state)


def _fault_in_roll_due(state: State, event: e.RollDue) -> str | None:
    if not state.turn:
        return "no go has begun"
    if event.dice is not None and event.rule is None:
        return "only a rule can change the dice"
    return _fault_in_actor(state, event.player) or _fault_in_playing_on(state)


def _fault_in_rolled(state: State, event: e.Rolled) -> str | None:
    return _fault_in_actor(state, event.player) or fault_in_roll(state.rolling, event.faces)


def _fault_in_roll_off(state: State, event: e.RolledOff) -> str | None:
    return None if 1 <= event.face <= 6 else f"a die shows 1 to 6, not {event.face}"


def _fault_in_chose(state: State, event: e.Chose) -> str | None:
    index = event.index
    if not 0 <= index < len(state.choices) or state.choices[index].label != event.label:
        return f"choice {index} is not {safe_repr(event.label)}"
    return _fault_in_actor(state, event.player)


def _fault_in_offer(state: State, event: e.Offered) -> str | None:
    if not state.rules:
        return "only a rule can offer a choice"
    in_a_go = state.turn and not level_decided(state)
    asked = any(choice.by == event.player for choice in event.choices)
    if in_a_go and not asked and (fault := _fault_in_actor(state, event.player)):
        return fault
    if len(event.choices) < 2:
        return "there is nothing to choose between"
    return next(filter(None, (fault_in_choice(state, c) for c in event.choices)), None)


def _fault_in_reseating(state: State, event: e.Reseated) -> str | None:
    return "a computer's level has a name" if event.computer == "" else None


def fault_in_choice(state: State, choice: e.Choice) -> str | None:
    """Why the choice cannot be offered, if it cannot. Its events are checked if it is taken."""
    for name in (choice.pawn, choice.by):
        if name is not None and name not in state.names:
            return f"there is no player {safe_repr(name)}"
    if choice.target is not None and not 0 <= choice.target <= state.board.squares:
        return f"{choice.target} is off the board"
    return None


def fault_in_winners(state: State, winners: tuple[str, ...]) -> str | None:
    """Why these cannot be the winners, if they cannot."""
    if _each_once(state, winners):
        return None
    return f"the winners must be players, each named once, not {safe_repr(winners)}"


def _fault_in_result(state: State, event: e.Event) -> str | None:
    if level_decided(state) == isinstance(event, e.LevelEnded):
        return f"the level is {'already' if level_decided(state) else 'not yet'} decided"
    judged = (*state.winners, *state.losers)
    match event:
        case e.LevelEnded(winners, rule=None):
            at_limit = state.turn_limit is not None and state.turn >= state.turn_limit
            if not (state.home or at_limit) or winners != leaders(
                state, ranked(state, state.order)
            ):
                return f"{safe_repr(winners)} did not finish first"
        case e.LevelEnded(winners):
            return fault_in_winners(state, winners)
        case e.Won(name) | e.Lost(name) if name in judged:
            return f"{name} already has a result"
        case e.Won(name, rule=None) if name not in state.results[-1]:
            return f"{name} did not win the level"
        case e.Lost(name, rule=None) if name in state.results[-1]:
            return f"{name} won the level"
        case e.Ended() if len(judged) != len(state.names):
            return "not every player has won or lost"
    return None


_CHECKS: dict[type[e.Event], Callable[[State, Any], str | None]] = {
    **dict.fromkeys(e.TYPES.values(), _fault_if_unruled),
    **dict.fromkeys(get_args(e.PawnEvent), _fault_in_travel),
    **dict.fromkeys((e.Played, e.Discarded), _fault_in_card),
    **dict.fromkeys((e.LevelEnded, e.Won, e.Lost, e.Ended), _fault_in_result),
    e.Stayed: _fault_in_stay,
    e.Released: _fault_in_release,
    e.Recast: _fault_in_recasting,
    e.Ordered: _fault_in_order,
    e.Limited: _fault_in_limit,
    e.LevelBegan: _fault_in_next_level,
    e.Marked: _fault_in_mark,
    e.Badged: _fault_in_badge,
    e.Rebuilt: _fault_in_rebuilding,
    e.Teamed: _fault_in_side,
    e.GoBegan: _fault_in_go,
    e.RollDue: _fault_in_roll_due,
    e.Rolled: _fault_in_rolled,
    e.RolledOff: _fault_in_roll_off,
    e.Chose: _fault_in_chose,
    e.Offered: _fault_in_offer,
    e.Reseated: _fault_in_reseating,
    e.Reseeded: lambda state, event: event.rule and "no rule can change the seed",
}


def fault_in_state(state: State) -> str | None:
    """Why the parts of a state do not fit together, if they do not."""
    if fault := fault_in_names(state.names):
        return fault
    board, names = state.board, state.names
    home = {player.name for player in state.players if player.square == board.squares}
    groups = (state.home, sum(state.sides, ()), state.winners + state.losers, *state.results)
    squares = [player.square for player in state.players] + [mark.square for mark in state.marks]
    fitting = {
        "players": tuple(player.name for player in state.players) == names,
        "order": sorted(state.order) == sorted(names),
        "seat": 0 <= state.seat < len(names),
        "squares": all(min(board.start, 1) <= square <= board.squares for square in squares),
        "home": set(state.home) <= home,
        "lists of names": all(_each_once(state, group) for group in groups),
        "badges": {badge.player for badge in state.badges} <= set(names),
        "interruption": state.interrupted in ((None, *names) if state.choices else (None,)),
        "level": state.level >= 1 and state.level - len(state.results) in (0, 1),
        "turn": state.turn >= (state.phase == "roll"),
        "choices": bool(state.choices) == (state.phase == "choice")
        and not any(fault_in_choice(state, choice) for choice in state.choices),
    }
    misfit = next((part for part, fits in fitting.items() if not fits), None)
    return misfit and f"the rest of it does not fit its {misfit}"
