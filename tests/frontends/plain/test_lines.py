"""A game's lines, comments and mended rolls, in plain mode and the commands."""

import json
from pathlib import Path

import pytest

import snakeladder as sl

FILE = "game.jsonl"


@pytest.fixture
def two_lines(folder, race):
    """A save whose first line Ada won, and whose second, the present one, Ben did."""
    sl.save(race(3, 3, 6).undo().roll(1).roll(6), FILE)


def winners(folder):
    return [career.name for career in folder.careers() for _ in range(career.wins)]


def test_an_ending_that_was_undone_can_be_redone_after_quitting_and_still_counts(run, folder):
    run("auto", "--seed", "1", "--save", FILE)
    played = sl.load(FILE)
    run("resume", FILE, typed=["undo"] * 3)
    assert (sl.load(FILE).step, winners(folder)) == (played.step - 3, [*played.state.winners])
    run("resume", FILE, typed=["redo"] * 3)
    assert sl.load(FILE) == played


def test_another_roll_after_an_undo_keeps_both_lines(run, race):
    sl.save(race(), FILE)
    said = run("resume", FILE, typed=["1", "2", "4", "u", "u", "5", "line", "line 1"]).stdout
    assert "Line 1, which parts after step 1, stops at step 3, with Ada on 6 and Ben" in said
    assert sl.load(FILE).lines == (race(1, 2, 4), race(1, 5))
    assert sl.load(FILE) == race(1, 2, 4)


@pytest.mark.parametrize("typed", ["redo", "line 1", "amend 3 6"])
def test_a_move_to_a_game_s_end_says_who_won(run, race, typed):
    won = race(3, 3, 6).undo()
    sl.save(won if typed == "redo" else won.roll(1), FILE)
    assert run("resume", FILE, typed=[typed]).stdout.count("Ada wins!") == 1


def test_a_finished_game_can_still_be_saved_by_name(run, race):
    sl.save(race(3, 3), FILE)
    run("resume", FILE, typed=["6", "save copy.jsonl"])
    assert sl.load("copy.jsonl") == race(3, 3, 6)


def test_a_rematch_before_the_end_is_refused_with_the_reason(run, race):
    sl.save(race(3), FILE)
    assert "once this game is over" in run("resume", FILE, typed=["rematch"]).stderr


def test_a_replay_counts_the_lines_that_part_at_one_step(run, race):
    sl.save(race(1).undo().roll(2).undo().roll(3), FILE)
    assert "It is one of 2 lines that part here." in run("replay", FILE, typed=["q"]).stdout


def test_the_html_replay_says_where_it_went(run, two_lines):
    assert "Wrote game.html." in run("replay", FILE, "--html", "game.html").stderr


def test_the_command_undo_loses_nothing(run, two_lines):
    run("undo", FILE, "--steps", "3", "--out", "back.jsonl")
    assert sl.load("back.jsonl").lines == sl.load(FILE).lines
    assert "Step 1 of 4" in run("show", "back.jsonl").stdout


def test_show_lists_the_lines_and_takes_any(run, two_lines):
    said = run("show", FILE).stdout
    assert "Line 1, which parts after step 2, ends at step 3: Ada wins." in said
    assert "Line 2, this one, ends at step 4: Ben wins." in said
    row = json.loads(run("show", FILE, "--line", "1", "--json").stdout)
    assert (row["line"], row["places"], len(row["lines"])) == (1, {"Ada": 1, "Ben": 2}, 2)
    assert "lines 1 to 2" in str(run("show", FILE, "--line", "0", status=1).exception)


def test_resume_takes_a_line(run, race, two_lines):
    run("resume", FILE, "--line", "1", typed=["undo", "2"])
    assert sl.load(FILE).lines == (race(3, 3, 6), race(3, 3, 1, 6), race(3, 3, 2))


def test_a_replay_marks_where_lines_part_and_changes_line(run, two_lines):
    before = Path(FILE).read_bytes()
    said = run("replay", FILE, "--line", "1", typed=["2", "", "line", "q"]).stdout
    assert "Line 2 parts here, and ends at step 4: Ben wins." in said
    assert "Line 2 ends at step 4: Ben wins. Line 1 ends at step 3: Ada wins." in said
    assert "Step 3 of 4, line 2 of 2. Ada rolled 1" in said
    assert Path(FILE).read_bytes() == before


def test_a_comment_in_a_replay_is_saved_and_leaves_the_save_where_it_was(run, two_lines):
    before = sl.load(FILE)
    typed = ["end", "comment A lucky six", "1", "comment Oops", "comment", "q"]
    run("replay", FILE, "--line", "1", typed=typed)
    assert sl.load(FILE) == before
    assert [dict(line.comments) for line in sl.load(FILE).lines] == [{3: "A lucky six"}, {}]
    assert "Comment: A lucky six" in run("replay", FILE, "--line", "1").stdout
    assert "Comment on step 3: A lucky six" in run("show", FILE, "--line", "1").stdout


def test_a_comment_never_changes_a_salvaged_file(run, race):
    Path(FILE).write_text(text := sl.dumps(race(1)) + "oops\n")
    assert "no save" in run("replay", FILE, "--salvage", typed=["comment Hm"]).stderr
    assert Path(FILE).read_text() == text


@pytest.mark.parametrize("typed", [["amend 1 2"], ["amend", "1", "2"]])
def test_a_real_roll_is_mended_from_far_back(run, race, typed):
    sl.save(race(1, 2, 4, 5), FILE)
    said = run("resume", FILE, typed=[*typed, "comment Mended"]).stdout
    assert "Ada now rolls 2, not 1. Of 3 later steps, 3 still fitted." in said
    game = sl.load(FILE)
    assert (game.lines, game.comments) == ((race(1, 2, 4, 5), race(2, 2, 4, 5)), {4: "Mended"})


def test_the_command_amend_says_how_much_still_fitted_and_mends_the_result(run, race, folder):
    sl.save(race(3, 3, 1), FILE)
    run("resume", FILE, typed=["6"])
    assert "Of 1 later step, 0 still fitted." in run("amend", FILE, "3", "--rolls", "6").stdout
    assert sl.load(FILE).lines == (race(3, 3, 1, 6), race(3, 3, 6))
    assert winners(folder) == ["Ada"]


@pytest.mark.parametrize(
    ("step", "rolls", "cause"),
    [
        *(("0", "1", "not a roll"), ("9", "1", "no step 9"), ("-1", "1", "no step -1")),
        *(("1", "3", "already has 3"), ("1", "7", "1 to 6"), ("1", "x", "not 'x'")),
    ],
)
def test_a_roll_that_cannot_be_mended_changes_nothing(run, race, step, rolls, cause):
    sl.save(race(3), FILE)
    assert cause in str(run("amend", "--rolls", rolls, "--", FILE, step, status=1).exception)
    assert sl.load(FILE).lines == (race(3),)


@pytest.mark.parametrize(("command", "same"), [("play", False), ("play same", True)])
def test_playing_on_has_new_dice_unless_asked_and_leaves_the_first_game(run, folder, command, same):
    run("play", "--players", "2", "--seed", "1", "--save", FILE, typed=[""] * 200)
    first, result = sl.load(FILE), winners(folder)
    files = {path: path.read_bytes() for path in (Path(FILE), *folder.path.iterdir())}
    told = run("replay", FILE, typed=["4", command, ""]).stderr
    assert ("the same as before" if same else "new dice") in told
    assert (sl.load(folder.unfinished().path).luck.seed == first.luck.seed) == same
    assert ({path: path.read_bytes() for path in files}, winners(folder)) == (files, result)
    rows = run(typed=["load", ""]).stdout.splitlines()
    assert len({row.partition(". ")[2] for row in rows if ": Ada and Ben" in row}) == 2


def test_load_names_the_preset_or_the_board(run):
    for setup in (["--preset", "strategy"], ["--board", "classic"], ["--board", "75"]):
        run("play", "--players", "2", *setup)
    said = run(typed=["load", "3", "quit"]).stdout
    for name in ("Strategy", "classic", "75 squares"):
        assert f"{name}, step 0: Ada and Ben" in said
    assert "Cards:" in said
