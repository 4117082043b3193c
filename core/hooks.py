"""The questions that the engine asks, in the order in which a game meets them.

A variant answers one with a method of the same name, marked `@hookimpl`, that takes any of
the arguments listed here. To return `None`, or yield nothing, leaves the question to the others.
An answer must depend on its arguments and the variant's options, and on nothing else.

The manual's page on hooks says when each is asked, and what happens when several rules answer.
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
        """Why can this rule not be played with these players, board or dice?"""

    @_hookspec
    def begin_level(self, state: State) -> Effects | None:
        """What happens before a level's first go?"""

    @_hookspec
    def before_play(self, state: State) -> Iterable[Choice] | None:
        """What must be chosen before a level's first go?"""

    @_hookspec
    def miss_go(self, state: State) -> Effects | Iterable[Choice] | None:
        """What happens instead of the go that has just begun?"""

    @_hookspec
    def before_roll(self, state: State) -> Iterable[Choice] | None:
        """What may the roller do besides rolling?"""

    @_hookspec(firstresult=True)
    def dice(self, state: State) -> Dice | None:
        """Which dice are rolled?"""

    @_hookspec(firstresult=True)
    def widen_moves(
        self, state: State, moves: tuple[Move, ...], destination: Destination
    ) -> Iterable[Move] | None:
        """In what other ways may the roll be used?"""

    @_hookspec(firstresult=True)
    def add_moves(
        self, state: State, moves: tuple[Move, ...], destination: Destination
    ) -> Iterable[Move] | None:
        """Which extra moves are there?"""

    @_hookspec(firstresult=True)
    def restrict_moves(
        self, state: State, moves: tuple[Move, ...], destination: Destination
    ) -> Iterable[Move] | None:
        """Which of the moves does this rule permit?"""

    @_hookspec(firstresult=True)
    def replace_moves(
        self, state: State, moves: tuple[Move, ...], destination: Destination
    ) -> Iterable[Move] | None:
        """What must happen instead of the moves?"""

    @_hookspec(firstresult=True)
    def travel(self, state: State, board: Board, move: Move) -> Effects | None:
        """How does the pawn make a move, up to where it lands?"""

    @_hookspec(firstresult=True)
    def land(self, state: State, player: str) -> Effects | Iterable[Choice] | None:
        """What does the square do to the pawn that has just landed on it?"""

    @_hookspec(firstresult=True)
    def land_again(self, state: State, player: str) -> bool | None:
        """Does a pawn that is about to jump also land on the jump's end?"""

    @_hookspec
    def on_landing(self, state: State, player: str) -> Iterable[Choice] | None:
        """What may the roller do instead of letting the pawn land?"""

    @_hookspec
    def after_move(self, state: State, player: str) -> Effects | Iterable[Choice] | None:
        """What follows when a pawn has moved, taken any jump and come to rest?"""

    @_hookspec
    def react(self, state: State, event: Event) -> Effects | None:
        """What follows from an event?"""

    @_hookspec
    def permit(self, state: State, event: Effect) -> bool | None:
        """May another rule cause this event?"""

    @_hookspec(firstresult=True)
    def level_finished(self, state: State) -> bool | None:
        """Is the level finished?"""

    @_hookspec
    def roll_again(self, state: State) -> Effects | Iterable[Choice] | None:
        """Why must the roller, having played `state.faces`, roll again?"""

    @_hookspec
    def after_turn(self, state: State) -> Effects | None:
        """What follows when everyone has had their go?"""

    @_hookspec(firstresult=True)
    def next_player(self, state: State) -> str | None:
        """Whose go comes next, of those who can play?"""

    @_hookspec(firstresult=True)
    def decide_level(self, state: State, standings: tuple[str, ...]) -> Iterable[str] | None:
        """Who won the level?"""

    @_hookspec
    def after_level(self, state: State) -> Iterable[Choice] | None:
        """What may the players do now that a level is decided?"""

    @_hookspec(firstresult=True)
    def decide_game(self, state: State) -> Iterable[str] | None:
        """Who won the game, given `state.results`?"""

    @_hookspec(firstresult=True)
    def progress(self, state: State, player: str) -> int | None:
        """How near is a player to winning, where more is nearer?"""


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
