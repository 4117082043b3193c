"""The questions that the engine asks, in the order in which a game meets them.

A variant answers one with a method of the same name, marked `@hookimpl`, that takes any of
the arguments listed here. To return `None`, or yield nothing, leaves the question to the others.
An answer must depend on its arguments and the variant's options, and on nothing else.

When several rules answer:

- **One answer**: an answer marked `tryfirst` beats a plain one, which beats one marked `trylast`.
  Two different answers of equal rank are an error that names both rules.
- **In turn**: rules are asked in order of name, and each sees what those before it did.
- **Together**: the answers are joined in order of name.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Protocol

import pluggy

from ._model.board import Board
from ._model.dice import Dice
from ._model.events import Chance, Choice, Effect, Event
from ._model.preset import Preset
from ._model.proposals import Move
from ._model.state import State

__all__ = ["Destination", "Effects", "PackageHooks", "Rule", "RuleHooks", "Strategy", "hookimpl"]

hookimpl = pluggy.HookimplMarker("snakeladder")
_hookspec = pluggy.HookspecMarker("snakeladder")

Effects = Iterable[Effect | Chance]
"""Things that happen, returned or yielded. They all happen before any rule reacts to them."""


Destination = Callable[[Move], int | None]
"""Gives the square on which a move's pawn would come to rest, with every rule's say in that. It is
`None` if that is left to chance, and it stops short of any choice on the way."""


class Rule(Protocol):
    """A variant with its options set, as type checkers know it: anything that has a `name`."""

    @property
    def name(self) -> str:
        """What setups and saves call it."""
        ...


Rules = Iterable[str | Rule | type[Rule]]
"""Variants as `Game.new` takes them: each by its name with any options, its class, or itself."""

Strategy = Callable[[State, tuple[Rule, ...]], int | Sequence[int]]
"""A computer player. Given the state and the game's variants, it returns an index into
`state.choices`, or several indexes, of which the engine draws one."""


class RuleHooks:
    """The hooks of a variant.

    A variant need not inherit from this class. If it does, and gives its methods all of their
    arguments, a type checker compares them with these.
    """

    __slots__ = ()

    @_hookspec
    def refuse(self, state: State) -> str | None:
        """Why this rule cannot be played with these players, board or dice.

        Asked before each level. Any reason stops the game from starting it.
        """

    @_hookspec
    def begin_level(self, state: State) -> Effects | None:
        """What happens before a level's first go, the first level included. In turn."""

    @_hookspec
    def before_play(self, state: State) -> Iterable[Choice] | None:
        """What must be chosen before a level's first go, by default by the first to play.

        One of the first answer's choices is taken, whatever its `then`. The question is then asked
        again, until no rule answers.
        """

    @_hookspec
    def miss_go(self, state: State) -> Effects | Iterable[Choice] | None:
        """What happens instead of the go that has just begun.

        The first rule to answer with any event makes `state.roller` miss it. Or it may answer with
        choices, of which the roller takes one. By default the go then ends, but `then="roll"`
        plays it after all, `then="move"` plays a `Recast`, and `then="land"` lands a pawn that the
        choice has moved.
        """

    @_hookspec
    def before_roll(self, state: State) -> Iterable[Choice] | None:
        """What the roller may do, besides simply rolling, before a roll. Together.

        It is not asked after a move or a choice with `then="roll"`.
        """

    @_hookspec(firstresult=True)
    def dice(self, state: State) -> Dice | None:
        """Which dice to roll. One answer; by default, `state.dice`."""

    @_hookspec(firstresult=True)
    def widen_moves(
        self, state: State, moves: tuple[Move, ...], destination: Destination
    ) -> Iterable[Move] | None:
        """The moves that `state.faces` allow, given those found so far. In turn.

        This is the first of four stages, for other ways to use the roll. It starts from one
        move: the roller's own pawn, by the sum. If several come out of the last stage the
        roller chooses, and if none does the pawn stays.
        """

    @_hookspec(firstresult=True)
    def add_moves(
        self, state: State, moves: tuple[Move, ...], destination: Destination
    ) -> Iterable[Move] | None:
        """The second stage: return `moves` and extra ones too, such as cards give. In turn."""

    @_hookspec(firstresult=True)
    def restrict_moves(
        self, state: State, moves: tuple[Move, ...], destination: Destination
    ) -> Iterable[Move] | None:
        """The third stage: the moves that this rule permits, which may be none. In turn."""

    @_hookspec(firstresult=True)
    def replace_moves(
        self, state: State, moves: tuple[Move, ...], destination: Destination
    ) -> Iterable[Move] | None:
        """The last stage: return what must happen instead, such as a penalty. In turn."""

    @_hookspec(firstresult=True)
    def travel(self, state: State, board: Board, move: Move) -> Effects | None:
        """How the pawn makes a move, up to where it lands.

        One answer; by default it walks forward, or stays if it would leave the board.
        """

    @_hookspec(firstresult=True)
    def land(self, state: State, player: str) -> Effects | Iterable[Choice] | None:
        """What the square does to `player`'s pawn, which has just landed on it.

        One answer; by default, its snake or ladder. Return `[]` for it to do nothing, or
        choices if the roller must take one of them.
        """

    @_hookspec(firstresult=True)
    def land_again(self, state: State, player: str) -> bool | None:
        """Whether the pawn, about to jump, also lands on the jump's end.

        One answer; by default it does not.
        """

    @_hookspec
    def on_landing(self, state: State, player: str) -> Iterable[Choice] | None:
        """What the roller may do instead of letting `player`'s pawn land. Together."""

    @_hookspec
    def after_move(self, state: State, player: str) -> Effects | Iterable[Choice] | None:
        """What follows when `player`'s pawn has moved, taken any jump and come to rest.

        Not asked when the pawn stayed or was only sent. In turn. Or a rule may answer with choices.
        They wait for the others' effects, and the roller then takes one of the first such rule's.
        """

    @_hookspec
    def react(self, state: State, event: Event) -> Effects | None:
        """What follows from an event, the rule's own included. In turn.

        `state` is the present, which may be a few events later. Rules do not see the setup,
        the roll-off, `Drew`, `Chose` or the last event of a step.
        """

    @_hookspec
    def permit(self, state: State, event: Effect) -> bool | None:
        """Whether another rule may cause this event. It is not asked about the base rules.

        `False` from any rule drops the answer that holds the event, as if it had not been given:
        all of those effects, or that move or choice. A `Chance` holds the events of every outcome.
        """

    @_hookspec(firstresult=True)
    def level_finished(self, state: State) -> bool | None:
        """Whether the level is finished, asked after each roll, missed go and `after_turn`.

        One answer; by default it is once a pawn is home. Whatever the answer, it is finished
        when nobody can play, or when a `Limited` number of turns has run out.
        """

    @_hookspec
    def roll_again(self, state: State) -> Effects | Iterable[Choice] | None:
        """Why the roller, having played `state.faces`, must roll again.

        The first rule to answer with any event gives the extra roll. Or it may answer with
        choices, of which the roller takes one now that the move is over. Those with `then="roll"`
        give the extra roll, and by default the go ends.
        """

    @_hookspec
    def after_turn(self, state: State) -> Effects | None:
        """What follows when everyone has had their go, if the level is not finished. In turn.

        `state.turn` is still the turn that they played, and may be the last that a limit allows.
        An `Ordered` is the next turn's order.
        """

    @_hookspec(firstresult=True)
    def next_player(self, state: State) -> str | None:
        """Whose go comes next, of those who can play. One answer; by default, `state.up_next`.

        It is not asked about a level's first go. A new turn begins whenever play does not move on
        along `state.order`.
        """

    @_hookspec(firstresult=True)
    def decide_level(self, state: State, standings: tuple[str, ...]) -> Iterable[str] | None:
        """Who won the level, given those home as they arrived and then the rest by score.

        Allies stand together, by their side's total. One answer; by default, the first, with any
        side of theirs. Everyone else loses. At a turn limit, another turn is played while the
        answer depends on the order of players with equal scores.
        """

    @_hookspec
    def after_level(self, state: State) -> Iterable[Choice] | None:
        """What the players may do now that a level is decided. Together.

        A choice that holds `LevelBegan` goes on. Any other, or none, ends the game. The first
        person in the order of play chooses.
        """

    @_hookspec(firstresult=True)
    def decide_game(self, state: State) -> Iterable[str] | None:
        """Who won the game, given `state.results`. One answer; by default, who won last."""

    @_hookspec(firstresult=True)
    def progress(self, state: State, player: str) -> int | None:
        """How near `player` is to winning, where more is nearer.

        One answer; by default, the square. The engine never asks. Computers do, where they cannot
        solve the game.
        """


class PackageHooks:
    """The hooks of a plugin's module, written as plain functions."""

    @_hookspec
    def computers(self) -> Mapping[str, Strategy | str] | None:
        """The computer players on offer, by level. Together.

        A sentence in place of a strategy says why that level is not available.
        """

    @_hookspec
    def boards(self) -> Mapping[str, Board] | None:
        """The boards on offer, by name. Together."""

    @_hookspec
    def presets(self) -> Mapping[str, Preset] | None:
        """The ready-made setups on offer, by name. Together."""
