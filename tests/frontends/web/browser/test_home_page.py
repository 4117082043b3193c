"""The page that makes a game."""

import re

import pytest
from playwright.sync_api import expect

import snakeladder as sl

pytestmark = pytest.mark.slow

POND = 'title = "<i id=smuggled>Pond"\nsize = 18\n[[special]]\nsquare = 7\ntext = "<i id=smuggled>"'
UNCOVERED = """(node) => {
    const box = node.getBoundingClientRect();
    return node.contains(document.elementFromPoint(box.x + box.width / 2, box.bottom - 4));
}"""


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def tick(page, rule):
    return page.get_by_role("checkbox", name=re.compile(f"^{sl.variants()[rule].title} "))


def form(visit, server, *arguments, **options):
    page = visit(server.url, *arguments, **options)
    page.get_by_text("Change the board, dice and rules").click()
    return page


def send(page, label, name, text):
    file = {"name": name, "mimeType": "text/plain", "buffer": text.encode()}
    page.get_by_label(label).set_input_files(file)


def started(page, server):
    page.wait_for_url("**/games/*")
    return server.game(page.url.partition("#")[0])


def test_a_reason_or_a_fault_is_told_where_the_change_was_made(server, visit):
    page = form(visit, server, "narrow")
    page.get_by_role("radio", name="Together").check()
    tick(page, "turn-limit").check()
    expect(tick(page, "coop")).not_to_be_checked()
    assert page.get_by_text(re.compile("is now off: ")).evaluate(UNCOVERED)
    page.get_by_label("Name of player 1").fill("x" * 130)
    fault = page.locator("#seats").get_by_role("alert")
    expect(fault).to_contain_text("100")
    assert fault.evaluate(UNCOVERED)
    assert page.evaluate("document.documentElement.scrollWidth") == 320
    assert page.get_by_label("Name of player 2").bounding_box()["width"] > 200


@pytest.mark.parametrize("blocked", [False, True], ids=["stored", "blocked"])
def test_nothing_that_was_chosen_is_lost(server, visit, block_site_data, blocked):
    page = form(visit, server, "phone", **({"before": block_site_data} if blocked else {}))
    made = []
    page.on("request", lambda asked: asked.url.endswith("/api/games") and made.append(asked))
    page.get_by_label("Name of player 1").fill("Zoe")
    page.keyboard.press("Enter")
    expect(page.get_by_label("Name of player 2")).to_be_focused()
    tick(page, "mines").check()
    page.get_by_role("textbox", name=re.compile("^Squares whole")).fill("13, 26")
    page.get_by_role("radio", name="Quick").check()
    page.reload()
    page.get_by_role("radio", name="Plain race").check()
    button(page, "Start the game").dblclick()
    state = started(page, server).state
    assert (state["players"][0]["name"], len(made)) == ("Zoe", 1)
    assert [mark["square"] for mark in state["marks"]] == [13, 26]
    page.go_back()
    expect(page.get_by_label("Name of player 1")).to_have_value("Zoe")
    expect(page.get_by_text("With your changes")).to_be_visible()


def test_the_board_on_show_is_the_one_that_is_played(server, visit):
    page = form(visit, server)
    with page.expect_response(
        lambda answer: '"board":80' in (answer.request.post_data or "")
    ) as got:
        page.get_by_role("combobox", name="Board").select_option(label="A new one")
    expect(page.get_by_role("img", name="80 squares")).to_be_visible()
    shown = got.value.json()["board"]
    page.route("**/api/preview", lambda route: None)  # The next board never comes.
    with server.another_seed():
        button(page, "Another board").click()
        button(page, "Start the game").click()
        assert started(page, server).state["board"] == shown


def test_it_tries_again_for_the_offer_and_lists_every_game(server, visit):
    def fail_once(page):
        page.route("**/api/offer", lambda route: route.abort(), times=1)
        page.add_init_script("""for (const n of "123456") localStorage.setItem(
            `snakeladder / ${n}`, '{"title": "Ada, Ben", "seen": 1}')""")

    page = visit(server.url, "narrow", before=fail_once)
    expect(page.get_by_text("Trying again")).to_be_visible()
    page.get_by_text("Older games (3)").click()
    assert len(set(page.get_by_role("link", name="Ada, Ben").all_inner_texts())) == 6
    expect(button(page, "Start the game")).to_be_in_viewport()


def test_files_are_previewed_printed_and_played_and_stay_text(server, visit):
    page = form(visit, server, "phone")
    expect(page.get_by_text("<img src=x id=smuggled>")).to_be_visible()
    send(page, "Open a game file", "pond.csv", "Square,To,Text,Action\n3,9,,\n5,,,fly\n")
    expect(page.get_by_text(re.compile(r"pond\.csv.* 3.*fly"))).to_be_in_viewport()
    send(page, "Open a game file", "pond.toml", POND)
    expect(page.get_by_role("img", name="18 squares")).to_be_visible()
    page.get_by_role("radio", name="Little ones").check()
    send(page, "Open a game file", "deck.csv", "Question,Answer\nWhat hops?,A frog\n")
    expect(page.get_by_text(re.compile("is now off: "))).to_be_in_viewport()
    page.reload()
    page.get_by_role("radio", name="Pond").check()
    page.get_by_role("combobox", name="Ask").select_option("every-go")

    page.evaluate("() => { window.print = () => (document.title = 'printing'); }")
    button(page, "Print this game").click()
    expect(page).to_have_title("printing")
    page.emulate_media(media="print")
    expect(page.get_by_role("cell", name="A frog")).to_be_visible()
    expect(button(page, "Start the game")).to_be_hidden()
    assert page.locator("#smuggled").count() == 0
    page.emulate_media(media="screen")
    button(page, "Start the game").click()
    assert started(page, server).state["rules"] == ["questions", "specials"]


def test_a_plugin_s_rule_is_offered_with_its_options(server, visit):
    page = form(visit, server)
    page.get_by_role("checkbox", name="fall into a pit").check()
    page.get_by_role("textbox", name=re.compile("^Square a whole")).fill("2")
    expect(page.get_by_role("checkbox", name="End a move on 2 ")).to_be_checked()
    button(page, "Undo them").click()
    expect(page.get_by_role("checkbox", checked=True)).to_have_count(0)
