"""A board for a game of a given length."""

import contextlib
import functools
import math
from collections.abc import Callable
from numbers import Real
from typing import NamedTuple

from ..._errors import BoardError, RuleError
from ..._game import Game, code_of
from ..._model.board import COLUMNS, Board
from ..._model.dice import Dice
from ..._model.generator import settle_counts
from ..._model.values import plain_int
from ..._text import safe_repr
from ...hooks import Rules
from .._exact.models import model_from_start
from .._explore.ways import NotSolvable
from .._odds import analyze
from .estimate import estimator_for
from .rewiring import Rewiring
from .rough import rough_mean
from .search import SLACK, Layout, Search

_TOLERANCE = 0.01
_MOST_ROLLS = 10_000
_MOST_SQUARES_TIMES_SUMS = 200_000
_MOST_ANALYSES = 20
_STATES_TO_A_SQUARE = 6
"""With more than this an analysis is slow, so layouts are first measured roughly."""
_ROUGH_TRIES, _ROUGH_TOLERANCE = 3, 0.15
_WIDEST_MARGIN = 0.05
"""A sampled mean that is less sure than this confirms nothing."""


class _Measured(NamedTuple):
    layout: Layout
    estimate: float
    mean: float


def design(
    squares: int = 100,
    snakes: int | None = None,
    ladders: int | None = None,
    *,
    rolls: float,
    rules: Rules = (),
    dice: Dice | str = "1d6",
    seed: int = 0,
    columns: int = COLUMNS,
    on_progress: Callable[[float], object] | None = None,
) -> Board:
    """A board on which one pawn's mean rolls, as `analyze` gives them, are within 1% of `rolls`.

    Its jumps are spread out, seldom cross, and never stay in one row. The same arguments give the
    same board. If none is found, a `BoardError` with the code `out-of-reach` tells the nearest
    length that was. `on_progress` is given the fraction done, and may raise to stop the work.
    """
    squares, snakes, ladders, seed = map(plain_int, (squares, snakes, ladders, seed))
    counts = settle_counts(squares, snakes, ladders, seed, Board(2, columns=columns).columns)
    if isinstance(rolls, bool) or not isinstance(rolls, Real) or not 1 <= rolls <= _MOST_ROLLS:
        raise BoardError(f"rolls is a number from 1 to {_MOST_ROLLS:,}, not {safe_repr(rolls)}")
    bare = _lone_game(Board(squares, columns=columns), rules, dice)
    search = Search(bare.setup.board, *counts, estimator_for(bare), seed)
    report = on_progress or (lambda fraction: None)

    nearest = _steer(search, bare, float(rolls), report)
    board = search.board(nearest.layout)
    if _gap(nearest.mean, rolls) > _TOLERANCE:
        more, fewer = ("snakes", "ladders") if nearest.mean < rolls else ("ladders", "snakes")
        raise BoardError(
            f"found no board of {board.summary} that takes {float(rolls):g} rolls. The nearest "
            f"takes {nearest.mean:.4g}: ask for that, or for more {more} or fewer {fewer}",
            code="out-of-reach",
        )
    report(1.0)
    return board


def _lone_game(board: Board, rules: Rules, dice: Dice | str) -> Game:
    dice = Dice.parse(dice) if isinstance(dice, str) else dice
    if isinstance(dice, Dice) and board.squares * len(dice.totals()) > _MOST_SQUARES_TIMES_SUMS:
        most = _MOST_SQUARES_TIMES_SUMS // len(dice.totals())
        raise BoardError(f"with {dice}, a design has at most {most:,} squares", code="too-big")
    try:
        return Game.new(["Pawn"], board, rules, dice, seed=0, order="listed")
    except RuleError as error:
        if error.code != "refused":
            raise
        raise RuleError(f"a board is designed for one pawn, and {error}", code="refused") from error


def _steer(
    search: Search, bare: Game, rolls: float, report: Callable[[float], object]
) -> _Measured:
    """The nearest of the layouts tried. Each analysis corrects the aim of the next."""
    measured: list[_Measured] = []
    aim, nearest, slow = rolls, None, False
    rewired: Layout | None = None  # The next layout to try, if a `Rewiring` has found one.
    for attempt in range(_MOST_ANALYSES):
        on_progress = functools.partial(_report_attempt, report, attempt)
        on_progress(0)
        layout = rewired or _next_layout(search, nearest, aim, on_progress)
        rewired = None
        if layout is None:
            break
        try:
            game = _game_on(bare, search, layout)
            if not measured and (slow := _is_slow(game, search)):
                layout = _roughly_right(search, bare, layout, rolls)
                game = _game_on(bare, search, layout)
        except (BoardError, RuleError) as error:
            if error.code not in ("stuck", "refused"):
                raise
            refusal = error
            continue
        rewiring = _rewiring_of(game) if slow else None
        mean = rewiring.mean if rewiring else _mean_rolls(game)
        measured.append(_Measured(layout, search.estimate(layout), mean))
        nearest = min(measured, key=lambda each: _gap(each.mean, rolls))
        if _gap(nearest.mean, rolls) <= _TOLERANCE:
            break
        aim = _next_aim(nearest, measured, rolls)
        if rewiring and nearest is measured[-1]:
            with contextlib.suppress(NotSolvable):
                rewired = search.nudged(layout, rolls, rewiring)
    if nearest is None:
        raise refusal
    return nearest


def _game_on(bare: Game, search: Search, layout: Layout) -> Game:
    return bare.rematch(board=search.board(layout), seed=0)


def _next_layout(
    search: Search, nearest: _Measured | None, aim: float, on_progress: Callable[[float], None]
) -> Layout | None:
    """One whose estimate is nearer to the aim, if there is any."""
    if nearest is None:
        return search.fresh(aim, on_progress)
    layout = search.nudged(nearest.layout, aim)
    estimate = search.estimate(layout)
    if _gap(estimate, nearest.estimate) < SLACK < _gap(estimate, aim) / 2:
        # No one move brings it nearer, but quite another layout may be.
        layout = search.nearest_of_several(aim, functools.partial(on_progress, 1))
        if _gap(search.estimate(layout), aim) > _gap(nearest.estimate, aim) - SLACK:
            return None
    return layout


def _roughly_right(search: Search, bare: Game, layout: Layout, rolls: float) -> Layout:
    """Of this layout and a few new ones, the nearest by a rough measure."""
    tried: list[_Measured] = []
    while True:
        mean = rough_mean(_game_on(bare, search, layout))
        tried.append(_Measured(layout, search.estimate(layout), mean))
        nearest = min(tried, key=lambda each: _gap(each.mean, rolls))
        if _gap(nearest.mean, rolls) <= _ROUGH_TOLERANCE or len(tried) == _ROUGH_TRIES:
            return nearest.layout
        layout = search.fresh(_next_aim(nearest, tried, rolls), lambda share: None)


def _rewiring_of(game: Game) -> Rewiring | None:
    try:
        return Rewiring(game)
    except NotSolvable:
        return None


def _is_slow(game: Game, search: Search) -> bool:
    """Whether the pawn has many states on each square, as it has with a hand of cards."""
    try:
        model_from_start(game.setup, code_of(game).rulebook(), _STATES_TO_A_SQUARE * search.size)
    except NotSolvable:
        return True
    return False


def _report_attempt(report: Callable[[float], object], attempt: int, share: float) -> None:
    """Nobody knows how many attempts it will take, so each is given half of what is left."""
    report(1 - 0.5**attempt * (1 - share / 2))


def _gap(found: float, wanted: float) -> float:
    return abs(found / wanted - 1)


def _mean_rolls(game: Game) -> float:
    odds = analyze(game)
    if odds.mean_margin > _WIDEST_MARGIN * odds.mean_rolls:
        fault = "games this long can only be sampled roughly, so their length cannot be confirmed"
        raise BoardError(f"{fault}: ask for fewer rolls, or simpler rules", code="too-big")
    return odds.mean_rolls


def _next_aim(nearest: _Measured, measured: list[_Measured], rolls: float) -> float:
    """The estimate at which the true mean should be `rolls`, by the trend so far."""
    runs = [math.log(each.estimate / nearest.estimate) for each in measured]
    rises = [math.log(each.mean / nearest.mean) for each in measured]
    # A line of best fit through the nearest, which leans to a slope of 1 while little is known.
    doubt = 0.02**2
    covariance = sum(run * rise for run, rise in zip(runs, rises, strict=True))
    slope = (covariance + doubt) / (sum(run**2 for run in runs) + doubt)
    change = math.log(rolls / nearest.mean) / math.copysign(max(abs(slope), 0.1), slope)
    return min(max(1, nearest.estimate * math.exp(change)), 2 * _MOST_ROLLS)
