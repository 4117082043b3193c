"""The variants that change how a pawn moves."""

import pytest

import snakeladder as sl
from snakeladder import Board, Bounced, Climbed, Lost, Moved, Sent, Slid, Stayed, Won
from snakeladder.testing import given


def test_bounce_walks_back_by_the_rest():
    rolled = given("bounce", pawns={"Ada": 48}).when_rolled(6)
    rolled.then(Moved("Ada", 48, 50, 6, rule="bounce"), Bounced("Ada", 50, 46, rule="bounce"))
    assert rolled.game.narrate() == ["Ada rolled 6, moved to 50 and bounced back to 46."]


def test_bounce_does_not_win_in_passing():
    state = given("bounce", board="hundred", pawns={"Ada": 96}).when_rolled(6).state
    assert (state.players[0].square, state.over, state.home) == (98, False, ())


def test_bounce_onto_a_snake():
    given("bounce", board="classic", pawns={"Ada": 97}).when_rolled(5).then(
        Moved("Ada", 97, 100, 5), Bounced("Ada", 100, 98), Slid("Ada", 98, 78)
    )


def test_bounce_never_goes_below_the_start():
    given("bounce", board=Board(10, start=2), dice="1d30").when_rolled(30).then(
        Moved("Ada", 2, 10, 30), Bounced("Ada", 10, 2)
    )


def test_overshoot_gets_home():
    given("overshoot", pawns={"Ada": 48}).when_rolled(6).then(Moved("Ada", 48, 50, 6), Won("Ada"))


def test_chain_follows_jumps():
    board = Board(50, snakes={36: 30}, ladders={2: 15, 15: 36})
    given("chain", board=board).when_rolled(1).then(
        Moved("Ada", 1, 2),
        Climbed("Ada", 2, 15),
        Climbed("Ada", 15, 36, rule="chain"),
        Slid("Ada", 36, 30, rule="chain"),
    )


def test_chain_refuses_a_circle():
    with pytest.raises(sl.RuleError, match=r"chain.*9 to 2 to 9"):
        given("chain", board=Board(20, snakes={9: 2, 12: 9}, ladders={2: 9}))


@pytest.mark.parametrize(
    ("dice", "roll", "up"),
    [
        ("1d6", 6, "Ada"),
        ("1d6", 5, "Ben"),
        ("1d4", 4, "Ada"),
        ("2d6", (2, 2), "Ada"),
        ("2d6", (6, 4), "Ben"),
    ],
)
def test_extra_roll_for_the_top_face_or_dice_alike(dice, roll, up):
    assert given("extra-roll", "bounce", dice=dice).when_rolled(roll).state.current.name == up


def test_extra_roll_again_and_again_even_without_a_move():
    rolled = given("extra-roll", pawns={"Ada": 48, "Ben": 1}).when_rolled(6, 6, 6, 6)
    assert rolled.then(Stayed("Ada", 48, 6), up="Ada").state.turn == 1
    assert rolled.game.narrate()[-1] == "A 6 gives Ada another roll."


def test_no_extra_roll_for_the_roll_that_gets_home():
    pawns = {"Ada": 44, "Ben": 1, "Cleo": 1}
    home = Moved("Ada", 44, 50)
    given("extra-roll", pawns=pawns).when_rolled(6).then(
        home, Won("Ada"), Lost("Ben"), Lost("Cleo")
    )
    given("extra-roll", "loser", pawns=pawns).when_rolled(6).then(home, up="Ben")
    team = (
        given("extra-roll", "coop", pawns=pawns).when_rolled(6).when_chosen(0).then(home, up="Ben")
    )
    again = team.when_rolled(1).when_chosen(0).when_rolled(1).when_chosen(0).when_rolled(6)
    assert again.when_chosen(0).state.current.name == "Ada"


@pytest.mark.parametrize(("penalty", "square"), [("cancel", 10), ("restart", 1)])
def test_three_sixes(penalty, square):
    board, pawns = Board(50, ladders={16: 30}), {"Ada": 10, "Ben": 1}
    rolled = given(f"three-sixes:penalty={penalty}", board=board, pawns=pawns).when_rolled(6, 6, 6)
    rolled.then(Sent("Ada", 36, square), up="Ben")
    rolled.when_rolled(6, 6).then(Moved("Ben", 7, 13), up="Ben")


def test_three_sixes_leaves_captures_points_and_admission_standing():
    rolled = given("three-sixes", "capture", "points", pawns={"Ada": 1, "Ben": 7}).when_rolled(
        6, 6, 6
    )
    assert [(p.square, p.score) for p in rolled.state.players] == [(1, 12), (1, 0)]
    given("three-sixes", "entry").when_rolled(6, 6, 6, 1, 2).then(Moved("Ada", 1, 3))


def test_naming_extra_roll_as_well_changes_nothing():
    assert given("three-sixes").game == given("extra-roll", "three-sixes").game


def test_entry_only_admits_and_for_good():
    waiting = given("entry", "capture").when_rolled(5).then(Stayed("Ada", 1), up="Ben")
    assert waiting.game.narrate()[-1] == "Ada needs a 6 to get a pawn in."
    admitted = waiting.when_rolled(6).then(up="Ada").when_rolled(6)
    captured = admitted.when_rolled(2, 2).then(Moved("Ada", 1, 3), Sent("Ben", 3, 1))
    captured.when_rolled(1).then(Moved("Ben", 1, 2))


def test_entry_by_any_one_die_and_only_by_a_face_that_exists():
    given("entry:face=2", "bounce", dice="2d6", pawns={"Ada": 1}).when_rolled((5, 2), (1, 1)).then(
        Moved("Ada", 1, 3)
    )
    with pytest.raises(sl.RuleError, match="try entry:face=4"):
        given("entry", dice="1d4")


def test_capture_after_a_jump_sends_every_rival_there():
    given("capture", pawns={"Ada": 1, "Ben": 25, "Cleo": 25, "Dev": 4}).when_rolled(3).then(
        Moved("Ada", 1, 4), Climbed("Ada", 4, 25), Sent("Ben", 25, 1), Sent("Cleo", 25, 1)
    )


def test_no_capture_on_the_start_at_home_or_by_staying():
    given("capture", pawns={"Ada": 48, "Ben": 48}).when_rolled(5).then(Stayed("Ada", 48, 5))
    given("capture", board=Board(20, snakes={3: 1})).when_rolled(2).then(
        Moved("Ada", 1, 3), Slid("Ada", 3, 1)
    )
    pawns = {"Ada": 49, "Ben": 49, "Cleo": 1, "Dev": 1}
    given("capture", "loser", pawns=pawns).when_rolled(1, 1).then(Moved("Ben", 49, 50))


def targets(scenario):
    return [choice.target for choice in scenario.state.choices]


def test_pick_offers_either_die_or_the_sum():
    rolled = given("pick").when_rolled((2, 1))
    assert targets(rolled) == [2, 3, 25]
    assert rolled.state.choices[2].label == "Move by 3 to 4, up a ladder to 25"
    rolled.when_chosen(2).then(Moved("Ada", 1, 4), Climbed("Ada", 4, 25), up="Ben")


def test_pick_counts_staying_and_offers_alike_endings_once():
    assert targets(given("pick", pawns={"Ada": 47}).when_rolled((1, 5))) == [48, 47]
    board = Board(20, ladders={2: 4})
    assert targets(given("pick", board=board).when_rolled((1, 2))) == [4, 3]
    assert targets(given("pick", "points", board=board).when_rolled((1, 2))) == [4, 3, 4]


def test_pick_makes_a_single_choice_unasked():
    given("pick", pawns={"Ada": 49, "Ben": 1}).when_rolled((3, 4)).then(
        Stayed("Ada", 49, 3), up="Ben"
    )
