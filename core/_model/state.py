"""Where a game stands: all that rules, screens and computer players may know."""

from collections import Counter
from typing import Literal, TypeVar

import attrs

from .._errors import IllegalCommand
from .._text import unknown
from .board import Board
from .dice import Dice
from .events import Badged, Choice, Marked, Scope
from .values import ADDED

Phase = Literal["opening", "playing", "roll", "choice", "over"]
"""Between steps a game waits for a `roll` or a `choice`, or is `over`."""


@attrs.frozen(slots=False)
class Player:
    """A player and their one pawn. `computer` is a computer's level, or `None` for a person."""

    name: str
    square: int
    score: int
    cards: tuple[str, ...] = ()
    computer: str | None = None


@attrs.frozen(order=True)
class Note:
    """A number that a rule remembers. A note that all players share has no `player`."""

    rule: str
    key: str
    player: str
    value: int
    scope: Scope


@attrs.frozen(slots=False, kw_only=True)
class State:
    """The fold of a game's events. It holds neither the history nor the seed."""

    board: Board
    """The level's board as it is now."""
    dice: Dice
    """The setup's dice."""
    rules: tuple[str, ...]
    """The names of the variants."""
    names: tuple[str, ...]
    """The players' names, in listed order."""
    players: tuple[Player, ...]
    """In listed order, as `names` is."""
    order: tuple[str, ...]
    """The order of play."""
    seat: int = 0
    """The index in `players` of whoever is acting."""
    phase: Phase = "opening"
    """Between steps, `"roll"`, `"choice"` or `"over"`. A hook sees `"playing"`."""
    turn: int = 0
    """The level's turn, from 1. It is 0 until the first go begins."""
    level: int = 1
    """The level, from 1."""
    rolling: Dice
    """The dice of the roll that is due or being played. A go begins with the setup's."""
    faces: tuple[int, ...] = ()
    """The roll that is being played."""
    choices: tuple[Choice, ...] = ()
    """What may be chosen. It is empty when a roll is due."""
    home: tuple[str, ...] = ()
    """Those on the last square, unless `Released`, in the order in which they got there."""
    memory: tuple[Note, ...] = ()
    """What the rules remember. `recall` looks it up."""
    team: bool = False
    """Whether all the players are one side."""
    square_points: int = 1
    """What each square that a pawn is along the board adds to its player's score."""
    turn_limit: int | None = None
    """The turn after which the level is decided, if there is one."""
    title: str = ""
    """The level's title, if it has one."""
    story: str = ""
    """The level's story, if it has one."""
    results: tuple[tuple[str, ...], ...] = ()
    """The winners of each level decided so far."""
    winners: tuple[str, ...] = ()
    """Who won the game."""
    losers: tuple[str, ...] = ()
    """Who lost the game."""
    sides: tuple[tuple[str, ...], ...] = attrs.field(default=(), metadata=ADDED)
    """The names on each side of two or more, unless all are one `team`."""
    marks: tuple[Marked, ...] = attrs.field(default=(), metadata=ADDED)
    """The marks on the board, in order of square and then of rule."""
    badges: tuple[Badged, ...] = attrs.field(default=(), metadata=ADDED)
    """The badges beside the players, in order of name and then of rule."""
    interrupted: str | None = attrs.field(default=None, metadata=ADDED)
    """Whose go it is, while a rule has another player choose."""

    @property
    def over(self) -> bool:
        """Whether the game has ended."""
        return self.phase == "over"

    @property
    def current(self) -> Player | None:
        """The player who acts next, or `None` once the game is over."""
        return None if self.phase == "over" else self.players[self.seat]

    @property
    def roller(self) -> Player:
        """As `current`, for code that runs only while the game is on, such as a hook."""
        return self.players[self.seat]

    @property
    def up_next(self) -> Player | None:
        """Whose go follows this one in the order of play, or `None` if nobody can play.

        A rule's `next_player` may yet name another.
        """
        name, _ = next_up(self)
        return None if name is None else self.player(name)

    @property
    def turns_left(self) -> int | None:
        """How many turns the limit still allows, this one included."""
        if self.turn_limit is None:
            return None
        left = max(0, self.turn_limit - self.turn + 1)
        return 0 if left == 1 and level_decided(self) else left

    @property
    def prompt(self) -> str:
        """The question that the `choices` answer, if they have one."""
        return next((choice.prompt for choice in self.choices if choice.prompt), "")

    @property
    def places(self) -> dict[str, int]:
        """Each name's place from 1, in the order of `standings`. Allies and ties share one.

        Any winners come first. Then, in a game of several levels, the most levels won count, and
        otherwise the order of getting home. Last comes the score.
        """
        keys = _rank_keys(self)
        numbers = {key: place for place, key in enumerate(sorted(set(keys.values())), 1)}
        names = sorted(ranked(self, self.order), key=keys.__getitem__)
        return {name: numbers[keys[name]] for name in names}

    @property
    def standings(self) -> tuple[str, ...]:
        """The names from first to last, as `places` has them."""
        return tuple(self.places)

    def player(self, name: str) -> Player:
        """The player of that name."""
        try:
            return self.players[self.names.index(name)]
        except ValueError:
            raise _no_such_player(self, name) from None

    def allies(self, name: str) -> tuple[Player, ...]:
        """The others on that player's side."""
        own, side = self.player(name), side_of(self, name)
        members = self.players if self.team else map(self.player, side)
        return tuple([player for player in members if player is not own])

    def rivals(self, name: str) -> tuple[Player, ...]:
        """Everyone who plays against that player."""
        own = self.player(name)
        side = set(side_of(self, name)) if self.sides else ()
        return (
            ()
            if self.team
            else tuple([p for p in self.players if p is not own and p.name not in side])
        )

    def recall(self, rule: str, key: str, player: str | None = None) -> int:
        """The number that a rule last `Noted` under this key and player, or else 0."""
        if player is not None:
            self.player(player)
        for note in self.memory:
            if note.key == key and note.rule == rule and note.player == (player or ""):
                return note.value
        return 0


def _no_such_player(state: State, name: object) -> IllegalCommand:
    fault = unknown("player", name, state.names)
    if isinstance(name, Player):
        fault = f"unknown player: give the name, `player.name`, and not {name.name}'s Player"
    return IllegalCommand(fault, code="unknown-name")


def seat_of(state: State, name: str) -> int:
    if name not in state.names:
        raise _no_such_player(state, name)
    return state.names.index(name)


def side_of(state: State, name: str) -> tuple[str, ...]:
    """That player and their allies."""
    for side in state.sides:
        if name in side:
            return side
    return state.names if state.team else (name,)


def can_play(state: State, name: str) -> bool:
    """Whether that player still has goes: those at home roll on only for their allies."""
    home = state.home
    return name not in home or state.team or any(n not in home for n in side_of(state, name))


def next_up(state: State) -> tuple[str | None, bool]:
    """Whose go follows this one, if anyone can play, and whether it begins a turn."""
    order = state.order
    roller = state.interrupted or state.names[state.seat]
    after = order.index(roller) + 1 if state.turn else len(order)
    for name in order[after:]:
        if can_play(state, name):
            return name, False
    for name in order:
        if can_play(state, name):
            return name, True
    return None, False


def begins_a_turn(state: State, name: str) -> bool:
    """Whether that player's go would: it does unless it moves on along the order of play."""
    place = state.order.index
    return not state.turn or place(name) <= place(state.names[state.seat])


def ranked(state: State, order: tuple[str, ...]) -> tuple[str, ...]:
    """Those home as they arrived, then the rest by score, with ties in the given order.

    Allies stand together, by their side's total.
    """
    scores = {player.name: player.score for player in state.players}
    places = {name: place for place, name in enumerate(order)}
    ranks = {name: (-scores[name], places[name]) for name in order}
    for side in state.sides:
        ranks |= dict.fromkeys(side, (-sum(scores[name] for name in side), places[side[0]]))
    home = set(state.home)
    rest = (name for name in order if name not in home)
    return (*state.home, *sorted(rest, key=lambda name: (ranks[name], -scores[name])))


def _rank_keys(state: State) -> dict[str, tuple[int, ...]]:
    """What each player is placed by, where less is better."""
    scores = {player.name: player.score for player in state.players}
    arrivals = {name: place for place, name in enumerate(state.home)}
    levels = Counter(name for winners in state.results for name in winners)
    winners = set(state.winners)
    keys: dict[str, tuple[int, ...]] = {}
    for name in state.names:
        if name not in keys:
            side = side_of(state, name)
            arrival = min(arrivals.get(ally, len(arrivals)) for ally in side)
            progress = -max(levels[ally] for ally in side) if state.level > 1 else arrival
            score = sum(scores[ally] for ally in side)
            keys |= {ally: (ally not in winners, progress, -score) for ally in side}
    return keys


def leaders(state: State, standings: tuple[str, ...]) -> tuple[str, ...]:
    """Who wins a level unless a rule says otherwise: the first, with any side of theirs."""
    return side_of(state, standings[0]) if state.sides else standings[:1]


def level_decided(state: State) -> bool:
    return len(state.results) == state.level


def resumed(state: State) -> State:
    """The state once a choice has been made, before any of its events."""
    seat = state.names.index(state.interrupted) if state.interrupted else state.seat
    return changed(state, phase="playing", choices=(), seat=seat, interrupted=None)


def automatic_index(state: State) -> int | None:
    """The choice that automatic play takes without asking a strategy, if there is one."""
    return next((index for index, choice in enumerate(state.choices) if choice.automatic), None)


def won_by_seat(state: State) -> list[bool]:
    return [name in state.winners for name in state.names]


_Value = TypeVar("_Value", State, Player)
_blank, _set = object.__new__, object.__setattr__


def changed(value: _Value, /, **changes: object) -> _Value:
    """`attrs.evolve` at a tenth of the cost, for two classes that validate nothing."""
    twin = _blank(value.__class__)
    _set(twin, "__dict__", value.__dict__ | changes)
    return twin
