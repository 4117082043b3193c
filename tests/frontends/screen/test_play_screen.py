"""The screens of a game: playing it, and its end."""

import attrs
import pytest
from prompt_toolkit.utils import get_cwidth

import snakeladder as sl

BOT = ("Ada", sl.Computer("Bot"))


@attrs.frozen
class Faulty:
    name = "faulty"

    @sl.hookimpl
    def after_move(self, player):
        if player == "Bot":
            raise ValueError("oops")


def test_the_turn_the_player_the_scores_and_the_roll_are_shown(seat, race):
    player = seat(race(3, 1, rules=["turn-limit:turns=5"]))
    assert " ".join(player.lines[0].split()).endswith("Turn 2, 4 turns left Ada to roll")
    assert player.lines[2].split()[-3:] == ["▸A", "Ada", "14"]
    assert player.lines[3].split()[-3:] == ["B", "Ben", "2"]
    assert "Last roll B" in player.text
    assert "Ben rolled 1 and moved to 2." in player.text


@pytest.mark.parametrize("key", ["x", "1", "tab", "f5", "é", "\x00", "up"])
def test_a_wrong_key_changes_nothing(seat, race, key):
    player = seat(race(3))
    before = player.text
    assert player.press(key).text == before


def test_a_wrong_die_gets_a_hint_and_the_question_stays(seat, race):
    player = seat(race()).press("D").type("9")
    assert "A die shows 1 to 6, not 9." in player.text
    assert player.press("backspace").type("x3").game.last_events[0] == sl.Rolled("Ada", (3,), True)


def test_choices_are_numbered_and_marked_on_their_squares(seat, race):
    player = seat(race(rules=["pick"]).roll(1, 2))
    assert "2) Move by 2 to 3" in player.text
    bottom_row = player.lines[5]
    assert (bottom_row[8:11], bottom_row[14:17]) == (" 1 ", " 2 ")
    assert player.press("space", "7").game.step == 1
    assert player.press("2").game.state.players[0].square == 3


def test_any_of_many_choices_is_reached_with_the_arrows(seat):
    game = sl.Game.new(list("ABCDEFGH"), "hundred", ["coop", "pick"], seed=1).roll(1, 2)
    player = seat(game).press("up")
    assert "24 of 24" in player.text
    assert game.state.choices[-1].label in player.text
    listed = player.click("See all 24").text + player.press("home").text
    assert all(f"{n}) {choice.label}" in listed for n, choice in enumerate(game.state.choices, 1))
    assert player.press("end", "enter").game.last_events[0].index == 23
    assert player.press("u", "c", "5").game.last_events[0].index == 4


def test_no_line_of_a_choice_is_a_bare_number(seat):
    game = sl.Game.new(["Ada", "Gita"], "hundred", ["coop", "pick"], seed=1).roll(2, 6)
    panel = [line[60:].strip() for line in seat(game).lines[1:-3]]
    assert "to 9" in panel
    assert not any(line.isdecimal() for line in panel)


def test_the_view_stays_with_a_pawn_until_its_move_has_been_seen(seat):
    board = sl.Board(400, ladders={2: 355})
    player = seat(sl.Game.new(["Ada", "Ben"], board, order="listed")).press("d").type("1")
    assert "356" in player.wait(0).wait(1).text
    assert "356" not in player.wait(1).text
    assert "A on 355" in player.text


def test_keys_and_the_wheel_scroll_a_large_board_until_the_next_step(seat):
    player = seat(sl.Game.new(["Ada", "Ben"], sl.Board(400), order="listed"))
    start = player.text
    assert "399" in player.press(*["pageup"] * 9).text
    assert player.press(*["pagedown"] * 9).text == start
    assert player.press("up").text != start
    assert player.click_at(5, 5, button=65).text == start
    assert "399" not in player.press(*["pageup"] * 9, "space").text


def test_undo_and_redo_pass_over_the_computers_replies(seat, race):
    player = seat(race(players=BOT)).press("space").until("Turn 2")
    assert player.press("u").game.step == 0
    assert "There is nothing to undo." in player.press("U").text
    assert player.press("r").game.step == 2


def test_a_computer_that_fails_is_reported_and_the_game_is_kept(seat, race):
    player = seat(race(players=BOT, rules=[Faulty()])).press("space").until("oops")
    assert "Try again" in player.text
    assert player.game.step == 1
    assert player.press("u").game.step == 0


def test_a_game_whose_rule_is_missing_undoes_but_does_not_roll(seat, race):
    player = seat(sl.loads(sl.dumps(race(3, rules=[Faulty()]))))
    assert "needs the rule faulty" in player.press("space").text
    assert player.press("u").game.step == 0


def test_a_pawn_walks_and_climbs_before_the_result_is_told(seat, race):
    player = seat(race(), animation=True).press("d").type("3").wait(0)
    places = []
    while "Ada is moving" in player.text:
        assert "Ada rolled 3..." in player.text
        places.append(player.shell.scene.snapshot().frame.places[0])
        player.wait(0.05)
    assert list(dict.fromkeys(p for p in places if isinstance(p, int))) == [1, 2, 3, 4, 14]
    assert {p.origin for p in places if not isinstance(p, int)} == {4}
    assert "climbed ladder L1 to 14" in player.text


@pytest.mark.parametrize("key", ["space", "x"])
def test_a_key_skips_the_animation_and_rolls_nothing(seat, race, key):
    player = seat(race(), animation=True).press("space", key)
    assert "Ben to roll" in player.text
    assert player.game.step == 1


def test_saving_asks_before_it_overwrites(seat, race, tmp_path):
    (file := tmp_path / "old.jsonl").write_text("precious")
    player = seat(race(3)).press("s").type("old.jsonl")
    assert "Overwrite it?" in player.text
    player.press("enter", "n")
    assert file.read_text() == "precious"
    player.press("s").type("old.jsonl").press("Y")
    assert sl.load(file) == race(3)


def test_a_folder_that_cannot_be_written_is_told_of_once_and_play_goes_on(seat, race, folder):
    folder.path.write_text("a file is in the way")
    player = seat(race()).press("x")
    assert "You can play on." in player.text
    assert "You can play on." not in player.press("space").text
    assert "NOT SAVED" in player.lines[0]
    folder.path.unlink()
    assert "NOT SAVED" not in player.press("space").text
    assert folder.unfinished().step == 2


def test_the_instructions_hold_the_active_rules_the_formula_and_the_keys(seat, race):
    text = seat(race(rules=["points:ladder=7", "bounce"]), size=(80, 40)).press("?").text
    assert all(part in text for part in ("Bounce", "7 x ladders", "[W] Win chances"))
    assert "Capture" not in text


def test_names_in_any_script_line_up_and_markup_stays_text(seat, race):
    player = seat(race(3, players=["小明" * 20, "<b>&[/]", "Zoe\u0308"]))
    assert "<b>&[/] to roll" in player.lines[0]
    assert {get_cwidth(line) for line in player.lines[:-1]} == {80}
    assert [line.split()[-1] for line in player.lines[2:5]] == ["14", "1", "1"]


def test_the_end_sums_up_this_game_and_all_games(seat, race):
    for _ in range(2):
        player = seat(race(3, 6)).press("d").type("6")
    assert "Ada wins!" in player.lines[0]
    rows = [" ".join(line.split()) for line in player.results().lines]
    assert "1st A Ada 2 0 1 20 2 0 40" in rows
    assert "2nd B Ben 1 1 0 2 0 2 4" in rows
    assert "Head to head: Ada 2, Ben 0." in rows
    assert "New game" in player.press("enter").text


@pytest.mark.parametrize("keys", ["4", "0", "c4", "c0"])
def test_a_digit_that_is_no_choice_says_which_are(seat, race, keys):
    game = race(rules=["pick"]).roll(1, 2)
    player = seat(game).press(*keys)
    assert "Press 1 to 3: the key in front of your choice." in player.text
    assert player.game == game
    assert player.press("3").game == game.choose(2)
