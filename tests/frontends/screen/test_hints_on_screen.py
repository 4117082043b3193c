"""Hints and win chances, as the screen shows them."""

import threading

import pytest
from helpers import after_move

import snakeladder as sl
from snakeladder.frontends._screen.background import odds
from snakeladder.frontends._shared.hints import Hints


@pytest.fixture(autouse=True)
def _in_this_process(monkeypatch):
    monkeypatch.setattr(odds, "in_process", lambda job, *given, process="": job(*given))


def test_the_faces_show_until_the_roll_or_a_second_h(seat, race):
    player = seat(race()).press("h").until("If Ada rolls")
    assert "3  to 4, up a ladder to 14" in player.text
    assert "If Ada rolls" not in player.press("H").text
    assert "rolls" not in player.press("h").until("If Ada rolls").press("space").wait(0).text


@pytest.mark.parametrize(("rule", "size"), [("pick", (80, 24)), ("bounce", (60, 14))])
def test_more_rolls_than_a_card_holds_are_scrolled(seat, race, rule, size):
    player = seat(race(rules=[rule]).rematch(dice="2d6"), size).press("h").until("[PgDn] More")
    assert ("6+6" if rule == "pick" else "12  to 13") in player.press("pagedown").text
    assert "More" not in player.press("h").text


def test_h_means_a_hint_while_a_pawn_moves_and_in_a_computer_s_go(seat, race):
    assert seat(race(), animation=True).press("space", "h").until("If Ben rolls").game.step == 1
    computer_first = race(players=[sl.Computer("Bot"), "Ada"])
    assert "Hints are for your own go" in seat(computer_first).press("h").text


def test_a_hint_names_the_choice_to_take_and_gives_each_its_chance(seat, race):
    analysis = pytest.importorskip("snakeladder.analysis")
    game = race(rules=["pick"]).roll(1, 2)
    best = f"{max(analysis.hints(game)):.1%}, best"
    player = seat(game).press("h").until("Chance to win")
    assert ('Take "Move by 3 to 4' in player.text, best in player.text) == (True, True)
    assert f"up a ladder to 14 ({best})" in player.press("c").text


def test_quick_advice_shows_until_the_figures_come_and_holds_up_no_other_hint(
    seat, race, monkeypatch
):
    solved, hints_for = threading.Event(), odds.hints_for

    def slow(state, rules, quick=False):
        if not state.choices:
            return hints_for(state, rules)
        if quick:
            return Hints("", ("", "", "best"), "Take the ladder.")
        return solved.wait() and Hints("Give or take 4", ("~1%", "~2%", "~9%"), "Take the ladder.")

    monkeypatch.setattr(odds, "hints_for", slow)
    player = seat(race(rules=["pick"]).roll(1, 2)).press("h").until("Take the ladder.")
    player.press("1", "h").until("If Ben rolls").press("u", "h").until("Take the ladder.")
    solved.set()
    assert "Give or take 4." in player.until("~9%").text


def test_where_there_can_be_no_hint_the_screen_says_why(seat, race):
    lost = sl.loads(sl.dumps(race(rules=[after_move()])))
    assert "hint..." not in seat(lost).press("h").until("A hint needs the rule house").text
    assert "%" not in seat(race(3, rules=["quiz"])).press("h").until("answer away").text


def test_a_question_offers_no_hint_and_starts_no_process_to_refuse_one(seat, race, monkeypatch):
    monkeypatch.delattr(odds, "in_process")
    player = seat(race(3, rules=["quiz"]))
    assert "Hint" not in player.lines[-1]
    player.press("h").until("answer away")


def test_a_chance_is_shown_only_at_its_own_step_and_refined_there(seat, race, monkeypatch):
    may_answer = {(step, quick): threading.Event() for step in (0, 1) for quick in (True, False)}

    def chances(game, quick):
        may_answer[game.step, quick].wait()
        return {"Ada": f"{'~' * quick}{game.step + 5}1%", "Ben": "9%"}

    monkeypatch.setattr(odds, "chances", chances)
    player = seat(race())
    may_answer[0, True].set()
    player.until("~51%").press("space")
    may_answer[0, False].set()
    assert "%" not in player.wait(1).wait(1).text
    may_answer[1, True].set()
    player.until("~61%")
    may_answer[1, False].set()
    assert "%" not in player.until(" 61%").press("w").text
