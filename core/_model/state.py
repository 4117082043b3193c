"""Where a game stands: all that rules, screens and computer players may know."""

from typing import Literal, TypeVar

import attrs

from .._errors import IllegalCommand
from .._text import unknown
from .board import Board
from .dice import Dice
from .events import Choice, Scope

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
    dice: Dice
    """The setup's dice."""
    rules: tuple[str, ...]
    names: tuple[str, ...]
    players: tuple[Player, ...]
    """In listed order, as `names` is."""
    order: tuple[str, ...]
    """The order of play."""
    seat: int = 0
    """The index in `players` of whoever is acting."""
    phase: Phase = "opening"
    turn: int = 0
    level: int = 1
    rolling: Dice
    """The dice of the roll that is due or being played. A go begins with the setup's."""
    faces: tuple[int, ...] = ()
    """The roll that is being played."""
    choices: tuple[Choice, ...] = ()
    home: tuple[str, ...] = ()
    """Those on the last square, in the order in which they got there."""
    memory: tuple[Note, ...] = ()
    team: bool = False
    square_points: int = 1
    turn_limit: int | None = None
    title: str = ""
    story: str = ""
    results: tuple[tuple[str, ...], ...] = ()
    """The winners of each level decided so far."""
    winners: tuple[str, ...] = ()
    losers: tuple[str, ...] = ()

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
    def turns_left(self) -> int | None:
        """How many turns the limit still allows, this one included."""
        return None if self.turn_limit is None else max(0, self.turn_limit - self.turn + 1)

    def player(self, name: str) -> Player:
        """The player of that name."""
        try:
            return self.players[self.names.index(name)]
        except ValueError:
            raise IllegalCommand(unknown("player", name, self.names)) from None

    def rivals(self, name: str) -> tuple[Player, ...]:
        """Everyone who plays against that player."""
        own = self.player(name)
        return () if self.team else tuple(p for p in self.players if p is not own)

    def recall(self, rule: str, key: str, player: str | None = None) -> int:
        """The number that a rule last `Noted` under this key and player, or else 0."""
        if player is not None:
            self.player(player)
        for note in self.memory:
            if note.key == key and note.rule == rule and note.player == (player or ""):
                return note.value
        return 0


def next_up(state: State) -> tuple[str | None, bool]:
    """Whose go follows this one, if anyone can play, and whether it begins a turn."""
    order = state.order
    after = order.index(state.names[state.seat]) + 1 if state.turn else len(order)
    for name in order[after:]:
        if name not in state.home or state.team:
            return name, False
    for name in order:
        if name not in state.home or state.team:
            return name, True
    return None, False


def standings(state: State, order: tuple[str, ...]) -> tuple[str, ...]:
    """Those home as they arrived, then the rest by score, with ties in the given order."""
    rest = [name for name in order if name not in state.home]
    return (*state.home, *sorted(rest, key=lambda name: -state.player(name).score))


def level_decided(state: State) -> bool:
    return len(state.results) == state.level


def automatic_index(state: State) -> int | None:
    """The choice that automatic play takes without asking a strategy, if there is one."""
    return next((index for index, choice in enumerate(state.choices) if choice.automatic), None)


def won_by_seat(state: State) -> list[bool]:
    return [name in state.winners for name in state.names]


_Value = TypeVar("_Value", State, Player)
_blank, _set = object.__new__, object.__setattr__


def changed(value: _Value, /, **changes: object) -> _Value:
    """`attrs.evolve` at a tenth of the cost, for two classes that validate nothing."""
    twin = _blank(type(value))
    _set(twin, "__dict__", value.__dict__ | changes)
    return twin
