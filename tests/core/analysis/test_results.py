"""Hints, chains, and what every result can do."""

import functools
import json
import warnings

import numpy as np
import pytest
from matplotlib.figure import Figure
from pytest import approx

import snakeladder as sl
from snakeladder.analysis import analyze, chain, hints, review, simulate, win_chances

SMALL = sl.Board(12, snakes={10: 3}, ladders={2: 7})
COIN = sl.Game.new(["A"], sl.Board(2), dice="1d2")
"""Half of all rolls bring the pawn home, from either square."""


def choosing(players, rules):
    return sl.Game.new(list(players), SMALL, ["pick", *rules], seed=1, order="listed").roll(1, 4)


def test_each_hint_is_the_chance_after_its_choice():
    game = choosing("AB", [])
    after = [win_chances(game.choose(i)).win_chance[0] for i in range(len(game.state.choices))]
    assert (list(hints(game)), hints(game).method) == (approx(after), "exact")
    assert len(set(after)) > 1
    assert hints(game.state, ["pick"]) == hints(game)
    assert hints(game.undo()) == ()


def test_the_rolls_that_are_left():
    game = sl.Game.new(["A"], sl.Board(10), dice="1d2")
    nearly = win_chances(game.roll(2).roll(2).roll(2).roll(2))
    assert (win_chances(game).min_rolls, nearly.min_rolls) == (5, 1)
    assert nearly.mean_rolls == approx(2)


def test_the_variance_and_percentiles_of_a_geometric_length():
    odds = analyze(COIN)
    assert (odds.mean_rolls, odds.variance_rolls) == approx((2, 2))
    assert [odds.percentile(p) for p in (1, 50, 51, 75, 90, 99)] == [1, 1, 2, 2, 4, 7]
    with pytest.raises(sl.IllegalCommand, match="below 100"):
        odds.percentile(100)


def test_a_chain_as_data():
    found = chain(sl.Game.new(["A", "B"], sl.Board(4, ladders={2: 3}), dice="1d2"))
    rows = {s.square: row for s, row in zip(found.states, found.matrix.toarray(), strict=True)}
    squares = list(rows)
    assert dict(zip(squares, rows[1], strict=True))[3] == 1
    assert rows[3][-2:].tolist() == [0.5, 0.5]
    assert found.matrix.sum(axis=1) == approx(np.ones(len(squares)))
    assert [found.expected_rolls[square] for square in (1, 3, 4)] == approx([3, 2, 0])


@pytest.mark.parametrize("rule", ["three-sixes", "mines:squares=5,goes=2", "pick", "cards"])
def test_a_chain_carries_a_pawn_s_memory(rule):
    game = sl.Game.new(["A"], SMALL, [rule], seed=1)
    found = chain(game)
    assert found.matrix.sum(axis=1) == approx(np.ones(len(found.states)))
    if rule != "cards":  # The first hand is dealt by chance.
        assert found.expected_rolls[SMALL.start] == approx(analyze(game).mean_rolls)
    if rule in ("three-sixes", "cards"):
        assert len(found.states) > len({state.square for state in found.states})


@pytest.mark.parametrize("rule", ["capture", "coop", "turn-limit", "levels"])
def test_there_is_no_chain_where_a_pawn_s_future_is_not_its_own(rule):
    with pytest.raises(sl.RuleError, match="no chain") as refusal:
        chain(sl.Game.new(["A", "B"], SMALL, [rule]))
    assert refusal.value.code == "no-chain"


def test_every_result_is_plain_data():
    game = choosing("AB", [])
    results = {
        "variance_rolls": analyze(game),
        "min_rolls": win_chances(game),
        "win_chance": hints(game),
        "matrix": chain(game),
        "win_share": simulate(game, 10),
        "mistakes": review(game.play_out()),
    }
    for key, result in results.items():
        data = result.to_dict()
        assert json.loads(json.dumps(data, allow_nan=False)) == data
        assert key in data


def test_a_plot_is_a_figure_and_any_name_is_drawn_without_a_warning(tmp_path):
    game = sl.Game.new(["小明", "$\\frac$"], SMALL, seed=1).play_out()
    for result in (analyze(game), review(game)):
        assert isinstance(result.plot(), Figure)
        with warnings.catch_warnings(action="error"):
            result.plot(tmp_path / "plot.png")
        assert (tmp_path / "plot.png").read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize(
    ("job", "rule"),
    [(analyze, "capture"), (review, "capture"), (functools.partial(simulate, games=200), "cards")],
)
def test_long_work_reports_its_progress(job, rule):
    names = [repr(job)[:16], "B"]  # So that no model of this game has been built before.
    game, shares = sl.Game.new(names, sl.Board(30), [rule], seed=1).play_out(), []
    job(game, on_progress=shares.append)
    assert shares == sorted(set(shares))
    assert (len(shares) > 3, shares[-1]) == (True, 1)
