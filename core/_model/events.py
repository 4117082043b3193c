"""The closed vocabulary in which every game is told.

No event carries a turn number or a total score. A rule that wants those must read them from
the state, where the analysis can see it do so.
"""

from collections.abc import Iterable, Iterator
from typing import Literal, get_args

import attrs

from .._text import is_plain, safe_repr, unknown
from .board import Board
from .dice import Dice
from .values import ADDED, plain_int

FORMAT = 1

Order = Literal["roll-off", "listed"]
Scope = Literal["go", "level", "game"]


class Fields(tuple[tuple[str, "OptionValue"], ...]):
    """A record in a rule's option, as plain data: each field's name with its value."""

    __slots__ = ()


OptionValue = bool | int | str | tuple[int, ...] | tuple[str, ...] | tuple[Fields, ...] | None
Then = Literal[
    "before-roll", "roll", "move", "land", "rest", "done", "pass", "land-if-walked", "land-if-moved"
]
"""What follows a choice.

- `before-roll`: `before_roll` is asked, even if it has been, and then a roll is due.
- `roll`: the player whose go it is rolls.
- `move`: `state.faces` are played as a roll, so the choice should hold a `Recast`.
- `land`: the pawn lands where it stands, taking any jump there, and then rests.
- `rest`: the pawn has come to rest, so `after_move` is asked, and then the roll is done.
- `done`: the roll is spent. The level ends, the player rolls again or the next go begins.
- `pass`: as `done`, but with no extra roll.

The engine uses two more where a `Chance` leaves it open. `land-if-walked` is `land` if the pawn
walked, and otherwise `done`. `land-if-moved` is `land` if it moved at all, and otherwise `rest`.
"""


@attrs.frozen
class Event:
    """Something that happened. `rule` names the variant that caused it, if one did."""

    rule: str | None = attrs.field(default=None, kw_only=True)


# What a rule may make happen.


@attrs.frozen
class Effect(Event):
    """An event that a rule may emit. The others are the engine's alone."""


class _Walk:
    __slots__ = ()
    origin: int
    target: int

    @property
    def path(self) -> tuple[int, ...]:
        """Each square that the pawn steps on, after `origin` and up to `target`."""
        step = 1 if self.target > self.origin else -1
        return tuple(range(self.origin + step, self.target + step, step))


class _Leap:
    __slots__ = ()
    target: int

    @property
    def path(self) -> tuple[int, ...]:
        """Only `target`, since the pawn touches no square on its way."""
        return (self.target,)


def _distance(moved: _Walk) -> int:
    return moved.target - moved.origin


@attrs.frozen
class Moved(Effect, _Walk):
    """A pawn walked, using `pips` of a roll: by default, the distance that it walked."""

    player: str
    origin: int
    target: int
    pips: int = attrs.field(default=attrs.Factory(_distance, takes_self=True))


@attrs.frozen
class Bounced(Effect, _Walk):
    """A pawn walked back from the last square."""

    player: str
    origin: int
    target: int


@attrs.frozen
class Slid(Effect, _Leap):
    """A pawn went down a snake, from its head to its tail, or if a rule says so, part way."""

    player: str
    origin: int
    target: int


@attrs.frozen
class Climbed(Effect, _Leap):
    """A pawn went up a ladder, from its foot to its top, or if a rule says so, part way."""

    player: str
    origin: int
    target: int


@attrs.frozen
class Sent(Effect, _Leap):
    """A pawn was lifted and placed on a square, whose jump it does not take."""

    player: str
    origin: int
    target: int


@attrs.frozen
class Landed(Effect):
    """A pawn that a rule has moved lands where it stands, once the rule's events have happened.

    The square acts on it, and `after_move` is asked. Any choices that come of those are left out.
    """

    player: str


@attrs.frozen
class Pushed(Effect):
    """A pawn travels by `pips` as if they were rolled, and lands as it does when it is `Landed`."""

    player: str
    pips: int


@attrs.frozen
class Released(Effect):
    """A pawn on the last square no longer counts as home, so its player plays on from there."""

    player: str


def _faces(faces: int | Iterable[int]) -> tuple[int, ...]:
    return tuple(faces) if isinstance(faces, Iterable) else (faces,)


@attrs.frozen
class Recast(Effect):
    """The roller plays these `faces`, in place of any that were rolled.

    With `then="move"` the rules also `react` to it as to a `Rolled`, though the log holds no roll.
    """

    player: str
    faces: tuple[int, ...] = attrs.field(converter=_faces)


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
    return (names,) if isinstance(names, str) else tuple(names)


@attrs.frozen
class Ordered(Effect):
    """The order of play was settled. In mid-turn, play goes on with whoever follows the roller.

    The engine fills in `between_turns`, when the next turn begins with the first of them.
    """

    players: tuple[str, ...] = attrs.field(converter=_names)
    between_turns: bool = attrs.field(default=False, repr=False, kw_only=True, metadata=ADDED)


@attrs.frozen
class Teamed(Effect):
    """These `players` became one side, leaving any other. With none named, everyone did.

    Allies are not rivals, and those who are home roll on for the rest.
    """

    players: tuple[str, ...] = attrs.field(default=(), converter=_names, metadata=ADDED)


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


@attrs.frozen
class Rebuilt(Effect):
    """The snakes and ladders changed. The size, the start and the pawns stay as they were."""

    board: Board


@attrs.frozen
class Marked(Effect):
    """A square shows this `symbol`, and the legend its `text`, for the rest of the level.

    The symbol is one or two cells wide. Each rule has its own mark on a square, which `""` removes.
    """

    square: int
    symbol: str
    text: str = ""


@attrs.frozen
class Badged(Effect):
    """A few words show beside a player. Each rule has its own badge, which `""` removes."""

    player: str
    text: str


# What other events are made of.


def effects(events: "Effect | Chance | Iterable[Effect | Chance]") -> "tuple[Effect | Chance, ...]":
    if type(events) is tuple:
        return events
    return (events,) if isinstance(events, (Event, Chance)) else tuple(events)


def _outcomes(
    outcomes: "Iterable[tuple[int, Effect | Chance | Iterable[Effect | Chance]]]",
) -> "tuple[tuple[int, tuple[Effect | Chance, ...]], ...]":
    weighed = tuple([(plain_int(weight), effects(events)) for weight, events in outcomes])
    if not weighed or not all(type(weight) is int and weight > 0 for weight, _ in weighed):
        raise ValueError("a Chance needs outcomes, each with a whole weight above 0")
    return weighed


@attrs.frozen
class Chance:
    """Pairs of a weight and what would happen. The engine draws one pair, and fills in `rule`."""

    outcomes: "tuple[tuple[int, tuple[Effect | Chance, ...]], ...]" = attrs.field(
        converter=_outcomes
    )
    rule: str | None = attrs.field(default=None, kw_only=True)


def possible(events: Iterable[Effect | Chance]) -> Iterator[Effect]:
    """Every event that these might come to, however their chances fall."""
    for event in events:
        if isinstance(event, Chance):
            yield from possible(inner for _, outcome in event.outcomes for inner in outcome)
        else:
            yield event


_PHASES = get_args(Then)


def check_offer(label: str, then: str) -> None:
    """What a move and a choice both need."""
    if not is_plain(label):
        raise ValueError(f"label must be one line of text, not {safe_repr(label)}")
    if then not in _PHASES:
        raise ValueError(unknown("phase", then, _PHASES[:-2]))


@attrs.frozen(cache_hash=True)
class Choice:
    """One thing that a player may do: its `events` happen, and play goes on from `then`.

    `pawn` and `target` tell screens and computers whose pawn would end up where. Automatic
    play takes a choice marked `automatic` without asking a strategy. It is the roller's to take,
    unless `by` names another player. A `prompt` is the question that the choice answers.
    """

    label: str
    events: tuple[Effect | Chance, ...] = attrs.field(default=(), converter=effects)
    then: Then = "done"
    pawn: str | None = None
    target: int | None = None
    automatic: bool = False
    by: str | None = attrs.field(default=None, kw_only=True, metadata=ADDED)
    prompt: str = attrs.field(default="", kw_only=True, metadata=ADDED)

    def __attrs_post_init__(self) -> None:
        check_offer(self.label, self.then)
        if not is_plain(self.prompt):
            raise ValueError(f"prompt must be one line of text, not {safe_repr(self.prompt)}")


@attrs.frozen
class Seat:
    """A player as the setup lists them. `computer` is a computer player's level."""

    name: str
    computer: str | None = None


@attrs.frozen
class RuleUsed:
    """A variant as the setup lists it, with its options in order of name.

    `package` tells a built-in variant from a user's own of the same name. `secret` names the
    options that a feed leaves out.
    """

    name: str
    version: int
    options: tuple[tuple[str, OptionValue], ...]
    package: str | None = attrs.field(default=None, metadata=ADDED)
    secret: tuple[str, ...] = attrs.field(default=(), metadata=ADDED)


# The frame of a game.


@attrs.frozen
class Started(Event):
    """The whole setup. Its seed foretells every roll, so in `Game.feed` the seed is `None`."""

    format: int
    board: Board
    players: tuple[Seat, ...]
    dice: Dice
    seed: int | None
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
class Reseated(Event):
    """A seat went to a `computer` of that level, or to a person. This is a whole step."""

    player: str
    computer: str | None = None


@attrs.frozen
class Reseeded(Event):
    """From here on the dice are drawn from a new `seed`, which a feed leaves out. A whole step."""

    seed: int | None = None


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


def without_secrets(event: Event) -> Event:
    """The event as players may see it: with no seed, and no option that its rule keeps secret."""
    if isinstance(event, Reseeded):
        return Reseeded()
    if not isinstance(event, Started):
        return event
    rules = (
        attrs.evolve(rule, options=tuple([x for x in rule.options if x[0] not in rule.secret]))
        for rule in event.rules
    )
    return attrs.evolve(event, seed=None, rules=tuple(rules))


CommandEvent = Rolled | Chose | Reseated
"""The first event of a step that a command made."""
PawnEvent = Moved | Bounced | Slid | Climbed | Sent
DRAWS = (Rolled, RolledOff, Drew)
"""Each of these uses up one draw of the seed."""

TYPES: dict[str, type[Event]] = {
    name: value
    for name, value in globals().items()
    if isinstance(value, type)
    and issubclass(value, Event)
    and value not in (Event, Effect, Closing)
}
"""Every event by its tag in a save. The tag is the class's name, so no event can be renamed."""
