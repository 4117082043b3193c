import statistics
from concurrent.futures import ThreadPoolExecutor

import pytest
from pytest import approx

import snakeladder as sl
from snakeladder.analysis import analyze, review, simulate, win_chances

SMALL = sl.Board(12, snakes={10: 3}, ladders={2: 7})


@pytest.mark.parametrize(
    "setup",
    [
        {"board": "classic", "order": "listed"},
        {"rules": ["three-sixes", "bounce"], "dice": sl.Dice(1, 6, (7, 1, 1, 1, 1, 60))},
        {"board": SMALL, "rules": ["capture", "loser"], "order": "listed"},
        {"board": "classic", "rules": ["loser"], "order": "listed"},
    ],
    ids=["plain", "loaded dice and extra rolls", "joint table", "loser"],
)
def test_simulation_on_a_table_agrees_with_the_exact_odds(setup):
    game, batches = sl.Game.new(list("ABC"), seed=1, **setup), []
    odds, found = analyze(game), simulate(game, 100_000, on_batch=batches.append)
    assert [len(batch.rolls) for batch in batches] == [65_536, 34_464]
    assert found.mean_rolls == approx(odds.mean_rolls, abs=2 * found.mean_margin)
    assert found.win_share == approx(odds.win_chance, abs=2 * found.margin)
    assert min(batch.rolls.min() for batch in batches) >= odds.min_rolls


@pytest.mark.parametrize("rules", [["pick"], ["cards"]], ids=["table", "engine"])
def test_results_depend_on_the_seed_and_not_on_the_workers(rules):
    def run(seed, executor=None):
        game = sl.Game.new(["A", sl.Computer("B", "easy")], SMALL, rules, seed=seed)
        return simulate(game, 230, executor=executor)

    with ThreadPoolExecutor(3) as pool:
        assert run(1) == run(1, pool) != run(2)


@pytest.mark.parametrize("rule", ["pick", "coop:turns=4"])
def test_choices_on_a_table_are_made_as_in_the_engine(rule):
    game = sl.Game.new([sl.Computer("A", "easy"), "B"], SMALL, [rule], "1d3", seed=1)
    batches = []
    table = simulate(game, 60_000, on_batch=batches.append)
    assert len(batches) == 1
    played = [game.rematch(seed=seed).play_out() for seed in range(225)]
    rolls = [sum(isinstance(event, sl.Rolled) for event in each.events) for each in played]
    assert table.mean_rolls == approx(statistics.mean(rolls), abs=statistics.stdev(rolls) / 4.5)
    won = statistics.mean("A" in each.state.winners for each in played)
    assert table.win_share[0] == approx(won, abs=0.1)


def test_no_games_are_refused():
    with pytest.raises(sl.IllegalCommand, match="from 1 up"):
        simulate(sl.Game.new(["A"]), 0)


def test_without_choices_it_is_all_luck():
    game = sl.Game.new(["Ada", "Ben"], order="listed").roll(1).roll(3).roll(1).roll(6).roll(2)
    game = game.roll(6).roll(1).roll(6).roll(1).roll(6).roll(2).roll(1)
    found = review(game)
    assert (found.method, found.mistakes, found.turning_point) == ("exact", (), 2)
    assert found.turning_story.startswith("Ben rolled 3")
    assert found.chances[5] == approx(win_chances(game.at(5)).win_chance)
    assert [(p.choices, p.result) for p in found.players] == [(0, 0), (0, 1)]


def test_luck_and_choices_add_up_and_the_better_choice_is_named():
    seats = [sl.Computer("Wise", "expert"), sl.Computer("Rash", "easy")]
    game = sl.Game.new(seats, SMALL, ["pick"], "1d3", seed=3).play_out()
    found = review(game)
    wise, rash = found.players
    assert {mistake.player for mistake in found.mistakes} == {"Rash"}
    assert (wise.cost, wise.choices, rash.choices) == approx((0, rash.cost, -rash.cost))

    rolls = [n for n, (first, *_) in enumerate(game.steps) if isinstance(first, sl.Rolled)]
    assert rash.luck == approx(sum(found.chances[n][1] - found.chances[n - 1][1] for n in rolls))
    assert rash.start + rash.luck + rash.choices == approx(int("Rash" in game.state.winners))

    mistake = found.mistakes[0]
    before = game.at(mistake.step - 1)
    better = [choice.label for choice in before.state.choices].index(mistake.better)
    gain = win_chances(before.choose(better)).win_chance[1] - found.chances[mistake.step][1]
    assert mistake.cost == approx(gain)
    assert mistake.better in str(found)


def test_a_seat_that_changes_hands_changes_no_chance():
    game = sl.Game.new(["A", "B"], SMALL, ["pick", "capture"], "1d3", seed=3).roll(1, 2)
    found = review(game.reseat("A", "normal").play_out())
    assert found.method == "exact"
    assert found.chances[2] == approx(found.chances[1]) == win_chances(game).win_chance
