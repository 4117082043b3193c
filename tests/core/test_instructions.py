"""A game's goal and its instructions say what holds of that game."""

import attrs
import pytest
from helpers import rule

import snakeladder as sl

RACE = "Be the first to get home, to square 50."


def goal(*rules):
    game = sl.Game.new(["Ada", "Ben"], rules=rules)
    assert game.instructions.startswith(sl.goal(game.state, game.rules))
    return sl.goal(game.state, game.rules)


def test_a_variant_that_decides_who_wins_replaces_the_race():
    assert goal() == goal("bounce", "cards") == RACE
    assert goal("loser") == "Get home, and do not be the last."
    assert goal("coop").startswith("Bring every pawn home together")
    assert goal(rule(decide_level=lambda self: None)) == "Win as the rule House says."


def test_other_goals_follow_it():
    assert goal("turn-limit:turns=9") == f"{RACE} After turn 9, the scores decide."
    assert goal("levels", "teams") == (
        "Be the first side to bring all its pawns home. Win as many levels as you can."
    )


def test_an_option_called_goal_is_no_sentence():
    @attrs.frozen
    class Aim:
        name = "aim"
        goal: str = "north"

    assert goal(Aim()) == RACE


@pytest.mark.parametrize(
    ("board", "words"),
    [
        (sl.Board(20), set()),
        (sl.Board(20, {9: 2}), {"slide"}),
        (sl.Board(20, {}, {2: 9}), {"climb"}),
    ],
)
def test_only_the_jumps_that_a_board_has_are_explained(board, words):
    text = sl.Game.new(["Ada"], board).instructions
    assert {word for word in ("climb", "slide") if word in text} == words
    assert ("ladder" in text or "snake" in text) == bool(words)


def test_nobody_is_told_to_roll_if_a_rule_replaces_the_dice():
    def miss_go(self, state):
        return [sl.Choice(f"Play {n}", sl.Recast(state.roller.name, n), "move") for n in (1, 2)]

    assert (
        "On your go, roll" not in sl.Game.new(["Ada"], rules=[rule(miss_go=miss_go)]).instructions
    )
    assert "On your go, roll the die" in sl.Game.new(["Ada"], rules=["mines"]).instructions
    assert "On your go, roll the dice" in sl.Game.new(["Ada"], rules=["pick"]).instructions


def test_new_dice_are_told_without_their_seed():
    assert sl.Game.new(["Ada"]).reseed(12345).narrate() == ["From here on, the dice are new."]


def test_many_kinds_of_mark_are_told_in_one_sentence():
    marks = [sl.Marked(square, "!", f"Words on {square}") for square in range(2, 32)]
    told = sl.Game.new(["Ada"], rules=[rule(begin_level=lambda self: marks)]).narrate()
    assert told[1:] == ["Squares 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13 and 18 more are marked."]
