"""Rules that say who chooses, when, and who plays next."""

import pytest
from helpers import rule

import snakeladder as sl
from snakeladder import Choice, Noted
from snakeladder.testing import given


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


def test_an_order_that_is_set_between_turns_is_the_order_of_the_next(assert_sound):
    def last_first(self, state):
        return [sl.Ordered(sorted(state.names, key=lambda name: state.player(name).square))]

    game = sl.Game.new(["Ada", "Ben", "Cleo"], rules=[rule(after_turn=last_first)], order="listed")
    state = (game := game.roll(4).roll(2).roll(1)).state
    assert (state.order, state.current.name, state.turn) == (("Cleo", "Ben", "Ada"), "Cleo", 2)
    assert_sound(game.play_out())


def blocking(self, state, player):
    """The next seat may keep a pawn off a ladder."""
    square, other = state.player(player).square, state.names[state.names.index(player) - 1]
    if square in state.board.ladders and not state.recall("house", "allowed"):
        allowed = Noted(key="allowed", value=1, scope="go")
        yield Choice("Allow", allowed, "land", target=state.board.ladders[square], by=other)
        yield Choice("Block", sl.Stayed(player, square), "rest", target=square, by=other)


def test_another_player_chooses_and_the_go_goes_on(assert_sound):
    rules = [rule(on_landing=blocking), "extra-roll"]
    board = sl.Board(30, ladders={7: 20})
    game = sl.Game.new(["Ada", "Ben"], board, rules, order="listed").roll(6)
    assert (game.state.current.name, game.state.interrupted) == ("Ben", "Ada")
    assert sl.from_dict(sl.to_dict(game.state), sl.State) == game.state
    with pytest.raises(sl.IllegalCommand, match="Ben is to choose"):
        game.apply(sl.Choose(0, by="Ada"))
    assert sl.automatic(game.state, rules, game.luck) == sl.Choose(1, by="Ben")
    state = game.choose(1).state
    assert (state.current.name, state.roller.square, state.turn) == ("Ada", 7, 1)
    assert state.interrupted is None
    assert_sound(game.play_out())


def test_another_player_chooses_before_the_roller_and_apart():
    own = rule("a", on_landing=lambda self: [Choice("Wave", then="rest")])
    trial = given(rule(on_landing=blocking), own).when_rolled(3)
    assert [
        (state.current.name, [choice.label for choice in state.choices])
        for state in (trial.state, trial.when_chosen("Allow").state)
    ] == [("Ben", ["Allow", "Block"]), ("Ada", ["Climb up to 25", "Wave"])]


def test_choices_before_play_cost_no_go(assert_sound):
    def before_play(self, state):
        waiting = [name for name in state.order if not state.player(name).cards]
        return waiting and [Choice(c, sl.Dealt(waiting[0], c), by=waiting[0]) for c in "xy"]

    rules = [rule(before_play=before_play), "turn-limit:turns=3"]
    game = sl.Game.new(["Ada", "Ben"], rules=rules, order="listed")
    assert [(g.state.current.name, g.state.turn) for g in (game, game.choose(0))] == [
        ("Ada", 0),
        ("Ben", 0),
    ]
    state = game.choose(0).choose(1).state
    assert (state.current.name, state.phase, state.turns_left) == ("Ada", "roll", 3)
    assert_sound(game.play_out())


def test_before_roll_may_be_asked_again():
    def before_roll(self, state):
        return [Choice("Buy", sl.Dealt("Ada", "x"), "before-roll")] * (len(state.roller.cards) < 2)

    state = given(rule(before_roll=before_roll)).when_chosen("Buy").when_chosen("Buy").state
    assert (state.roller.cards, state.phase) == (("x", "x"), "roll")


def test_a_rule_says_whose_go_is_next(assert_sound):
    golf = rule(next_player=lambda self, state: min(state.players, key=lambda p: p.square).name)
    game = sl.Game.new(["Ada", "Ben"], sl.Board(30), [golf], order="listed").roll(4).roll(1)
    assert (game.state.current.name, game.state.turn) == ("Ben", 2)
    assert_sound(game.play_out())


@pytest.mark.parametrize(("name", "fault"), [("Zed", "no player 'Zed'"), ("Ada", "Ada is home")])
def test_the_next_go_is_given_only_to_one_who_can_play(name, fault):
    naming = rule(next_player=lambda self, state: name if state.home else None)
    with pytest.raises(sl.RuleError, match=f"house.*{fault}"):
        given(naming, "loser", pawns={"Ada": 49, "Ben": 1, "Cleo": 1}).when_rolled(1)


def test_the_state_says_who_is_up_next():
    trial = given("loser", pawns={"Ada": 49, "Ben": 1, "Cleo": 1}).when_rolled(1, 1)
    assert (trial.state.current.name, trial.state.up_next.name) == ("Cleo", "Ben")
    waiting = given(rule(on_landing=blocking)).when_rolled(3).state
    assert (waiting.current.name, waiting.up_next.name) == ("Ben", "Ben")
