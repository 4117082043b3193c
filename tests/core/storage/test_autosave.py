import errno
import os
import shutil
import subprocess
import sys
import warnings
from io import FileIO
from pathlib import Path

import pytest

import snakeladder as sl
from snakeladder import _limits
from snakeladder.storage import Autosave, SaveConflict, _autosave

GAME = sl.Game.new(["Ada", "Ben"], seed=3).play_out()


@pytest.fixture
def path(tmp_path):
    return tmp_path / "game.jsonl"


def test_the_file_follows_rolls_undos_branches_and_other_games(path):
    other = sl.Game.new(["Cleo"], seed=1)
    course = [GAME.at(2), GAME.at(3), GAME.at(9), GAME.at(4), GAME.at(4).roll(1), GAME, other]
    with Autosave(path) as autosave:
        for game in course:
            autosave.write(game)
            assert sl.load(path) == game
    assert path.read_text() == sl.dumps(other)


def test_the_file_keeps_steps_that_the_last_game_written_does_not_know(path):
    start = GAME.at(2).trimmed()
    with Autosave(path) as autosave:
        for game in (start.roll(1), start.roll(2).comment("Two"), start.roll(1).roll(3), start):
            before = path.read_bytes() if path.exists() else b""
            autosave.write(game)
            assert path.read_bytes().startswith(before)
            assert sl.load(path) == game
    assert sl.load(path).lines[1].comments == {3: "Two"}
    assert sl.load(path).lines == (start.roll(1).roll(3), start.roll(2))


def test_a_comment_goes_only_when_it_is_taken_back(path):
    remarked = GAME.comment("Well played")
    with Autosave(path) as autosave:
        for game, kept in ((remarked, 1), (GAME, 1), (remarked.comment(""), 0)):
            autosave.write(game)
            assert len(sl.load(path).comments) == kept


def test_a_game_that_only_goes_on_has_only_its_events_and_a_trimmed_one_is_cut(path):
    game = GAME.at(0).trimmed()
    with Autosave(path) as autosave:
        for _ in range(3):
            autosave.write(game := game.roll())
        assert len(path.read_bytes().splitlines()) == len(game.events)
        autosave.write(game.undo().trimmed())
    assert sl.load(path).last_step == 2


def test_two_programs_never_mix_their_steps(path):
    with Autosave(path) as first, Autosave(path) as second:
        first.write(GAME.at(1))
        second.write(GAME.at(1))
        with pytest.raises(SaveConflict, match="another program"):
            first.write(GAME.at(1).roll(1))
        second.write(GAME.at(2))
    assert sl.load(path) == GAME.at(2)


def edit_in_place(path):
    path.write_bytes(path.read_bytes().replace(b"Ada", b"Eve"))
    os.utime(path, (0, 0))


@pytest.mark.parametrize("change", [Path.unlink, edit_in_place, lambda p: sl.save(GAME, p)])
def test_a_file_that_has_changed_is_noticed_with_no_new_step_and_left_alone(path, change):
    with Autosave(path) as autosave:
        autosave.write(GAME.at(3))
        change(path)
        before = [file.read_bytes() for file in path.parent.iterdir()]
        with pytest.raises(SaveConflict) as caught:
            autosave.write(GAME.at(3))
    assert caught.value.code == "conflict"
    assert [file.read_bytes() for file in path.parent.iterdir()] == before


def test_a_new_time_alone_is_no_conflict(path):
    with Autosave(path) as autosave:
        autosave.write(GAME.at(3))
        os.utime(path, (0, 0))
        autosave.write(GAME.at(4))
    assert sl.load(path) == GAME.at(4)


def test_closing_lets_the_file_be_taken_back(path):
    autosave = Autosave(path)
    autosave.write(GAME.at(3))
    sl.save(GAME, path)
    autosave.close()
    autosave.write(GAME.at(4))
    assert sl.load(path) == GAME.at(4)


def test_on_a_drive_whose_file_ids_change_on_a_rename(path, monkeypatch):
    rename = Path.replace

    def rename_a_copy(source, target):
        return rename(Path(shutil.copy(source, f"{source}.copy")), target)

    monkeypatch.setattr(Path, "replace", rename_a_copy)
    with Autosave(path) as first, Autosave(path) as second:
        first.write(GAME.at(1))
        first.write(GAME.at(2))
        second.write(GAME.at(2))
        with pytest.raises(SaveConflict):
            first.write(GAME.at(3))
        second.write(GAME.at(4))
    assert sl.load(path) == GAME.at(4)


def test_nothing_is_written_past_the_size_that_loads(path, monkeypatch):
    game = GAME.at(4).trimmed()
    monkeypatch.setattr(_limits, "SAVE_BYTES", len(sl.dumps(game)))
    with Autosave(path) as autosave:
        autosave.write(game)
        for write in (autosave.write, Autosave(path).write, lambda game: sl.save(game, path)):
            with pytest.raises(sl.SaveError, match="a save is at most") as caught:
                write(game.roll())
            assert (caught.value.code, sl.load(path)) == ("too-big", GAME.at(4))


def test_a_killed_program_leaves_every_finished_step(path):
    program = """
import sys, snakeladder as sl
game, autosave = sl.Game.new(["Ada"], sl.Board(20000), seed=1), sl.storage.Autosave(sys.argv[1])
while True:
    autosave.write(game := game.roll(1))
    print(game.step, flush=True)
"""
    with subprocess.Popen([sys.executable, "-c", program, path], stdout=subprocess.PIPE) as child:
        told = [child.stdout.readline() for _ in range(200)]
        child.kill()
        told += child.stdout.readlines()
    with warnings.catch_warnings(action="ignore"):
        assert sl.load(path).step >= int(told[-1]) >= 200
    assert list(path.parent.iterdir()) == [path]


def test_a_full_disk_leaves_whole_steps_and_saving_resumes(path, monkeypatch):
    class NearlyFull(FileIO):
        def write(self, data):
            if self.tell() >= room:
                raise OSError(errno.ENOSPC, "No space left on device")
            return super().write(data[: room - self.tell()])

    with Autosave(path) as autosave:
        autosave.write(game := GAME.at(3).trimmed())
        room = path.stat().st_size + 20
        with monkeypatch.context() as patch:
            patch.setattr(_autosave, "FileIO", NearlyFull)
            with pytest.raises(sl.SaveError, match="cannot write") as caught:
                autosave.write(game := game.roll())
        assert (caught.value.code, sl.load(path)) == ("cannot-write", GAME.at(3))
        autosave.write(game.roll().undo())
    assert sl.load(path).redo() == GAME.at(5)
