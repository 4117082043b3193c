"""Game files, files of questions and the user's own folder, wherever a game is set up."""

import json
from pathlib import Path

import pytest

import snakeladder as sl

POND = 'title = "Duck pond"\nsize = 18\n[[special]]\nsquare = 7\ntext = "Quack"\n'
DECK = "Question,Answer,Wrong\nWhat hops?,frog,duck\n"


@pytest.fixture
def games(folder):
    (own := folder.path / "games").mkdir(parents=True)
    (own / "pond.toml").write_text(POND)
    (own / "garden.toml").write_text("squares = 12\nsnakes = [[9, 2]]")
    (own / "deck.csv").write_text(DECK)
    (own / "~$pond.xlsx").write_text("locked")
    return own


def begun(run, *options):
    run("auto", *options, "--rolls", "", "--save", "a.jsonl")
    return sl.load("a.jsonl")


def questions(game):
    return [question.text for question in sl.Preset("", "", rules=game.rules).questions]


def test_a_preset_is_a_name_or_a_file(run, games):
    Path("other.toml").write_text(POND.replace("18", "19"))
    for typed, squares in (("Pond", 18), ("pond.toml", 18), ("other.toml", 19), ("other", 19)):
        state = begun(run, "--preset", typed, "--rule", "overshoot").state
        assert (state.board.squares, state.marks[0].text) == (squares, "Quack")
    board = begun(run, "--board", "garden").state.board
    assert (board, board.name) == (sl.Board(12, {9: 2}), "garden")
    assert "did you mean 'pond'" in str(run("auto", "--preset", "pnod", status=1).exception)


def test_questions_go_with_any_game_in_place_of_a_rule_that_conflicts(run, games):
    game = begun(run, "--preset", "little-ones", "--questions", str(games / "deck.csv"))
    assert (game.state.rules, questions(game)) == (("overshoot", "questions"), ["What hops?"])
    asking = "--questions", str(games / "deck.csv"), "--rule", "questions:ask=every-go"
    game = begun(run, "--preset", "pond", *asking)
    assert game.state.rules == ("questions", "specials")
    assert (game.rules[0].ask, questions(game)) == ("every-go", ["What hops?"])


def test_a_file_that_has_a_name_of_ours_goes_by_its_whole_name(run, games):
    (games / "Story.toml").write_text(POND)
    assert begun(run, "--preset", "story").state.rules == ("levels", "overshoot")
    assert begun(run, "--preset", "Story.toml").state.board.squares == 18


def test_rules_and_plain_mode_list_them_and_say_which_cannot_be_played(run, games):
    (games / "broken.toml").write_text("size = 1")
    listing = run("rules")
    assert "pond: Board of 18 squares" in listing.stdout
    assert (str(games) in listing.stdout, "broken.toml" in listing.stderr) == (True, True)
    row = json.loads(run("rules", "--json").stdout)
    assert [preset["name"] for preset in row["presets"]] == [*sl.presets(), "garden", "pond"]
    assert [board["name"] for board in row["boards"]] == [*sl.boards(), "garden"]
    assert list(row["failed_files"]) == ["broken"]
    assert "pond: Board" in run(typed=["presets", "quit"]).stdout


def test_the_screen_offers_them_and_remembers_them(seat, games):
    game = seat().press("n").point_at("Duck pond").press("s").game
    assert seat().press("n", "enter").game.state.marks == game.state.marks != ()
    player = seat().form().point_at("Board").press(*["left"] * 2)
    assert "garden (12 squares)" in player.text
    player.press("s")
    assert seat().press("n", "enter").game.state.board == sl.Board(12, {9: 2})


def test_files_are_remembered_from_whatever_folder(seat, tmp_path, monkeypatch):
    Path("pond.toml").write_text(POND + "[[special]]\nsquare = 9\naction = 'question'")
    Path("deck.csv").write_text(DECK)
    player = seat().press("n", "o").type("pond.toml").press("escape")
    player.press("end", "enter").point_at("Your questions").press("enter").type("deck.csv")
    assert "Your questions" in player.press("escape").text
    player.press("s")
    monkeypatch.chdir(tmp_path / "home")
    game = seat().press("n", "enter").game
    assert (game.state.board.squares, questions(game)) == (18, ["What hops?"])


def test_a_rule_that_needs_a_file_is_not_a_tick(seat):
    labels = [row.label for row in seat().form().press("end", "enter").shell.scene.rows()]
    assert len(labels) > 5
    assert not [label for label in labels if sl.variants()["specials"].title in label]
