"""The step on show is never taken for the game as it now stands."""

import re

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.slow

COUNT_NOTES = """{
    const start = OscillatorNode.prototype.start;
    window.notes = 0;
    OscillatorNode.prototype.start = function (when) {
        notes += 1;
        start.call(this, when);
    };
}"""


def test_a_go_that_comes_while_looking_back_is_announced(server, join):
    game = server.new(players=["Ada", "Ben", "Cleo"])
    game.play()
    shown = join(game, "Cleo", size="small", before=lambda it: it.add_init_script(COUNT_NOTES))
    shown.button("History").tap()
    expect(shown.heading).to_have_text("Ada to roll")
    expect(shown.button("Back to the game")).to_be_visible()
    assert shown.page.evaluate("notes") == 0

    game.play()
    back = shown.button("Your go, Cleo! Back to the game")
    shown.shows(
        back, shown.pawn("A"), shown.button("Step forward"), shown.page.get_by_role("slider")
    )
    expect(shown.heading).to_have_text("Ada to roll")
    expect(shown.page.get_by_text("Step 0 of 2")).to_be_visible()
    expect(shown.page).to_have_title(re.compile("^● Cleo to roll"))
    assert shown.page.evaluate("notes") > 0
    [kept] = shown.page.evaluate("import('../static/keys.js').then(it => it.keptGames())")
    assert (kept["status"], kept["mine"]) == ("Cleo to roll", True)
    back.tap()
    expect(shown.button("Roll")).to_be_enabled()


def test_the_sound_stays_muted(server, join):
    game = server.new()
    shown = join(game, "Ben", before=lambda page: page.add_init_script(COUNT_NOTES))
    shown.button("Sound").click()
    shown.page.reload()
    expect(shown.button("Sound")).to_have_attribute("aria-pressed", "false")
    shown.heading.click()
    game.play()
    expect(shown.button("Roll")).to_be_enabled()
    assert shown.page.evaluate("notes") == 0


def test_chances_are_shown_only_with_their_own_step(server, join):
    game = server.new(board={"squares": 20})
    game.play()
    shown = join(game, chances=True)
    expect(shown.row("Ada")).to_contain_text(re.compile(r"\d+% to win"))
    shown.press("ArrowLeft")
    expect(shown.heading).to_have_text("Ada to roll")
    expect(shown.row("Ada")).not_to_contain_text("%")
    shown.press("ArrowRight")
    expect(shown.row("Ada")).to_contain_text("%")
    shown.page.route("**/chances*", lambda request: request.abort())
    shown.skip_to(game.play())
    expect(shown.row("Ada")).not_to_contain_text("%")


def test_a_stuck_game_offers_a_rematch_in_place_of_roll(server, join):
    # Every roll is a 2, so both pawns stop one square short, and stay tied at the limit.
    setup = {"board": {"squares": 10}, "dice": {"faces": 2, "weights": [0, 1]}}
    game = server.new(**setup, rules=["turn-limit:turns=5"])
    while not game.get("/scene")["scene"]["stuck"]:
        game.play()
    shown = join(game, "Ada", "Ben", size="small")
    expect(shown.heading).to_have_text("The game is stuck")
    shown.shows(shown.page.locator(".why"))
    expect(shown.button("Roll")).to_have_count(0)
    shown.button("Rematch").tap()
    expect(shown.button("Roll")).to_be_enabled()
