"""The variants about particular squares: mines, safe, slither, handicap and quiz."""

import random
import re

import attrs
import pytest
from helpers import rule

import snakeladder as sl
from snakeladder import Moved, Sent
from snakeladder.plugins.mines import MinesVersion1
from snakeladder.plugins.quiz import QuizVersion1
from snakeladder.plugins.safe import SafeVersion1
from snakeladder.testing import given


def marked(state):
    return [mark.square for mark in state.marks]


def test_a_mine_after_a_jump_costs_goes_that_a_badge_counts_down():
    scenario, badges = given("mines:squares=25,goes=2"), []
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


@pytest.mark.parametrize("name", ["mines", "safe"])
def test_a_square_on_which_no_move_ends_is_refused_and_on_later_levels_left_unmarked(name):
    with pytest.raises(sl.RuleError, match=f"{name} .* square 4 is a ladder's foot"):
        given(f"{name}:squares=2+4")
    with pytest.raises(sl.RuleError, match="square 36 is a snake's head"):
        given(f"{name}:squares=36")
    plain = set(range(2, 50)) - {*sl.Board.named("starter").jumps}
    won = given(f"{name}:squares={'+'.join(map(str, plain))}", "levels", pawns={"Ada": 49})
    state = won.when_rolled(1).when_chosen("Go on").state
    assert plain & {*state.board.jumps}
    assert set(marked(state)) == plain - {*state.board.jumps}


def test_no_tenth_square_is_safe_on_which_a_jump_begins():
    assert marked(given("safe", board=sl.Board(45, {30: 2}, {10: 20})).state) == [20, 40]


@pytest.mark.parametrize("old", [MinesVersion1((4, 25)), SafeVersion1((4,)), QuizVersion1()])
def test_a_save_of_version_1_verifies_and_plays_on(old):
    game = sl.Game.new(["Ada", "Ben"], rules=[old, "levels:count=2"], seed=1).roll(3)
    loaded = sl.loads(sl.dumps(game))
    assert old in loaded.rules
    assert loaded.play_out() == game.play_out()
    loaded.play_out().verify()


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


def right_answer(state):
    a, b = map(int, re.fullmatch(r"What is (\d+) \+ (\d+)\?", state.prompt).groups())
    return [choice.label for choice in state.choices].index(str(a + b))


@pytest.mark.parametrize("seed", range(12))
def test_only_the_right_answer_climbs(seed):
    asked = given("quiz:upto=9", seed=seed).when_rolled(3)
    assert asked.game.narrate() == ["Ada rolled 3 and moved to 4."]
    right = right_answer(asked.state)
    total = int(asked.state.choices[right].label)
    assert 2 <= total <= 9
    for index in range(3):
        answered = asked.when_chosen(index)
        question, verdict, *_ = answered.game.narrate()
        assert question == asked.state.prompt
        assert re.match(rf"{'Yes' if index == right else 'No'}, \d \+ \d is {total}", verdict)
        assert answered.state.players[0].square == (25 if index == right else 4)
    assert asked.game.play_step().state.players[0].square == 25


def test_only_the_sum_tells_which_answer_is_right():
    game, shares, hidden = given("quiz:upto=6").game, [0, 0, 0], set()
    for chance, events in sl.outcomes(game.state, sl.Roll(3), game.rules):
        state = sl.fold(events, game.state)
        shares[right_answer(state)] += 3 * chance
        hidden.add(tuple(attrs.evolve(c, label="", prompt="") for c in state.choices))
        shown = {*re.findall(r"\d+", state.prompt), state.choices[0].label}
        assert {str(note.value) for note in state.memory} <= shown
    assert (shares, len(hidden)) == ([1, 1, 1], 1)


def test_a_chain_of_ladders_asks_at_each():
    game = given("quiz", "chain", board=sl.Board(30, ladders={2: 9, 9: 20})).when_rolled(1).game
    assert (game.play_step().state.roller.square, len(game.play_step().state.choices)) == (9, 3)
    assert game.play_step().play_step().state.players[0].square == 20
