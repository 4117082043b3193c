"""What each roll would do, and each choice's chance to win."""

import sys

import attrs
import pytest

import snakeladder as sl
from snakeladder.frontends._shared.hints import Hints, hints_for


@attrs.frozen
class Coin:
    name = "coin"
    tosses: int = 1

    @sl.hookimpl
    def after_move(self, state, player):
        square = state.player(player).square
        yield sl.Chance([(3, []), (1, sl.Sent(player, square, 1))])
        yield from [sl.Chance([(1, []), (1, [])])] * (self.tosses - 1)


def texts(game):
    return hints_for(game.state, game.rules).texts


def test_each_face_is_told_without_the_analysis(race, monkeypatch):
    monkeypatch.setitem(sys.modules, "numpy", None)
    assert texts(race())[2:] == (
        "3: to 4, up a ladder to 14",
        "4: to 5",
        "5: to 6",
        "6: to 7, down a snake to 2",
    )
    assert texts(race(3, 1, 4, 1))[1:3] == ("2: to 20, a win!", "3: stays on 18")


def test_dice_are_told_by_their_total_unless_the_faces_matter(race):
    assert texts(race(rules=["bounce"]).rematch(dice="2d6"))[:2] == (
        "2: to 3",
        "3: to 4, up a ladder to 14",
    )
    assert "1+2: a choice of squares 2, 3 and 14" in texts(race(rules=["pick"]))


@pytest.mark.parametrize("seed", [1, 2])
def test_what_is_left_to_chance_is_not_foretold(race, seed):
    assert texts(race(rules=[Coin()], seed=seed))[0] == "1: to 2 (75%); or to 2, sent to 1 (25%)"


def test_too_many_outcomes_get_a_message(race):
    for game in (race(rules=[Coin(tosses=50)]), race(rules=["overshoot"]).rematch(dice="6d6")):
        hints = hints_for(game.state, game.rules)
        assert (hints.heading.startswith("There is no hint"), hints.texts) == (True, ())


def test_each_choice_gets_its_chance_and_the_best_is_named(run, race):
    analysis = pytest.importorskip("snakeladder.analysis")
    game = race(rules=["pick"]).roll(1, 2)
    advice = 'Take "Move by 3 to 4, up a ladder to 14".'
    assert hints_for(game.state, game.rules, quick=True) == Hints(
        "", ("", "", "best"), advice, final=False
    )
    sl.save(game, "game.jsonl")
    told = run("resume", "game.jsonl", typed=["hint"]).stdout
    assert f"up a ladder to 14: {max(analysis.hints(game)):.1%}, best" in told
    assert advice in told


@pytest.mark.parametrize(
    ("best", "marked", "advice"),
    [
        ([0, 1, 2], "~52%", "The choices are about equal."),
        ([0, 1], "~52%, best", 'Take "Move by 1 to 2" or "Move by 2 to 3": they are about equal.'),
    ],
)
def test_estimates_come_with_their_margin(race, monkeypatch, best, marked, advice):
    analysis = pytest.importorskip("snakeladder.analysis")
    estimate = analysis.Hints([0.5, 0.52, 0.49], "sampled", 0.04, best)
    monkeypatch.setattr(analysis, "hints", lambda state, rules: estimate)
    game = race(rules=["pick"]).roll(1, 2)
    hints = hints_for(game.state, game.rules)
    assert (hints.heading[-15:], hints.texts[1], hints.advice) == (
        "give or take 4%",
        marked,
        advice,
    )


def test_without_the_analysis_a_choice_s_hint_names_the_extra(snakeladder, race, tmp_path):
    sl.save(race(rules=["pick"]).roll(1, 2), tmp_path / "a.jsonl")
    typed = "import io, sys; sys.modules['numpy'] = None; sys.stdin = io.StringIO('hint')"
    told = snakeladder("resume", "a.jsonl", before=typed).stderr
    assert ("There is no hint" in told, "[analysis]" in told) == (True, True)


@pytest.mark.parametrize("quick", [False, True])
def test_no_hint_gives_the_answer_to_a_sum_away(race, quick):
    game = race(3, rules=["quiz"])
    refusal = Hints("There is no hint: it would give the answer away")
    assert hints_for(game.state, game.rules, quick) == refusal


def test_a_missing_rule_is_said_to_be_needed_by_the_hint(run, race):
    sl.save(race(rules=[Coin()]), "game.jsonl")
    said = run("resume", "game.jsonl", typed=["hint"]).stderr
    assert ("A hint needs the rule coin" in said, said.count("--plugin FILE")) == (True, 1)
