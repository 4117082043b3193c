import pytest

import snakeladder as sl
from snakeladder.plugins.specials import Specials
from snakeladder.testing import check_variant, given

BOARD = sl.Board(30, snakes={17: 4}, ladders={3: 22})


def specials(**actions):
    """Each keyword is a square, as in `s7="forward 3"`."""
    return Specials(tuple(sl.Special(int(s[1:]), action=action) for s, action in actions.items()))


def on(square, *rules, ben=1):
    return given(*rules, pawns={"Ada": square, "Ben": ben}, board=BOARD)


def told(scenario):
    return [e.text for e in scenario.game.last_events if isinstance(e, sl.Noted) and e.text]


@pytest.mark.parametrize(
    ("shown", "spellings"),
    [
        ("Miss a go", ["miss a go", "Miss 1 turn", "Skip your next turn!", "lose a turn"]),
        ("Miss 2 goes", ["miss 2 goes", "MISS TWO TURNS"]),
        ("Roll again", ["Roll again!", "have another go", "extra turn", "roll-again"]),
        ("Forward 3", ["forward 3", "Go forward three spaces", "move ahead 3", "advance 3"]),
        ("Back 3", ["Go back 3", "back  3 squares.", "back ३", "\uff42ack 3"]),
        ("Go to 5", ["go to 5", "Go back to square 5", "goto 5"]),
        ("Go to the start", ["Back to start", "return to the start"]),
    ],
)
def test_actions_are_read_as_people_type_them(shown, spellings):
    for typed in spellings:
        assert [mark.text for mark in on(1, specials(s10=typed)).state.marks] == [shown]


def test_words_are_told_at_both_ends_of_a_jump_and_shown_on_their_squares():
    rule = Specials((sl.Special(17, "Told a fib"), sl.Special(4, "Say sorry", "miss a go")))
    fallen = on(15, rule).when_rolled(2)
    assert told(fallen) == ["Told a fib", "Say sorry. Miss a go"]
    assert [mark.text for mark in fallen.state.marks] == told(fallen)[::-1]


def test_words_at_home_are_not_told_to_a_pawn_that_bounces_off():
    rule = Specials((sl.Special(30, "Well done"),))
    assert told(on(28, rule, "bounce").when_rolled(4)) == []
    assert told(on(28, rule, "bounce").when_rolled(2)) == ["Well done"]


def test_words_that_are_only_an_action_mean_it():
    assert (
        on(8, Specials((sl.Special(10, "Go back 2!"),))).when_rolled(2).state.players[0].square == 8
    )


@pytest.mark.parametrize(("action", "target"), [("forward 7", 17), ("back 2", 8), ("go to 12", 12)])
def test_an_action_sets_off_nothing_further(action, target):
    rules = specials(s10=action, s8="forward 1"), "capture"
    on(9, *rules, ben=12).when_rolled(1).then(sl.Moved("Ada", 9, 10), sl.Sent("Ada", 10, target))


def test_an_action_that_brings_a_pawn_home_wins_and_scores():
    state = on(26, specials(s27="forward 3"), "points:step=0").when_rolled(1).state
    assert state.winners == ("Ada",)
    assert state.player("Ada").score == 50


def test_goes_are_missed_and_rolls_are_gained():
    waiting = on(8, specials(s10="miss 2 goes")).when_rolled(2)
    ups = [waiting.when_rolled(*[4] * rolls).state.roller.name for rolls in range(4)]
    assert ups == ["Ben", "Ben", "Ben", "Ada"]
    again = on(8, specials(s10="roll again")).when_rolled(2)
    assert [again.state.roller.name, again.when_rolled(1).state.roller.name] == ["Ada", "Ben"]


@pytest.mark.parametrize(
    ("actions", "other", "reason"),
    [
        ({"s17": "miss a go"}, "bounce", "put the action on 4"),
        ({"s30": "back 2"}, "bounce", "a pawn there is home"),
        ({"s1": "forward 2"}, "bounce", "no move ends there"),
        ({"s28": "forward 5"}, "bounce", "write go to 30"),
        ({"s5": "go to 5"}, "bounce", "the same square"),
        ({"s5": "miss 0 goes"}, "bounce", "from 1 to 10"),
        ({"s31": "back 2"}, "bounce", "off a board of 30"),
        ({"s5": "question"}, "bounce", "the game has none"),
        ({"s5": "back 1"}, "levels", "specials and levels cannot"),
        ({"s17": ""}, "slither", "with slither"),
    ],
)
def test_what_could_never_happen_is_refused(actions, other, reason):
    with pytest.raises(sl.RuleError, match=reason):
        on(1, specials(**actions), other)


def test_it_keeps_the_contract_beside_every_variant():
    rule = specials(s6="forward 3", s9="miss a go", s12="roll again", s22="back 4", s25="go to 30")
    check_variant(rule, games=2, board=BOARD)
