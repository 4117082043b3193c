"""What a player must read: the goal, a question, a square's words, a level's end, a stuck game."""

import pytest
from prompt_toolkit.utils import get_cwidth

import snakeladder as sl
from snakeladder.plugins.questions import Questions
from snakeladder.plugins.specials import Specials

SUM = sl.Question("What is 2 + 4?", "6", ["5", "7"])


def asking(race, *deck, **setup):
    """Ada stands at the ladder's foot, and has been asked a question."""
    return race(3, rules=[Questions(questions=deck)], **setup)


def card(player):
    """Its text, with no spaces, so that it does not matter where lines break."""
    inside = (line.split("│")[1] for line in player.lines if line.count("│") == 2)
    return "".join("".join(inside).split())


def panel(player):
    return " ".join(" ".join(line[60:] for line in player.lines[1:21]).split())


@pytest.mark.parametrize("rules", [[], ["loser"], ["coop"], ["cards", "capture", "safe", "pick"]])
@pytest.mark.parametrize("players", ["AB", "ABCDEF"])
def test_a_game_opens_with_its_own_goal_once_and_its_board_in_view(seat, rules, players):
    game = sl.Game.new(list(players), "classic", rules, seed=1)
    player, goal = seat(game), sl.goal(game.state, game.rules)
    assert panel(player).count(goal) == 1
    assert (card(player), goal in player.text) == ("", False)


def test_the_board_s_name_and_the_computers_are_marked(seat):
    players = ["Ada", sl.Computer("Bot", "easy"), sl.Computer("Wilhelmina Anne")]
    player = seat(sl.Game.new(players, sl.Board(30, name="Market day"), order="listed"))
    assert "Board: Market day" in player.lines[0]
    assert "A Ada 1 B Bot ⚙ easy 1 W Wilhelmina… ⚙ 1" in panel(player)


def test_a_choice_says_what_it_leads_to(seat, race):
    game = race(rules=["pick", "capture"]).roll(1, 1).choose(0).roll(1, 5)
    assert "1) Move by 1 to 2 sends Ada back to 1" in panel(seat(game))
    assert "sends Ada back to 1" in seat(game).press("c").text


def test_a_level_s_end_has_a_card_with_the_levels_won(seat, race):
    player = seat(race(3, 1, rules=["levels"])).press("d").type("6")
    assert card(player) == "Level1goestoAdaLevelswon:AAda1BBen0"
    assert card(player.press("x")) == ""


def test_a_story_is_on_a_card_and_not_below_it_too(seat):
    player = seat(sl.Game.new(["Ada", "Ben"], "starter", ["levels"], seed=1))
    assert ("supper" in card(player), player.text.count("supper")) == (True, 1)
    assert card(player.press("x")) == ""


@pytest.mark.parametrize("keys", ["enter", "space", "1", "3", "z"])
def test_no_other_key_is_taken_for_an_answer(seat, race, keys):
    game = asking(race, SUM)
    assert seat(game).press(keys).game == game


def test_an_answer_is_given_by_its_letter_its_own_digit_a_click_or_the_arrows(seat, race):
    game = asking(race, SUM)
    labels = [choice.label for choice in game.state.choices]
    key, downs = "ABC"[labels.index("6")], ["down"] * (labels.index("6") + 1)
    assert "Whatis2+4?" + "".join(map("".join, zip("ABC", labels, strict=True))) == card(seat(game))
    players = [seat(game).press(*keys) for keys in ([key], [key.lower()], "6", [*downs, "enter"])]
    for player in (*players, seat(game).click(f" {key}  6")):
        assert player.game.state.player("Ada").square == 14


def test_a_digit_of_a_longer_answer_gives_no_answer(seat, race):
    game = asking(race, sl.Question("What is 4 x 4?", "16", ["1", "6"]))
    player = seat(game).press("1", "6")
    assert (player.game, "Press A to C" in player.text) == (game, True)


@pytest.mark.parametrize("word", ["fruit ", "果物は何", "फल बताओ ", "ما هذا ", "מה זה "])
def test_the_longest_question_is_read_whole_in_any_script(seat, race, word):
    text = (word * 500)[:499] + "?"
    player = seat(asking(race, sl.Question(text, word + "1", [word + "2"])))
    assert "".join(text.split()) in card(player)
    assert card(player).count("1") == card(player).count("2") == 1
    assert {get_cwidth(line) for line in player.lines[:-1]} == {80}


def test_a_spacing_vowel_sign_takes_a_column_as_it_does_in_a_terminal(seat, race):
    player = seat(asking(race, sl.Question("नाम", "1", ["2"])))
    [row] = [row for row in player.cells if ("card heading", "न") in row]
    assert [char for style, char in row if style == "card heading"] == list("नाम")


def test_text_that_reads_leftward_has_its_lines_to_itself(seat, race):
    player = seat(asking(race, sl.Question("ما هذا؟", "قط", ["كلب"])))
    lines = [line for line in player.lines[:-3] if "ما" in line or "قط" in line]
    assert [(line[0], line[-1]) for line in lines] == [("│", "│")] * 2


def test_long_answers_are_scrolled_to(seat, race):
    answers = [letter * 499 + "." for letter in "wxyz"]
    player = seat(asking(race, sl.Question("q" * 500, answers[0], answers[1:])))
    assert ("q" * 500 in card(player), "[PgDn] More" in player.text) == (True, True)
    for choice in player.game.state.choices:
        assert choice.label in card(player.press("down"))
    assert "q" * 500 in card(player.press("pageup", "pageup"))


def test_the_right_answer_is_told_and_the_results_list_what_was_missed(seat, race):
    player = seat(asking(race, SUM)).press("5")
    assert "6" in card(player)
    for face in "3", "6":
        player.press("d").type(face).press("6")
        if face == "3":
            player.press("d").type("1")
    text = " ".join(player.results().text.split())
    assert "Ada got 0 of 1 right. What is 2 + 4?" in text
    assert "Ben got 1 of 1 right." in text


def test_a_computer_s_question_is_shown_with_its_verdict(seat, race):
    player = seat(asking(race, SUM, players=[sl.Computer("Bot"), "Ada"])).until("Ada to roll")
    assert "Botwasasked:Whatis2+4?Botis" in card(player)


def test_a_square_s_words_are_on_a_card_while_a_computer_waits_for_them_to_be_read(seat, race):
    words = "Name three fruits, and then three more."
    specials = Specials((sl.Special(3, words),))
    player = seat(race(players=["Ada", sl.Computer("Bot")], rules=[specials]))
    assert "3: Name three" in panel(player)
    player.press("d").type("2").wait(0)
    for _ in range(20):
        assert card(player.wait(0.1)) == "".join(words.split())
    player.until("Turn 2")


@pytest.mark.parametrize("first", ["Ada", sl.Computer("Ada")])
def test_a_stuck_game_says_so_and_offers_an_undo_or_a_rematch_in_place_of_roll(seat, first):
    rules = ["turn-limit:turns=1"]
    game = sl.Game.new([first, "Ben"], sl.Board(10), rules, "2d6", order="listed")
    player = seat(game.roll(4, 4)).press("d").type("4 4")
    assert all(part in card(player) for part in ("stuck", "[U]Undo", "[N]Rematch"))
    assert "Roll" not in player.lines[-1]
    assert player.press("space", "d").wait(5).wait(5).game.step == 2
    assert "[Space] Roll" in player.press("u").text
    assert seat(game.roll(4, 4).roll(4, 4)).press("n").game.step == 0
