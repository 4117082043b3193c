"""A game file's words and questions are large and readable, in any script and direction."""

import base64
import json

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.slow

ARABIC = "ما هي عاصمة مصر؟", "القاهرة", ["الرباط", "تونس"]
HINDI = ("भारत की सबसे लंबी नदी कौन सी है? " * 16)[:500].strip(), "गंगा", ["यमुना", "नर्मदा"]
NUMBERS = "<b id=smuggled>What</b> is 4 - 3?", "1", ["2", "3"]
WORDS = "ساعدت جارك اليوم، أحسنت!"


def game_file(question, answer, wrong):
    """Every first roll comes to a question, and then to a square with words."""
    file = {
        "squares": 12,
        "dice": "1d2",
        "rules": ["overshoot"],
        "ask": "every-go",
        "specials": [{"square": square, "text": WORDS} for square in (2, 3)],
        "questions": [{"question": question, "answer": answer, "wrong": wrong}],
    }
    return {"name": "ours.json", "data": base64.b64encode(json.dumps(file).encode()).decode()}


def style(part, name):
    return part.evaluate("(it, name) => getComputedStyle(it)[name]", name)


@pytest.mark.parametrize(
    ("asked", "direction"), [(ARABIC, "rtl"), (HINDI, "ltr")], ids=["ar", "hi"]
)
def test_a_question_and_a_square_s_words_on_a_small_phone(server, join, asked, direction):
    question, answer, _ = asked
    shown = join(server.new(preset=game_file(*asked)), "Ada", size="small")
    shown.button("Roll").tap()
    prompt = shown.page.locator(".prompt")
    expect(prompt).to_have_text(question)
    assert style(prompt, "direction") == direction
    assert float(style(prompt, "fontSize").removesuffix("px")) > 17
    shown.settled().shows(shown.pawn("A"), shown.heading)
    if shown.button("More below ↓").is_visible():
        shown.choices.last.scroll_into_view_if_needed()
    shown.shows(shown.choices)
    expect(shown.choices.locator("kbd:visible")).to_have_count(0)

    shown.button(answer).tap()
    words = shown.page.locator(".said", has_text=WORDS)
    verdict = shown.page.locator(".said", has_text=answer)
    shown.shows(verdict, words, shown.pawn("A"))
    assert (style(verdict, "direction"), style(words, "direction")) == ("ltr", "rtl")


def test_a_typed_number_is_that_answer_and_the_results_list_those_missed(server, join):
    game = server.new(players=["Ada"], preset=game_file(*NUMBERS))
    shown = join(game, "Ada", chances=True)  # The server gives no figures, lest they tell answers.
    shown.button("Roll").click()
    expect(shown.choices.locator("kbd")).to_have_text(["A", "B", "C"])
    expect(shown.choices.first).to_be_enabled()
    shown.press("2")
    expect(shown.page.locator(".said")).to_contain_text("1")
    while not (state := game.state)["over"]:
        labels = [choice["label"] for choice in state["choices"]]
        game.send("Ada", **{"kind": "Choose", "index": labels.index("1")} if labels else {})

    shown.skip_to(game.step).page.get_by_text("Questions missed").click()
    asked = game.step // 2
    expect(shown.results).to_contain_text(f"{asked - 1} of {asked} right")
    expect(shown.results.get_by_text(NUMBERS[0])).to_be_visible()
    assert shown.page.locator("#smuggled").count() == 0
