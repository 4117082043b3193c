"""The analysis neither assumes that people know every answer, nor tells them one."""

import pytest
from pytest import approx

import snakeladder as sl
from snakeladder.analysis import advise, analyze, hints, review
from snakeladder.plugins.questions import Questions

BOARD = sl.Board(12, ladders={2: 9})


def game_with(right, wrong, ask, size=3):
    deck = [sl.Question(f"Question {number}?", right, (wrong,)) for number in range(size)]
    return sl.Game.new(["A"], BOARD, [Questions(tuple(deck), ask), "overshoot"], "1d1", seed=1)


def test_people_are_taken_to_answer_as_the_rule_s_normal_computer_does():
    odds = analyze(game_with("yes", "no", "every-go", size=2_000))
    # Four moves get home, and each takes a right answer.
    assert odds.mean_rolls == odds.mean_questions == approx(4 / 0.7, abs=1.5 * odds.mean_margin)
    assert odds.mean_minutes == approx(odds.mean_rolls * 45 / 60)
    told = str(odds)
    assert "Answers: People are taken to answer as well as a normal computer. An easy" in told
    assert "about 6 rolls and 6 questions" in told
    assert "roughly 4 minutes, if a roll takes 15 seconds and a question 30 more." in told


def test_no_figure_differs_with_which_answer_is_right():
    def figures(right, wrong):
        game = game_with(right, wrong, "ladders").rematch(players=["A", "B"], seed=1).roll()
        found = hints(game)
        assert (len(set(found)), found.best, advise(game)) == (1, (0, 1), (0, 1))
        return found

    assert figures("yes", "no") == figures("no", "yes")


@pytest.mark.parametrize("answer", [0, 1])
def test_an_answer_is_never_a_mistake(answer):
    game = game_with("yes", "no", "ladders").rematch(players=["A", "B"], seed=1)
    assert review(game.roll().choose(answer)).mistakes == ()


def test_a_hint_does_not_do_the_sum():
    game = sl.Game.new(["A", "B"], BOARD, ["quiz:upto=3"], order="listed").roll(1)
    assert (len(set(hints(game))), advise(game)) == (1, (0, 1, 2))
