"""Collect the events of one step: ask the rules, check what they answer, and fold it in."""

from collections.abc import Sequence
from functools import partial
from typing import Any, Protocol, TypeVar

import attrs

from .. import _limits
from .._errors import RuleError
from .._model import events as e
from .._model.consistency import fault_in, fault_in_choice
from .._model.dice import Dice
from .._model.proposals import Move
from .._model.reducer import REDUCERS
from .._model.state import State
from .._model.values import reusing
from .._rules.bound_hook import Arguments, BoundHook
from .._rules.combining import Answers, pipeline
from .._rules.hook_table import Hook
from .._rules.rulebook import Rulebook
from .._rules.wrappers import apply_wrappers
from .._text import listed, safe_repr

Effects = tuple[e.Effect | e.Chance, ...]
Route = tuple[Move, Effects, e.Then]
"""A move, its events as far as its landing, and what follows them."""
WALKS = (e.Moved, e.Bounced)
_Moved = reusing(e.Moved)
_Combined = TypeVar("_Combined")


class Source(Protocol):
    """Where chance comes from: the seed in real play, or a script when every way is wanted."""

    def roll(self, dice: Dice) -> tuple[int, ...]: ...
    def pick(self, weights: Sequence[int]) -> int: ...
    def skip(self) -> None: ...


class Observer:
    """Is told what a step does, and cannot change how it goes. Ordinary play has none."""

    __slots__ = ()

    def asking(self, hook: Hook[Any], arguments: Arguments) -> Arguments:
        """A rule is about to be given these arguments. Return them, or views that behave alike."""
        return arguments

    def recorded(self, before: State, event: e.Event, after: State) -> None:
        """An event has been added to the step."""

    def playing(self, state: State, pawn: str) -> None:
        """A move or a choice is about to be played with this player's pawn."""

    def ranked(self, state: State, rule: str | None) -> None:
        """The standings have been shown to `decide_level`, which this rule answered, if any did."""


class StepBuilder:
    """One step in the making: its `events` so far, and the `state` that they lead to."""

    __slots__ = (
        *("rules", "state", "luck", "observer", "events"),
        *("pawn", "rested", "aside_depth", "between_turns", "left_open"),
    )

    def __init__(
        self, rules: Rulebook, state: State, luck: Source, observer: Observer | None = None
    ) -> None:
        self.rules, self.state, self.luck, self.observer = rules, state, luck, observer
        self.events: list[e.Event] = []
        self.pawn = state.names[state.seat]
        """Whose pawn is on the move."""
        self.rested: tuple[str, ...] = ()
        """Those whose pawns have come to rest in an aside, and so need not do it again."""
        self.aside_depth = 0
        """While an aside is played out, how many reactions deep that is."""
        self.between_turns = False
        self.left_open: list[object] | None = None
        """While a move is only rehearsed, the chances and choices that it has passed over."""

    # Asking.

    def ask(self, hook: Hook[_Combined], *arguments: Any) -> _Combined:
        """The rules' answers, combined as the table of hooks says. They are given the state too."""
        if hook.plain or hook.wrappers:
            return hook.combine(self._answers(hook, arguments))
        return hook.unanswered

    def _answers(self, hook: Hook[Any], arguments: Arguments) -> Answers:
        asked: Sequence[BoundHook] = hook.plain
        if hook.wrappers:
            asked = apply_wrappers(hook, self._given(hook, hook.wrappers[0].rule, arguments))
        for bound in asked:
            answer = bound.call(self._given(hook, bound.rule, arguments))
            if answer and type(answer) is tuple:
                answer = self._vetted(answer)
            if answer is not None:
                yield bound, answer
                if hook.combine is pipeline:
                    arguments = (answer, *arguments[1:])

    def _given(self, hook: Hook[Any], rule: str, arguments: Arguments) -> Arguments:
        if hook.combine is pipeline:
            moves, destination = arguments
            arguments = moves, partial(destination, rule)  # It signs the rule's trial moves.
        arguments = (self.state, *arguments)
        return self.observer.asking(hook, arguments) if self.observer else arguments

    def _vetted(self, answer: tuple[Any, ...]) -> tuple[Any, ...] | None:
        """What is left of an answer after the other rules' vetoes. Choices must be possible."""
        if isinstance(answer[0], e.Choice):
            answer = tuple([choice for choice in answer if self.permits(choice.events)])
            for choice in answer:
                if fault := fault_in_choice(self.state, choice):
                    rule = choice.events[0].rule
                    raise RuleError(f"rule {rule} offered an impossible choice: {fault}")
            return answer or None
        is_effects = isinstance(answer[0], (e.Effect, e.Chance))
        return None if is_effects and not self.permits(answer) else answer

    def permits(self, effects: Effects) -> bool:
        """Whether no rule vetoes another's effect. A push also counts as the move that it makes."""
        if not self.rules.permit:
            return True
        events = list(e.possible(effects))
        for push in [event for event in events if isinstance(event, e.Pushed)]:
            events += e.possible(self.route_of_push(push)[1])
        for event in events:
            if event.rule and any(by != event.rule for by in self.ask(self.rules.permit, event)):
                return False
        return True

    def route(self, move: Move) -> Route:
        """How a move would be made, as `travel` says or else by the base rule. Nothing happens."""
        name, origin, board, rule = move.player, move.origin, self.state.board, move.rule
        if rule and name not in self.state.names:
            raise RuleError(f"rule {rule} offered a move to {safe_repr(name)}, who is not playing")
        if not move.pips:
            return move, move.events or (e.Stayed(name, origin, rule=rule),), move.then
        path, travel_rule = self.ask(self.rules.travel, board, move)
        if travel_rule:
            path = path or (e.Stayed(name, origin, rule=travel_rule),)
            if any(isinstance(event, WALKS) for event in path):
                return move, move.events + path, "land"
            return move, move.events + path, "land-if-walked" if by_chance(path) else "done"
        target = origin + move.pips
        if not 1 <= target <= board.squares:
            return move, (*move.events, e.Stayed(name, origin, move.pips, rule=rule)), "done"
        walk = _Moved(name, origin, target, move.pips, rule=rule)
        return move, (*move.events, walk), "land"

    def route_of_push(self, push: e.Pushed) -> Route:
        origin = self.state.player(push.player).square
        return self.route(Move(push.player, origin, push.pips, rule=push.rule))

    # Recording.

    def record(self, event: e.Event, untrusted: bool = False) -> None:
        """Add an event to the step. It is checked first if it is untrusted or a rule caused it."""
        before = self.state
        if event.rule is not None or untrusted:
            if fault := fault_in(before, event):
                cause = f"rule {event.rule}" if event.rule else "the log"
                verb = "offered" if untrusted else "caused"
                raise RuleError(f"{cause} {verb} an impossible {type(event).__name__}: {fault}")
            if len(self.events) > _limits.EVENTS_IN_A_STEP:
                raise self.endless()
        self.events.append(event)
        self.state = REDUCERS[type(event)](before, event)
        if self.observer:
            self.observer.recorded(before, event, self.state)

    def enact(self, effects: Effects, untrusted: bool = False) -> list[e.Event]:
        """Record effects, drawing each chance. Returns those that happened."""
        happened: list[e.Event] = []
        for effect in effects:
            if self.between_turns and isinstance(effect, e.Ordered):
                effect = attrs.evolve(effect, between_turns=True)
            if not isinstance(effect, e.Chance):
                self.record(effect, untrusted)
                happened.append(effect)
            elif self.left_open is None:
                outcome = self.luck.pick([weight for weight, _ in effect.outcomes])
                self.record(e.Drew(outcome, rule=effect.rule), untrusted)
                happened += self.enact(effect.outcomes[outcome][1], untrusted)
            else:
                self.left_open.append(effect)
        return happened

    def endless(self) -> RuleError:
        recent = {event.rule for event in self.events[-_limits.REACTION_DEPTH :] if event.rule}
        return RuleError(f"a step went on without end, driven by the rule {listed(sorted(recent))}")


def by_chance(effects: Effects) -> bool:
    """Whether a chance leaves it open what these effects will do."""
    return e.Chance in map(type, effects)
