"""Games that cannot end are refused at the start, or say so once the pawns have stopped."""

import pytest
from helpers import rule

import snakeladder as sl
from snakeladder.testing import given

NAMES = ["Ada", "Ben", "Cleo", "Dev", "Eve", "Fay", "Gus", "Hal"]


def why_stuck(*rules, dice="2d6", cards=None, **pawns):
    game = given(*rules, pawns=pawns, cards=cards, dice=dice).game
    return sl.why_stuck(game.state, game.rules)


@pytest.mark.parametrize("seats", [2, 8])
@pytest.mark.parametrize(
    ("name", "dice"),
    [
        ("slither", "2d6"),
        ("quiz", "2d6"),
        ("extra-roll", "4d6"),
        ("three-sixes", "2d6"),
        ("entry", "2d6"),
        ("teams", "3d4"),
    ],
)
def test_a_trap_that_no_rule_opens_is_refused(name, dice, seats):
    with pytest.raises(sl.BoardError, match="stuck for good on square 49") as refusal:
        sl.Game.new(NAMES[:seats], rules=[name], dice=dice, seed=1)
    assert (refusal.value.code, refusal.value.square) == ("stuck", 49)


def lift(when):
    """A rule that takes a pawn home from the trap on 49, when this holds of the state."""

    def travel(self, state, move):
        return [sl.Moved(move.player, 49, 50)] if move.origin == 49 and when(state) else None

    return rule(travel=travel)


def off_49(self, state, player):
    return [sl.Sent(player, 49, 40)] if state.player(player).square == 49 else None


def score_a_stay(self, event):
    return [sl.Scored(event.player, 1)] if isinstance(event, sl.Stayed) else None


def note_half_way(self, event):
    if isinstance(event, sl.Moved | sl.Climbed) and event.origin < 25 <= event.target:
        yield sl.Noted(key="half way", value=1, player=event.player)


WAYS_OUT = {
    "what is gained on the way": [
        lift(lambda state: state.recall("pass", "half way", state.roller.name)),
        rule("pass", react=note_half_way),
    ],
    "a rival's arrival": ["capture"],
    "a card": ["cards"],
    "a penalty": ["three-sixes:penalty=restart"],
    "a square that nobody stays on": [rule(land=off_49)],
    "a rare roll": [lift(lambda state: state.faces == (6, 6))],
    "a roll in one order": [lift(lambda state: state.faces == (6, 5))],
    "a late turn": [lift(lambda state: state.turn > 5000)],
    "some turns": [lift(lambda state: state.turn % 7 == 0)],
    "one player": [lift(lambda state: state.roller.name == "Ben")],
    "a score": [lift(lambda state: state.roller.score > 70), rule("pity", react=score_a_stay)],
}


@pytest.mark.parametrize("way", WAYS_OUT)
def test_a_trap_with_a_way_out_is_accepted(way):
    assert sl.Game.new(NAMES[:2], rules=WAYS_OUT[way], dice="2d6", seed=1).step == 0


def test_a_pawn_that_starts_beyond_a_wall_can_win():
    wall = sl.Board(30, snakes=dict.fromkeys(range(10, 16), 2))
    game = sl.Game.new(NAMES[:2], wall, ["handicap:starts=1+20"], seed=1)
    assert game.play_out().state.winners == ("Ben",)


@pytest.mark.parametrize(("name", "squares"), [("three-sixes", 100), ("bounce", 300)])
def test_a_wall_far_up_the_board_is_refused(name, squares):
    wall = sl.Board(squares, snakes=dict.fromkeys(range(squares - 10, squares - 4), 2))
    with pytest.raises(sl.BoardError, match=f"on square {squares - 11}"):
        sl.Game.new(NAMES[:2], wall, [name], seed=1)


def test_a_stranger_s_rule_may_lift_pawns_over_a_wall_by_what_no_search_can_cover():
    def after_move(self, state, player):
        yield sl.Scored(player, 1)
        if state.roller.score > 200 and state.roller.square < 10:
            yield sl.Sent(player, state.roller.square, 20)

    wall = sl.Board(30, snakes=dict.fromkeys(range(10, 16), 2))
    assert sl.Game.new(NAMES[:2], wall, [rule(after_move=after_move)], seed=1).play_out().state.over


def test_pawns_that_no_roll_can_move_are_stuck():
    assert why_stuck("capture", dice="3d4", Ada=48, Ben=49) == (
        "No roll of 3d4 can move a pawn from square 48 or 49, so the game can never end."
    )
    assert why_stuck("teams", "capture", dice="3d4", Ada=48, Ben=49, Cleo=49, Dev=48)
    assert why_stuck("cards", "capture", dice="3d4", Ada=49, Ben=49, Cleo=49, Dev=49)
    assert "tie" in why_stuck("turn-limit", Ada=49, Ben=49)


def test_a_game_that_can_go_on_or_end_is_not_stuck():
    assert why_stuck("capture", dice="4d6", Ada=49, Ben=46) is None  # Four 1s.
    assert why_stuck("turn-limit:turns=90000", dice="3d4", Ada=49, Ben=48) is None
    assert why_stuck("coop:turns=90000", Ada=49, Ben=49) is None
    assert why_stuck("cards", Ada=49, Ben=49) is None
    assert why_stuck("entry:face=900", "overshoot", dice="1d900", Ada=1, Ben=1) is None
    over = given(pawns={"Ada": 49}).when_rolled(1).game
    assert sl.why_stuck(over.state, over.rules) is None


def test_a_pawn_that_misses_many_goes_is_not_stuck():
    def miss_go(self, state):
        if state.roller.name == "Ben" and (missed := state.recall("house", "missed")) < 400:
            yield sl.Noted(key="missed", value=missed + 1)

    assert why_stuck("capture", rule(miss_go=miss_go), Ada=49, Ben=1) is None


@pytest.mark.parametrize(("name", "dice"), [("capture", "3d4"), ("turn-limit", "2d6")])
def test_automatic_play_ends_or_says_that_it_is_stuck(name, dice):
    seats, results = NAMES[:2], set()
    for seed in range(12):
        try:
            results.add(
                sl.Game.new(seats, "starter", [name], dice, seed, "listed").play_out().state.phase
            )
        except sl.SnakeLadderError as error:
            results.add(error.code)
    assert results == {"over", "stuck"}
