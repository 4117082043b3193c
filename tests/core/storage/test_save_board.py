import warnings

import attrs
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

import snakeladder as sl
from snakeladder._text import is_plain
from snakeladder.storage import save_board

DOCUMENTS = [".toml", ".JSON", ".yaml", ".yml"]
TABLES = [".csv", ".tsv", ".txt", ""]
BOARDS = [
    sl.Board(2),
    sl.Board.named("classic"),
    sl.Board(36, {35: 0, 9: 2}, {1: 36, 2: 9}, start=0, columns=6, name="Zoë 2"),
    sl.Board(30, ladders={1: 7}, start=4, name="From here to there"),
    sl.Board(30, {17: 4}, name="Start"),
]


@pytest.mark.parametrize("suffix", DOCUMENTS + TABLES)
@pytest.mark.parametrize("board", BOARDS)
def test_a_saved_board_loads_as_it_was(board, suffix, tmp_path):
    save_board(board, path := tmp_path / f"board{suffix}")
    loaded = sl.load_board(path)
    assert (loaded, loaded.labels) == (board, board.labels)
    assert (loaded.name, loaded.columns) == (board.name, board.columns)


@settings(max_examples=30)
@pytest.mark.parametrize("suffix", [".toml", ".json", ".yaml", ".csv", ".txt"])
@given(name=(st.text(max_size=9) | st.text('ab "\\#=,;/{}', max_size=9)).filter(is_plain))
@example(name="Top to tail")
def test_any_name_is_kept_or_warned_of(name, suffix, tmp_path):
    board, path = sl.Board(30, {17: 4}, name=name), tmp_path / f"board{suffix}"
    with warnings.catch_warnings(record=True) as warned:
        warnings.simplefilter("always")
        save_board(board, path)
    loaded = sl.load_board(path)
    assert loaded == board
    assert loaded.name.split() == ([] if warned else name.split())
    assert not warned or suffix in TABLES


def test_a_spreadsheet_is_given_no_formula(tmp_path):
    with pytest.warns(UserWarning, match="left out the name"):
        save_board(attrs.evolve(BOARDS[1], name="=A1"), tmp_path / "board.csv")
    assert "=" not in (tmp_path / "board.csv").read_text()


def test_a_suffix_that_names_no_board_file_is_refused(tmp_path):
    (picture := tmp_path / "board.svg").write_text("kept")
    with pytest.raises(sl.SaveError, match=r"ends in \.toml, \.json"):
        save_board(BOARDS[0], picture)
    assert picture.read_text() == "kept"
