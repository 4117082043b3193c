"""What each roll would do, and each choice's chance to win."""

import sys
import threading

import attrs
import pytest

import snakeladder as sl
from snakeladder.frontends._screen.scenes import hints as screen_hints
from snakeladder.frontends._shared.hints import hints_for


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


@pytest.fixture(autouse=True)
def _in_this_process(monkeypatch):
    monkeypatch.setattr(screen_hints, "in_process", lambda job, *given: job(*given))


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


def test_too_many_outcomes_get_a_message(seat, run, race):
    player = seat(race(rules=[Coin(tosses=50)])).press("h").until("There is no hint")
    assert player.press("space").game.step == 1
    told = run(
        "play",
        "--players",
        "2",
        "--board",
        "400",
        "--dice",
        "6d6",
        "--rule",
        "overshoot",
        typed=["hint"],
    )
    assert "too many ways" in told.stderr


def test_the_screen_shows_the_faces_until_the_roll_or_a_second_h(seat, race):
    player = seat(race()).press("h").until("If Ada rolls")
    assert "3  to 4, up a ladder to 14" in player.text
    assert "If Ada rolls" not in player.press("H").text
    assert "rolls" not in player.press("h").until("If Ada rolls").press("space").wait(0).text


@pytest.mark.parametrize(("rule", "size"), [("pick", (80, 24)), ("bounce", (60, 14))])
def test_more_rolls_than_a_card_holds_get_a_page(seat, race, rule, size):
    player = seat(race(rules=[rule]).rematch(dice="2d6"), size).press("h").until("More below")
    assert ("6+6" if rule == "pick" else "12  to 13") in player.press("pagedown").text
    assert "Ada to roll" in player.press("h").text


def test_h_means_a_hint_while_a_pawn_moves_and_in_a_computer_s_go(seat, race):
    assert seat(race(), animation=True).press("space", "h").until("If Ben rolls").game.step == 1
    computer_first = race(players=[sl.Computer("Bot"), "Ada"])
    assert "Hints are for your own go" in seat(computer_first).press("h").text


def test_a_slow_hint_does_not_hold_up_the_next(seat, race, monkeypatch):
    released = threading.Event()
    monkeypatch.setattr(screen_hints, "in_process", lambda *_: released.wait())
    player = seat(race(rules=["pick"]).roll(1, 2), (140, 45)).press("h").until("Working out")
    assert "Ben to roll" in player.wait(0).press("1", "h").until("If Ben rolls").text
    released.set()


def test_each_choice_gets_its_chance(seat, run, race):
    analysis = pytest.importorskip("snakeladder.analysis")
    game = race(rules=["pick"]).roll(1, 2)
    best = f"{max(analysis.hints(game)):.1%}, best"
    player = seat(game).press("h").until("Chance to win")
    assert best in player.text
    assert f"up a ladder to 14 ({best})" in player.press("c").text
    sl.save(game, "game.jsonl")
    assert f"up a ladder to 14: {best}" in run("resume", "game.jsonl", typed=["hint"]).stdout


def test_estimated_chances_come_with_their_margin(seat, race, monkeypatch):
    analysis = pytest.importorskip("snakeladder.analysis")
    estimate = analysis.Hints([0.5, 0.52, 0.7], "sampled", 0.04)
    monkeypatch.setattr(analysis, "hints", lambda state, rules: estimate)
    text = seat(race(rules=["pick"]).roll(1, 2)).press("h").until("~52%").text
    assert ("give or take 4%" in text, "best" in text) == (True, False)


def test_without_the_analysis_a_choice_s_hint_names_the_extra(snakeladder, race, tmp_path):
    sl.save(race(rules=["pick"]).roll(1, 2), tmp_path / "a.jsonl")
    typed = "import io, sys; sys.modules['numpy'] = None; sys.stdin = io.StringIO('hint')"
    told = snakeladder("resume", "a.jsonl", before=typed).stderr
    assert ("There is no hint" in told, "[analysis]" in told) == (True, True)


def test_a_game_whose_rule_is_missing_has_no_hints(seat, race):
    player = seat(sl.loads(sl.dumps(race(rules=[Coin()])))).press("h").until("needs the rule coin")
    assert "hint..." not in player.text


def test_no_hint_gives_the_answer_to_a_sum_away(seat, run, race):
    game = race(3, rules=["quiz"])
    assert "%" not in seat(game).press("h").until("would give the answer away").text
    sl.save(game, "game.jsonl")
    assert "would give the answer away" in run("resume", "game.jsonl", typed=["hint"]).stderr


def test_a_missing_rule_is_said_to_be_needed_by_the_hint(seat, run, race):
    sl.save(race(rules=[Coin()]), "game.jsonl")
    told = "A hint needs the rule coin"
    said = run("resume", "game.jsonl", typed=["hint"]).stderr
    assert (told in said, said.count("--plugin FILE")) == (True, 1)
    assert "Playing on" not in seat(sl.load("game.jsonl")).press("h").until(told).text
