"""The decider: a state and a command give the events of one step.

Each method below is a phase of play. It asks the hooks, falls back on the base rule, and
returns the phase that follows, or `None` once the game waits for a command.
"""

from collections.abc import Callable, Iterable, Sequence
from itertools import groupby
from typing import Protocol

import attrs

from .. import _limits
from .._describe.narration import label_of_landing, label_of_move
from .._errors import Refusal, RuleError
from .._interning import interned
from .._model import events as e
from .._model.consistency import fault_in, fault_in_choice, fault_in_winners
from .._model.luck import Luck
from .._model.proposals import Chance, Move
from .._model.reducer import REDUCERS
from .._model.state import State, level_decided, next_up, standings
from .._rules.rulebook import Hook, Rulebook, one_answer, through
from .._text import escaped, listed, shown

Phase = Callable[[], "Phase | None"]
_PHASE_AFTER = {
    "roll": "await_roll",
    "land": "land",
    "rest": "rest",
    "done": "done",
    "pass": "pass_go",
}
_Rolled, _GoBegan, _RollDue = interned(e.Rolled), interned(e.GoBegan), interned(e.RollDue)
_Move, _Moved = interned(Move), interned(e.Moved)


class Picker(Protocol):
    def pick(self, weights: Sequence[int]) -> int: ...


def roll_off(names: Sequence[str], luck: Luck) -> tuple[list[e.RolledOff], tuple[str, ...]]:
    """Everyone's rolls, and the order that they give. Tied players roll again."""
    if len(names) == 1:
        return [], tuple(names)
    rolls = [e.RolledOff(name, 1 + luck.below(6)) for name in names]
    order: tuple[str, ...] = ()
    for _, tied in groupby(sorted(rolls, key=lambda roll: -roll.face), lambda roll: roll.face):
        again, settled = roll_off([roll.player for roll in tied], luck)
        rolls += again
        order += settled
    return rolls, order


class Step:
    """One step in the making. Give it one command, then read `events` and `state`."""

    __slots__ = ("events", "hooks", "luck", "pawn", "state", "unplayed")

    def __init__(self, hooks: Rulebook, state: State, luck: Picker) -> None:
        self.hooks = hooks
        self.state = state
        self.luck = luck
        self.events: list[e.Event] = []
        self.pawn = state.names[state.seat]
        """Whose pawn is on the move."""
        self.unplayed: list[object] | None = None
        """In a rehearsal, the chances and choices that it passed over."""

    # Commands. `Game` has made sure that they are legal.

    def open(self, preamble: Iterable[e.Event], order: tuple[str, ...]) -> None:
        self.events += preamble
        self.record(e.Ordered(order))
        self.run(self.begin_level)

    def roll(self, faces: tuple[int, ...], real: bool) -> None:
        self.emit(_Rolled(self.pawn, faces, real))
        self.run(self.move())

    def choose(self, index: int) -> None:
        choice = self.state.choices[index]
        self.record(e.Chose(self.pawn, index, choice.label))
        self.run(self.take(choice))

    def run(self, phase: Phase | None) -> None:
        while phase is not None:
            phase = phase()

    # A level's start, and a go's.

    def begin_level(self) -> Phase:
        for answerer in self.hooks.refuse:
            if reason := answerer(self.seen()):
                raise Refusal(f"rule {answerer.rule} cannot be played: {escaped(reason)}")
        self.apply_each(self.hooks.begin_level)
        return self.next_go

    def next_go(self) -> Phase | None:
        name, new_turn = next_up(self.state)
        limit = self.state.turn_limit
        if name is None:
            return self.decide
        if new_turn and limit is not None and self.state.turn >= limit:
            order = self.state.order
            if set(self.winners(order)[0]) == set(self.winners(order[::-1])[0]):
                return self.decide
            self.emit(e.Limited(self.state.turn + 1))
        return self.begin_go(name)

    def begin_go(self, name: str) -> Phase | None:
        self.pawn = name
        self.emit(_GoBegan(name))
        if self.hooks.miss_go and self.apply_first(self.hooks.miss_go):
            return self.pass_go
        return self.before_roll()

    def before_roll(self) -> Phase | None:
        if self.hooks.before_roll and (offers := self.offers(self.hooks.before_roll)):
            return self.offer([e.Choice("Roll", then="roll"), *offers])
        return self.await_roll()

    def await_roll(self) -> Phase | None:
        dice, rule = one_answer(self.hooks.dice, self.seen()) if self.hooks.dice else (None, None)
        roller = self.state.names[self.state.seat]
        self.record(_RollDue(roller, dice, rule=rule, after=len(self.events)))
        return None

    # A move.

    def move(self) -> Phase | None:
        roller = self.state.roller
        move = _Move(roller.name, roller.square, sum(self.state.faces))
        if self.hooks.stages:
            moves = through(self.hooks.stages, self.seen(), (move,))
            if len(moves) > 1:
                return self.offer(self.distinct(moves))
            move = moves[0] if moves else Move(roller.name, roller.square, 0)
        return self.play(move.player, *self.travel(move))

    def travel(self, move: Move) -> tuple[tuple[e.Effect, ...], e.Then]:
        """A move's events as far as its landing, and what follows them."""
        name, origin, board, rule = move.player, move.origin, self.state.board, move.rule
        if rule and name not in self.state.names:
            raise RuleError(f"rule {rule} offered a move to {shown(name)}, who is not playing")
        if not move.pips:
            return move.events or (e.Stayed(name, origin, rule=rule),), move.then
        if self.hooks.travel:
            path, rule_answering = one_answer(self.hooks.travel, self.seen(), board, move)
            if path is not None:
                walked = any(isinstance(event, e.Moved | e.Bounced) for event in path)
                path = path or (e.Stayed(name, origin, rule=rule_answering),)
                return move.events + path, "land" if walked else "done"
        target = origin + move.pips
        if not 1 <= target <= board.squares:
            return (*move.events, e.Stayed(name, origin, move.pips, rule=rule)), "done"
        return (*move.events, _Moved(name, origin, target, move.pips, rule=rule)), "land"

    def play(self, pawn: str, events: tuple[e.Effect, ...], then: e.Then) -> Phase:
        self.pawn = pawn
        for event in events:
            self.record(event)
        if self.hooks.react:
            square = self.state.player(pawn).square
            self.react(events)
            if then == "land" and self.state.player(pawn).square != square:
                return self.rest  # A reaction placed the pawn, and a placed pawn takes no jump.
        phase: Phase = getattr(self, _PHASE_AFTER[then])
        return phase

    def land(self) -> Phase | None:
        hooks, pawn, board = self.hooks, self.pawn, self.state.board
        square = self.state.player(pawn).square
        events = one_answer(hooks.land, self.seen(), pawn)[0] if hooks.land else None
        if events is None and square not in board.snakes and square not in board.ladders:
            events = ()
        if events == () and not hooks.on_landing:
            return self.rest()

        again, rule = one_answer(hooks.land_again, self.seen(), pawn)
        if events is None:
            # A jump that follows a jump is the doing of the rule that asked for it.
            walked = (x for x in reversed(self.events) if isinstance(x, e.PawnEvent))
            rule = rule if isinstance(next(walked, None), e.Slid | e.Climbed) else None
            if square in board.snakes:
                events = (e.Slid(pawn, square, board.snakes[square], rule=rule),)
            else:
                events = (e.Climbed(pawn, square, board.ladders[square], rule=rule),)
        ends = [x.target for x in events if isinstance(x, e.PawnEvent) and x.player == pawn]
        then: e.Then = "land" if ends and again else "rest"

        if offers := self.offers(hooks.on_landing, pawn):
            if self.unplayed is None:
                end = ends[-1] if ends else square
                usual = e.Choice(label_of_landing(square, end), events, then, pawn, end)
                offers = [attrs.evolve(choice, pawn=choice.pawn or pawn) for choice in offers]
                return self.offer([usual, *offers])
            self.unplayed.append(tuple(offers))
        return self.play(pawn, events, then)

    def rest(self) -> Phase:
        if self.hooks.after_move:
            self.apply_each(self.hooks.after_move, self.pawn)
        return self.done

    # A go's end, a level's, and the game's.

    def done(self) -> Phase | None:
        state = self.state
        if self.finished()[0]:
            return self.decide
        can_roll = self.hooks.roll_again and (state.team or state.roller.name not in state.home)
        if can_roll and self.apply_first(self.hooks.roll_again):
            return self.before_roll()
        return self.next_go()

    def pass_go(self) -> Phase | None:
        return self.decide if self.finished()[0] else self.next_go()

    def finished(self) -> tuple[bool, str | None]:
        if self.hooks.level_finished:
            answer, rule = one_answer(self.hooks.level_finished, self.seen())
            if answer is not None:
                return answer, rule
        return bool(self.state.home), None

    def winners(self, tie_break: tuple[str, ...]) -> tuple[tuple[str, ...], str | None]:
        ranked = standings(self.state, tie_break)
        return self.verdict(self.hooks.decide_level, ranked[:1], ranked)

    def verdict(
        self, hook: Hook, default: tuple[str, ...], *arguments: object
    ) -> tuple[tuple[str, ...], str | None]:
        winners, rule = one_answer(hook, self.seen(), *arguments)
        if winners is None:
            return default, None
        if fault := fault_in_winners(self.state, winners):
            raise RuleError(f"rule {rule} gave an impossible result: {fault}")
        return winners, rule

    def decide(self) -> Phase | None:
        winners, rule = self.winners(self.state.order)
        self.emit(e.LevelEnded(winners, rule=rule or self.finished()[1]))
        if level_decided(self.state) and (offers := self.offers(self.hooks.after_level)):
            return self.offer(offers)
        return self.after_level

    def after_level(self) -> Phase | None:
        if not level_decided(self.state):
            return self.begin_level
        winners, rule = self.verdict(self.hooks.decide_game, self.state.results[-1])
        for name in winners:
            self.emit(e.Won(name, rule=rule))
        for name in self.state.names:
            if name not in winners:
                self.emit(e.Lost(name, rule=rule))
        self.record(e.Ended(after=len(self.events)))
        return None

    # Choices.

    def offers(self, hook: Hook, *arguments: object) -> list[e.Choice]:
        choices = []
        for answerer in hook:
            for choice in answerer(self.seen(), *arguments) or ():
                if fault := fault_in_choice(self.state, choice):
                    raise RuleError(f"rule {answerer.rule} offered an impossible choice: {fault}")
                choices.append(choice)
        return choices

    def offer(self, choices: list[e.Choice]) -> Phase | None:
        state = self.state
        if len(choices) == 1:
            return self.take(choices[0])
        chooser = state.roller.name
        if level_decided(state):
            people = (name for name in state.order if state.player(name).computer is None)
            chooser = next(people, state.order[0])
        self.record(e.Offered(chooser, tuple(choices), after=len(self.events)))
        return None

    def take(self, choice: e.Choice) -> Phase:
        between_levels = level_decided(self.state)
        then = self.play(choice.pawn or self.state.roller.name, choice.events, choice.then)
        return self.after_level if between_levels else then

    def distinct(self, moves: Iterable[Move]) -> list[e.Choice]:
        """The moves as choices, leaving out any that ends as an earlier one does."""
        choices: list[e.Choice] = []
        endings: list[object] = []
        for move in moves:
            events, then = self.travel(move)
            ending, end, path = self.rehearse(move.player, events, then)
            if ending not in endings:
                endings.append(ending)
                label = label_of_move(move, self.state.roller.name, path)
                target = None if then == "roll" else end
                choices.append(e.Choice(label, events, then, move.player, target))
        return choices

    def rehearse(
        self, pawn: str, events: tuple[e.Effect, ...], then: e.Then
    ) -> tuple[object, int, list[e.Event]]:
        """Play a move until its pawn rests, and take it back: how it ends, where, and by what."""
        kept = self.state, self.events
        self.events, self.unplayed = [], []
        phase: Phase | None = self.play(pawn, events, then)
        while phase is not None and phase in (self.land, self.rest):
            phase = phase()
        end = self.state.player(pawn).square
        result = (end, phase, self.state, *self.unplayed), end, self.events
        (self.state, self.events), self.unplayed = kept, None
        return result

    # Events.

    def seen(self) -> State:
        """The state as hooks are given it."""
        return self.state

    def record(self, event: e.Event) -> None:
        """Add an event to the step. One that a rule caused is checked first."""
        if event.rule is not None:
            if fault := fault_in(self.state, event):
                kind = type(event).__name__
                raise RuleError(f"rule {event.rule} caused an impossible {kind}: {fault}")
            if len(self.events) > _limits.EVENTS_IN_A_STEP:
                raise self.endless()
        self.events.append(event)
        self.state = REDUCERS[type(event)](self.state, event)

    def emit(self, event: e.Event) -> None:
        self.record(event)
        if self.hooks.react:
            self.react((event,))

    def react(self, events: Iterable[e.Event], depth: int = 0) -> None:
        if depth > _limits.REACTION_DEPTH:
            raise self.endless()
        for event in events:
            for answerer in self.hooks.react:
                if effects := answerer(self.seen(), event):
                    self.apply(effects, depth + 1)

    def apply(self, effects: Iterable[e.Effect | Chance], depth: int = 0) -> None:
        happened: list[e.Effect] = []
        for effect in effects:
            for event in self.draw(effect) if isinstance(effect, Chance) else (effect,):
                self.record(event)
                happened.append(event)
        self.react(happened, depth)

    def draw(self, chance: Chance) -> tuple[e.Effect, ...]:
        if self.unplayed is not None:
            self.unplayed.append(chance)
            return ()
        outcome = self.luck.pick([weight for weight, _ in chance.outcomes])
        self.record(e.Drew(outcome, rule=chance.rule))
        return chance.outcomes[outcome][1]

    def apply_each(self, hook: Hook, *arguments: object) -> None:
        for answerer in hook:
            if effects := answerer(self.seen(), *arguments):
                self.apply(effects)

    def apply_first(self, hook: Hook) -> bool:
        for answerer in hook:
            if effects := answerer(self.seen()):
                self.apply(effects)
                return True
        return False

    def endless(self) -> RuleError:
        recent = {event.rule for event in self.events[-_limits.REACTION_DEPTH :] if event.rule}
        return RuleError(f"a step went on without end, driven by the rule {listed(sorted(recent))}")
