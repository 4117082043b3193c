"""Many seeded games, with no log."""

import contextlib
import functools
import hashlib
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor, Future

import attrs
import numpy as np

from .._errors import IllegalCommand
from .._explore.walk import Unwalkable
from .._game import Game, code_of
from .._game_code import GameCode
from .._model.events import Started
from .._model.values import plain_int
from .._rules.registry import plugin_files, require_files
from .._rules.rulebook import Rulebook
from .._text import shown
from ._exact.models import SIZE, model_from_start
from ._exact.table import Flags, Ints
from ._sampled.playing import POLICY, Z_95, play_from_start, share_margin
from ._sampled.vectorised import GoSampler, race

# Batches are cut and seeded without regard to the workers, so their number changes nothing.
_TABLE_BATCH = 2**16
_ENGINE_BATCH = 50
_IN_FLIGHT = 64
_SIZE_PER_GAME = 20
"""A table is worth building only if it takes fewer steps than the games would."""


@attrs.frozen(eq=False)
class Batch:
    """Some finished games: the rolls of each, and for each a flag by seat for its winners."""

    rolls: Ints
    won: Flags


@attrs.frozen
class Simulation:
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
) -> Simulation:
    """Play this game's setup many times, with luck derived from its seed.

    Computers play at their levels, and people as `normal`. Games with a table and no choices are
    played on it here; others are played by the engine, in `executor` if one is given. `on_batch`
    is handed the games in order as they finish.
    """
    if type(games := plain_int(games)) is not int or games < 1:
        raise IllegalCommand(f"games must be a whole number from 1 up, not {shown(games)}")
    setup, rules = game.setup, code_of(game).rulebook()
    total = squares = 0
    wins = np.zeros(len(setup.players))
    for batch in _on_table(setup, rules, games) or _on_engine(
        setup, code_of(game), games, executor
    ):
        total += int(batch.rolls.sum())
        squares += int(batch.rolls @ batch.rolls)
        wins += [np.count_nonzero(seat) for seat in batch.won.T]
        if on_batch:
            on_batch(batch)
    variance = (squares - total * total / games) / max(1, games - 1)
    margin = Z_95 * (max(0, variance) / games) ** 0.5
    shares = tuple((wins / games).tolist())
    return Simulation(games, total / games, margin, shares, share_margin(games))


def _on_table(setup: Started, rules: Rulebook, games: int) -> Iterator[Batch] | None:
    if rules.stages and _offers_choices(setup, rules):
        return None
    with contextlib.suppress(Unwalkable):
        model, openings = model_from_start(setup, rules, min(SIZE, _SIZE_PER_GAME * games))
        if model.policy is not None:
            return None
        fields = model.runners([state for _, state in openings])
        samplers = {goes: GoSampler(goes) for goes in {r.goes for f in fields for r in f.values()}}
        random = np.random.default_rng(list(hashlib.sha256(str(setup.seed).encode()).digest()))

        def batch(size: int) -> Batch:
            rolls, won = np.zeros(size, dtype=np.intp), np.zeros((size, len(setup.players)), bool)
            drawn = random.choice(len(fields), size, p=[chance for chance, _ in openings])
            for number, field in enumerate(fields):
                if len(chosen := np.flatnonzero(drawn == number)):
                    rolls[chosen], won[chosen] = race(
                        field, samplers, len(chosen), won.shape[1], random
                    )
            return Batch(rolls, won)

        return (batch(len(numbers)) for numbers in _cut(games, _TABLE_BATCH))
    return None


def _offers_choices(setup: Started, rules: Rulebook) -> bool:
    """A quick look that spares building a table which would be of no use."""
    return play_from_start(setup, rules, "trial", POLICY).choices > 0


def _on_engine(
    setup: Started, code: GameCode, games: int, executor: Executor | None
) -> Iterator[Batch]:
    work = functools.partial(_play_batch, setup, code, plugin_files())
    batches = _cut(games, _ENGINE_BATCH)
    if executor is None:
        yield from map(work, batches)
        return
    # `Executor.map` would submit every batch at once.
    pending: deque[Future[Batch]] = deque()
    try:
        for numbers in batches:
            pending.append(executor.submit(work, numbers))
            if len(pending) == _IN_FLIGHT:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
    finally:
        for future in pending:
            future.cancel()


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
