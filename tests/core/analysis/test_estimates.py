"""Games that are not solved: estimates, their margins, advice and mistakes."""

import numpy as np
import pytest
from helpers import rule
from pytest import approx

import snakeladder as sl
from snakeladder.analysis import advise, analyze, hints, review, win_chances
from snakeladder.testing import given

BOARD = sl.Board(20, snakes={18: 3, 13: 7}, ladders={2: 9, 6: 16})
PAWNS = {"Ada": 1, "Ben": 1}
LAST_WINS = rule("last-wins", decide_level=lambda self, standings: standings[-1:])


@pytest.fixture(autouse=True)
def _soon_given_up(monkeypatch):
    monkeypatch.setattr("snakeladder.analysis._exact.models.SIZE", 6_000)


def unsolvable():
    """It changes nothing, but it reads a counter that has no end."""
    return rule("clock", after_move=lambda self, state: [] if state.turn else None)


@pytest.mark.parametrize(
    ("seats", "rules"),
    [("ABC", []), ("AB", ["capture"]), ("ABC", ["loser"]), ("AB", [LAST_WINS])],
    ids=["race", "capture", "loser", "a stranger's"],
)
def test_estimates_lie_within_their_margins_of_the_exact_chances(seats, rules):
    exact = sl.Game.new(list(seats), BOARD, rules, seed=4).play_out()
    game = exact.rematch(rules=[*rules, unsolvable()], seed=4).play_out()
    truth, found = review(exact), review(game)
    assert (truth.method, found.method) == ("exact", "sampled")
    errors = np.abs(np.subtract(found.chances, truth.chances))
    assert np.mean(errors <= found.margin) >= 0.9
    assert found.margin < 0.25

    now, expected = (win_chances(each.at(2)) for each in (game, exact))
    assert now.win_chance == approx(expected.win_chance, abs=1.3 * now.margin)
    assert now.mean_rolls == approx(expected.mean_rolls, abs=1.3 * now.mean_margin)
    assert now.margin < 0.06
    assert sum(now.win_chance) == approx(sum(expected.win_chance))


def test_an_estimate_repeats_and_does_not_depend_on_what_was_asked_before():
    first, second = (sl.Game.new(["A", "B"], BOARD, [unsolvable()], seed=1) for _ in range(2))
    win_chances(second.roll(2), quick=True)
    assert win_chances(first.roll(1)) == win_chances(second.roll(1))


def test_a_quick_answer_is_an_estimate_until_the_game_has_been_solved():
    game = sl.Game.new(["Quick", "Slow"], BOARD, ["capture"], seed=1)
    quick, full = win_chances(game, quick=True), win_chances(game)
    assert (quick.method, full.method) == ("sampled", "exact")
    assert quick.win_chance == approx(full.win_chance, abs=quick.margin)
    assert win_chances(game, quick=True) == full


def test_a_later_level_counts_the_levels_that_are_won():
    game = sl.Game.new(["A", "B"], sl.Board(10), ["levels:count=3", "overshoot"], seed=1).play_out()
    second = next(at for at in map(game.at, range(game.step)) if at.state.level == 2)
    [leader], found = second.state.results[0], win_chances(second)
    # The other must win two even races.
    assert found.win_chance[second.state.names.index(leader)] == approx(0.75, abs=0.12)


def test_advice_names_a_choice_or_all_that_are_about_equal():
    ladder = given("pick", unsolvable(), board=BOARD, pawns=PAWNS).when_rolled((1, 4)).game
    assert [choice.target for choice in ladder.state.choices] == [9, 5, 16]
    assert advise(ladder) == hints(ladder).best == (2,)

    # From either of the last two squares, one roll in six gets home.
    def on_landing(self, state, player):
        back = sl.Choice("Back", sl.Sent(player, 9, 8), "rest")
        return [back] if state.player(player).square == 9 else None

    rules, pawns = [rule(on_landing=on_landing), unsolvable()], {"Ada": 8, "Ben": 7}
    even = given(*rules, board=sl.Board(10), pawns=pawns).when_rolled(1).game
    assert advise(even) == hints(even).best == (0, 1)


def test_each_of_three_choices_is_estimated_about_as_closely_as_the_position_is():
    game = given("pick", unsolvable(), board=sl.Board(60), pawns=PAWNS).when_rolled((2, 4)).game
    assert hints(game).margin < 1.4 * win_chances(game).margin


def test_play_overrules_the_look_ahead_where_it_is_wrong():
    game = (
        given("pick", LAST_WINS, unsolvable(), board=sl.Board(40), pawns=PAWNS)
        .when_rolled((1, 6))
        .game
    )
    squares = [choice.target for choice in game.state.choices]
    assert squares[advise(game)[0]] == 8
    assert [squares[index] for index in hints(game).best] == [2]


def test_only_a_choice_that_is_worse_beyond_doubt_is_a_mistake():
    board = sl.Board(40, ladders={2: 30})
    game = sl.Game.new(["A", "B"], board, ["pick", unsolvable()], seed=1, order="listed")
    found = review(game.roll(1, 4).choose(1).roll(2, 1).choose(0).roll(1, 1).choose(0))
    # The second choice was the ladder, and the last gave away only one square.
    assert [(m.step, m.player, m.better) for m in found.mistakes] == [
        (2, "A", "Move by 1 to 2, up a ladder to 30")
    ]
    ada = found.players[0]
    assert ada.cost == approx(-ada.choices)
    assert ada.start + ada.luck + ada.choices == approx(found.chances[-1][0])


def test_a_changed_class_attribute_changes_the_figures_of_a_new_game():
    def widen_moves(self, moves):
        return [sl.Move(m.player, m.origin, self.stride) for m in moves]

    strider = rule(widen_moves=widen_moves)
    for stride, rolls in [(1, 12), (3, 4)]:
        type(strider).stride = stride
        assert analyze(sl.Game.new(["A"], sl.Board(13), [strider])).mean_rolls == approx(rolls)
