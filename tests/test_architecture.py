"""Imports run one way, and only the plugins know the variants."""

import ast
import importlib.util
import subprocess
import sys
from importlib import metadata
from pathlib import Path

import pytest

import snakeladder as sl

ROOT = Path(__file__).parent.parent
PACKAGES = {
    "core": "snakeladder",
    "plugins": "snakeladder.plugins",
    "frontends": "snakeladder.frontends",
}


def nodes(pattern):
    files = sorted(ROOT.glob(pattern))
    assert files
    return [(file, node) for file in files for node in ast.walk(ast.parse(file.read_bytes()))]


def imports(pattern):
    """Each file with the full name of each thing that it imports."""
    for file, node in nodes(pattern):
        top, *folders, _ = file.relative_to(ROOT).parts
        if isinstance(node, ast.Import):
            yield from ((file, alias.name) for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            package = ".".join([PACKAGES.get(top, top), *folders])
            module = importlib.util.resolve_name("." * node.level + (node.module or ""), package)
            yield from ((file, f"{module}.{alias.name}") for alias in node.names)


@pytest.mark.parametrize(
    ("pattern", "forbidden"),
    [
        ("core/**/*.py", ("snakeladder.plugins", "snakeladder.frontends")),
        ("core/_[a-z]*/*.py", ("snakeladder.storage", "snakeladder.analysis")),
        ("frontends/**/*.py", ("snakeladder.plugins",)),
        ("plugins/*.py", ("snakeladder._", "snakeladder.frontends", "random")),
        ("docs/examples/**/*.py", ("snakeladder._",)),
        ("[cfp]*/**/*.py", tuple(f"{folder}." for folder in PACKAGES)),
    ],
)
def test_imports_run_one_way(pattern, forbidden):
    assert [
        (file.name, name) for file, name in imports(pattern) if name.startswith(forbidden)
    ] == []


def test_neither_the_core_nor_a_frontend_names_a_variant():
    points = metadata.distribution("snakeladder").entry_points.select(group="snakeladder")
    # These are also words of the core's own: a field, and the computer levels.
    variants = points.names - {"cards", "easy", "normal", "expert"}
    constants = [(f, n.value) for f, n in nodes("[cf]*/**/*.py") if isinstance(n, ast.Constant)]
    assert len(variants) == 13
    assert [(file.name, value) for file, value in constants if value in variants] == []


def test_plain_play_loads_no_heavy_library(tmp_path):
    program = """
import sys, snakeladder as sl
sl.save(sl.Game.new(["Ada", sl.Computer("Bot")], rules=["coop", "levels", "cards"]).play_out(), "a")
sl.load("a")
print(*sys.modules)
"""
    loaded = subprocess.check_output(
        [sys.executable, "-c", program], cwd=tmp_path, text=True
    ).split()
    assert sl.__name__ in loaded
    assert {"numpy", "scipy", "prompt_toolkit", "click", "yaml"}.isdisjoint(loaded)
