"""One pawn's game as a Markov chain, with a step for each roll."""

import numpy as np
from scipy import sparse

from .._errors import RuleError
from .._game import Game, code_of
from .._model.events import Sent
from .._model.reducer import evolve
from .._model.state import State, changed
from .._rules.rulebook import Rulebook
from ._exact.best_play import BEST_PLAY, can_stall, endless
from ._exact.models import SIZE
from ._exact.pawns import Pawns
from ._exact.race import fastest
from ._exact.table import END, ROLL, Matrix, Table
from ._explore.pawn_walk import PawnWalk, between_goes
from ._explore.ways import NotSolvable
from ._output.chain import Chain, PawnState
from ._questions import refuse_secrets


def chain(game: Game) -> Chain:
    """The first seat's pawn in this game's setup, as a Markov chain.

    Raises `RuleError` if there is no such chain, as when the pawns affect each other.
    """
    try:
        return _chain(game.at(0).state, code_of(game).rulebook())
    except NotSolvable as reason:
        raise RuleError(f"this game has no chain for one pawn: {reason}", code="no-chain") from None


def _chain(opening: State, rules: Rulebook) -> Chain:
    refuse_secrets(rules)
    board, pawn = opening.board, opening.players[0]
    # What all the players share is a lone pawn's own.
    harmless = ["noting"] * (len(opening.names) == 1)
    Pawns(rules, [opening], SIZE, harmless=harmless)

    squares = range(min(board.start, 1), board.squares)
    waiting = changed(between_goes(opening), seat=-1)
    placed = [evolve(waiting, Sent(pawn.name, pawn.square, square)) for square in squares]
    walk = PawnWalk(rules, 0, harmless=harmless)
    walk.explore([opening, *placed], 2 * SIZE)
    choosing = Table.of(walk)
    table = choosing.following(fastest(choosing, ROLL))
    if can_stall(table):
        raise endless()

    states = {
        node: PawnState.of(walk.positions.state(walk.places[node]))
        for node in np.flatnonzero(table.kind == ROLL).tolist()
    }
    nodes = sorted(states, key=lambda node: states[node].square)
    next_roll = _next_roll(table, nodes)
    size, steps = len(nodes), table.moves[nodes] @ next_roll
    equations = (sparse.eye_array(size) - steps[:, :size]).tocsc()
    rolls = sparse.linalg.spsolve(equations, np.ones(size))
    by_square = next_roll[[walk.locate(state) for state in placed]] @ np.append(rolls, 0)
    return Chain(
        states=(*(states[node] for node in nodes), PawnState(board.squares, opening.dice)),
        matrix=sparse.vstack([steps, sparse.eye_array(1, size + 1, k=size)], format="csr"),
        expected_rolls=dict(
            zip([*squares, board.squares], [*by_square.tolist(), 0.0], strict=True)
        ),
        policy=BEST_PLAY if choosing.has_choices else None,
    )


def _next_roll(table: Table, rolling: list[int]) -> Matrix:
    """From each node: the chance that the next roll is at each of these, or last that none is."""
    ends = np.flatnonzero(table.kind == END).tolist()
    columns = [*range(len(rolling)), *[len(rolling)] * len(ends)]
    shape = len(table.kind), len(rolling) + 1
    total = part = sparse.csr_array((np.ones(len(columns)), (rolling + ends, columns)), shape=shape)
    passing = sparse.diags_array((table.kind != ROLL).astype(float)) @ table.moves
    while (part := passing @ part).nnz and part.max() > 1e-18:
        total = total + part
    return total
