"""The page to print."""

import html
import re
from pathlib import Path

import pytest

import snakeladder as sl
from snakeladder.frontends._page.printing import print_page
from snakeladder.frontends._shared.setup import Setup

MARKUP = "</style><script>alert(1)</script> & <i>"
QUESTIONS = (
    sl.Question("Which swims?", "duck", ("hen", "owl")),
    sl.Question("What is 6 x 7?", "forty-two"),
    sl.Question("Hop!"),
)


def page_of(text="", words="Quack", questions=QUESTIONS, title="Pond", **changes):
    preset = sl.Preset(title, text, sl.Board(20, {17: 4}, {3: 12}))
    preset = sl.with_content(preset, questions=questions, specials=[sl.Special(7, words)])
    return print_page(Setup(preset=preset, board="", **changes))


def test_it_has_the_board_with_its_words_the_rules_the_cards_and_then_the_answers():
    board, cards, answers = re.split('class="(?:cards|answers)"', page_of())
    assert all(part in board for part in ("Pond</h1>", "Quack</text>", "Quack</span>", "home"))
    assert 'class="pawn"' not in board
    assert all(question.text in cards for question in QUESTIONS)
    assert re.findall(r">(\w+)</bdi>", cards) == list(QUESTIONS[0].answers)
    cells = re.findall(r"<td[^>]*>([^<]*)", answers)
    letter = "ABC"[QUESTIONS[0].answers.index("duck")]
    assert cells == ["1", "Which swims?", letter, "duck", "2", "What is 6 x 7?", "", "forty-two"]
    assert "forty-two" not in cards


def test_the_rules_on_paper_say_nothing_of_computers():
    page = page_of()
    assert ("to climb it.</p>" in page, "computer" in page) == (True, False)


def test_a_file_s_text_stands_in_place_of_our_rules_but_not_of_one_that_is_added():
    page = page_of("पासा फेंको", rules={"bounce": {}})
    rules = re.search('class="rules">(.*?)</section>', page)[1]
    bounce = sl.variants()["bounce"]
    paragraphs = re.findall("<p[^>]*>([^<]*)", html.unescape(rules))
    assert paragraphs == ["पासा फेंको", f"{bounce.title}: {bounce.text}"]


def test_texts_stay_text_and_nothing_is_fetched():
    page = page_of(MARKUP, MARKUP, [sl.Question(MARKUP, MARKUP, ["<b>"])], MARKUP)
    assert page.count(html.escape(MARKUP)) >= 7
    assert (page.count("</style>"), re.findall("<script|<i>|<b>&|href=|src=|url\\(", page)) == (
        1,
        [],
    )


@pytest.mark.parametrize("preset", ["", *sl.presets()])
def test_the_command_prints_any_preset_with_its_rules(run, preset):
    run("print", "--preset", preset, "--out", "game.html")
    page = html.unescape(Path("game.html").read_text("utf-8"))
    assert Setup.of_preset(preset).game().instructions.split("\n\n")[-1] in page
    assert 'class="cards"' not in page


def test_it_does_not_write_over_the_game_file(run):
    Path("game.toml").write_text("size = 20")
    told = run("print", "--preset", "game.toml", "--out", "game.toml", status=2).stderr
    assert ("game.html" in told, Path("game.toml").read_text()) == (True, "size = 20")


@pytest.mark.parametrize(("squares", "pages"), [(150, 1), (151, 2), (300, 2), (301, 3)])
def test_a_tall_board_is_cut_between_its_rows(squares, pages):
    page = print_page(Setup(board=sl.Board(squares)))
    assert (page.count("<svg"), page.count('data-square="1"')) == (pages, 1)
