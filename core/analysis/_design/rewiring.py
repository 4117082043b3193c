"""One pawn's mean rolls if some jumps ended elsewhere, from the exact table of one layout.

Rules mostly act where a jump begins. So to move its far end changes only where the edges that take
it lead, and solving the table again is a hundred times quicker than walking the rules again.
"""

from collections import defaultdict
from collections.abc import Hashable

import attrs
import numpy as np
from scipy import sparse

from ..._game import Game, code_of
from .._exact.best_play import BestPlay
from .._exact.models import model_from_start
from .._exact.race import Race
from .._exact.table import ROLL
from .._explore.pawn_walk import PawnWalk
from .._explore.positions import FIRST_PAWN
from .._explore.ways import NotSolvable
from .estimate import Forecast, Squares


class Rewiring:
    """It forecasts as an `Estimator` does, for layouts whose jumps begin where the game's do."""

    def __init__(self, game: Game) -> None:
        model, openings = model_from_start(game.setup, code_of(game).rulebook())
        if not isinstance(model, Race):
            raise NotSolvable("the pawn has no table of its own")
        [walk], [self._table] = model.pawns.walks, model.pawns.tables
        self._board, self._starts = game.setup.board, np.zeros(len(walk.kinds))
        for chance, state in openings:
            self._starts[walk.locate(state)] += chance
        best = BestPlay(self._table)
        self._values = best.for_speed((self._table.kind == ROLL).astype(float))
        self.mean = float(self._starts @ self._values)
        """With the game's own layout. It is what `analyze` gives, which also finds much else."""
        played = self._table.following(best.policy)
        equations = sparse.csc_array(sparse.eye_array(len(walk.kinds)) - played.moves.T)
        self._uses = (sparse.linalg.spsolve(equations, self._starts) @ played.tally)[1::2]
        self._squares = np.array(list(map(walk.square, range(len(walk.kinds)))))
        self._alike = _alike(walk)
        self._edges = _jumping_edges(walk)

    def forecast(self, origins: Squares, targets: Squares) -> Forecast:
        changes = [(0.0, 0, 0)]
        for origin, target in zip(origins.tolist(), targets.tolist(), strict=True):
            if shift := target - self._board.jumps[origin]:
                for chance, action, node in self._edges[origin]:
                    alike = self._alike[node]
                    moved = alike[abs(self._squares[alike] - self._squares[node] - shift).argmin()]
                    changes += [(-chance, action, node), (chance, action, moved)]
        chances, actions, nodes = map(np.array, zip(*changes, strict=True))
        table = self._table
        moves = table.moves + sparse.csr_array((chances, (actions, nodes)), shape=table.moves.shape)
        rolls = (table.kind == ROLL).astype(float)
        self._values = values = attrs.evolve(table, moves=moves).values(rolls, start=self._values)
        counts = np.bincount(self._squares, rolls)
        known = np.flatnonzero(counts)
        means = np.bincount(self._squares, values * rolls)[known] / counts[known]
        left = np.interp(np.arange(len(self._uses)), known, means)
        return Forecast(float(self._starts @ values), left, self._uses)


def _alike(walk: PawnWalk) -> list[Squares]:
    """For each node: those that differ from it only in the pawn's square."""

    def all_but_the_square(node: int) -> Hashable:
        position = walk.places[node]
        pawn = walk.positions.parts[position[FIRST_PAWN]]
        kind = node if walk.kinds[node] == "choice" else walk.kinds[node]
        return kind, position[:FIRST_PAWN], pawn.player.cards, pawn.notes

    keys, groups = list(map(all_but_the_square, range(len(walk.kinds)))), defaultdict(list)
    for node, key in enumerate(keys):
        groups[key].append(node)
    arrays = {key: np.array(nodes) for key, nodes in groups.items()}
    return [arrays[key] for key in keys]


def _jumping_edges(walk: PawnWalk) -> dict[int, list[tuple[float, int, int]]]:
    """By a jump's first square: the chance, action and node of each edge that ends by taking it."""
    jumps = [[column // 2 for column in tally if column % 2] for tally in walk.tallies]
    actions = (action for node in walk.actions for action in node or [()])
    edges = defaultdict(list)
    for number, action in enumerate(actions):
        for chance, node, tally in zip(action[::3], action[1::3], action[2::3], strict=True):
            if jumps[tally]:
                edges[jumps[tally][-1]].append((chance, number, node))
    return edges
