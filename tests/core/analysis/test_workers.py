"""A rule from a file plays in other processes, with no set-up there."""

import multiprocessing
import pickle
import re
import shutil
import subprocess
import sys
from concurrent.futures import Executor, Future, ProcessPoolExecutor

import pytest

import snakeladder as sl
from snakeladder.analysis import analyze, simulate, win_chances


@pytest.fixture
def game(root, own_registry):
    sl.load_plugin(root / "docs" / "examples" / "unlucky.py")
    assert sl.plugin_files()[-1].endswith("unlucky.py")
    return sl.Game.new(["Ada", "Ben"], rules=["unlucky", "cards"], seed=1)


@pytest.mark.parametrize("start", sorted({*multiprocessing.get_all_start_methods()} - {"fork"}))
def test_a_fresh_pool(game, start):
    with ProcessPoolExecutor(1, multiprocessing.get_context(start)) as pool:
        assert simulate(game, 60, executor=pool) == simulate(game, 60)


def test_a_batch_that_fails_is_reported_without_waiting_for_an_earlier_one(game):
    class Stalled(Executor):
        first = True

        def submit(self, *_):
            future, is_first, self.first = Future(), self.first, False
            if not is_first:
                future.set_exception(MemoryError())
            return future

    with pytest.raises(MemoryError):
        simulate(game, 500, executor=Stalled())


def test_the_manual_s_recipe_for_dask(game, root, tmp_path):
    [recipe] = re.findall("```python\n(.*?)```", (root / "docs/analysis.md").read_text(), re.S)
    (tmp_path / "recipe.py").write_text(recipe)
    shutil.copy(root / "docs" / "examples" / "unlucky.py", tmp_path)
    told = subprocess.check_output([sys.executable, "recipe.py"], cwd=tmp_path, text=True)
    assert told == f"{simulate(game, 400)}\n"


def test_a_loaded_rule_is_solved_once_however_often_it_is_unpickled(game):
    small = sl.Game.new(["Ada", "Ben"], "hundred", ["unlucky"], dice="1d20", seed=1)
    assert win_chances(small, quick=True).method == "sampled"
    solved = win_chances(small)
    assert solved.method == "exact"
    # A quick answer is exact only if the solution has been kept.
    for sent in [(small,), (small.state, small.rules)]:
        assert win_chances(*pickle.loads(pickle.dumps(sent)), quick=True) == solved


def test_a_loaded_rule_is_solved_again_when_its_class_is_changed(tmp_path, own_registry):
    (tmp_path / "strider.py").write_text(
        "import attrs, snakeladder as sl\n"
        "@attrs.frozen\n"
        "class Strider:\n"
        "    name, stride = 'strider', 1\n"
        "    @sl.hookimpl\n"
        "    def widen_moves(self, moves):\n"
        "        return [sl.Move(m.player, m.origin, self.stride) for m in moves]\n"
    )
    sl.load_plugin(tmp_path / "strider.py")
    [strider] = sl.Game.new(["A"], sl.Board(13), ["strider"]).rules
    for stride, rolls in [(1, 12), (3, 4)]:
        type(strider).stride = stride
        for given in (strider, "strider"):
            found = analyze(sl.Game.new(["A"], sl.Board(13), [given]))
            assert found.mean_rolls == pytest.approx(rolls)
