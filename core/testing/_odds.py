"""Check exact odds against play. They can differ only if a rule depends on what it is not given."""

import math
import statistics

from .._game import Game, code_of
from ..analysis._explore.ways import NotSolvable
from ..analysis._odds import exact_odds
from ..analysis._sampled.playing import POLICY, play_from_start, sample
from ._require import require

_SIZE = 20_000
_DEVIATIONS = 5
"""A sound rule strays this far about once in a million checks."""


def check_odds(game: Game, name: str) -> None:
    setup, rules = game.setup, code_of(game).rulebook()
    try:
        odds = exact_odds(setup, rules, _SIZE)
    except NotSolvable:
        return
    if odds.policy is not None:
        return
    games = sample(lambda key: play_from_start(setup, rules, key, POLICY), 50, 400, 12_000)
    figures = [("mean rolls", odds.mean_rolls, [played.rolls for played in games])]
    for seat, chance in enumerate(odds.win_chance):
        figures.append((f"{odds.names[seat]}'s chance", chance, [g.won[seat] for g in games]))
    for what, exact, found in figures:
        mean, spread = statistics.fmean(found), statistics.pstdev(found)
        require(
            abs(mean - exact) <= _DEVIATIONS * max(spread, 0.5) / math.sqrt(len(found)),
            f"{name}: the exact odds give {exact:.3f} for {what}, but play gives {mean:.3f}; "
            "a rule may depend only on its options and on the public fields of its arguments",
        )
