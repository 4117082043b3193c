"""Choices that move a rival, put off the end, change the dice or turn the race round."""

import pytest
from helpers import begin_level, rule
from pytest import approx

import snakeladder as sl
from snakeladder.analysis import analyze, best_choice, simulate
from snakeladder.testing import given

SMALL = sl.Board(12, snakes={10: 3}, ladders={2: 7})
BOARD = sl.Board(30, snakes={23: 9, 15: 4}, ladders={3: 11, 12: 19})


def seats(*levels):
    return list(map(sl.Computer, "ABCD", levels))


@pytest.mark.parametrize("looks", [False, True])
def test_a_choice_that_makes_a_rival_land_again(looks):
    def on_landing(self, state, player):
        other = "B" if player == "A" else "A"
        if player == state.roller.name and state.player(player).square in (2, 5, 6, 7):
            assert not looks or state.player(other).square < 14
            return [sl.Choice("Shake", pawn=other, then="land")]
        return None

    board = sl.Board(14, {12: 2}, {3: 12, 4: 12})
    odds = analyze(sl.Game.new(["A", "B"], board, [rule(on_landing=on_landing)], order="listed"))
    assert odds.method == "exact"
    assert (odds.mean_rolls, odds.win_chance[0]) == approx((11.0463, 0.5107), abs=5e-5)


SKIP = rule("skip", before_roll=lambda self: [sl.Choice("Skip", then="pass")])


def test_a_lone_expert_does_not_skip_for_ever():
    game = sl.Game.new(seats("expert"), SMALL, [SKIP], seed=1).play_out()
    assert game.state.winners == ("A",)
    assert {event.label for event in game.events if isinstance(event, sl.Chose)} == {"Roll"}


def test_a_game_that_need_never_end_has_no_exact_best_play():
    last_wins = rule(decide_level=lambda self, standings: standings[-1:])
    game = sl.Game.new(seats("expert", "expert"), SMALL, [SKIP, last_wins], seed=1)
    odds = analyze(game)
    assert odds.policy != "best play"
    assert odds.win_chance == approx((0.5, 0.5), abs=0.03 + odds.margin)


def test_among_three_the_expert_takes_the_die_that_the_analysis_would():
    def before_roll(self, state):
        me = state.roller.name
        return [
            sl.Choice(f"d{n}", [sl.Noted(key="die", value=n, player=me, scope="go")], "roll")
            for n in (4, 8)
        ]

    def dice(self, state):
        faces = state.recall("house", "die", state.roller.name)
        return sl.Dice(1, faces) if faces else None

    house = rule(before_roll=before_roll, dice=dice)
    game = sl.Game.new(seats("expert", "expert", "expert"), "starter", [house], seed=1)
    odds, played = analyze(game), simulate(game, 200)
    assert odds.mean_rolls < 0.8 * analyze(game.rematch(rules=[])).mean_rolls
    assert played.mean_rolls == approx(odds.mean_rolls, abs=2 * played.mean_margin)


@pytest.mark.parametrize("asked", ["after the move", "before the roll"])
def test_the_expert_stops_before_it_pushes_its_luck_too_far(asked):
    pushing, stop = sl.Noted(key="pushing", value=1, scope="go"), sl.Choice("Stop", then="pass")

    def roll_again(self, state):
        again = [sl.Choice("Roll", pushing, "roll"), stop] if asked == "after the move" else pushing
        return again if state.faces != (1,) else None

    def before_roll(self, state):
        return [stop] if state.recall("house", "pushing") else None

    def replace_moves(self, state):
        me = state.roller
        if state.faces == (1,) and state.recall("house", "pushing"):
            return [sl.Move(me.name, me.square, 0, [sl.Sent(me.name, me.square, 1)])]
        return None

    house = rule(roll_again=roll_again, before_roll=before_roll, replace_moves=replace_moves)
    for square, label in [(1, "Roll"), (60, "Stop")]:
        pawns = {"Ada": square, "Ben": 30, "Cleo": 30}
        state = given(house, board=sl.Board(100), pawns=pawns).when_rolled(2).state
        assert state.choices[best_choice(state, [house])].label == label


def test_experts_on_a_stranger_s_sides_beat_normal_players():
    def decide_level(self, state, standings):
        return [
            name for name in state.names if name not in (r.name for r in state.rivals(standings[0]))
        ]

    sides = begin_level(sl.Teamed(("A", "C")), sl.Teamed(("B", "D")), name="sides")
    rules = [sides, rule(decide_level=decide_level), "pick", "capture"]
    game = sl.Game.new(seats("expert", "normal", "expert", "normal"), BOARD, rules, seed=1)
    assert simulate(game, 50).win_share[0] > 0.5


def test_the_expert_wins_a_race_down_the_board():
    def travel(self, move):
        return [sl.Sent(move.player, move.origin, max(1, move.origin - move.pips))]

    down = rule(
        begin_level=lambda self, state: [sl.Sent(p.name, p.square, 99) for p in state.players],
        travel=travel,
        level_finished=lambda self, state: state.roller.square == 1,
        decide_level=lambda self, state: [state.roller.name],
        progress=lambda self, state, player: -state.player(player).square,
    )
    game = sl.Game.new(seats("expert", "easy", "easy"), sl.Board(100), [down, "pick"], seed=1)
    assert simulate(game, 30).win_share[0] > 0.7
