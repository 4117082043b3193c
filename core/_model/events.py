"""The closed vocabulary in which every game is told.

No event carries a turn number or a total score. A rule that wants those must read them from
the state, where the analysis can see it do so.
"""

from collections.abc import Iterable
from typing import Any, Literal, get_args

import attrs

from .._text import is_plain, shown, unknown
from .board import Board
from .dice import Dice

FORMAT = 1

Order = Literal["roll-off", "listed"]
Scope = Literal["go", "level", "game"]
OptionValue = bool | int | str | None
Then = Literal["roll", "land", "rest", "done", "pass"]
"""What follows a choice.

- `roll`: the same player rolls.
- `land`: the pawn lands where it stands, taking any jump there, and then rests.
- `rest`: the pawn has come to rest, so `after_move` is asked, and then the roll is done.
- `done`: the roll is spent. The level ends, the player rolls again or the next go begins.
- `pass`: as `done`, but with no extra roll.
"""


@attrs.frozen
class Event:
    """Something that happened. `rule` names the variant that caused it, if one did."""

    rule: str | None = attrs.field(default=None, kw_only=True)


# What a rule may make happen.


@attrs.frozen
class Effect(Event):
    """An event that a rule may emit. The others are the engine's alone."""


@attrs.frozen
class Moved(Effect):
    """A pawn walked, using `pips` of a roll: by default, the distance that it walked."""

    player: str
    origin: int
    target: int
    pips: int = attrs.field()

    @pips.default
    def _distance(self) -> int:
        return self.target - self.origin


@attrs.frozen
class Bounced(Effect):
    """A pawn walked back from the last square."""

    player: str
    origin: int
    target: int


@attrs.frozen
class Slid(Effect):
    """A pawn went down a snake, from its head to its tail."""

    player: str
    origin: int
    target: int


@attrs.frozen
class Climbed(Effect):
    """A pawn went up a ladder, from its foot to its top."""

    player: str
    origin: int
    target: int


@attrs.frozen
class Sent(Effect):
    """A pawn was lifted and placed on a square, whose jump it does not take."""

    player: str
    origin: int
    target: int


@attrs.frozen
class Stayed(Effect):
    """A pawn did not move. If it had no room for a move, `pips` is the length of that move."""

    player: str
    square: int
    pips: int = 0


@attrs.frozen
class Scored(Effect):
    """A player gained points, or lost them. `reason` completes "scored 5 for ..."."""

    player: str
    points: int
    reason: str = ""


@attrs.frozen
class SquaresValued(Effect):
    """Each square that a pawn is along the board now adds `points` to the score, not 1."""

    points: int


@attrs.frozen
class Dealt(Effect):
    """A card was added to a player's hand."""

    player: str
    card: str


@attrs.frozen
class Played(Effect):
    """A player used a card from their hand."""

    player: str
    card: str


@attrs.frozen
class Discarded(Effect):
    """A card left a player's hand unused."""

    player: str
    card: str


def _flag_as_number(value: int) -> int:
    return int(value) if isinstance(value, bool) else value


@attrs.frozen
class Noted(Effect):
    """A rule said a sentence, remembered a number under `key`, or both.

    The number belongs to the rule, and to `player` if one is given. `State.recall` finds it
    until the `scope` ends.
    """

    text: str = ""
    key: str = ""
    value: int = attrs.field(default=0, converter=_flag_as_number)
    player: str | None = None
    scope: Scope = "game"


def _names(names: Iterable[str]) -> tuple[str, ...]:
    return tuple(names)


@attrs.frozen
class Ordered(Effect):
    """The order of play was settled. In mid-turn, play goes on with whoever follows the roller."""

    players: tuple[str, ...] = attrs.field(converter=_names)


@attrs.frozen
class Teamed(Effect):
    """The players became one team: nobody is a rival, and those who are home still roll."""


@attrs.frozen
class Limited(Effect):
    """The level will be decided after turn `turns`, if not before."""

    turns: int


@attrs.frozen
class Titled(Effect):
    """The level was given a title and a story."""

    title: str
    story: str = ""


@attrs.frozen
class LevelBegan(Effect):
    """After a level was decided, every pawn was placed at the start of a new board."""

    board: Board


# What other events are made of.


def effects(events: Effect | Iterable[Effect]) -> tuple[Effect, ...]:
    return (events,) if isinstance(events, Event) else tuple(events)


def one_line(_: object, field: "attrs.Attribute[Any]", text: str) -> None:
    if not is_plain(text):
        raise ValueError(f"{field.name} must be one line of text, not {shown(text)}")


_PHASES = get_args(Then)


def known_phase(_: object, __: object, then: str) -> None:
    if then not in _PHASES:
        raise ValueError(unknown("phase", then, _PHASES))


@attrs.frozen(cache_hash=True)
class Choice:
    """One thing that a player may do: its `events` happen, and play goes on from `then`.

    `pawn` and `target` tell screens and computers whose pawn would end up where. Automatic
    play takes a choice marked `automatic` without asking a strategy.
    """

    label: str = attrs.field(validator=one_line)
    events: tuple[Effect, ...] = attrs.field(default=(), converter=effects)
    then: Then = attrs.field(default="done", validator=known_phase)
    pawn: str | None = None
    target: int | None = None
    automatic: bool = False


@attrs.frozen
class Seat:
    """A player as the setup lists them. `computer` is a computer player's level."""

    name: str
    computer: str | None = None


@attrs.frozen
class RuleUsed:
    """A variant as the setup lists it, with its options in order of name."""

    name: str
    version: int
    options: tuple[tuple[str, OptionValue], ...]


# The frame of a game.


@attrs.frozen
class Started(Event):
    """The whole setup. Its seed foretells every roll, so keep this event from the players."""

    format: int
    board: Board
    players: tuple[Seat, ...]
    dice: Dice
    seed: int
    order: Order
    rules: tuple[RuleUsed, ...]


@attrs.frozen
class RolledOff(Event):
    """A player rolled one ordinary die to settle the order of play."""

    player: str
    face: int


@attrs.frozen
class GoBegan(Event):
    """It became a player's go."""

    player: str


@attrs.frozen
class Rolled(Event):
    """A player rolled. The dice were `real` if the faces were given, not drawn from the seed."""

    player: str
    faces: tuple[int, ...]
    real: bool


@attrs.frozen
class Drew(Event):
    """The engine drew an outcome of a rule's `Chance`. That outcome's events follow."""

    outcome: int


@attrs.frozen
class Chose(Event):
    """A player took one of the choices offered. That choice's events follow."""

    player: str
    index: int
    label: str


@attrs.frozen
class LevelEnded(Event):
    """The level was decided. A game without further levels has just one."""

    winners: tuple[str, ...]


@attrs.frozen
class Won(Event):
    """A player won the game."""

    player: str


@attrs.frozen
class Lost(Event):
    """A player lost the game."""

    player: str


@attrs.frozen
class Closing(Event):
    """The last event of a step, which says what the game waits for.

    It comes `after` so many others in its step, so that a line lost from a log shows.
    """

    after: int = attrs.field(default=0, eq=False, repr=False, kw_only=True)


@attrs.frozen
class RollDue(Closing):
    """A player is to roll: these `dice` if a rule asks for them, or else the setup's."""

    player: str
    dice: Dice | None = None


@attrs.frozen
class Offered(Closing):
    """A player is to choose."""

    player: str
    choices: tuple[Choice, ...]


@attrs.frozen
class Ended(Closing):
    """The game is over."""


PawnEvent = Moved | Bounced | Slid | Climbed | Sent

TYPES: dict[str, type[Event]] = {
    name: value
    for name, value in globals().items()
    if isinstance(value, type)
    and issubclass(value, Event)
    and value not in (Event, Effect, Closing)
}
"""Every event by its tag in a save. The tag is the class's name, so no event can be renamed."""
