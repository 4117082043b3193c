"""What a person holds, a seat or the host's rights, is not easily lost."""

import json

import pytest
from playwright.sync_api import expect

import snakeladder as sl

pytestmark = pytest.mark.slow

SHORT = {"board": {"squares": 10}, "rules": ["overshoot"]}


def press(row, name):
    row.get_by_role("button", name=name).click()


def hand_over(shown, name):
    """The dialog is closed by a key, since its Close button moves as the rows change."""
    press(shown.seat(name), "Hand to computer")
    expect(shown.seat(name)).to_contain_text("normal computer")
    shown.page.keyboard.press("Escape")


def test_a_rematch_is_an_offer_and_seats_carry_over_by_any_link(server, join):
    game = server.new(players=["Ada", "Ben", "Cleo"], **SHORT)
    host, ben, cleo = join(game, "host", "Ada"), join(game, "Ben"), join(game, "Cleo")
    host.page.goto("about:blank")
    game.finish()
    ben.skip_to(game.step).button("Rematch").click()
    expect(ben.row("Ben")).to_contain_text("you")
    second = game.at(id=game.get("/table")["rematch"])

    expect(cleo.skip_to(game.step).button("Join the rematch")).to_be_visible()
    assert (cleo.page.url, cleo.results.count()) == (game.link, 3)
    with cleo.page.expect_download() as download:
        cleo.button("Download the save").click()
    assert download.value.suggested_filename != "snakeladder.jsonl"
    assert sl.to_dict(sl.load(download.value.path()).state) == game.state
    cleo.button("Join the rematch").click()
    expect(cleo.row("Cleo")).to_contain_text("you")

    second.finish()
    host.page.goto(second.ask("POST", "/rematch", by="Ben", json={}).json()["link"])
    expect(host.row("Ada")).to_contain_text("you")
    host.button("Seats").click()
    expect(host.page.get_by_text("Delete this game")).to_be_visible()


def test_an_away_seat_is_handed_to_the_computer_and_taken_back(serve, join, clock):
    game = serve(before=clock.program, AWAY_SECONDS=60).new()
    ada = join(game, "Ada", size="phone")
    ada.page.goto("about:blank")
    clock.advance(61)
    ben = join(game, "Ben", size="small")
    expect(ben.row("Ada")).to_contain_text("away")
    ben.button("Ada is away: let the computer play").tap()
    expect(ben.row("Ada").get_by_role("img", name="normal computer")).to_be_visible()
    expect(ben.heading).to_have_text("Ben to roll")

    ada.page.goto(game.link)
    expect(ada.news).to_contain_text("Ben handed Ada's seat to the computer")
    ada.button("Take back Ada's seat").tap()
    expect(ben.row("Ada").get_by_role("img", name="computer")).to_have_count(0)
    ben.button("Roll").tap()
    expect(ada.button("Roll")).to_be_enabled()


def test_the_only_person_gets_the_seat_back_from_the_computer(serve, join):
    game = serve(COMPUTER_PACE_SECONDS=1).new(players=["Ada"], board={"squares": 1000})
    shown = join(game, "Ada")
    shown.button("Seats").click()
    hand_over(shown, "Ada")
    expect(shown.page.locator("#told")).to_contain_text("Ada rolled")
    shown.button("Take back Ada's seat").click()
    expect(shown.button("Roll")).to_be_enabled()


def test_a_private_link_moves_everything_to_a_plain_http_name_and_leaks_nowhere(server, join):
    game = server.new()
    laptop = join(game, "host", "Ada")
    laptop.button("Seats").click()
    laptop.page.get_by_text("Move to another device", exact=True).click()
    expect(laptop.page.get_by_label("private link as a QR code").locator("svg")).to_be_visible()
    link = laptop.page.get_by_role("textbox", name="Your private link").input_value()

    asked = []
    link = link.replace("127.0.0.1", "family.lan")
    phone = join(game, link=link, size="phone", before=lambda it: it.on("request", asked.append))
    assert phone.page.evaluate("isSecureContext") is False
    assert phone.page.url == link.partition("#")[0]
    phone.button("Roll").tap()
    expect(laptop.heading).to_have_text("Ben to roll")
    phone.button("Invite").tap()
    phone.page.get_by_role("img", name="QR code").evaluate("image => image.decode()")
    phone.button("Copy").tap()
    expect(phone.button("Copied")).to_be_visible()
    phone.button("Close").tap()
    phone.button("Seats").tap()
    press(phone.seat("Ben"), "Free the seat")
    press(phone.seat("Ben"), "Take the seat")
    expect(phone.seat("Ben")).to_contain_text("you")
    logged = str([(one.url.partition("#")[0], one.headers.get("referer")) for one in asked])
    assert [token for token in game.tokens.values() if token in logged] == []


def test_a_private_link_that_is_void_says_so(server, join):
    game = server.new()
    game.ask("DELETE", "/seats", by="host", params={"name": "Ben"})
    shown = join(game, "Ben")
    expect(shown.news).to_contain_text("no longer works")
    expect(shown.button("Play as Ben")).to_be_visible()


def test_a_host_who_comes_with_no_seat_is_told_how_to_get_one(server, join):
    game = server.new()
    expect(join(game, "host").news).to_contain_text("Under Seats, you can free a seat")


def test_each_change_of_seat_is_shown_and_explained(server, join):
    game = server.new(sit=False)
    host, guest = join(game, "host"), join(game, size="phone")
    guest.button("Seats").tap()
    press(guest.seat("Ben"), "Take the seat")
    expect(guest.seat("Ben").get_by_role("button", name="Take the seat")).to_have_count(0)
    hand_over(guest, "Ben")
    expect(host.row("Ben").get_by_role("img", name="normal computer")).to_be_visible()

    host.button("Seats").click()
    press(host.seat("Ben"), "Free the seat")
    expect(host.seat("Ben").get_by_role("button", name="Take the seat")).to_be_visible()
    expect(guest.news).to_contain_text("The host took Ben's seat from the computer")
    expect(guest.button("Play as Ben")).to_be_visible()


def test_a_seat_is_held_though_the_answer_was_lost(server, join):
    def lose_the_answer(request):
        request.fetch()
        request.abort()

    shown = join(server.new(sit=False))
    shown.page.route("**/seats", lose_the_answer)
    shown.button("Play as Ada").click()
    expect(shown.row("Ada")).to_contain_text("you")
    shown.page.reload()
    expect(shown.button("Roll")).to_be_enabled()


def test_what_release_1_1_0_kept_in_a_browser_still_counts(server, join):
    game = server.new()
    kept = {"host": game.tokens["host"], "seats": [["Ada", game.tokens["Ada"]]], "invite": False}
    store = f"localStorage.setItem('snakeladder / {game.id}', '{json.dumps(kept)}')"
    shown = join(game, before=lambda page: page.add_init_script(store))
    expect(shown.button("Roll")).to_be_enabled()
    shown.button("Seats").click()
    expect(shown.page.get_by_text("Delete this game")).to_be_visible()


def test_it_plays_with_site_data_blocked(server, join, block_site_data):
    game = server.new(players=["Ada"], sit=False, **SHORT)
    shown = join(game, before=block_site_data)
    shown.button("Play as Ada").click()
    expect(shown.row("Ada")).to_contain_text("you")
    shown.page.reload()
    shown.button("Seats").click()
    hand_over(shown, "Ada")
    shown.button("Rematch").click()
    shown.page.wait_for_url(lambda url: game.id not in url)
    expect(shown.page.locator(".mine").first).to_be_attached()


def test_the_host_deletes_a_game_and_cut_links_find_the_same_page(server, join):
    game = server.new()
    host, guest = join(game, "host"), join(game, "Ben")
    host.button("Seats").click()
    host.page.get_by_text("Delete this game").click()
    host.button("Delete it for good").click()
    missing = guest.page.get_by_role("heading", name="There is no game here")
    expect(missing).to_be_visible()
    expect(host.page.get_by_role("link", name="Make a new game")).to_be_visible()
    assert game.tokens["Ben"] in guest.page.evaluate("JSON.stringify(localStorage)")
    for cut in ("/games/", "/games", f"/games/{game.id[:5]}"):
        assert guest.page.goto(server.url + cut).status == 404
        expect(missing).to_be_visible()
