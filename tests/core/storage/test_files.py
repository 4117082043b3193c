import io

import pytest

import snakeladder as sl
from snakeladder.storage import replacing


@pytest.fixture
def path(tmp_path):
    (path := tmp_path / "notes.txt").write_text("old")
    return path


def test_the_file_is_replaced_when_the_block_ends_even_if_that_closes_it(path):
    with replacing(path) as file, io.TextIOWrapper(file, "utf-8") as text:
        print("new", end="", file=text, flush=True)
        assert path.read_text() == "old"
    assert (path.read_text(), list(path.parent.iterdir())) == ("new", [path])


@pytest.mark.parametrize(
    ("raised", "seen"),
    [(KeyboardInterrupt, KeyboardInterrupt), (ValueError, ValueError), (OSError, sl.SaveError)],
)
def test_a_block_that_raises_leaves_the_old_file_and_no_draft(path, raised, seen):
    with pytest.raises(seen), replacing(path) as file:
        file.write(b"half")
        raise raised
    assert (path.read_text(), list(path.parent.iterdir())) == ("old", [path])


@pytest.mark.parametrize("name", ["", "no/such/folder", "nul\0"])
def test_a_path_that_cannot_be_a_file_is_refused(tmp_path, name):
    with pytest.raises(sl.SaveError, match="cannot write") as caught, replacing(tmp_path / name):
        pass
    assert (caught.value.code, list(tmp_path.iterdir())) == ("cannot-write", [])
