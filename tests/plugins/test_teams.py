import pytest

import snakeladder as sl
from snakeladder import Moved
from snakeladder.testing import given


def four(*squares):
    return dict(zip(["Ada", "Ben", "Cleo", "Dev"], squares, strict=True))


def test_seats_are_dealt_to_equal_sides():
    state = sl.Game.new(list("ABCDEF"), rules=["teams:sides=3"]).state
    assert state.sides == (("A", "D"), ("B", "E"), ("C", "F"))
    with pytest.raises(sl.RuleError, match=r"need 2, 4, 6\.\.\. players, not 3"):
        sl.Game.new(list("ABC"), rules=["teams"])


def test_a_roll_goes_to_a_partner_and_those_at_home_roll_on():
    rolled = given("teams", pawns=four(49, 1, 44, 1)).when_rolled(1)
    assert [choice.pawn for choice in rolled.state.choices] == ["Ada", "Cleo"]
    turn = rolled.when_chosen(0).when_rolled(1).when_chosen(0).when_rolled(1)
    last = turn.then(Moved("Cleo", 44, 45), up="Dev").when_rolled(1).when_chosen(0).when_rolled(5)
    assert last.game.narrate()[:2] == ["Ada rolled 5.", "Ada gave the roll to Cleo."]
    assert (last.state.winners, last.state.losers) == (("Ada", "Cleo"), ("Ben", "Dev"))


def test_captures_and_swaps_spare_partners():
    rolled = given("teams", "capture", pawns=four(1, 2, 2, 9)).when_rolled(1).when_chosen(0)
    assert [player.square for player in rolled.state.players] == [2, 1, 2, 9]
    swaps = given("teams", "cards", pawns=four(1, 9, 10, 1), cards={"Ada": ["swap"]}).when_rolled(4)
    assert [c.label for c in swaps.state.choices if "Swap" in c.label] == ["Swap with Ben, on 9"]


def one_turn(*squares):
    scenario = given("teams", "turn-limit:turns=1", pawns=four(*squares), board=sl.Board(50))
    for _ in range(4):
        scenario = scenario.when_rolled(1)
        scenario = scenario.when_chosen(0) if scenario.state.choices else scenario
    return scenario.state


def test_at_a_turn_limit_the_higher_total_wins_and_a_tie_plays_on():
    assert one_turn(49, 30, 1, 30).winners == ("Ben", "Dev")
    tied = one_turn(30, 20, 10, 20)
    assert (tied.over, tied.turn) == (False, 2)


def test_a_whole_side_wins_a_game_of_levels():
    for seed in range(5):
        state = (
            sl.Game.new(list("ABCD"), sl.Board(12), ["teams", "levels:count=2"], seed=seed)
            .play_out()
            .state
        )
        assert state.winners in (("A", "C"), ("B", "D"), tuple("ABCD"))
