import json
from pathlib import Path

import pytest

import snakeladder as sl
from snakeladder.analysis import design

SMALL = "design", "--squares", "30", "--rolls", "14"


def test_it_writes_the_board_and_its_picture(run):
    wishes = "--columns", "6", "--snakes", "3", "--ladders", "1", "--seed", "4"
    play = "--rule", "bounce,chain", "--dice", "1d4", "--weights", "1,1,2,2"
    result = run(*SMALL, *wishes, *play, "--out", "b.toml", "--svg", "b.svg")
    dice, board = sl.Dice.parse("1d4", [1, 1, 2, 2]), sl.load_board("b.toml")
    assert board == design(
        30, 3, 1, rolls=14, rules=["bounce", "chain"], dice=dice, seed=4, columns=6
    )
    assert Path("b.svg").read_text("utf-8") == board.to_svg()
    assert (result.stdout, board.columns) == ("", 6)
    assert "3 snakes and 1 ladder. One pawn takes 14 rolls" in result.stderr


def test_with_no_file_it_prints_the_board(run):
    board = sl.Board(**json.loads(run(*SMALL, "--json").stdout))
    assert run(*SMALL).stdout == f"{board}\n"


@pytest.mark.parametrize(
    ("arguments", "fault"),
    [
        (["--out", "kept", "--svg", "./kept"], "a file each"),
        (["--out", "kept", "--svg", "missing/b.svg"], "cannot write"),
        (["--out", "b.png", "--svg", "kept"], "name ends in"),
        (["--out", "kept", "--ladders", "0", "--rolls", "3"], "The nearest takes"),
    ],
)
def test_a_failure_leaves_every_file_as_it_was(arguments, fault, snakeladder, tmp_path):
    (tmp_path / "kept").write_text("kept")
    before = set(tmp_path.iterdir())
    assert fault in snakeladder(*SMALL, *arguments, fails=True).stderr
    assert (set(tmp_path.iterdir()), (tmp_path / "kept").read_text()) == (before, "kept")


def test_a_person_is_asked_before_a_file_is_overwritten(terminal):
    Path("b.toml").write_text("kept")
    terminal(*SMALL, "--out", "b.toml").sees("Overwrite it?").press("n", "enter").sees("Aborted")
    assert Path("b.toml").read_text() == "kept"
