import snakeladder as sl
from snakeladder import Climbed, Moved, Played, Sent
from snakeladder.testing import given


def holding(*cards, on=1, rival=1, rules=(), board="starter"):
    pawns, hands = {"Ada": on, "Ben": rival}, {"Ada": cards, "Ben": []}
    return given("cards", *rules, pawns=pawns, cards=hands, board=board)


def test_cards_are_drawn_at_the_start_after_a_snake_and_on_a_1():
    assert [len(player.cards) for player in given("cards").state.players] == [1, 1]
    hands = [holding(on=33).when_rolled(roll).state.players[0].cards for roll in (1, 2, 3)]
    assert list(map(len, hands)) == [1, 0, 1]


def test_a_fourth_card_pushes_out_the_oldest():
    hand = holding("swap", "shield", "shield", on=20).when_rolled(1).state.players[0].cards
    assert (len(hand), hand[:2]) == (3, ("shield", "shield"))


def test_a_shield_is_played_by_choice():
    bitten = holding("shield", on=33).when_rolled(3).then(Moved("Ada", 33, 36), up="Ada")
    assert bitten.when_chosen("Shield").then(Played("Ada", "shield")).state.players[0].square == 36
    kept = bitten.when_chosen("Slide").state.players[0]
    assert (kept.square, kept.cards[0]) == (17, "shield")


def test_a_shield_can_stop_a_snake_further_along_a_chain():
    board = sl.Board(50, snakes={30: 5}, ladders={3: 30})
    climbed = holding("shield", rules=["chain"], board=board).when_rolled(2)
    assert climbed.when_chosen("Shield").state.players[0].square == 30


def test_a_nudge_is_offered_where_it_matters():
    holding("nudge").when_rolled(2).when_chosen("Nudge").then(
        Played("Ada", "nudge"), Moved("Ada", 1, 4), Climbed("Ada", 4, 25)
    )
    assert [c.target for c in holding("nudge", on=33).when_rolled(3).state.choices] == [17, 35, 37]
    holding("nudge", on=20).when_rolled(2).then(Moved("Ada", 20, 22), up="Ben")


def test_a_second_try_replaces_the_roll():
    again = holding("second try").when_rolled(2).when_chosen("Second try")
    again.then(Played("Ada", "second try"), up="Ada").when_rolled(5).then(Moved("Ada", 1, 6))


def test_a_swap_reaches_only_so_far_and_takes_no_jump():
    holding("swap", on=4, rival=24).when_rolled(2).when_chosen("Swap").then(
        Played("Ada", "swap"), Sent("Ada", 4, 24), Sent("Ben", 24, 4), up="Ben"
    )
    holding("swap", on=4, rival=25).when_rolled(2).then(Moved("Ada", 4, 6))


def test_nobody_draws_a_swap_without_a_rival():
    def dealt(rules):
        game = sl.Game.new(["Ada", "Ben", "Cleo"], "classic", rules, seed=2).play_out()
        return {event.card for event in game.events if isinstance(event, sl.Dealt)}

    assert dealt(["cards", "levels:count=3"]) == {"shield", "nudge", "second try", "swap"}
    assert dealt(["cards", "levels:count=3", "coop"]) == {"shield", "nudge", "second try"}
