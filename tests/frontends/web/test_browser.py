"""The pages in a real Chromium, used by their labels and roles as a screen reader would."""

import os
import re
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

import snakeladder as sl

pytestmark = pytest.mark.slow

PHONE = {"viewport": {"width": 390, "height": 844}, "is_mobile": True, "has_touch": True}
DESKTOP = {"viewport": {"width": 1280, "height": 800}}
PATIENCE_MS = 60_000
SHORT = {"board": {"squares": 12}, "rules": ["overshoot"]}
MARKUP = "</script><i id=smuggled>"
ON_TOP = """(node, y) => {
    scrollTo(0, y);
    const box = node.getBoundingClientRect();
    return node === document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2);
}"""


@pytest.fixture(scope="module")
def chromium():
    """Playwright keeps an event loop running, so it must not outlive this module."""
    program = next(filter(None, map(shutil.which, ["chromium", "chromium-browser"])), None)
    if not program:
        give_up = pytest.fail if os.environ.get("REQUIRE_CHROMIUM") else pytest.skip
        give_up("the tests of the pages need chromium on the PATH")
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        only_here = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
        yield playwright.chromium.launch(executable_path=program, args=[only_here])


@pytest.fixture
def visit(chromium):
    """Open an address on a new device. No script may fail, break the policy or ask another host."""
    devices, faults = [], []

    def open_page(address, size=DESKTOP, motion="reduce"):
        devices.append(chromium.new_context(**size, reduced_motion=motion))
        page, own = devices[-1].new_page(), ("/".join(address.split("/")[:3]) + "/", "data:")
        page.set_default_timeout(PATIENCE_MS)
        page.on("pageerror", faults.append)
        page.on("console", lambda said: "Security Policy" in said.text and faults.append(said))
        page.on("request", lambda asked: asked.url.startswith(own) or faults.append(asked))
        page.goto(address)
        return page

    yield open_page
    for device in devices:
        device.close()
    assert faults == []


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def sit(page, name):
    button(page, f"Play as {name}").click()
    expect(row_of(page, name)).to_contain_text("you")
    return page


def row_of(page, name):
    return page.get_by_role("list", name="Players").get_by_role("listitem").filter(has_text=name)


def start(page, server):
    """Send the form, and return the game that it made."""
    with page.expect_response("**/api/games") as made:
        button(page, "Start the game").click()
    assert made.value.status == 201
    page.wait_for_url("**/games/*")
    return server.game(page.url)


def fits(page):
    return page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]


def test_a_desktop_a_phone_and_a_terminal_play_through_a_restart(serve, visit, terminal, until):
    server = serve()
    desktop = visit(server.url)
    button(desktop, "Add a player").click()
    desktop.get_by_text("Change the board, dice and rules").click()
    desktop.get_by_role("combobox", name="Board").select_option(label="A new one")
    desktop.get_by_role("spinbutton", name="Squares").fill("10")
    desktop.get_by_role("checkbox", name=sl.variants()["overshoot"].title).check()
    desktop.get_by_role("textbox", name="Dice").fill("1d2")
    game = start(desktop, server)
    link = desktop.get_by_role("textbox", name="The link")
    expect(link).to_have_value(game.link)
    desktop.get_by_role("img", name="QR code").evaluate("image => image.decode()")
    button(desktop, "Close").click()
    phone = sit(visit(game.link, PHONE), "Ben")
    screen = terminal("join", game.link).sees("1. Cleo").press("1", "enter").sees("You are Cleo")
    rolls = {
        "Ada": lambda: button(desktop, "Roll").click(),
        "Ben": lambda: button(phone, "Roll").tap(),
        "Cleo": lambda: screen.sees("Cleo to roll").press("space"),
    }

    while not (now := game.get())["state"]["over"]:
        if now["step"] == 2:
            server.kill()
            expect(phone.get_by_role("alert")).to_contain_text("Trying again")
            screen.sees("Reconnecting")
            server.start()
            desktop.reload()
            expect(phone.get_by_text("Trying again")).to_have_count(0)
            screen.until(lambda: "Reconnecting" not in screen.text)
        rolls[now["state"]["current"]]()
        until(lambda now=now: screen.read(0) or game.step > now["step"])
        screen.until(lambda: "Cleo to roll" not in screen.text or game.state["current"] == "Cleo")

    assert game.step > 2
    [winner] = game.state["winners"]
    screen.sees(f"{winner} wins")
    for page in (desktop, phone):
        expect(page.get_by_role("heading", name=f"{winner} wins!")).to_be_visible()
        assert fits(page)
    with phone.expect_download() as download:
        phone.get_by_role("link", name="Download the save").tap()
    saved = sl.load(download.value.path())
    saved.verify()
    assert sl.to_dict(saved.state) == game.state

    button(phone, "Rematch").tap()
    rematch = until(lambda: game.get("/table")["rematch"])
    for page, name in ((desktop, "Ada"), (phone, "Ben")):
        page.wait_for_url(f"**/{rematch}")
        expect(row_of(page, name)).to_contain_text("you")
    screen.sees("to roll")


def test_the_example_plugin_is_offered_shown_and_played_by_keyboard(server, visit, until):
    page = visit(server.url)
    button(page, "Remove Ben").click()
    page.get_by_text("Change the board, dice and rules").click()
    page.get_by_role("combobox", name="Board").select_option(label="A new one")
    page.get_by_role("spinbutton", name="Squares").fill("10")
    page.get_by_role("textbox", name="Dice").fill("1d2")
    page.get_by_role("checkbox", name="fall into a pit").check()
    page.get_by_role("textbox", name=re.compile("^Square 2 to|^Square a whole")).fill("2")
    expect(page.get_by_role("group", name="How to play")).to_contain_text("End a move on 2 ")
    game = start(page, server)
    expect(page.get_by_role("list", name="marks")).to_contain_text("pit: miss a go or two")
    expect(page.locator(".sign")).to_have_text("O")

    while not (now := game.get())["state"]["over"]:
        expect(button(page, "Roll")).to_be_enabled()
        page.keyboard.press("Space")
        until(lambda now=now: game.step > now["step"])
        told = sl.Game.from_events(game.get("/events")["events"]).narrate()
        expect(page.locator("[aria-live]")).to_contain_text(" ".join(told))
    expect(page.get_by_role("heading", name="Ada wins!")).to_be_visible()


@pytest.mark.parametrize("size", [PHONE, DESKTOP], ids=["phone", "desktop"])
def test_the_preview_shows_and_nothing_covers_an_action(server, visit, size):
    page = visit(server.url, size)
    page.get_by_role("radio", name="Traditional").check()
    board = page.get_by_role("img", name="The board: 100 squares")
    expect(board).to_be_visible()
    assert (board.bounding_box()["width"] > 300, fits(page)) == (True, True)
    page.goto(server.new(players=["Ada", "Ben", "Cleo"], board="classic", sit=False).link)
    expect(button(page, "Just watch")).to_be_in_viewport()
    for y in range(0, 400, 50):
        assert button(page, "Just watch").evaluate(ON_TOP, y)


def test_the_form_shows_the_way_to_the_rules_and_follows_their_changes(server, visit):
    page = visit(server.url)
    way = page.get_by_text("Change the board, dice and rules")
    expect(page.get_by_role("img", name="The board")).to_be_visible()
    assert all(each.evaluate(ON_TOP, 0) for each in (way, button(page, "Start the game")))
    way.click()
    page.get_by_role("checkbox", name=sl.variants()["cards"].title).first.check()
    expect(page.get_by_role("radio", checked=True)).to_have_count(0)
    page.get_by_label(re.compile("^Reach")).fill("7")
    expect(page.get_by_role("checkbox", name="up to 7 squares")).to_be_checked()
    page.get_by_role("radio", name="Plain").check()
    expect(page.get_by_role("checkbox", checked=True)).to_have_count(0)
    expect(page.get_by_role("checkbox", name="up to 7 squares")).to_have_count(0)


def test_names_and_a_plugin_s_words_stay_text(server, visit):
    home = visit(server.url)
    expect(home.get_by_text("<img src=x id=smuggled>")).to_be_attached()
    board = {"squares": 12, "name": MARKUP}
    game = server.new(players=[MARKUP, "Ben"], board=board, rules=["shouting"], sit=False)
    page = sit(visit(game.link), MARKUP)
    button(page, "Roll").click()
    expect(page.get_by_role("list", name="latest steps")).to_contain_text(f"{MARKUP} rolled")
    expect(page.get_by_role("list", name="marks")).to_contain_text(MARKUP)
    for name, words in (("How to play", "<script>"), ("Seats", MARKUP)):
        button(page, name).click()
        expect(page.get_by_role("dialog")).to_contain_text(words)
        page.keyboard.press("Escape")
    assert [each.locator("#smuggled").count() for each in (home, page)] == [0, 0]


@pytest.mark.parametrize(("motion", "moved"), [("no-preference", {"svg", "g"}), ("reduce", set())])
def test_dice_and_pawns_move_unless_motion_is_to_be_reduced(server, visit, motion, moved):
    game = server.new(**SHORT)
    page = visit(game.link, motion=motion)
    expect(page.get_by_role("heading", name="Ada to roll")).to_be_visible()
    page.evaluate("""() => {
        const animate = Element.prototype.animate;
        window.moved = [];
        Element.prototype.animate = function (...how) {
            moved.push(this.tagName);
            return animate.apply(this, how);
        };
    }""")
    game.play()
    expect(page.get_by_role("heading", name="Ben to roll")).to_be_visible()
    assert set(page.evaluate("moved")) == moved
    assert page.evaluate("document.getAnimations().length > 0") == bool(moved)


def test_a_choice_is_taken_by_its_number_and_anyone_may_look_back(server, visit):
    game = server.new(rules=["pick"], sit=False)
    page = sit(visit(game.link), "Ada")
    page.keyboard.press("Space")
    expect(page.get_by_role("heading", name="Ada to choose")).to_be_visible()
    choice = game.state["choices"][0]
    expect(page.get_by_role("button", name=choice["label"])).to_be_enabled()
    page.keyboard.press("1")
    expect(page.get_by_role("heading", name="Ben to roll")).to_be_visible()
    expect(row_of(page, "Ada")).to_contain_text(re.compile(r"\d+% to win"))
    page.keyboard.press("ArrowLeft")
    expect(page.get_by_role("heading", name="Ada to choose")).to_be_visible()
    button(page, "Back to the game").click()
    expect(page.get_by_role("heading", name="Ben to roll")).to_be_visible()
    assert game.step == 2


def test_the_host_frees_a_seat_and_hands_it_to_the_computer(server, visit):
    host = visit(server.url)
    game = start(host, server)
    button(host, "Close").click()
    guest = sit(visit(game.link, PHONE), "Ben")
    button(host, "Seats").click()
    seat = host.get_by_role("dialog").get_by_role("listitem").filter(has_text="Ben")
    button(seat, "Free the seat").click()
    expect(button(guest, "Play as Ben")).to_be_visible()
    button(seat, "Hand to computer").click()
    expect(row_of(guest, "Ben")).to_contain_text("normal computer")
    host.goto(server.url)
    host.get_by_role("link", name="Ada, Ben").click()
    expect(row_of(host, "Ada")).to_contain_text("you")


def test_a_replay_is_one_file_that_steps_through_the_save(visit, snakeladder, tmp_path):
    game = sl.Game.new([MARKUP, "$stage"], "classic", ["mines"], seed=1, order="listed")
    while not game.state.over:
        game = game.roll()
    sl.save(game, tmp_path / "game.jsonl")
    snakeladder("replay", "game.jsonl", "--html", "game.html")
    page = visit((tmp_path / "game.html").as_uri(), PHONE)
    expect(button(page, "Step forward")).to_be_in_viewport()
    story = page.get_by_role("list", name="latest steps").get_by_role("listitem").first
    for control, step in (("Step forward", 1), ("Last step", game.step), ("First step", 0)):
        button(page, control).tap()
        expect(story).to_have_text(" ".join(game.at(step).narrate()))
        for player in game.at(step).state.players:
            expect(row_of(page, player.name)).to_contain_text(f"on square {player.square}")
    assert (page.locator("#smuggled").count(), fits(page)) == (0, True)
    assert page.title().startswith(f"{MARKUP} and $stage")
