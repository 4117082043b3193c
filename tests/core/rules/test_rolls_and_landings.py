"""Rules that steer the engine: its rolls, its moves and its landings."""

import pytest
from helpers import after_move, rule

import snakeladder as sl
from snakeladder import Choice, Landed, Noted, Pushed, Recast, Released, Sent
from snakeladder.testing import given

FLIP = rule(
    react=lambda self, event: (
        [Recast(event.player, 7 - event.faces[0])] if isinstance(event, sl.Rolled) else None
    )
)


def instead_of_rolling(*events):
    return rule(before_roll=lambda self: [Choice("Play it", events, then="move")])


def pushing(name, target):
    """Ada's moves push another pawn, which then lands."""
    return rule(
        after_move=lambda self, state, player: (
            [Sent(name, state.player(name).square, target), Landed(name)]
            if player == "Ada"
            else None
        )
    )


def test_every_rule_plays_a_recast_roll():
    game = given(FLIP, "extra-roll").when_rolled(1).game
    assert game.narrate() == [
        "Ada rolled 1, played 6 as the roll and moved to 7.",
        "A 6 gives Ada another roll.",
    ]


def test_a_number_is_played_with_no_roll_and_no_draw():
    game = sl.Game.new(["Ada"], rules=[instead_of_rolling(Recast("Ada", (1, 2))), "pick"], seed=1)
    played = game.choose(1)
    assert [choice.target for choice in played.state.choices] == [2, 3, 25]
    assert played.luck == game.luck
    assert sl.loads(sl.dumps(played.choose(2))).state.roller.square == 25


def test_a_move_needs_a_roll_to_play():
    with pytest.raises(sl.RuleError, match=r"house.*emit a Recast"):
        given(instead_of_rolling()).when_chosen("Play it")


def test_a_roll_that_can_be_recast_to_and_fro_is_offered_each_time():
    def add_moves(self, state, moves):
        me, other = state.roller, 7 - state.faces[0]
        return [*moves, sl.Move(me.name, me.square, 0, Recast(me.name, other), "Flip", "move")]

    game = sl.Game.new(["Ada"], 20, [rule(add_moves=add_moves)]).roll(1)
    assert [game.choose(1).state.faces, game.choose(1).choose(1).state.faces] == [(6,), (1,)]


def test_a_landed_pawn_takes_its_jump_and_captures_and_the_go_goes_on():
    pawns = {"Ada": 5, "Ben": 9, "Cleo": 25}
    trial = given(pushing("Ben", 4), "capture", "extra-roll", pawns=pawns).when_rolled(6)
    assert [player.square for player in trial.state.players] == [11, 25, 1]
    assert trial.state.current.name == "Ada"


def test_several_pawns_land_in_turn_each_along_its_own_chain():
    quake = rule(
        after_turn=lambda self: [Sent("Ada", 2, 5), Sent("Ben", 2, 5), Landed("Ada"), Landed("Ben")]
    )
    board = sl.Board(30, ladders={5: 10, 10: 20})
    events = given(quake, "chain", board=board).when_rolled(1, 1).game.last_events
    assert [(e.player, e.target, e.rule) for e in events if isinstance(e, sl.Climbed)] == [
        ("Ada", 10, None),
        ("Ada", 20, "chain"),
        ("Ben", 10, None),
        ("Ben", 20, "chain"),
    ]


def test_a_landed_pawn_is_offered_no_choice():
    asking = rule(
        "asking",
        **dict.fromkeys(
            ("land", "on_landing", "after_move"),
            lambda self, player: [Choice("Yes"), Choice("No")] if player == "Ben" else None,
        ),
    )
    state = given(pushing("Ben", 4), asking).when_rolled(1).state
    assert (state.player("Ben").square, state.current.name, state.phase) == (25, "Ben", "roll")


def test_landings_without_end_are_refused():
    with pytest.raises(sl.RuleError, match=r"without end.*house"):
        given(after_move(Landed("Ada"))).when_rolled(1)


def test_a_released_pawn_plays_on_from_the_last_square():
    trial = given(after_move(Released("Ada")), pawns={"Ada": 49}).when_rolled(1)
    assert trial.game.narrate() == ["Ada rolled 1, moved to 50 and must play on."]
    assert (trial.state.home, trial.state.current.name) == ((), "Ada")
    assert sl.from_dict(sl.to_dict(trial.state), sl.State) == trial.state


@pytest.mark.parametrize(
    ("pips", "others", "square"),
    [(3, [], 48), (3, ["bounce"], 49), (-44, [], 25), (-44, ["safe:squares=48"], 48)],
)
def test_a_pushed_pawn_travels_and_lands_under_every_rule(pips, others, square):
    push = rule(after_move=lambda self, player: [Pushed("Ben", pips)] if player == "Ada" else None)
    trial = given(push, *others, pawns={"Ada": 1, "Ben": 48}).when_rolled(1)
    assert trial.state.player("Ben").square == square


@pytest.mark.parametrize("hook", ["land", "after_move"])
def test_a_pawn_that_is_pushed_on_comes_to_rest_once(hook):
    def spring(self, state, player):
        return [Pushed(player, 2)] if state.player(player).square == 2 else None

    tolling = after_move(Noted("Toll."), name="toll")
    assert given(rule(**{hook: spring}), tolling).when_rolled(1).game.narrate() == [
        "Ada rolled 1, moved to 2, moved to 4 and climbed ladder L1 to 25.",
        "Toll.",
    ]


def test_a_jump_in_a_go_that_needed_no_command_survives_a_save(assert_sound):
    def miss_go(self, state):
        return [Choice("Take", Recast("Ben", 3), "move")] if state.roller.name == "Ben" else None

    game = sl.Game.new(["Ada", "Ben"], rules=[rule(miss_go=miss_go), "overshoot"], order="listed")
    assert game.roll(1).state.player("Ben").square == 25
    assert_sound(game.roll(1).play_out())


@pytest.mark.parametrize(
    "offer", [Choice("Go", Recast("Ada", 1), "move"), Choice("Go", Pushed("Ada", 1))]
)
@pytest.mark.parametrize(("square", "label"), [(34, "Go"), (35, "Sit out")])
def test_normal_sees_where_such_a_move_leads(offer, square, label):
    offering = rule(miss_go=lambda self: [Choice("Sit out"), offer])
    game = given(offering, "turn-limit", pawns={"Ada": square}).game
    assert game.play_step().last_events[0].label == label


@pytest.mark.parametrize("judged", [{}, {"progress": lambda self: 0}])
def test_normal_chooses_where_a_step_may_go_on_drawing(judged):
    def react(self, event):
        again = isinstance(event, sl.Noted) and event.key == "again"
        return [sl.Chance([(1, Noted(key="again")), (1, [])])] if again else None

    offer = Choice("Go", [Noted(key="again"), Recast("Ada", 3)], "move")
    drawing = rule(before_roll=lambda self: [offer], react=react, **judged)
    assert given(drawing).game.play_step().state.player("Ada").square == 25


def test_a_game_that_needs_no_command_is_over_at_once():
    automatic = rule(miss_go=lambda self: [Choice("Go", Recast("Ada", 1), "move")])
    assert sl.Game.new(["Ada"], sl.Board(10), [automatic]).state.winners == ("Ada",)


def test_a_push_that_is_vetoed_takes_its_whole_answer_with_it():
    shove = after_move(Noted("Shoved!"), Pushed("Ben", -3))
    game = given(shove, "safe", pawns={"Ada": 1, "Ben": 20}).when_rolled(1).game
    assert game.narrate() == ["Ada rolled 1 and moved to 2."]


@pytest.mark.parametrize(("others", "square"), [([], 20), (["chain"], 11)])
def test_a_stage_can_ask_where_a_move_would_end(others, square):
    def restrict_moves(self, moves, destination):
        return [move for move in moves if destination(move) != 30]

    board = sl.Board(30, ladders={12: 20, 20: 30})
    shy = rule(restrict_moves=restrict_moves)
    trial = given(shy, "turn-limit", *others, board=board, pawns={"Ada": 11}).when_rolled(1)
    assert trial.state.player("Ada").square == square


def test_a_number_that_is_played_counts_as_a_roll_but_a_changed_roll_counts_once():
    trial = given(instead_of_rolling(Recast("Ada", 6)), "three-sixes", pawns={"Ada": 1})
    for _ in range(3):
        trial = trial.when_chosen("Play it")
    assert "Three such rolls in one go are one too many." in trial.game.narrate()
    assert given(FLIP, "three-sixes").when_rolled(1).state.recall("three-sixes", "count") == 1


@pytest.mark.parametrize(("target", "allowed"), [(20, True), (16, False), (36, False)])
def test_a_rule_may_stop_a_slide_part_way(target, allowed, assert_sound):
    def land(self, state, player):
        return [sl.Slid(player, 36, target)] if state.player(player).square == 36 else None

    trial = given(rule(land=land), pawns={"Ada": 35})
    if allowed:
        assert trial.when_rolled(1).game.narrate()[0].endswith("to 20.")
        assert_sound(sl.Game.new(["Ada"], rules=trial.game.rules, seed=1).play_out())
    else:
        with pytest.raises(sl.RuleError, match=f"no snake leads from 36 to {target}"):
            trial.when_rolled(1)
