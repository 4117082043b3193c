"""The engine's pen: it asks the rules, and turns their answers into events and state."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, Protocol

import attrs

from .. import _limits
from .._errors import RuleError
from .._model import events as e
from .._model.consistency import fault_in, fault_in_choice
from .._model.dice import Dice
from .._model.reducer import REDUCERS
from .._model.state import State
from .._rules.answerers import Answerer, Hook, settled
from .._rules.rulebook import Rulebook
from .._rules.wrappers import Wrapped
from .._text import listed

Happenings = tuple[e.Effect | e.Chance, ...]
ASIDES = frozenset({e.Landed, e.Pushed})
"""These move or land a pawn in the middle of whatever else is going on."""


def choosing(answer: Any) -> bool:
    """Whether a rule has answered with choices, where it might have given effects."""
    return bool(answer) and isinstance(answer[0], e.Choice)


class Source(Protocol):
    """Where chance comes from: the seed in real play, or a script when every way is wanted."""

    def roll(self, dice: Dice) -> tuple[int, ...]: ...
    def pick(self, weights: Sequence[int]) -> int: ...
    def skip(self) -> None: ...


class StepWriter:
    """One step in the making: its `events` so far, and the `state` that they lead to."""

    __slots__ = ("aside", "between_turns", "events", "luck", "rules", "state", "unplayed")

    def __init__(self, rules: Rulebook, state: State, luck: Source) -> None:
        self.rules = rules
        self.state = state
        self.luck = luck
        self.events: list[e.Event] = []
        self.unplayed: list[object] | None = None
        """In a rehearsal, the chances and choices that it passed over."""
        self.aside = 0
        """While an aside is played out, how many reactions deep that is."""
        self.between_turns = False

    # Asking.

    def seen(self) -> State:
        """The state as hooks are given it."""
        return self.state

    def heard(self, hook: Hook, arguments: tuple[object, ...] = ()) -> Hook:
        """The rules to ask, once any wrappers have had their say."""
        return hook.heard((self.seen(), *arguments)) if type(hook) is Wrapped else hook

    def ask(self, answerer: Answerer, arguments: tuple[object, ...] = ()) -> Any:
        answer = answerer.answer((self.seen(), *arguments))
        if answer and self.rules.permit and type(answer) is tuple:
            return self.permitted(answer)
        return answer

    def answers(self, hook: Hook, *arguments: object) -> Iterator[tuple[Answerer, Any]]:
        """Each rule that answers, with its answer. A rule is asked only when its turn comes."""
        for answerer in self.heard(hook, arguments):
            if (answer := self.ask(answerer, arguments)) is not None:
                yield answerer, answer

    def one_answer(self, hook: Hook, *arguments: object) -> tuple[Any, str | None]:
        """The answer and the rule that gave it, or `None` twice."""
        if len(hook) == 1 and type(hook) is tuple:  # There is nothing to settle.
            answer = self.ask(hook[0], arguments)
            return answer, None if answer is None else hook[0].rule
        return settled(self.answers(hook, *arguments)) if hook else (None, None)

    def offers(self, hook: Hook, *arguments: object) -> list[e.Choice]:
        choices: list[e.Choice] = []
        for answerer in self.heard(hook, arguments):
            if answer := self.ask(answerer, arguments):
                choices += self.checked(answer)
        return choices

    def checked(self, choices: tuple[e.Choice, ...]) -> tuple[e.Choice, ...]:
        for choice in choices:
            if fault := fault_in_choice(self.state, choice):
                raise RuleError(
                    f"rule {choice.events[0].rule} offered an impossible choice: {fault}"
                )
        return choices

    def permitted(self, answer: tuple[Any, ...]) -> tuple[Any, ...] | None:
        """What is left of an answer once the other rules have had their veto."""
        if isinstance(answer[0], e.Choice):
            return tuple([choice for choice in answer if self.permits(choice.events)]) or None
        if isinstance(answer[0], (e.Effect, e.Chance)) and not self.permits(answer):
            return None
        return answer

    def permits(self, effects: Happenings) -> bool:
        return all(
            allowed or answerer.rule == event.rule
            for event in e.possible(effects)
            if event.rule
            for answerer, allowed in self.answers(self.rules.permit, event)
        )

    # Writing.

    def record(self, event: e.Event, doubted: bool = False) -> None:
        """Add an event to the step. It is checked first if it is `doubted` or a rule caused it."""
        if event.rule is not None or doubted:
            if fault := fault_in(self.state, event):
                cause = f"rule {event.rule}" if event.rule else "the log"
                verb = "offered" if doubted else "caused"
                raise RuleError(f"{cause} {verb} an impossible {type(event).__name__}: {fault}")
            if len(self.events) > _limits.EVENTS_IN_A_STEP:
                raise self.endless()
        self.events.append(event)
        self.state = REDUCERS[type(event)](self.state, event)

    def emit(self, event: e.Event) -> None:
        """Record an event, and let the rules react to it."""
        self.record(event)
        if self.rules.react:
            self.react((event,))

    def enact(self, effects: Happenings, doubted: bool = False) -> list[e.Event]:
        """Record effects, drawing each chance. Returns those that happened."""
        happened: list[e.Event] = []
        for effect in effects:
            if self.between_turns and isinstance(effect, e.Ordered):
                effect = attrs.evolve(effect, between_turns=True)
            if not isinstance(effect, e.Chance):
                self.record(effect, doubted)
                happened.append(effect)
            elif self.unplayed is None:
                outcome = self.luck.pick([weight for weight, _ in effect.outcomes])
                self.record(e.Drew(outcome, rule=effect.rule), doubted)
                happened += self.enact(effect.outcomes[outcome][1], doubted)
            else:
                self.unplayed.append(effect)
        return happened

    def react(self, events: Iterable[e.Event], depth: int = 0) -> None:
        if self.aside + depth > _limits.REACTION_DEPTH:
            raise self.endless()
        hook = self.rules.react
        for event in events:
            for answerer in self.heard(hook, (event,)) if type(hook) is Wrapped else hook:
                if effects := self.ask(answerer, (event,)):
                    self.react(self.enact(effects), depth + 1)
            if type(event) in ASIDES:
                self.play_aside(event, depth + 1)

    def play_aside(self, event: Any, depth: int) -> None:
        """Play out one of the `ASIDES`."""
        raise NotImplementedError

    def apply_each(self, hook: Hook) -> None:
        for answerer in self.heard(hook):
            if effects := self.ask(answerer):
                self.react(self.enact(effects))

    def first_answer(self, hook: Hook) -> Any:
        """The first answer that is not empty, if there is one. Later rules are not asked."""
        for answerer in self.heard(hook):
            if answer := self.ask(answerer):
                return answer
        return None

    def last_rule(self) -> str | None:
        return next((event.rule for event in reversed(self.events) if event.rule), None)

    def endless(self) -> RuleError:
        recent = {event.rule for event in self.events[-_limits.REACTION_DEPTH :] if event.rule}
        return RuleError(f"a step went on without end, driven by the rule {listed(sorted(recent))}")
