import subprocess
import sys
import warnings

import pytest

import snakeladder as sl
from snakeladder.storage import Autosave, SaveConflict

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
            assert path.read_text() == sl.dumps(game)


def test_two_programs_never_mix_their_steps(path):
    with Autosave(path) as first, Autosave(path) as second:
        first.write(GAME.at(1))
        second.write(GAME.at(1))
        with pytest.raises(SaveConflict, match="another program"):
            first.write(GAME.at(1).roll(1))
        second.write(GAME.at(2))
    assert sl.load(path) == GAME.at(2)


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


def test_a_full_disk_leaves_whole_steps_and_saving_resumes(path):
    resource = pytest.importorskip("resource")
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    with Autosave(path) as autosave:
        autosave.write(GAME.at(3))
        resource.setrlimit(resource.RLIMIT_FSIZE, (path.stat().st_size + 20, limits[1]))
        try:
            with pytest.raises(sl.SaveError, match="cannot write"):
                autosave.write(GAME.at(4))
        finally:
            resource.setrlimit(resource.RLIMIT_FSIZE, limits)
        assert sl.load(path) == GAME.at(3)
        autosave.write(GAME.at(5))
    assert sl.load(path) == GAME.at(5)
