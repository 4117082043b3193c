"""The engine's middle: from a roll to a pawn at rest. Its phases work as those of `engine`."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from operator import attrgetter
from typing import Any

import attrs

from .._describe.labels import label_of_landing, label_of_move
from .._errors import RuleError
from .._model import events as e
from .._model.proposals import Move
from .._model.state import State
from .._model.values import reusing
from .._rules import answers
from .._rules.answerers import Answerer
from .._rules.rulebook import Rulebook
from .._text import safe_repr
from .step_writer import ASIDES, Happenings, Source, StepWriter, choosing

Phase = Callable[[], "Phase | None"]
Route = tuple[Move, Happenings, e.Then]
"""A move, its events as far as its landing, and what follows them."""

_PHASE_AFTER = {
    "before-roll": "before_roll",
    "roll": "await_roll",
    "move": "move_by_choice",
    "land": "land",
    "rest": "rest",
    "done": "done",
    "pass": "pass_go",
}
_STILL_TO_MOVE = ("before-roll", "roll", "move")
_WALKS = (e.Moved, e.Bounced)
_Move, _Moved = reusing(Move), reusing(e.Moved)
_square = attrgetter("square")


class Mover(StepWriter):
    """Finds the moves that a roll allows, and plays them out."""

    __slots__ = ("pawn", "rested")

    def __init__(self, rules: Rulebook, state: State, luck: Source) -> None:
        super().__init__(rules, state, luck)
        self.pawn = state.names[state.seat]
        """Whose pawn is on the move."""
        self.rested: tuple[str, ...] = ()
        """Those whose pawns have come to rest in an aside, and so need not do it again."""

    def done(self) -> Phase | None:
        raise NotImplementedError

    def offer(self, choices: Sequence[e.Choice], usual: e.Choice | None = None) -> Phase | None:
        raise NotImplementedError

    # Finding the moves.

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
        return Mover.move(self)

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
            for answerer in self.heard(stage, (moves, partial(self.destination, stage[0].rule))):
                moves = self.staged(answerer, moves)
        return moves

    def staged(self, stage: Answerer, moves: tuple[Move, ...]) -> tuple[Move, ...]:
        destination = partial(self.destination, stage.rule)
        answer: tuple[Move, ...] | None = stage.answer((self.seen(), moves, destination))
        return moves if answer is None else answer

    def destination(self, asking_rule: str, move: Move) -> int | None:
        [checked] = answers.moves([move], getattr(move, "rule", None) or asking_rule, ())
        return self.as_choice(self.travel(checked))[0].target

    def travel(self, move: Move) -> Route:
        name, origin, board, rule = move.player, move.origin, self.state.board, move.rule
        if rule and name not in self.state.names:
            raise RuleError(f"rule {rule} offered a move to {safe_repr(name)}, who is not playing")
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

    # Playing one.

    def play(self, pawn: str, events: Happenings, then: e.Then, doubted: bool = False) -> Phase:
        self.pawn = pawn
        happened = self.enact(events, doubted)
        if then == "land-if-walked":
            then = "land" if any(isinstance(event, _WALKS) for event in happened) else "done"
        elif then == "land-if-moved":
            then = "land" if _ends(happened, pawn) else "rest"
        elif then == "move" and e.Recast in map(type, happened):
            happened.append(e.Rolled(self.state.names[self.state.seat], self.state.faces, True))
        if self.rules.react or not ASIDES.isdisjoint(map(type, happened)):
            before, rested = self.state, len(self.rested)
            self.react(happened)
            if then in ("land", "rest") and pawn in self.rested[rested:]:
                return self.done
            if then == "land" and before is not self.state and _moved(pawn, before, self.state):
                return self.rest  # A reaction placed the pawn, and a placed pawn takes no jump.
        phase: Phase = getattr(self, _PHASE_AFTER[then])
        return phase

    def land(self) -> Phase | None:
        rules, pawn = self.rules, self.pawn
        square = self.state.player(pawn).square
        answer: Any = self.one_answer(rules.land, pawn)[0] if rules.land else None
        if self.aside and choosing(answer):
            answer = None
        if answer is None and square not in self.state.board.jumps:
            answer = ()
        offers = self.offers(rules.on_landing, pawn) if rules.on_landing and not self.aside else []
        if answer == () and not offers:
            return self.rest()

        again, rule = self.one_answer(rules.land_again, pawn)
        answer = (self.jump(square, rule),) if answer is None else answer
        asked = choosing(answer)
        if self.unplayed is not None:
            self.unplayed += offers
            if asked or _open(answer):
                self.unplayed.append(answer)
                return self.rest
        elif asked or offers:
            own = self.checked(answer) if asked else (_as_choice(answer, pawn, square),)
            if again:
                own = tuple(attrs.evolve(c, then=_chained(c.events, pawn, c.then)) for c in own)
            if asked:
                return self.offer(_about(pawn, [*own, *offers]))
            return self.offer(_about(pawn, offers), usual=own[0])
        return self.play(pawn, answer, _chained(answer, pawn, "rest") if again else "rest")

    def jump(self, square: int, chaining_rule: str | None) -> e.Slid | e.Climbed:
        # A jump that follows a jump is the doing of the rule that asked for it.
        motions = (event for event in reversed(self.events) if isinstance(event, e.PawnEvent))
        last = next((event for event in motions if event.player == self.pawn), None)
        rule = chaining_rule if isinstance(last, (e.Slid, e.Climbed)) else None
        target = self.state.board.jumps[square]
        return (e.Slid if target < square else e.Climbed)(self.pawn, square, target, rule=rule)

    def rest(self) -> Phase | None:
        if not (hook := self.rules.after_move):
            return self.done
        pawn, rested, to_choose = self.pawn, len(self.rested), False
        for answerer in self.heard(hook, (pawn,)):
            if not (answer := self.ask(answerer, (pawn,))):
                continue
            if choosing(answer):
                to_choose = not self.aside
            else:
                self.react(self.enact(answer))
            if pawn in self.rested[rested:]:
                break
        # The other rules may have changed what there is to choose, so it is asked for again.
        for _, answer in self.answers(hook, pawn) if to_choose else ():
            if choosing(answer):
                if self.unplayed is None:
                    return self.offer(_about(pawn, self.checked(answer)))
                self.unplayed.append(answer)
        return self.done

    def come_to_rest(self, phase: Phase | None) -> Phase | None:
        """Go on for as long as the pawn is landing. Returns what follows that."""
        while phase is not None and phase in (self.land, self.rest):
            phase = phase()
        return phase

    def play_aside(self, event: e.Landed | e.Pushed, depth: int) -> None:
        kept, pawn = (self.pawn, self.aside), event.player
        self.pawn, self.aside = pawn, self.aside + depth
        events, then = self.way_of(event)
        if self.permits(events) and (phase := self.play(pawn, events, then)) != self.done:
            self.come_to_rest(phase)
            self.rested += (pawn,)
        self.pawn, self.aside = kept

    def way_of(self, aside: e.Landed | e.Pushed) -> tuple[Happenings, e.Then]:
        if isinstance(aside, e.Landed):
            return (), "land"
        origin = self.state.player(aside.player).square
        return self.travel(Move(aside.player, origin, aside.pips, rule=aside.rule))[1:]

    def permits(self, effects: Happenings) -> bool:
        """A push is also judged by the move that it would come to."""
        pushes = (event for event in e.possible(effects) if isinstance(event, e.Pushed))
        moves = [step for push in pushes for step in self.way_of(push)[0]]
        return super().permits((*effects, *moves))

    # Moves as choices.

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
            target = None if then in _STILL_TO_MOVE else after.player(move.player).square
        label = label_of_move(move, self.state.roller.name, path)
        return e.Choice(label, events, then, move.player, target), after, rest

    def rehearse(
        self, pawn: str, events: Happenings, then: e.Then
    ) -> tuple[object, State, list[e.Event]]:
        """Play a move until its pawn rests, and take it back: what would follow, where, and how."""
        kept = self.state, self.events
        self.events, self.unplayed = [], []
        phase = self.come_to_rest(self.play(pawn, events, then))
        result = (phase, *self.unplayed), self.state, self.events
        (self.state, self.events), self.unplayed = kept, None
        return result


def _about(pawn: str, choices: Iterable[e.Choice]) -> list[e.Choice]:
    """The choices, each with this pawn unless it names another."""
    return [choice if choice.pawn else attrs.evolve(choice, pawn=pawn) for choice in choices]


def _open(events: Happenings) -> bool:
    """Whether a chance leaves it open what these events will do."""
    return e.Chance in map(type, events)


def _moved(pawn: str, before: State, after: State) -> bool:
    return before.player(pawn).square != after.player(pawn).square


def _ends(events: Iterable[e.Event | e.Chance], pawn: str) -> list[int]:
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
