"""The variants about particular squares: mines, safe, slither, handicap and quiz."""

import random

import attrs
import pytest
from helpers import rule

import snakeladder as sl
from snakeladder import Climbed, Moved, Sent
from snakeladder.testing import given


def marked(state):
    return [mark.square for mark in state.marks]


def test_a_mine_after_a_jump_costs_goes_that_a_badge_counts_down():
    scenario, badges = given("mines:squares=4+25,goes=2"), []
    for roll in (3, 1, 1, 1):
        scenario = scenario.when_rolled(roll)
        badges.append(
            ([badge.text for badge in scenario.state.badges], scenario.state.current.name)
        )
    assert badges == [
        (["2 goes to miss"], "Ben"),
        (["1 go to miss"], "Ben"),
        ([], "Ben"),
        (["2 goes to miss"], "Ada"),
    ]


def test_mines_are_drawn_from_the_plain_squares():
    layouts = [
        marked(sl.Game.new(["Ada"], rules=["mines"], seed=seed).state) for seed in range(150)
    ]
    board = sl.Board.named("starter")
    plain = set(range(2, 50)) - {*board.jumps, *board.jumps.values()}
    assert ({len(layout) for layout in layouts}, set().union(*layouts)) == ({3}, plain)
    assert marked(sl.Game.new(["Ada"], sl.Board(2), ["mines"]).state) == []


def test_a_new_level_forgives_missed_goes():
    won = given("mines:squares=2", "levels", pawns={"Ada": 1, "Ben": 49}).when_rolled(1, 1)
    state = won.when_chosen("Go on").state
    assert (state.badges, state.current.name, marked(state)) == ((), "Ada", [2])


@pytest.mark.parametrize("name", ["mines:squares=50", "safe:squares=3+51", "handicap:starts=0"])
def test_a_square_that_is_not_on_the_way_home_is_refused(name):
    with pytest.raises(sl.RuleError, match="from 1 to 49 on this board"):
        given(name)


def test_nobody_is_captured_or_swapped_on_a_safe_square():
    rolled = given("safe", "capture", pawns={"Ada": 9, "Ben": 10}).when_rolled(1)
    assert (marked(rolled.state), rolled.game.narrate()) == (
        [10, 20, 30, 40],
        ["Ada rolled 1 and moved to 10."],
    )
    given("safe", "capture", pawns={"Ada": 9, "Ben": 11}).when_rolled(2).then(
        Moved("Ada", 9, 11), Sent("Ben", 11, 1)
    )
    pawns, cards = {"Ada": 10, "Ben": 20, "Cleo": 21}, {"Ada": ["swap"]}
    choices = given("safe", "cards", pawns=pawns, cards=cards).when_rolled(3).state.choices
    assert [choice.label for choice in choices] == ["Move by 3 to 13", "Swap with Cleo, on 21"]


def test_a_stranger_s_rule_cannot_walk_a_rival_off_a_safe_square():
    push = rule(add_moves=lambda self, moves: [*moves, sl.Move("Ben", 10, -2)])
    given("safe", push, pawns={"Ada": 1, "Ben": 10}).when_rolled(1).then(Moved("Ada", 1, 2))


def test_a_snake_that_bites_moves_its_head_keeps_its_label_and_still_costs_points():
    before = given("slither", "points", pawns={"Ada": 40, "Ben": 39}).game
    ways = [
        before.extend(events) for _, events in sl.outcomes(before.state, sl.Roll(1), before.rules)
    ]
    assert [list(game.state.board.snakes) for game in ways] == [
        [36, head, 44] for head in (38, 40, 42, 43)
    ]
    assert ways[0].narrate() == [
        "Ada rolled 1, moved to 41, scored 1 point for the move, slid down snake S2 to 3 "
        "and lost 5 points for the snake.",
        "Snake S2 now runs from 38 to 3.",
    ]


@pytest.mark.parametrize(
    ("dice", "others"),
    [("1d2", []), ("1d3", ["chain"]), ("2d2", ["bounce"]), ("2d2", ["overshoot"]), ("2d2", [])],
)
def test_slithering_never_makes_a_board_that_cannot_be_finished(dice, others):
    boards = set()
    for seed in range(40):
        heads = random.Random(seed).sample(range(5, 20), 5)
        board = sl.Board(20, dict.fromkeys(heads[1:], 2), {3: heads[seed % 2]})
        try:
            game = sl.Game.new(["Ada"], board, others, dice, seed).rematch(
                rules=["slither", *others], seed=seed
            )
        except sl.BoardError:
            continue
        while game.step < 150 and not game.state.over:
            game = game.roll()
        boards |= {event.board for event in game.events if isinstance(event, sl.Rebuilt)}
    assert len(boards) > 10
    for board in boards:
        sl.Game.new(["Ada"], board, others, dice)  # It would refuse a board with a trap.


def test_a_handicap_places_pawns_without_their_jumps():
    game = sl.Game.new(["Ada", "Ben", "Cleo"], rules=["handicap:starts=4+36"], order="listed")
    assert [player.square for player in game.state.players] == [4, 36, 1]
    with pytest.raises(sl.RuleError, match="more than there are seats"):
        game.rematch(players=["Ada"])


@pytest.mark.parametrize("seed", range(12))
def test_only_the_right_answer_climbs_and_only_the_sum_tells_which(seed):
    asked = given("quiz:upto=9", seed=seed).when_rolled(3)
    choices = asked.state.choices
    assert len({attrs.evolve(choice, label="", events=()) for choice in choices}) == 1
    assert asked.game.narrate() == ["Ada rolled 3 and moved to 4."]
    ends = []
    for index, choice in enumerate(choices):
        a, b, answer = map(int, choice.label.split()[2::2])
        answered = asked.when_chosen(index)
        assert (min(a, b, answer + 1) > 0, a + b <= 9, answered.state.memory) == (True, True, ())
        assert f"{a} + {b} is {a + b}" in answered.game.narrate()[0]
        ends.append((a + b == answer, answered.state.players[0].square))
    assert sorted(ends) == [(False, 4), (False, 4), (True, 25)]
    assert asked.game.play_step().state.players[0].square == 25


def test_the_right_answer_is_in_each_place_equally_often():
    game, shares = given("quiz:upto=5").game, [0, 0, 0]
    for chance, events in sl.outcomes(game.state, sl.Roll(3), game.rules):
        shares[[Climbed in map(type, c.events) for c in events[-1].choices].index(True)] += (
            3 * chance
        )
    assert shares == [1, 1, 1]


def test_a_chain_of_ladders_asks_at_each():
    game = given("quiz", "chain", board=sl.Board(30, ladders={2: 9, 9: 20})).when_rolled(1).game
    assert (game.play_step().state.roller.square, len(game.play_step().state.choices)) == (9, 3)
    assert game.play_step().play_step().state.players[0].square == 20
