"""The joint table of two independent pawns, built from their own tables without the engine.

Independent pawns share transitions but not strategies: whoever is behind should take risks.
"""

import attrs
import numpy as np
from scipy import sparse

from ..._model.state import State
from .._explore.ways import TooBig
from .pawns import Pawns
from .solved import Solved
from .table import BETWEEN_GOES, END, Ints, Matrix, Table

_MOST_EDGES = 12_000_000


@attrs.frozen
class _Finder:
    pawns: Pawns
    waits: list[Ints]

    def locate(self, state: State) -> int:
        nodes, seat, waits = self.pawns.nodes(state), state.seat, self.waits
        block = seat * len(self.pawns.tables[0].kind) * len(waits[1])
        waiting = int(np.searchsorted(waits[1 - seat], nodes[1 - seat]))
        return block + nodes[seat] * len(waits[1 - seat]) + waiting

    def choice_for(self, state: State, action: int) -> int:
        return self.pawns.walks[state.seat].choice_for(state, action)


def duel(pawns: Pawns) -> Solved:
    """Each seat has a block of nodes: one for each of its own, times each where its rival may wait.

    A seat's own node between goes stands for the start of its go.
    """
    tables = pawns.tables
    waits = [np.flatnonzero(table.kind == BETWEEN_GOES) for table in tables]
    widths = [len(waits[1]), len(waits[0])]
    sizes = [len(table.kind) * width for table, width in zip(tables, widths, strict=True)]
    if sum(t.moves.nnz * w for t, w in zip(tables, widths, strict=True)) > _MOST_EDGES:
        raise TooBig

    moves: list[Matrix] = []
    kinds, counts, tally_rows, won = [], [], [], []
    for seat, table in enumerate(tables):
        width, rival = widths[seat], 1 - seat
        own, waiting = np.divmod(np.arange(sizes[seat]), width)
        # Arriving between goes hands over: the rival begins its go, and this seat waits.
        handed = waits[rival][waiting] * widths[rival] + np.searchsorted(waits[seat], own)
        kind = table.kind[own]
        columns = np.where(
            kind == BETWEEN_GOES, handed + rival * sizes[0], np.arange(len(own)) + seat * sizes[0]
        )
        # Each node has its pawn's actions, and they leave the rival where it waits.
        count = np.diff(table.first)[own]
        number = np.arange(count.sum()) - np.repeat(np.cumsum(count) - count, count)
        actions = np.repeat(table.first[own], count) + number
        rows, shape = table.moves[actions], (len(actions), sum(sizes))
        still_waiting = np.repeat(np.repeat(waiting, count), np.diff(rows.indptr))
        targets = columns[rows.indices * width + still_waiting].astype(rows.indices.dtype)
        moves.append(sparse.csr_array((rows.data, targets, rows.indptr), shape=shape))
        tally_rows.append(table.tally_row[actions] + seat * tables[0].tallies.shape[0])
        kinds.append(kind)
        counts.append(count)
        won.append(np.outer(kind == END, pawns.finish.won[seat]))

    joint = Table(
        kind=np.concatenate(kinds),
        actor=np.repeat([0, 1], sizes),
        first=np.concatenate([[0], np.concatenate(counts).cumsum()]),
        moves=sparse.vstack(moves, format="csr"),
        tallies=sparse.vstack([table.tallies for table in tables], format="csr"),
        tally_row=np.concatenate(tally_rows),
        won=np.vstack(won),
    )
    return Solved(joint, _Finder(pawns, waits))
