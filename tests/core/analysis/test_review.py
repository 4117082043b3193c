"""The goes that the dice saved, and the turning point."""

import pytest
from helpers import rule
from pytest import approx

import snakeladder as sl
from snakeladder.analysis import analyze, review

BOARD = sl.Board(20, snakes={18: 3, 13: 7}, ladders={2: 9, 6: 16})


def count(game, kind):
    return sum(isinstance(event, kind) for event in game.events)


def slippery(self, state, player):
    if state.player(player).square == 6:
        yield sl.Chance([(1, sl.Climbed(player, 6, 16)), (1, [])])


@pytest.mark.parametrize("rules", [[], ["bounce"], ["entry"], [rule(land=slippery)]])
def test_a_lone_player_saves_the_mean_length_less_the_goes_taken(rules):
    game = sl.Game.new(["A"], BOARD, rules, seed=3).play_out()
    [account] = review(game).players
    assert account.goes_saved == approx(analyze(game).mean_rolls - count(game, sl.GoBegan))


def test_an_extra_roll_is_no_go():
    # A 6 gets home in the first go if a 1 follows it. In any other go, one roll in six gets home.
    game = sl.Game.new(["A"], sl.Board(8), ["extra-roll"]).roll(6).roll(1)
    slower = game.at(0).roll(5).roll(2)
    quick, slow = (review(each).players[0].goes_saved for each in (game, slower))
    assert quick - slow == approx(1)


@pytest.mark.parametrize("rules", [[], ["capture"], ["turn-limit:turns=1"]])
def test_an_average_roll_saves_nothing(rules):
    game = sl.Game.new(["A", "B"], BOARD, rules, order="listed").roll(3)
    saved = [review(game.roll(face)).players[1].goes_saved for face in range(1, 7)]
    assert sum(saved) == approx(0, abs=1e-9)
    assert saved.index(max(saved)) == 4  # The long ladder.


def test_the_luckiest_player_need_not_win():
    game = sl.Game.new(["Ada", "Ben"], sl.Board(3), dice="1d2", order="listed").roll(1).roll(2)
    found = review(game)
    assert found.dice_story == "The dice saved Ben 1 go and cost Ada 1 go."
    assert str(found).startswith(found.dice_story)

    # Ada's first roll would take her up the long ladder, but she walks past it.
    game = sl.Game.new(["Ada", "Ben"], sl.Board(30, ladders={3: 29}), ["pick"], order="listed")
    game = game.roll(2, 4).choose(1).roll(6, 6).choose(1)
    ada, ben = review(game).players
    assert (ada.goes_saved > ben.goes_saved, ada.result < ben.result) == (True, True)


def test_goes_are_unknown_where_a_roll_is_not_the_pawn_s_own():
    def widen_moves(self, state, moves):
        behind = state.roller.square < max(player.square for player in state.players)
        return [sl.Move(m.player, m.origin, m.pips + 6 * behind) for m in moves]

    for rules in (["coop:turns=3"], [rule(widen_moves=widen_moves), "overshoot"]):
        found = review(sl.Game.new(["A", "B"], BOARD, rules, seed=1).play_out())
        assert ([p.goes_saved for p in found.players], found.dice_story) == ([None, None], "")


@pytest.mark.parametrize(
    ("rolls", "step"),
    [((5, 3, 4), None), ((3, 5, 1, 4), 1), ((5, 3, 2, 2, 1, 4), 3)],
    ids=["led throughout", "a poor first roll", "a snake"],
)
def test_the_turning_point_is_where_the_lead_changed_for_good(rolls, step):
    game = sl.Game.new(["A", "B"], BOARD, order="listed")
    for face in rolls:
        game = game.roll(face)
    assert (game.state.over, review(game).turning_point) == (True, step)


@pytest.mark.parametrize("seed", range(4))
def test_a_team_s_turning_point_is_where_it_passed_an_even_chance(seed):
    found = review(sl.Game.new(["A", "B"], BOARD, ["coop:turns=4"], seed=seed).play_out())
    winning = [chance > 0.5 for chance, _ in found.chances]
    changes = [step for step in range(1, len(winning)) if winning[step] != winning[step - 1]]
    assert found.turning_point == max(changes, default=None)


def test_a_missed_go_is_a_go():
    # With a die of one face there is no luck, whether or not the pawn stops on the mine.
    rules = ["mines:squares=3,goes=2"]
    game = sl.Game.new(["A"], sl.Board(5), rules, "1d1").play_out()
    assert review(game).players[0].goes_saved == approx(0)

    games = [sl.Game.new(["A"], sl.Board(5), rules, "1d2").roll(face) for face in (1, 2)]
    games = [games[0].roll(2).roll(1), games[1].roll(2)]
    round_it, onto_it = (review(each).players[0].goes_saved for each in games)
    assert round_it - onto_it == approx((2 + 2) - 3)


def test_with_cards_in_a_sampled_game_the_goes_are_those_of_a_pawn_without_any():
    def after_one_roll(*rules):
        game = sl.Game.new(["A", "B"], "starter", ["overshoot", *rules], seed=1, order="listed")
        while game.state.choices:
            game = game.choose(0)
        return review(game.roll(3))

    with_cards, without = after_one_roll("cards", "capture"), after_one_roll()
    assert with_cards.method == "sampled"
    # They differ a little, since the roll of a 1 draws a card that can be played at once.
    assert with_cards.players[0].goes_saved == approx(without.players[0].goes_saved, abs=0.1)
    assert with_cards.dice_story == "The dice saved A 2 goes and saved B no goes."


def test_the_story_of_a_turning_point_tells_what_was_done_with_the_roll():
    game = sl.Game.new(["A", "B"], BOARD, ["pick"], order="listed").roll(1, 2).choose(0)
    found = review(game.roll(2, 3).choose(2))
    assert found.turning_point == 3
    assert found.turning_story.startswith("B rolled 2+3.")
    assert found.turning_story.endswith("to 16.")
