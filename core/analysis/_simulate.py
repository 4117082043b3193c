"""Many seeded games, with no log."""

import contextlib
import functools
import hashlib
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor, Future, as_completed

import attrs
import numpy as np

from .._errors import IllegalCommand
from .._game import Game, code_of
from .._game_code import GameCode
from .._model.events import Started
from .._model.values import plain_int
from .._rules.registry import plugin_files, require_files
from .._text import safe_repr
from ._exact.choosers import AsLevels
from ._exact.models import SIZE, model_from_start
from ._exact.table import Flags, Ints
from ._explore.ways import NotSolvable
from ._output.result import Result
from ._progress import OnProgress
from ._sampled.on_tables import player_of
from ._sampled.playing import Z_95, play_from_start, share_margin

# Batches are cut and seeded without regard to the workers, so their number changes nothing.
_TABLE_BATCH = 2**16
_ENGINE_BATCH = range(50, 1001)
_ENGINE_BATCHES = 200
"""The engine's games are cut into about so many: each worth sending, and enough to go round."""
_IN_FLIGHT = 256
_SIZE_PER_GAME = 20
"""A table is worth building only if it takes fewer steps than the games would."""


@attrs.frozen(eq=False)
class Batch:
    """Some finished games: the rolls of each, and for each a flag by seat for its winners."""

    rolls: Ints
    won: Flags


@attrs.frozen
class Simulation(Result):
    """The totals. Each margin is half the width of a 95% interval."""

    games: int
    mean_rolls: float
    mean_margin: float
    win_share: tuple[float, ...]
    margin: float


def simulate(
    game: Game,
    games: int,
    *,
    executor: Executor | None = None,
    on_batch: Callable[[Batch], object] | None = None,
    on_progress: OnProgress | None = None,
) -> Simulation:
    """Play this game's setup many times, with luck derived from its seed.

    Computers play at their levels, and people as `normal`. A game that fits in a table is played
    on that here; others are played by the engine, in `executor` if one is given. `on_batch` is
    handed the games in order as they finish, and `on_progress` the share that is done.
    """
    if type(games := plain_int(games)) is not int or games < 1:
        raise IllegalCommand(f"games must be a whole number from 1 up, not {safe_repr(games)}")
    setup, code = game.setup, code_of(game)
    total = squares = done = 0
    wins = np.zeros(len(setup.players))
    for batch in _on_table(setup, code, games) or _on_engine(setup, code, games, executor):
        total += int(batch.rolls.sum())
        squares += int(batch.rolls @ batch.rolls)
        wins += [np.count_nonzero(seat) for seat in batch.won.T]
        if on_batch:
            on_batch(batch)
        if on_progress:
            on_progress((done := done + len(batch.rolls)) / games)
    variance = (squares - total * total / games) / max(1, games - 1)
    margin = Z_95 * (max(0, variance) / games) ** 0.5
    shares = tuple((wins / games).tolist())
    return Simulation(games, total / games, margin, shares, share_margin(games))


def _on_table(setup: Started, code: GameCode, games: int) -> Iterator[Batch] | None:
    if code.scripts:  # A program's own function may learn as it plays, or count its calls.
        return None
    rules, size = code.rulebook(), min(SIZE, _SIZE_PER_GAME * games)
    with contextlib.suppress(NotSolvable):
        model, openings = model_from_start(setup, rules, size, AsLevels.of(rules, setup.players))
        play, chances = player_of(model, [s for _, s in openings]), [p for p, _ in openings]
        random = np.random.default_rng(list(hashlib.sha256(str(setup.seed).encode()).digest()))
        return (
            Batch(*play(random.choice(len(openings), len(numbers), p=chances), random))
            for numbers in _cut(games, _TABLE_BATCH)
        )
    return None


def _on_engine(
    setup: Started, code: GameCode, games: int, executor: Executor | None
) -> Iterator[Batch]:
    work = functools.partial(_play_batch, setup, code, plugin_files())
    batches = _cut(games, min(max(games // _ENGINE_BATCHES, _ENGINE_BATCH[0]), _ENGINE_BATCH[-1]))
    if executor is None:
        yield from map(work, batches)
        return
    # `Executor.map` would submit every batch at once.
    pending: deque[Future[Batch]] = deque()
    try:
        for numbers in batches:
            pending.append(executor.submit(work, numbers))
            if len(pending) == _IN_FLIGHT:
                yield _take_oldest(pending)
        while pending:
            yield _take_oldest(pending)
    finally:
        for future in pending:
            future.cancel()


def _take_oldest(pending: "deque[Future[Batch]]") -> Batch:
    """Wait for the oldest batch. If a later one fails meanwhile, that is raised at once."""
    for future in as_completed(pending):
        if future is pending[0]:
            break
        future.result()
    return pending.popleft().result()


def _cut(games: int, size: int) -> Iterable[range]:
    return (range(first, min(games, first + size)) for first in range(0, games, size))


def _play_batch(setup: Started, code: GameCode, files: Iterable[str], numbers: range) -> Batch:
    require_files(files)
    rules, scripts = code.rulebook(), code.scripts
    played = [
        play_from_start(setup, rules, f"{setup.seed} game {number}", scripts=scripts)
        for number in numbers
    ]
    return Batch(np.array([game.rolls for game in played]), np.array([game.won for game in played]))
