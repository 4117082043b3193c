"""Walk one pawn's game, and find out whether the other pawns could make any difference to it."""

from collections.abc import Iterable

from ..._decider.stepping import Next, Phase
from ..._model.state import Player, State, changed
from ..._rules.rulebook import Rulebook
from .legs import Chooser, Leg, Stop
from .positions import FACES, FIRST_PAWN, FRAME, Position
from .read_tracking import Reads, beyond_own_pawn
from .walk import Action, Walk
from .ways import NotSolvable

_ASK_IF_FINISHED = {Phase.DONE, Phase.PASS, Phase.END_TURN}


def between_goes(state: State) -> State:
    """The state with nothing left of the go that was being played."""
    memory = tuple([note for note in state.memory if note.scope != "go"])
    return changed(state, phase="playing", faces=(), choices=(), rolling=state.dice, memory=memory)


class _OneGo(Leg):
    """It stops where the roller's go would end, and takes a pawn that is home for the end.

    It adds `ending` to its reads if the rules would not end the level just then.
    """

    __slots__ = ()

    def enter(self, phase: Phase) -> Next:
        if phase is Phase.NEXT_GO:
            self.step.state, self.onward = between_goes(self.step.state), "go"
            return None
        if phase is Phase.END_LEVEL:
            self.step.state = changed(self.step.state, phase="over")
            return None
        return super().enter(phase)

    def perform(self, phase: Phase) -> Next:
        if phase not in _ASK_IF_FINISHED:
            return super().perform(phase)
        # These phases must look at who is home, so that does not count as reading another pawn.
        state, before = self.step.state, self.reads & {"home"}
        following, home = super().perform(phase), state.roller.name in state.home
        self.reads.discard("home")
        self.reads.update(before, ["ending"] * ((following is Phase.END_LEVEL) != home))
        return Phase.END_LEVEL if home else following


def refuse_if_dependent(reads: Reads) -> None:
    """Given what lies beyond each own pawn. Marks tie pawns together if changed and also read."""
    if reads - {"marks", "marking", "home", "ending"} or reads >= {"marks", "marking"}:
        raise NotSolvable("the pawns depend on each other, or on the turn or the scores")


class PawnWalk(Walk):
    """One seat's game, as if the others stood at the start and the turn and scores stood still.

    Unless `check` objects to its `reads`, then by induction over the steps the graph is true of
    the real game, for as long as no pawn is home.
    """

    leg = _OneGo

    def __init__(
        self,
        rules: Rulebook,
        seat: int,
        chooser: Chooser | None = None,
        harmless: Iterable[str] = (),
    ) -> None:
        self.seat, self._harmless = seat, set(harmless)
        super().__init__(rules, chooser)

    def begin(self, kept: Reads) -> None:
        super().begin(kept)
        self._at_start: Position = ()

    @property
    def reads(self) -> Reads:
        """All that was read beyond this seat's own pawn."""
        return beyond_own_pawn(self.cache.reads, self.seat) - self._harmless

    def stop_of(self, state: State) -> tuple[Position, Stop | None]:
        if state.interrupted:
            raise NotSolvable("one player chooses for another")
        stop: Stop | None = "roll" if state.phase == "roll" else None
        if state.seat != self.seat:
            state, stop = between_goes(state), "go"
        name = state.names[self.seat]
        memory = tuple([note for note in state.memory if note.player in ("", name)])
        home = (name,) if name in state.home else ()
        state = changed(state, seat=self.seat, order=state.names, home=home, memory=memory)
        if not self._at_start:
            start = state.board.start
            players = tuple([Player(p.name, start, 0, (), p.computer) for p in state.players])
            self._at_start = self.positions.of(changed(state, players=players, memory=()))
        position = list(self._at_start)
        for at in (FRAME, FACES, FIRST_PAWN + self.seat):
            position[at] = self.positions.part(state, at)
        return tuple(position), stop

    def actions_at(self, kind: Stop, position: Position) -> tuple[Action, ...]:
        name = self.positions.frame(position).names[self.seat]
        return (self.action(position, self.cache.tasks((Leg.begin_go, name))),)

    def check(self, position: Position) -> None:
        refuse_if_dependent(self.reads)

    def square(self, node: int) -> int:
        pawn = self.positions.parts[self.places[node][FIRST_PAWN + self.seat]]
        square: int = pawn.player.square
        return square
