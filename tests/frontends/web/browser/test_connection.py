"""A page outlasts its connection, and says what it is waiting for."""

import re

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.slow

SET_HIDDEN = """hidden => {
    Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
}"""


def test_a_desktop_a_phone_and_a_terminal_play_through_a_restart(serve, join, terminal, until):
    server = serve()
    setup = {"board": {"squares": 6}, "rules": ["overshoot"], "dice": "1d2"}
    game = server.new(players=["Ada", "Ben", "Cleo"], sit=False, **setup)
    desktop, phone = join(game), join(game, size="phone")
    desktop.button("Play as Ada").click()
    phone.button("Play as Ben").tap()
    screen = terminal("join", game.link, "--seat", "Cleo")
    rolls = {
        "Ada": lambda: desktop.button("Roll").click(),
        "Ben": lambda: phone.button("Roll").tap(),
        "Cleo": lambda: screen.sees("Cleo to roll").press("space"),
    }
    screen.sees("You are Cleo")

    while not (now := game.get())["state"]["over"]:
        if now["step"] == 1:
            server.kill()
            expect(phone.page.get_by_role("alert")).to_contain_text("Trying again")
            screen.sees("Reconnecting")
            server.start()
            desktop.page.reload()
            expect(phone.page.locator("#notice")).to_be_empty()
            screen.until(lambda: "Reconnecting" not in screen.text)
        rolls[now["state"]["current"]]()
        until(lambda now=now: screen.read(0) or game.step > now["step"])
        screen.until(lambda: "Cleo to roll" not in screen.text or game.state["current"] == "Cleo")

    [winner] = game.state["winners"]
    screen.sees(f"{winner} wins")
    for shown in (desktop, phone):
        expect(shown.heading).to_have_text(f"{winner} wins!")


def test_hidden_tabs_give_up_their_streams_and_still_hear_of_a_go(server, join):
    game = server.new()
    tabs = [join(game, "Ada", "Ben").page]
    for _ in range(6):
        tabs[-1].evaluate(SET_HIDDEN, True)
        tabs.append(tab := tabs[0].context.new_page())
        tab.goto(game.link)
        expect(tab.get_by_role("heading", name="Ada to roll")).to_be_visible()
    tabs[-1].get_by_role("button", name="Roll").click()
    expect(tabs[0]).to_have_title(re.compile("^● Ben to roll"))


def test_a_request_that_hangs_says_so_and_one_that_fails_is_sent_again(server, join, until):
    game, held = server.new(), []
    shown = join(game, "Ada")
    shown.page.route("**/commands", lambda request: held.append(request), times=1)
    shown.button("Roll").click()
    busy = shown.page.locator("[aria-busy]")
    assert busy.evaluate("it => getComputedStyle(it, '::after').content") == '"Sending…"'
    until(lambda: shown.page.wait_for_timeout(10) or held)
    held[0].abort()
    expect(shown.heading).to_have_text("Ben to roll")
    assert game.step == 1
