"""Rules that change a roll, land a pawn, choose after a move or play on from the last square."""

import pytest
from helpers import after_move, rule

import snakeladder as sl
from snakeladder import Choice, Landed, Noted, Recast, Released, Sent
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


def test_a_choice_after_a_move_waits_for_the_other_rules_and_keeps_the_extra_roll():
    def choices(self, state):
        return [Choice(f"Ben is on {state.player('Ben').square}"), Choice("Other", Noted("Other."))]

    asking = rule("asking", after_move=choices)
    trial = given(asking, "capture", "extra-roll", pawns={"Ada": 1, "Ben": 7}).when_rolled(6)
    assert [(c.label, c.pawn) for c in trial.state.choices] == [
        ("Ben is on 1", "Ada"),
        ("Other", "Ada"),
    ]
    assert trial.when_chosen("Other").game.narrate() == ["Other.", "A 6 gives Ada another roll."]


def test_a_released_pawn_plays_on_from_the_last_square():
    trial = given(after_move(Released("Ada")), pawns={"Ada": 49}).when_rolled(1)
    assert trial.game.narrate() == ["Ada rolled 1, moved to 50 and must play on."]
    assert (trial.state.home, trial.state.current.name) == ((), "Ada")
    assert sl.from_dict(sl.to_dict(trial.state), sl.State) == trial.state
