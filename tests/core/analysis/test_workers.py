"""A rule from a file plays in other processes, with no set-up there."""

import multiprocessing
import re
import shutil
import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor

import pytest

import snakeladder as sl
from snakeladder.analysis import simulate


@pytest.fixture
def game(root, own_registry):
    sl.load_plugin(root / "docs" / "examples" / "unlucky.py")
    assert sl.plugin_files()[-1].endswith("unlucky.py")
    return sl.Game.new(["Ada", "Ben"], rules=["unlucky", "cards"], seed=1)


@pytest.mark.parametrize("start", sorted({*multiprocessing.get_all_start_methods()} - {"fork"}))
def test_a_fresh_pool(game, start):
    with ProcessPoolExecutor(1, multiprocessing.get_context(start)) as pool:
        assert simulate(game, 60, executor=pool) == simulate(game, 60)


def test_the_manual_s_recipe_for_dask(game, root, tmp_path):
    [recipe] = re.findall("```python\n(.*?)```", (root / "docs/analysis.md").read_text(), re.S)
    (tmp_path / "recipe.py").write_text(recipe)
    shutil.copy(root / "docs" / "examples" / "unlucky.py", tmp_path)
    told = subprocess.check_output([sys.executable, "recipe.py"], cwd=tmp_path, text=True)
    assert told == f"{simulate(game, 400)}\n"
