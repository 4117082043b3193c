import itertools
import random

import pytest

import snakeladder as sl
from snakeladder.testing import check_variant

VARIANTS = [
    *("bounce", "capture", "cards", "chain", "coop", "entry", "extra-roll", "levels", "loser"),
    *("overshoot", "pick", "points", "three-sixes", "turn-limit"),
    *("handicap", "mines", "quiz", "safe", "slither", "teams"),
]
REFUSED = [{"bounce", "overshoot"}, {"coop", "loser"}, {"coop", "capture"}, {"coop", "turn-limit"}]
REFUSED += [{"coop", "teams"}, {"loser", "teams"}]
OPTIONS = {"handicap": "handicap:starts=3+15", "quiz": "quiz:upto=4"}
SEATS = ["Ada", sl.Computer("Ben", "easy"), sl.Computer("Cleo")]
SMALL = sl.Board(24, snakes={23: 9, 15: 4}, ladders={3: 11, 11: 19})
PAIRS = list(itertools.combinations(VARIANTS, 2))
MIXES = [random.Random(seed).sample(VARIANTS, 3 + seed % 7) for seed in range(60)]


@pytest.mark.slow
@pytest.mark.parametrize("variant", VARIANTS)
def test_every_built_in_keeps_the_contract(variant):
    board = sl.Board(16, snakes={15: 4}, ladders={3: 7, 7: 12})
    check_variant(OPTIONS.get(variant, variant), games=2, board=board)


@pytest.mark.parametrize("rules", PAIRS + MIXES, ids="+".join)
def test_variants_play_together_in_any_order_or_are_refused_by_name(assert_sound, rules):
    def play(named):
        seats = [*SEATS, "Dev"] if "teams" in rules else SEATS
        named = [OPTIONS.get(name, name) for name in named]
        return sl.Game.new(seats, SMALL, named, seed=len("".join(rules))).play_out()

    clashes = [pair for pair in REFUSED if pair <= set(rules)]
    if not clashes:
        game = play(rules)
        assert game.state.over
        assert game == play(rules[::-1])
        assert_sound(game)
    for named in (rules, rules[::-1]) if clashes else ():
        with pytest.raises(sl.RuleError, match=r"cannot be played together: \w+") as refusal:
            play(named)
        assert any(all(name in str(refusal.value) for name in pair) for pair in clashes)


@pytest.mark.parametrize("name", sl.presets())
def test_every_preset_plays_to_its_end(name):
    preset = sl.presets()[name]
    assert sl.Game.new(SEATS, preset.board, preset.rules, preset.dice, seed=1).play_out().state.over
