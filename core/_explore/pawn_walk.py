"""Walk one pawn's game, and find out whether the other pawns could make any difference to it."""

from collections.abc import Hashable, Iterable
from typing import ClassVar

from .._decider.engine import Phase
from .._decider.read_tracking import Reads, WatchedEngine
from .._model.state import Note, Player, State, changed
from .._rules.rulebook import Rulebook
from .walk import Unwalkable, Walk


class OneGo(WatchedEngine):
    """It stops where the roller's go would end, and takes a pawn that is home for the end."""

    __slots__ = ()

    def finished(self) -> tuple[bool, str | None]:
        (finished, rule), home = super().finished(), self.state.roller.name in self.state.home
        if finished != home:
            self.reads.add("ending")
        return finished or home, rule

    def next_go(self) -> Phase | None:
        return None

    def end_level(self) -> Phase | None:
        self.state = changed(self.state, phase="over")
        return None


def refuse_if_dependent(reads: Reads) -> None:
    """Marks tie the pawns together only if they are both changed and read."""
    if reads - {"marks", "marking"} or reads >= {"marks", "marking"}:
        raise Unwalkable("the pawns depend on each other, or on the turn or the scores")


class PawnWalk(Walk):
    """One seat's game, as if the others stood at the start and the turn and scores stood still.

    Between the seat's goes its position is in the phase `playing`. Unless `check`
    objects to its `reads`, then by induction over the steps the graph is true of the real game.
    """

    engine = OneGo
    optional: ClassVar[Reads] = {"marks"}

    def __init__(self, rules: Rulebook, seat: int, harmless: Iterable[str] = ()) -> None:
        super().__init__(rules)
        self.seat = seat
        self.harmless = set(harmless)
        self._at_start: list[Player] = []

    def key(self, state: State) -> Hashable:
        player = state.players[self.seat]
        acting = state.seat == self.seat and state.phase != "playing"
        own = (
            player.square,
            player.cards,
            state.memory and self._memory(state, acting),
            self._marks(state),
        )
        return (*own, state.phase, state.faces, state.choices, state.rolling) if acting else own

    def _marks(self, state: State) -> tuple[object, ...]:
        return state.marks if self.kept else ()

    def _memory(self, state: State, acting: bool) -> tuple[Note, ...]:
        mine = ("", state.names[self.seat])
        return tuple(n for n in state.memory if n.player in mine and (acting or n.scope != "go"))

    def standard(self, state: State) -> State:
        acting = state.seat == self.seat and state.phase != "playing"
        if not acting:
            state = changed(state, phase="playing", faces=(), choices=(), rolling=state.dice)
        if not self._at_start:
            start = state.board.start
            self._at_start = [Player(p.name, start, 0, (), p.computer) for p in state.players]
        players = self._at_start.copy()
        players[self.seat] = player = changed(state.players[self.seat], score=0)
        return changed(
            state,
            players=tuple(players),
            seat=self.seat,
            turn=1,
            marks=self._marks(state),
            badges=(),
            memory=self._memory(state, acting),
            home=(player.name,) if player.name in state.home else (),
        )

    def check(self) -> None:
        refuse_if_dependent(self.reads - self.harmless)
