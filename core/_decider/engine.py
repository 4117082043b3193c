"""The course of play: from the first event of a step to its last.

Each method below is a phase. It asks the hooks, falls back on the base rule, and returns the
phase that follows, or `None` once the game waits for a command.
"""

from collections.abc import Callable, Iterable
from operator import attrgetter
from typing import Any

import attrs

from .._describe.labels import label_of_landing, label_of_move
from .._errors import Refusal, RuleError
from .._model import events as e
from .._model.consistency import fault_in_choice, fault_in_winners
from .._model.proposals import Move
from .._model.state import State, can_play, leaders, level_decided, next_up, ranked
from .._model.values import reusing
from .._rules.answerers import Answerer, Hook
from .._rules.rulebook import Rulebook
from .._text import escaped, shown
from .step_writer import Happenings, Source, StepWriter

Phase = Callable[[], "Phase | None"]
_PHASE_AFTER = {
    "roll": "await_roll",
    "move": "move_by_choice",
    "land": "land",
    "rest": "rest",
    "done": "done",
    "pass": "pass_go",
}
_JUST_ROLL = e.Choice("Roll", then="roll")
_WALKS = (e.Moved, e.Bounced)
_Move, _Moved = reusing(Move), reusing(e.Moved)
_GoBegan, _RollDue = reusing(e.GoBegan), reusing(e.RollDue)
_square = attrgetter("square")


Route = tuple[Move, Happenings, e.Then]
"""A move, its events as far as its landing, and what follows them."""


class Engine(StepWriter):
    """Plays one step: `follow` an event or `open` a game, and then read `events` and `state`."""

    __slots__ = ("pawn",)

    def __init__(self, rules: Rulebook, state: State, luck: Source) -> None:
        super().__init__(rules, state, luck)
        self.pawn = state.names[state.seat]
        """Whose pawn is on the move."""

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
        return self.next_go

    def next_go(self) -> Phase | None:
        name, new_turn = next_up(self.state)
        limit = self.state.turn_limit
        if name is None:
            return self.end_level
        if new_turn and limit is not None and self.state.turn >= limit:
            order = self.state.order
            if set(self.winners(order)[0]) == set(self.winners(order[::-1])[0]):
                return self.end_level
            self.emit(e.Limited(self.state.turn + 1))
        return self.begin_go(name)

    def begin_go(self, name: str) -> Phase | None:
        self.pawn = name
        self.emit(_GoBegan(name))
        if self.rules.miss_go and (answer := self.first_answer(self.rules.miss_go)):
            if _choosing(answer):
                return self.offer_or_pass(answer)
            self.react(self.enact(answer))
            return self.pass_go
        return self.before_roll()

    def before_roll(self) -> Phase | None:
        if self.rules.before_roll and (offers := self.offers(self.rules.before_roll)):
            return self.offer([_JUST_ROLL, *offers])
        return self.await_roll()

    def await_roll(self) -> Phase | None:
        dice, rule = self.one_answer(self.rules.dice) if self.rules.dice else (None, None)
        roller = self.state.names[self.state.seat]
        self.record(_RollDue(roller, dice, rule=rule, after=len(self.events)))
        return None

    # A move.

    def move(self) -> Phase | None:
        routes = self.routes()
        if len(routes) > 1:
            return self.offer(self.distinct(routes))
        move, events, then = routes[0]
        return self.play(move.player, events, then)

    def move_by_choice(self) -> Phase | None:
        if not self.state.faces:
            raise RuleError(
                f'rule {self.last_rule()} gave then="move" with no roll to play; emit a Recast'
            )
        return Engine.move(self)

    def routes(self) -> list[Route]:
        routes = list(map(self.travel, self.moves(self.usual_move())))
        if self.rules.permit:
            routes = [route for route in routes if self.permits(route[1])]
        return routes or [self.travel(self.no_move())]

    def usual_move(self) -> Move:
        roller = self.state.roller
        return _Move(roller.name, roller.square, sum(self.state.faces))

    def no_move(self) -> Move:
        return attrs.evolve(self.usual_move(), pips=0)

    def moves(self, usual: Move) -> tuple[Move, ...]:
        moves: tuple[Move, ...] = (usual,)
        for stage in self.rules.stages:
            for answerer in self.heard(stage, (moves,)):
                moves = self.staged(answerer, moves)
        return moves

    def staged(self, stage: Answerer, moves: tuple[Move, ...]) -> tuple[Move, ...]:
        answer: tuple[Move, ...] | None = stage.answer((self.seen(), moves))
        return moves if answer is None else answer

    def travel(self, move: Move) -> Route:
        name, origin, board, rule = move.player, move.origin, self.state.board, move.rule
        if rule and name not in self.state.names:
            raise RuleError(f"rule {rule} offered a move to {shown(name)}, who is not playing")
        if not move.pips:
            return (move, move.events or (e.Stayed(name, origin, rule=rule),), move.then)
        if self.rules.travel and (answer := self.one_answer(self.rules.travel, board, move))[1]:
            path = answer[0] or (e.Stayed(name, origin, rule=answer[1]),)
            if any(isinstance(event, _WALKS) for event in path):
                return (move, move.events + path, "land")
            return (move, move.events + path, "land-if-walked" if _open(path) else "done")
        target = origin + move.pips
        if not 1 <= target <= board.squares:
            return (move, (*move.events, e.Stayed(name, origin, move.pips, rule=rule)), "done")
        walk = _Moved(name, origin, target, move.pips, rule=rule)
        return (move, (*move.events, walk), "land")

    def play(self, pawn: str, events: Happenings, then: e.Then, doubted: bool = False) -> Phase:
        self.pawn = pawn
        happened = self.enact(events, doubted)
        if then == "land-if-walked":
            then = "land" if any(isinstance(event, _WALKS) for event in happened) else "done"
        elif then == "land-if-moved":
            then = "land" if _ends(happened, pawn) else "rest"
        if self.rules.react or e.Landed in map(type, happened):
            before = self.state
            self.react(happened)
            if then == "land" and before is not self.state and _moved(pawn, before, self.state):
                return self.rest  # A reaction placed the pawn, and a placed pawn takes no jump.
        phase: Phase = getattr(self, _PHASE_AFTER[then])
        return phase

    def land(self) -> Phase | None:
        rules, pawn = self.rules, self.pawn
        square = self.state.player(pawn).square
        answer: Any = self.one_answer(rules.land, pawn)[0] if rules.land else None
        if self.aside and _choosing(answer):
            answer = None
        if answer is None and square not in self.state.board.jumps:
            answer = ()
        offers = self.offers(rules.on_landing, pawn) if rules.on_landing and not self.aside else []
        if answer == () and not offers:
            return self.rest()

        again, rule = self.one_answer(rules.land_again, pawn)
        answer = (self.jump(square, rule),) if answer is None else answer
        asked = _choosing(answer)
        if self.unplayed is not None:
            self.unplayed += offers
            if asked or _open(answer):
                self.unplayed.append(answer)
                return self.rest
        elif asked or offers:
            usual = self.checked(answer) if asked else (_as_choice(answer, pawn, square),)
            chained = [attrs.evolve(c, then=_chained(c.events, pawn, c.then)) for c in usual]
            return self.offer(_about(pawn, [*(chained if again else usual), *offers]))
        return self.play(pawn, answer, _chained(answer, pawn, "rest") if again else "rest")

    def jump(self, square: int, chaining_rule: str | None) -> e.Slid | e.Climbed:
        # A jump that follows a jump is the doing of the rule that asked for it.
        motions = (event for event in reversed(self.events) if isinstance(event, e.PawnEvent))
        walked = (event for event in motions if event.player == self.pawn)
        rule = chaining_rule if isinstance(next(walked, None), (e.Slid, e.Climbed)) else None
        target = self.state.board.jumps[square]
        return (e.Slid if target < square else e.Climbed)(self.pawn, square, target, rule=rule)

    def rest(self) -> Phase | None:
        hook, pawn = self.rules.after_move, self.pawn
        if hook and self.apply_each(hook, pawn) and not self.aside:
            # The other rules may have changed what there is to choose, so it is asked for again.
            for choices in filter(_choosing, (answer for _, answer in self.answers(hook, pawn))):
                if self.unplayed is None:
                    return self.offer(_about(pawn, self.checked(choices)))
                self.unplayed.append(choices)
        return self.done

    def come_to_rest(self, phase: Phase | None) -> Phase | None:
        """Go on for as long as the pawn is landing. Returns what follows that."""
        while phase is not None and phase in (self.land, self.rest):
            phase = phase()
        return phase

    def land_aside(self, pawn: str, depth: int) -> None:
        kept = self.pawn, self.aside
        self.pawn, self.aside = pawn, self.aside + depth
        self.come_to_rest(self.land)
        self.pawn, self.aside = kept

    # A go's end, a level's, and the game's.

    def done(self) -> Phase | None:
        if self.finished()[0]:
            return self.end_level
        can_roll = self.rules.roll_again and can_play(self.state, self.state.roller.name)
        if not (answer := can_roll and self.first_answer(self.rules.roll_again)):
            return self.end_go()
        if _choosing(answer):
            return self.offer_or_pass(answer)
        self.react(self.enact(answer))
        return self.before_roll()

    def pass_go(self) -> Phase | None:
        return self.end_level if self.finished()[0] else self.end_go()

    def end_go(self) -> Phase | None:
        if self.rules.after_turn and self.turn_is_over():
            self.apply_each(self.rules.after_turn)
            if self.finished()[0]:
                return self.end_level
        return self.next_go()

    def turn_is_over(self) -> bool:
        return next_up(self.state)[1]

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

    def offer_or_pass(self, choices: tuple[e.Choice, ...]) -> Phase | None:
        """Offer choices when there is no roll left to spend, so that `done` ends the go."""
        ended = (attrs.evolve(c, then="pass") if c.then == "done" else c for c in choices)
        return self.offer([*self.checked(tuple(ended))])

    def take(self, choice: e.Choice, doubted: bool = False) -> Phase:
        between_levels = level_decided(self.state)
        then = self.play(choice.pawn or self.state.roller.name, choice.events, choice.then, doubted)
        return self.after_level if between_levels else then

    def distinct(self, routes: Iterable[Route]) -> list[e.Choice]:
        """The moves as choices, leaving out any that ends as an earlier one does."""
        choices: list[e.Choice] = []
        endings: dict[tuple[int, ...], list[object]] = {}
        for route in routes:
            choice, after, rest = self.as_choice(route)
            # Only those with every pawn in the same place need comparing.
            alike = endings.setdefault(tuple(map(_square, after.players)), [])
            if (ending := (after.player(route[0].player).square, after, rest)) not in alike:
                alike.append(ending)
                choices.append(choice)
        return choices

    def as_choice(self, route: Route) -> tuple[e.Choice, State, object]:
        """A move as it is offered, the state that it is sure to lead to, and what is left open."""
        move, events, then = route
        rest: object = move.player, events, then
        after, path, target = self.state, None, None
        if not _open(events):
            rest, after, path = self.rehearse(move.player, events, then)
            target = None if then in ("roll", "move") else after.player(move.player).square
        label = label_of_move(move, self.state.roller.name, path)
        return e.Choice(label, events, then, move.player, target), after, rest

    def rehearse(
        self, pawn: str, events: Happenings, then: e.Then
    ) -> tuple[object, State, list[e.Event]]:
        """Play a move until its pawn rests, and take it back: what would follow, the state, and the
        events."""
        kept = self.state, self.events
        self.events, self.unplayed = [], []
        phase = self.come_to_rest(self.play(pawn, events, then))
        result = (phase, *self.unplayed), self.state, self.events
        (self.state, self.events), self.unplayed = kept, None
        return result


def _open(events: Happenings) -> bool:
    """Whether a chance leaves it open what these events will do."""
    return e.Chance in map(type, events)


def _choosing(answer: Any) -> bool:
    return bool(answer) and isinstance(answer[0], e.Choice)


def _about(pawn: str, choices: Iterable[e.Choice]) -> list[e.Choice]:
    return [choice if choice.pawn else attrs.evolve(choice, pawn=pawn) for choice in choices]


def _moved(pawn: str, before: State, after: State) -> bool:
    return before.player(pawn).square != after.player(pawn).square


def _ends(events: Iterable[e.Effect | e.Chance], pawn: str) -> list[int]:
    """The squares to which these events are sure to take the pawn."""
    return [x.target for x in events if isinstance(x, e.PawnEvent) and x.player == pawn]


def _as_choice(landing: Happenings, pawn: str, square: int) -> e.Choice:
    end = None if _open(landing) else (square, *_ends(landing, pawn))[-1]
    return e.Choice(label_of_landing(square, end), landing, "rest", pawn, end)


def _chained(landing: Happenings, pawn: str, then: e.Then) -> e.Then:
    """What follows a landing if the pawn, once moved by it, is to land again."""
    if then != "rest":
        return then
    return "land" if _ends(landing, pawn) else "land-if-moved" if _open(landing) else "rest"
