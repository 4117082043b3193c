"""Whether an event can follow a state under any rules at all.

This stands between the reducer and what it cannot trust: a log being loaded, a plugin's answer.
"""

import unicodedata
from collections.abc import Iterable

from .. import _limits
from .._text import is_plain, shown
from . import events as e
from .dice import fault_in_roll
from .state import State, level_decided, next_up, standings

_NEEDS = {e.Rolled: "roll", e.Chose: "choice", e.RolledOff: "opening"}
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
            return f"a name is text with no control characters, not {shown(name)}"
        if all(unicodedata.category(char) in ("Zs", "Cf") for char in name):
            return "a name cannot be empty"
        if len(name) > _limits.NAME_LENGTH:
            return f"the name {shown(name)} is longer than {_limits.NAME_LENGTH} characters"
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
    if state.phase != _NEEDS.get(kind, "playing") and (kind, state.phase) != (e.Ordered, "opening"):
        return f"it cannot happen {_WHILE[state.phase]}"
    if event.rule is not None and event.rule not in state.rules:
        return f"the game has no rule {shown(event.rule)}"
    player = getattr(event, "player", None)
    if player is not None and player not in state.names:
        return f"there is no player {shown(player)}"
    if isinstance(event, e.PawnEvent):
        return _fault_in_travel(state, event)
    if isinstance(event, e.Effect):
        return _fault_in_effect(state, event)
    if isinstance(event, e.LevelEnded | e.Won | e.Lost | e.Ended):
        return _fault_in_result(state, event)
    return _fault_in_go(state, event)


def _fault_in_travel(state: State, event: e.PawnEvent) -> str | None:
    board, origin, target = state.board, event.origin, event.target
    square = state.player(event.player).square
    if origin != square:
        return f"{event.player} is on {square}, not on {origin}"
    if not min(board.start, 1) <= target <= board.squares:
        return f"{target} is off the board"
    match event:
        case e.Moved(rule=None) if not target - origin == event.pips == sum(state.faces):
            return f"a roll of {sum(state.faces)} does not lead from {origin} to {target}"
        case e.Slid() if board.snakes.get(origin) != target:
            return f"no snake leads from {origin} to {target}"
        case e.Climbed() if board.ladders.get(origin) != target:
            return f"no ladder leads from {origin} to {target}"
        case e.Bounced(rule=None) | e.Sent(rule=None):
            return _UNRULED
        case e.Bounced() if origin != board.squares:
            return f"a pawn bounces off the last square, not off {origin}"
    return None


def _fault_in_effect(state: State, event: e.Effect) -> str | None:
    match event:
        case e.Stayed(name, square) if square != state.player(name).square:
            return f"{name} is on {state.player(name).square}, not on {square}"
        case e.Played(name, card) | e.Discarded(name, card) if card not in state.player(name).cards:
            return f"{name} holds no {shown(card)}"
        case e.Ordered(names) if sorted(names) != sorted(state.names):
            return "the order of play must name each player once"
        case e.Limited(turns) if turns < 1:
            return "a level lasts at least one turn"
        case e.LevelBegan() if not level_decided(state) or state.winners or state.losers:
            return "a level begins only when the last is decided and the game is not"
        case e.Stayed(_, square, pips, rule=None) if pips:
            fits = pips != sum(state.faces) or square + pips <= state.board.squares
            return (
                f"a roll of {sum(state.faces)} does not keep a pawn on {square}" if fits else None
            )
        case e.Stayed() if state.rules:
            return None
        case e.Ordered() if state.phase == "opening":
            return None
        case e.Limited(turns) if state.turn_limit is not None and turns == state.turn + 1:
            return None
    return None if event.rule else _UNRULED


def _fault_in_go(state: State, event: e.Event) -> str | None:
    between_levels, acting = level_decided(state), state.roller.name
    match event:
        case e.GoBegan() | e.RollDue() if between_levels:
            return "the level is decided"
        case e.GoBegan(name) if name != next_up(state)[0]:
            return f"the next go is not {name}'s"
        case e.RollDue() | e.Offered() if not state.turn and not between_levels:
            return "no go has begun"
        case e.Rolled(name) | e.Chose(name) | e.RollDue(name) if name != acting:
            return f"it is {acting}'s go, not {name}'s"
        case e.RollDue(dice=dice, rule=None) if dice is not None:
            return "only a rule can change the dice"
        case e.Offered() if not state.rules:
            return "only a rule can offer a choice"
        case e.GoBegan() | e.RollDue() if state.home and not state.rules:
            return f"{state.home[0]} is home, so the game is over"
        case e.Rolled(faces=faces):
            return fault_in_roll(state.rolling, faces)
        case e.Drew(rule=None):
            return _UNRULED
        case e.RolledOff(face=face) if not 1 <= face <= 6:
            return f"a die shows 1 to 6, not {face}"
        case e.Chose(index=index, label=label):
            if not 0 <= index < len(state.choices) or state.choices[index].label != label:
                return f"choice {index} is not {shown(label)}"
        case e.Offered(name, choices):
            if name != acting and not between_levels:
                return f"it is {acting}'s go, not {name}'s"
            if len(choices) < 2:
                return "there is nothing to choose between"
            return next(filter(None, (fault_in_choice(state, c) for c in choices)), None)
    return None


def fault_in_choice(state: State, choice: e.Choice) -> str | None:
    """Why the choice cannot be offered, if it cannot. Its events are checked if it is taken."""
    if choice.pawn is not None and choice.pawn not in state.names:
        return f"there is no player {shown(choice.pawn)}"
    if choice.target is not None and not 0 <= choice.target <= state.board.squares:
        return f"{choice.target} is off the board"
    return None


def fault_in_winners(state: State, winners: tuple[str, ...]) -> str | None:
    """Why these cannot be the winners, if they cannot."""
    if all(name in state.names for name in winners) and len(set(winners)) == len(winners):
        return None
    return f"the winners must be players, each named once, not {shown(winners)}"


def _fault_in_result(state: State, event: e.Event) -> str | None:
    if level_decided(state) == isinstance(event, e.LevelEnded):
        return f"the level is {'already' if level_decided(state) else 'not yet'} decided"
    judged = (*state.winners, *state.losers)
    match event:
        case e.LevelEnded(winners, rule=None):
            at_limit = state.turn_limit is not None and state.turn >= state.turn_limit
            if not (state.home or at_limit) or winners != standings(state, state.order)[:1]:
                return f"{shown(winners)} did not finish first"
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
