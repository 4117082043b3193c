"""The course of play: from the first event of a step to its last.

Each method below is a phase. It asks the hooks, falls back on the base rule, and returns the
phase that follows, or `None` once the game waits for a command. Those of a move are in `moves`.
"""

from collections.abc import Sequence

import attrs

from .._errors import Refusal, RuleError
from .._model import events as e
from .._model.consistency import fault_in_named, fault_in_winners
from .._model.state import begins_a_turn, can_play, leaders, level_decided, next_up, ranked
from .._model.values import reusing
from .._rules.answerers import Hook
from .._text import escaped
from .moves import Mover, Phase
from .step_writer import choosing

_JUST_ROLL = e.Choice("Roll", then="roll")
_GoBegan, _RollDue = reusing(e.GoBegan), reusing(e.RollDue)


class Engine(Mover):
    """Plays one step: `follow` an event or `open` a game, and then read `events` and `state`."""

    __slots__ = ()

    def open(self, order: tuple[str, ...]) -> None:
        self.record(e.Ordered(order))
        self.run(self.begin_level)

    def follow(self, first: e.Rolled | e.Chose | e.Reseated) -> None:
        """Play all that follows from an accepted command."""
        if isinstance(first, e.Rolled):
            self.emit(first)
            self.run(self.move())
            return
        choices = self.state.choices
        self.record(first)
        if isinstance(first, e.Chose):
            # A choice may come from a file, so its events cannot be taken on trust.
            self.run(self.take(choices[first.index], doubted=True))

    def run(self, phase: Phase | None) -> None:
        while phase is not None:
            phase = phase()

    # A level's start, and a go's.

    def begin_level(self) -> Phase:
        for answerer, reason in self.answers(self.rules.refuse):
            if reason:
                raise Refusal(f"rule {answerer.rule} cannot be played: {escaped(reason)}")
        self.apply_each(self.rules.begin_level)
        return self.before_play

    def before_play(self) -> Phase | None:
        if choices := self.first_answer(self.rules.before_play):
            return self.offer(self.checked(choices))
        return self.next_go

    def next_go(self) -> Phase | None:
        name, new_turn, rule = self.up_next()
        limit = self.state.turn_limit
        if name is None:
            return self.end_level
        if new_turn and limit is not None and self.state.turn >= limit:
            order = self.state.order
            if set(self.winners(order)[0]) == set(self.winners(order[::-1])[0]):
                return self.end_level
            self.emit(e.Limited(self.state.turn + 1))
        return self.begin_go(name, rule)

    def up_next(self) -> tuple[str | None, bool, str | None]:
        """Whose go follows, if anyone can play; whether it begins a turn; and any rule's say."""
        name, new_turn = next_up(self.state)
        if name and self.rules.next_player and self.state.turn:
            named, rule = self.one_answer(self.rules.next_player)
            if rule:
                if fault := fault_in_named(self.state, named):
                    raise RuleError(f"rule {rule} named an impossible next player: {fault}")
                return named, begins_a_turn(self.state, named), rule
        return name, new_turn, None

    def begin_go(self, name: str, rule: str | None = None) -> Phase | None:
        self.pawn = name
        self.emit(_GoBegan(name, rule=rule))
        if self.rules.miss_go and (answer := self.first_answer(self.rules.miss_go)):
            if choosing(answer):
                return self.offer_or_pass(answer)
            self.react(self.enact(answer))
            return self.pass_go
        return self.before_roll()

    def before_roll(self) -> Phase | None:
        if self.rules.before_roll and (offers := self.offers(self.rules.before_roll)):
            return self.offer(offers, usual=_JUST_ROLL)
        return self.await_roll()

    def await_roll(self) -> Phase | None:
        dice, rule = self.one_answer(self.rules.dice) if self.rules.dice else (None, None)
        roller = self.state.names[self.state.seat]
        self.record(_RollDue(roller, dice, rule=rule, after=len(self.events)))
        return None

    # A go's end, a level's, and the game's.

    def done(self) -> Phase | None:
        if self.finished()[0]:
            return self.end_level
        can_roll = self.rules.roll_again and can_play(self.state, self.state.roller.name)
        if not (answer := can_roll and self.first_answer(self.rules.roll_again)):
            return self.end_go()
        if choosing(answer):
            return self.offer_or_pass(answer)
        self.react(self.enact(answer))
        return self.before_roll()

    def pass_go(self) -> Phase | None:
        return self.end_level if self.finished()[0] else self.end_go()

    def end_go(self) -> Phase | None:
        if self.rules.after_turn and self.turn_is_over():
            self.between_turns = True
            self.apply_each(self.rules.after_turn)
            self.between_turns = False
            if self.finished()[0]:
                return self.end_level
        return self.next_go()

    def turn_is_over(self) -> bool:
        return self.up_next()[1]

    def finished(self) -> tuple[bool, str | None]:
        if self.rules.level_finished:
            answer, rule = self.one_answer(self.rules.level_finished)
            if answer is not None:
                return answer, rule
        return bool(self.state.home), None

    def winners(self, tie_break: tuple[str, ...]) -> tuple[tuple[str, ...], str | None]:
        standings = ranked(self.state, tie_break)
        return self.verdict(self.rules.decide_level, leaders(self.state, standings), standings)

    def verdict(
        self, hook: Hook, default: tuple[str, ...], *arguments: object
    ) -> tuple[tuple[str, ...], str | None]:
        winners, rule = self.one_answer(hook, *arguments)
        if winners is None:
            return default, None
        if fault := fault_in_winners(self.state, winners):
            raise RuleError(f"rule {rule} gave an impossible result: {fault}")
        return winners, rule

    def end_level(self) -> Phase | None:
        winners, rule = self.winners(self.state.order)
        self.emit(e.LevelEnded(winners, rule=rule or self.finished()[1]))
        if level_decided(self.state) and (offers := self.offers(self.rules.after_level)):
            return self.offer(offers)
        return self.after_level

    def after_level(self) -> Phase | None:
        if not level_decided(self.state):
            return self.begin_level
        winners, rule = self.verdict(self.rules.decide_game, self.state.results[-1])
        for name in winners:
            self.emit(e.Won(name, rule=rule))
        for name in self.state.names:
            if name not in winners:
                self.emit(e.Lost(name, rule=rule))
        self.record(e.Ended(after=len(self.events)))
        return None

    # Choices.

    def offer(self, choices: Sequence[e.Choice], usual: e.Choice | None = None) -> Phase | None:
        """Any that are by another player than usual come first, and by themselves."""
        state = self.state
        chooser = state.names[state.seat] if state.turn else state.order[0]
        if level_decided(state):
            people = (name for name in state.order if state.player(name).computer is None)
            chooser = next(people, state.order[0])
        if others := [choice.by for choice in choices if choice.by and choice.by != chooser]:
            chooser, usual = others[0], None
            choices = [choice for choice in choices if choice.by == chooser]
        offered = (usual, *choices) if usual else tuple(choices)
        if len(offered) == 1:
            return self.take(offered[0])
        self.record(e.Offered(chooser, offered, after=len(self.events)))
        return None

    def offer_or_pass(self, choices: tuple[e.Choice, ...]) -> Phase | None:
        """Offer choices when there is no roll left to spend, so that `done` ends the go."""
        ended = (attrs.evolve(c, then="pass") if c.then == "done" else c for c in choices)
        return self.offer(self.checked(tuple(ended)))

    def take(self, choice: e.Choice, doubted: bool = False) -> Phase:
        between_levels, begun = level_decided(self.state), self.state.turn
        then = self.play(choice.pawn or self.state.roller.name, choice.events, choice.then, doubted)
        return self.after_level if between_levels else then if begun else self.before_play
