"""One tap counts: whatever has just appeared ignores taps and keys for a moment."""

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.slow

COUNT_CHANGES = """{
    const send = fetch;
    window.changes = 0;
    window.fetch = (address, request) => {
        changes += request.method !== "GET";
        return send(address, request);
    };
}"""
LADDERS = {"squares": 20, "ladders": [[square, square + 10] for square in range(2, 8)]}


@pytest.fixture
def tablet(join):
    """A device on which time passes only when the test says so, however slow the machine."""

    def prepare(page):
        page.add_init_script(COUNT_CHANGES)
        page.clock.install(time=0)

    def open_game(game, *holding):
        shown = join(game, *holding, size="phone", before=prepare)
        shown.page.clock.pause_at(3600)
        shown.page.clock.run_for(1000)
        return shown

    return open_game


def ignores_a_second_tap(shown, control, key=None):
    """The control that has appeared does nothing 200 ms later, and works after a second."""
    page = shown.page
    expect(control).to_be_enabled()
    box, before = control.bounding_box(), page.evaluate("changes")
    middle = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    page.clock.run_for(200)
    page.mouse.click(*middle)
    if key:
        page.keyboard.press(key)
    assert page.evaluate("changes") == before
    page.clock.run_for(800)
    page.keyboard.press(key) if key else page.mouse.click(*middle)
    assert page.evaluate("changes") == before + 1


def test_roll_with_reduced_motion_on_a_shared_device(server, tablet):
    shown = tablet(server.new(), "Ada", "Ben")
    shown.button("Roll").tap()
    expect(shown.heading).to_have_text("Ben to roll")
    ignores_a_second_tap(shown, shown.button("Roll"), "Space")


def test_choices_and_the_roll_that_follows_an_answer(server, tablet):
    shown = tablet(server.new(board=LADDERS, rules=["quiz"]), "Ada", "Ben")
    shown.button("Roll").tap()
    ignores_a_second_tap(shown, shown.choices.first, "a")
    expect(shown.heading).to_have_text("Ben to roll")
    ignores_a_second_tap(shown, shown.button("Roll"))


def test_back_to_the_game(server, tablet):
    game = server.new()
    game.play()
    shown = tablet(game, "Ben")
    shown.button("History").tap()
    expect(shown.heading).to_have_text("Ada to roll")
    shown.page.clock.run_for(1000)
    shown.button("Your go, Ben! Back to the game").tap()
    ignores_a_second_tap(shown, shown.button("Roll"))


def test_free_the_seat(server, tablet, until):
    shown = tablet(server.new(), "host")
    held = []
    shown.page.route("**/api/offer", lambda request: held.append(request))
    shown.button("Seats").tap()
    until(lambda: shown.page.wait_for_timeout(10) or held)
    shown.page.clock.run_for(1000)
    held[0].continue_()  # The computers' levels come late, and must not make the rows ignore taps.
    expect(shown.seat("Ben").get_by_role("option", name="easy")).to_be_attached()
    shown.seat("Ben").get_by_role("button", name="Free the seat").tap()
    ignores_a_second_tap(shown, shown.button("Take the seat"))


def test_space_rolls_after_how_to_play_is_closed(server, join):
    shown = join(server.new(), "Ada")
    shown.button("How to play").click()
    expect(shown.page.get_by_role("dialog")).to_contain_text("ladder")
    shown.button("Close").click()
    expect(shown.page.locator("#dock")).to_be_focused()
    shown.press("Space")
    expect(shown.heading).to_have_text("Ben to roll")
    expect(shown.page.get_by_role("dialog")).to_have_count(0)


def test_a_run_of_spaces_neither_chooses_nor_starts_the_rematch(server, join):
    game = server.new(players=["Ada"], board={"squares": 10}, rules=["pick", "overshoot"])
    shown = join(game, "Ada", before=lambda page: page.add_init_script(COUNT_CHANGES))
    shown.button("Roll").focus()
    while not (now := game.get())["state"]["over"]:
        if choices := now["state"]["choices"]:
            expect(shown.choices.first).to_be_enabled()
            shown.press("Space")
            assert shown.page.evaluate("changes") == now["step"]
        else:
            expect(shown.button("Roll")).to_be_enabled()
        shown.press(str(len(choices)) if choices else "Space")
        expect(shown.page.locator("#dock")).to_have_attribute("data-step", str(now["step"] + 1))
    expect(shown.button("Rematch")).to_be_visible()
    for key in ("Space", "Enter"):
        shown.press(key)
    assert shown.page.evaluate("changes") == game.step
