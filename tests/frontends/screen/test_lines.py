"""Nothing that was played is lost on the screen: redo, other lines, comments and mended rolls."""

import pytest

import snakeladder as sl


@pytest.fixture
def forked(race, folder):
    """A save of two lines, which part after step 2. Ada won the first, and it is on the second."""
    folder.path.mkdir(exist_ok=True)
    sl.save(race(3, 1, 6).undo().roll(1).roll(2), path := folder.path / "forked.jsonl")
    return path


def words(player):
    return " ".join(player.text.replace("│", " ").split())


def test_redo_works_after_quitting(seat, race):
    seat(race(3, 1, 6)).press("u", "u").shell.session.close()
    assert seat().press("c", "r", "r").game == race(3, 1, 6)


def test_a_replay_marks_where_lines_part_and_changes_line(seat, forked):
    player = seat().press("l", "r", "right", "right")
    assert "Step 2 of 4, Line 2 of 2" in player.lines[0]
    assert ("2├" in player.text, "Line 1 parts here" in player.text) == (True, True)
    assert "Step 3 of 3, Line 1 of 2" in player.press("o").lines[0]
    assert all(told in words(player) for told in ("Line 1 ", "Line 2 ", "part after step 2"))
    assert sl.load(forked).line == 1


def test_a_game_of_one_line_has_no_other(seat, race):
    player = seat(race(3)).press("v")
    assert "[O]" not in player.text
    assert "only one line" in player.press("o").text


def test_a_comment_is_saved_marked_shown_and_removed(seat, forked):
    player = seat().press("l", "r", "right", "c").type("<b>Lucky</b> quest")
    assert ('1"' in player.text, "Comment: <b>Lucky</b> quest" in player.text) == (True, True)
    assert sl.load(forked).comments == {1: "<b>Lucky</b> quest"}
    assert "Lucky" not in player.press("c", "backspace", "enter").text
    assert sl.load(forked).comments == {}


def test_a_comment_from_the_results_goes_into_the_game_s_own_save(seat, race):
    player = seat(race(3, 1, 6)).press("space", "r", "c").type("Well begun").press("escape")
    assert "Game over" in player.wait(0).text
    assert sl.load(player.shell.session.path).comments == {0: "Well begun"}


def test_a_roll_is_fixed_from_far_back_without_typing_the_rest_again(seat, race):
    player = seat(race(1, 1, 1, 1, 2, 2)).press("f").point_at("Step 1:").press("enter").type("9")
    assert "A die shows 1 to 6, not 9." in player.text
    player.press("backspace").type("3").wait(0)
    assert (player.game, player.game.lines[0]) == (race(3, 1, 1, 1, 2, 2), race(1, 1, 1, 1, 2, 2))
    assert "5 later steps" in words(player)
    assert "real dice" in seat(race().roll()).press("f").text


@pytest.mark.parametrize(("key", "told"), [("p", "new dice"), ("d", "dice are the same")])
def test_playing_on_says_which_dice_and_leaves_the_first_file_alone(seat, forked, key, told):
    before = forked.read_bytes()
    player = seat().press("l", "r", "right", key)
    assert told in player.text
    same = player.press("space").game.luck.seed == sl.load(forked).luck.seed
    assert (same, forked.read_bytes()) == (key == "d", before)


def test_load_tells_games_and_lines_apart(seat, forked, folder):
    seat().press("l", "r", "right", "p", "space", "m")
    strategy = sl.presets()["strategy"]
    sl.save(sl.Game.new(list("ABCD"), strategy.board, strategy.rules), folder.new_path())
    text = seat().press("l").text
    assert all(part in text for part in ("Strategy", "20 squares", "line 2 of 2", "line 3 of 3"))
