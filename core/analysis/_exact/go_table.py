"""One pawn's table without choices, seen one whole go at a time."""

from collections import deque

import numpy as np
from scipy import sparse

from .._explore.ways import NotSolvable
from .table import BETWEEN_GOES, END, ROLL, Flags, Floats, Ints, Matrix, Table

NEGLIGIBLE = 1e-18
_LONGEST_GO = 600


class GoTable:
    """Where one go leads from each of `nodes`, and in how many rolls."""

    def __init__(self, table: Table, starts: Ints) -> None:
        self.table = table
        kind = table.kind
        self._pause = kind == BETWEEN_GOES
        self.nodes = np.union1d(np.flatnonzero(self._pause), starts)
        ends = np.flatnonzero(kind == END)
        size = len(self.nodes)
        pauses = np.flatnonzero(self._pause)
        columns = np.concatenate([self.rows(pauses), np.full(len(ends), size)])
        arrive = sparse.csr_array(
            (np.ones(len(columns)), (np.concatenate([pauses, ends]), columns)),
            shape=(len(kind), size + 1),
        )
        onward = _only(~self._pause & (kind != END))
        moves = {1: _only(kind == ROLL) @ table.moves, 0: _only(kind != ROLL) @ table.moves}

        self.by_rolls: dict[int, Matrix] = {}
        """For each number of rolls: from `nodes`, to `nodes` and last to home."""
        self.tally: Matrix = sparse.csr_array((size, table.tally.shape[1]))
        fronts = {0: sparse.eye_array(len(kind), format="csr")[self.nodes]}
        for _ in range(_LONGEST_GO):
            fronts, behind = {}, fronts
            for rolls, front in behind.items():
                self.tally += front @ table.tally
                for cost, move in moves.items():
                    moved = front @ move
                    _add(self.by_rolls, rolls + cost, moved @ arrive, 0)
                    _add(fronts, rolls + cost, moved @ onward, NEGLIGIBLE)
            if not fronts:
                return
        raise NotSolvable("a go can last too long")

    def rows(self, nodes: Ints) -> Ints:
        return np.searchsorted(self.nodes, nodes)

    def earliest(self, node: int) -> int:
        """The node between goes that surely leads to this one, or else this one.

        A pawn that is about to roll then equals one that waits on its square, and shares its work.
        """
        moves = self.table.moves
        edges = np.flatnonzero((moves.indices == node) & (moves.data == 1))
        for source in (np.searchsorted(moves.indptr, edges, side="right") - 1).tolist():
            if self._pause[source] and not self._pause[node] and not self.table.tally[[source]].nnz:
                return int(source)
        return node

    def quickest(self, start: int) -> list[tuple[int, int]]:
        """The goes and rolls in which it can end, leaving out any that are worse in both.

        This searches the table itself, since the quickest way may be of negligible chance.
        """
        moves, kind = self.table.moves, self.table.kind
        least, found = {start: 0}, list[tuple[int, int]]()
        paused, go = {start: 0}, 0
        while paused:
            queue, paused, go = deque(paused.items()), {}, go + 1
            while queue:
                node, rolls = queue.popleft()
                rolls += int(kind[node] == ROLL)
                if found and rolls >= found[-1][1]:
                    continue
                for target in moves.indices[moves.indptr[node] : moves.indptr[node + 1]].tolist():
                    if rolls < least.get(target, rolls + 1):
                        least[target] = rolls
                        if kind[target] == END:
                            found.append((go, rolls))
                        elif self._pause[target]:
                            paused[target] = rolls
                        else:
                            queue.append((target, rolls))
        return found

    def fewest_rolls_without_ending(self, start: int, goes: int) -> Floats:
        """The fewest rolls in which 0, 1, ... `goes` goes can pass without an end."""
        size = len(self.nodes)
        into = {rolls: m[:, :size].T.tocsr() for rolls, m in self.by_rolls.items()}
        least = np.full(size, np.inf)
        least[self.rows(np.array(start))] = 0
        fewest = [0.0]
        for _ in range(goes):
            least, before = np.full(size, np.inf), least
            for rolls, matrix in into.items():
                reached = np.flatnonzero(np.diff(matrix.indptr))
                ways = np.minimum.reduceat(before[matrix.indices], matrix.indptr[reached])
                least[reached] = np.minimum(least[reached], ways + rolls)
            fewest.append(least.min())
        return np.array(fewest)


def _only(keep: Flags) -> Matrix:
    return sparse.diags_array(keep.astype(float), format="csr")


def _add(total: dict[int, Matrix], key: int, matrix: Matrix, threshold: float) -> None:
    if matrix.nnz and matrix.data.max() > threshold:
        total[key] = total[key] + matrix if key in total else matrix
