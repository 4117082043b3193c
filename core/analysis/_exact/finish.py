"""How a race of independent pawns ends: how many must get home, and who has then won.

It is found by asking the rules, for every order in which the pawns can arrive.
"""

from collections.abc import Iterable, Iterator
from typing import NamedTuple, Self

import numpy as np

from ..._decider.stepping import Phase, StepBuilder, level_finished
from ..._model.draws import Draws
from ..._model.state import State, changed, won_by_seat
from ..._rules.rulebook import Rulebook
from .._explore.read_tracking import Reads, ReadTracker, beyond_own_pawn
from .._explore.ways import NotSolvable, TooBig, states_after
from .._progress import edges_walked
from .table import Flags, Floats, Ints


class Finish(NamedTuple):
    """The level ends when `needed` pawns are home. Each row is a way for that to come about."""

    needed: int
    earlier: Flags
    """By row and seat: whether that pawn got home before the `last`."""
    last: Ints
    won: Floats
    """By row and seat: 1 for the winners."""

    @classmethod
    def first_wins(cls, seats: int) -> Self:
        return cls(1, np.zeros((seats, seats), dtype=bool), np.arange(seats), np.eye(seats))

    def winners(self, earlier: Flags, last: Ints) -> Flags:
        """The winners of games that ended in these ways. `earlier` may be empty if nobody is."""
        rows = last
        if self.needed > 1:
            bits = 1 << np.arange(earlier.shape[1])
            codes = self.earlier @ bits * len(bits) + self.last
            order = codes.argsort()
            rows = order[np.searchsorted(codes[order], earlier @ bits * len(bits) + last)]
        won: Flags = (self.won > 0)[rows]
        return won

    @property
    def _roles(self) -> Ints:
        """By row and seat: 0 for a pawn that is not home, 1 for the last and 2 for the earlier."""
        roles: Ints = 2 * self.earlier + (self.last[:, None] == np.arange(self.won.shape[1]))
        return roles

    @property
    def treats_seats_alike(self) -> bool:
        """Whether it matters only when a pawn arrives, and not whose it is."""
        return all(len(np.unique(self.won[self._roles == role])) <= 1 for role in range(3))

    @property
    def rewards_speed(self) -> bool:
        """Whether the winners are exactly the pawns that are home."""
        return bool((self.won == (self._roles > 0)).all())


def _end(rules: Rulebook, state: State, reads: Reads) -> State:
    ends = states_after(rules, state, lambda step: Phase.END_LEVEL, reads)
    first = next(ends)[1]
    if not first.over or any(other.winners != first.winners for _, other in ends):
        raise NotSolvable("it is not decided by who gets home")
    return first


def is_won_at_home(rules: Rulebook, arrivals: Iterable[State]) -> bool:
    """Whether the game is over in each of these states, and won by the one who has just arrived."""
    for state in arrivals:
        reads: Reads = set()
        winners = _end(rules, changed(state, phase="playing"), reads).winners
        if beyond_own_pawn(reads, state.seat) - {"home"} or winners != state.home:
            return False
    return True


def finish_of(rules: Rulebook, opening: State, most_orders: int) -> Finish:
    """Raises `NotSolvable` if anything counts but how many are home, which, and who came last."""
    results: dict[tuple[frozenset[str], str], list[bool]] = {}
    reads: Reads = set()
    names = opening.names
    for count, state in enumerate(_endings(rules, changed(opening, phase="playing"), reads)):
        if count > most_orders:
            raise TooBig("its pawns can get home in too many orders")
        *earlier, last = state.home
        won = won_by_seat(_end(rules, state, reads))
        if reads - {"home"} or results.setdefault((frozenset(earlier), last), won) != won:
            raise NotSolvable("it is not decided by who gets home")
        edges_walked(3)
    if len({len(earlier) for earlier, _ in results}) > 1:
        raise NotSolvable("it does not end when so many pawns are home")
    return Finish(
        needed=len(next(iter(results))[0]) + 1,
        earlier=np.array([[name in earlier for name in names] for earlier, _ in results]),
        last=np.array([names.index(last) for _, last in results]),
        won=np.array(list(results.values()), dtype=float),
    )


def _endings(rules: Rulebook, state: State, reads: Reads) -> Iterator[State]:
    """A state for each order of arrival that ends the level. It has `home`, but no pawn moved."""
    finished, _ = level_finished(StepBuilder(rules, state, Draws(None), ReadTracker(rules, reads)))
    if reads - {"home"} or (finished and not state.home):
        raise NotSolvable("it is not decided by who gets home")
    if finished or len(state.home) == len(state.names):
        yield state
        return
    for name in state.names:
        if name not in state.home:
            yield from _endings(rules, changed(state, home=(*state.home, name)), reads)
