"""The screens before a game: welcome, new game, house rules and the list of saves."""

import json
import re
import threading

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from prompt_toolkit.utils import get_cwidth

import snakeladder as sl
from snakeladder.frontends._shared.settings import Settings, read_settings


def options(game):
    return {rule.name: dict(rule.options) for rule in game.setup.rules}


def test_the_defaults_start_a_game_in_two_keys(seat):
    state = seat().press("n", "s").game.state
    assert (state.names, state.board.squares, state.rules) == (("Ada", "Ben"), 50, ())


def test_a_first_game_asks_for_names_and_later_ones_remember_them(seat):
    player = seat().press("n", "down", "enter")
    assert "Name of player 1: Ada" in player.text
    assert player.type("Mum").type("Max").press("enter").game.state.names == ("Mum", "Max")
    player = seat().press("n").click("Quick")
    assert (player.shell.prompt, "Mum" in player.text) == (None, True)
    assert seat().press("n", "enter").game.state.rules == ("bounce", "extra-roll")


def test_the_board_that_is_previewed_is_played_and_its_jumps_leave_their_rows(seat):
    player = seat(size=(140, 45)).form().point_at("Board").press("enter").type("60")
    first = player.shell.scene.board()
    board = player.point_at("Shuffle").press("enter").shell.scene.board()
    assert (board != first, board.summary in player.text) == (True, True)
    assert player.press("s").game.state.board == board
    assert all(board.position(a)[0] != board.position(b)[0] for a, b in board.jumps.items())


def test_a_narrow_window_previews_the_board_on_request_or_says_why_not(seat, tmp_path):
    (file := tmp_path / "mine.toml").write_text("squares = 12\nsnakes = [[9, 2]]")
    player = seat().form().point_at("Board").press("enter").type("mine.toml")
    assert "12 squares with 1 snake" in player.press("v").text
    player.press("escape", "s")
    file.unlink()
    assert "mine.toml" in seat().press("n").text


def test_the_last_setup_is_remembered(seat):
    player = seat().form().point_at("Add a player").press("enter").type("Quinn")
    player.point_at("Board").press("enter").type("64").point_at("Snakes").press("enter").type("9")
    player.point_at("Dice").press("enter").type("d8")
    player.point_at("Turn limit").press("enter", "down", "left", "s")
    game = seat().press("n", "enter").game
    assert game.state.names == ("Ada", "Ben", "Quinn")
    assert (game.state.board.squares, len(game.state.board.snakes)) == (64, 9)
    assert (game.state.dice, options(game)) == (sl.Dice(1, 8), {"turn-limit": {"turns": 19}})


@pytest.mark.parametrize(
    ("row", "answer", "hint"),
    [
        ("Ada", "Ben", "Two players are named Ben."),
        ("Ada", " ", "A name cannot be empty."),
        ("Board", "5", "10 to 10,000 squares"),
        ("Board", "clasic", "did you mean 'classic'?"),
        ("Board", "no/such.toml", "no/such.toml"),
        ("Dice", "lots", "written like 1d6"),
    ],
)
def test_a_wrong_value_gets_a_hint_in_place(seat, row, answer, hint):
    player = seat().form().point_at(row).press("enter").type(answer)
    assert hint in player.text
    assert player.shell.prompt.answer.text == answer
    assert player.press("escape", "s").game.state.names == ("Ada", "Ben")


def test_control_characters_cannot_be_typed_into_a_name(seat):
    player = seat().form().press("down", "enter")
    player.press("\x1b[200~E\x1b\n\u202eve\x1b[201~")
    assert player.press("enter", "s").game.state.names[0] == "Eve"


def test_a_board_comes_from_a_file(seat, tmp_path):
    (tmp_path / "mine.toml").write_text("squares = 12\nsnakes = [[9, 2]]")
    player = seat().form().point_at("Board").press("enter").type("mine.toml")
    assert player.press("s").game.state.board == sl.Board(12, {9: 2})


def test_a_setup_that_cannot_be_played_is_refused_on_the_form(seat):
    player = seat().form().point_at("Ben").press("delete").point_at("Loser").press("enter", "s")
    assert "two or more players" in player.text
    assert player.shell.session is None


def test_a_rule_that_was_ticked_by_hand_stays_when_the_computer_leaves(seat):
    player = seat().form().point_at("House rules").press("enter").point_at("Pick").press("enter")
    player.press("escape", "home").point_at("Ben").press("right", "left")
    assert player.press("s").game.state.rules == ("pick",)


def test_help_that_does_not_fit_says_so(seat):
    assert "…" in seat(size=(60, 14)).press("n", "down").text
    assert "…" not in seat(size=(140, 45)).press("n", "down").text


def test_a_computer_brings_the_rule_that_gives_it_choices(seat):
    player = seat().form().point_at("Ben").press("right")
    assert "Pick" in player.text
    assert "Pick" not in player.press("left").text
    game = player.press("right", "s").game
    assert (game.state.players[1].computer, game.state.rules) == ("normal", ("pick",))


def test_modes_combine_unless_they_conflict(seat):
    player = seat().form()
    for mode in ("Loser", "Continuous levels", "Co-op"):
        player.point_at(mode).press("space")
    assert "Loser is now off: a team wins or loses together." in player.text
    assert player.press("s").game.state.rules == ("coop", "levels")
    assert seat().form().point_at("Race").press("enter", "s").game.state.rules == ()


def test_house_rules_come_with_their_options(seat):
    player = seat().form().press("end", "enter").point_at("Three sixes")
    player.press("enter", "down", "right").point_at("Entry").press("enter", "down", "enter")
    assert "Face must be a whole number from 1 to 1000." in player.type("0").text
    player.press("backspace").type("2").press("escape", "s")
    assert options(player.game)["entry"] == {"face": 2}
    assert options(player.game)["three-sixes"] == {"penalty": "restart"}


def test_the_instructions_scroll_to_the_last_rule(seat):
    player = seat().press("i")
    assert "More below" in player.text
    assert "Three sixes" in player.press(*["pagedown"] * 20).text
    assert "More below" not in player.text
    assert "More below" in player.press("up").text


def test_continue_takes_up_the_unfinished_game(seat, race):
    assert "There is no unfinished game." in seat().press("c").text
    seat(race(3)).press("escape")
    assert seat().press("c").game == race(3)


def test_a_long_list_of_saves_fills_in_under_the_cursor(seat, race, folder):
    for seed in range(70):
        sl.save(race(3, seed=seed), folder.new_path())
    player = seat().press("l", "end")
    assert len(player.shell.scene.rows()) < 70
    assert "▸ Open a file" in player.wait(1).wait(1).text
    assert len(player.shell.scene.rows()) == 71


def test_keys_work_while_the_statistics_are_counted(seat, race, folder, monkeypatch):
    careers, go_on = type(folder).careers, threading.Event()
    monkeypatch.setattr(type(folder), "careers", lambda self: go_on.wait() and careers(self))
    ending = seat(race(3, 1)).press("d").type("6").results()
    menu = seat().press("s")
    assert ("..." in ending.text, "Counting" in menu.text) == (True, True)
    go_on.set()
    assert re.search(r"Ada +1 +0 +20", menu.until("Total score").text)
    assert re.search(r"Ada .* 1 +0 +20", ending.until("Head to head").text)


def test_a_damaged_save_is_listed_beside_the_others_and_can_be_salvaged(seat, race, folder):
    seat(race(3)).press("escape")
    text = sl.dumps(race(1, 2, 3, seed=2)).replace('"faces": [3]', '"faces": "3"')
    (bad := folder.path / "bad.jsonl").write_text(text)
    player = seat().press("l")
    assert "step 1: Ada and Ben" in player.text
    assert "Step 0 of 2" in player.point_at("bad").press("enter").text
    assert player.press("end", "p", "space").game.step == 4
    assert bad.read_text() == text


def test_a_named_save_is_listed_once_and_any_file_can_be_opened(seat, race):
    player = seat(race(3)).press("s").type("Sunday").press("escape", "l")
    assert player.text.count("Ada and Ben") == 1
    assert "Sunday" in player.text
    sl.save(race(1, 1), "other.jsonl")
    assert player.press("end", "enter").type("other.jsonl").game == race(1, 1)


def test_the_theme_is_remembered(seat):
    seat().press("t")
    assert "Theme: night" in seat().text


def test_settings_of_format_1_open(folder):
    plan = {"seats": [{"name": "Bot", "computer": "easy"}], "rules": {"entry": {"face": "2"}}}
    folder.path.mkdir(exist_ok=True)
    stored = {"format": 1, "theme": "night", "animation": False, "chances": 7, "plan": plan}
    (folder.path / "settings.json").write_text(json.dumps(stored))
    read = read_settings(folder)
    assert (read.theme, read.animation, read.chances) == ("night", False, True)
    assert (read.last_setup.seats[0].computer, read.last_setup.rules) == ("easy", plan["rules"])


@pytest.mark.parametrize(
    "text",
    [
        "",
        "[]",
        "[" * 10_000,
        '{"format": 2, "theme": "night"}',
        '{"format": 1, "plan": 3}',
        '{"format": 1, "plan": {"seats": []}}',
        '{"format": 1, "plan": {"board": "\\u001b[2J"}}',
    ],
    ids=lambda text: text[:40],
)
def test_damaged_settings_give_the_defaults(folder, text):
    folder.path.mkdir(exist_ok=True)
    (folder.path / "settings.json").write_text(text)
    assert read_settings(folder) == Settings()


KEYS = [*"nclisdurgpwathv?x129+", "escape", "up", "left", "right", "end", *["enter", "down"] * 3]


@settings(
    max_examples=12,
    deadline=None,
    derandomize=True,
    suppress_health_check=list(HealthCheck),
)
@given(
    st.sampled_from([(), ("n",), ("n", "enter"), ("n", "s"), ("l", "r")]),
    st.lists(st.sampled_from(KEYS), min_size=20, max_size=60),
    st.tuples(st.integers(1, 130), st.integers(1, 50)) | st.sampled_from([(80, 24), (60, 14)]),
)
def test_no_keys_in_no_window_break_the_screen(seat, opening, keys, size):
    player = seat(size=size, animation=True).press(*opening)
    for key in keys:
        lines = player.press(key).wait(0.3).lines
        assert all(get_cwidth(line) == size[0] for line in lines)


def test_the_smallest_window_keeps_room_for_the_presets(seat):
    text = seat(size=(60, 14)).press("n").text
    assert all(title in text for title in ("Plain race", "Little ones", "The first pawn"))
