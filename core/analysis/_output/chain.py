"""A Markov chain as data."""

from collections.abc import Mapping
from typing import Any, Self

import attrs
from scipy import sparse

from ..._model.dice import Dice
from ..._model.state import Note, State
from .result import Result


@attrs.frozen
class PawnState:
    """All that a pawn's future depends on when it is about to roll these `dice`."""

    square: int
    dice: Dice
    cards: tuple[str, ...] = ()
    memory: tuple[Note, ...] = ()

    @classmethod
    def of(cls, state: State) -> Self:
        """That of the player who is to roll."""
        return cls(state.roller.square, state.rolling, state.roller.cards, state.memory)


@attrs.frozen(eq=False)
class Chain(Result):
    """One pawn's Markov chain. Each step is a roll, with all that follows from it."""

    states: tuple[PawnState, ...]
    """In order of square. The last is home, which the pawn never leaves."""
    matrix: "sparse.csr_array[Any]"
    """The chance that a roll leads from each state, by row, to each state, by column."""
    expected_rolls: Mapping[int, float]
    """The mean rolls to get home from each square, with the cards and memory of the start."""
    policy: str | None
    """`best play`, which takes the fewest rolls, if there are choices."""

    def to_dict(self) -> dict[str, Any]:
        """Plain data, as JSON holds it. The matrix is a list of `[row, column, chance]`."""
        entries = self.matrix.tocoo()
        matrix = zip(entries.row.tolist(), entries.col.tolist(), entries.data.tolist(), strict=True)
        return self._plain(matrix=list(matrix))
