"""The package as its users get it: built, and installed outside the checkout."""

import os
import shutil
import subprocess
import sys
import tarfile

import pytest

import snakeladder as sl

TYPICAL_USE = """
from typing import ClassVar

import attrs

import snakeladder as sl
from snakeladder.analysis import analyze
from snakeladder.hooks import RuleHooks

game = sl.Game.new(["Ada", sl.Computer("Bot")], sl.Board(30, {9: 2}, [(3, 8)]), ["bounce"]).roll()
for event in game.events:
    match event:
        case sl.Slid(player, head, tail):
            reveal_type((player, head - tail))
reveal_type(analyze(sl.loads(sl.dumps(game))).win_chance)
events = sl.decide(game.state, sl.Roll(), game.rules, game.luck)
reveal_type(sl.from_dict(sl.to_dict(game.state), sl.State).standings)


@attrs.frozen
class Right(RuleHooks):
    name: ClassVar[str] = "right"

    @sl.hookimpl
    def after_move(self, state: sl.State, player: str) -> sl.Effects:
        yield sl.Moved(player, 10, 13)


class Wrong(RuleHooks):
    name = "wrong"

    @sl.hookimpl
    def roll_again(self, state: sl.State) -> bool:  # type: ignore[override]
        return True


sl.Game.new(["Ada"], rules=[Right, Right(), Wrong(), "bounce"]).roll()
sl.Game.new(["Ada"], rules=[42])  # type: ignore[list-item]
"""
"""Strict mypy fails on an `ignore` that is not needed, so those lines must be caught."""


def run(*command, cwd, typed=""):
    done = subprocess.run(command, cwd=cwd, input=typed, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def install(requirement, environment):
    """Make a new environment, install into it, and return its `snakeladder` command."""
    uv = sys.executable, "-m", "uv", "--quiet"
    if not environment.exists():
        run(*uv, "venv", "--python", sys.executable, environment, cwd=environment.parent)
    run(*uv, "pip", "install", "--python", environment, requirement, cwd=environment.parent)
    return environment / ("Scripts" if os.name == "nt" else "bin") / "snakeladder"


@pytest.fixture
def source(root, tmp_path):
    litter = shutil.ignore_patterns(".*", "build", "*.egg-info", "__pycache__")
    return shutil.copytree(root, tmp_path / "source", ignore=litter)


def test_the_wheel_plays_and_so_does_an_installed_plugin(source, tmp_path):
    run(sys.executable, "-m", "uv", "build", "--out-dir", tmp_path / "dist", cwd=source)
    [wheel] = (tmp_path / "dist").glob("*.whl")
    program = install(wheel, tmp_path / "env")
    with tarfile.open(*(tmp_path / "dist").glob("*.tar.gz")) as sdist:
        packed = {name.partition("/")[2] for name in sdist.getnames()}
    needed = [*source.glob("tests/**/*.*"), *source.glob("docs/**/*.*"), source / "noxfile.py"]
    assert {file.relative_to(source).as_posix() for file in needed} <= packed
    python = shutil.which("python", path=program.parent)
    assert sl.__version__ in run(python, "-m", "snakeladder", "--version", cwd=tmp_path)

    def snakeladder(command, typed=""):
        return run(program, *command.split(), cwd=tmp_path, typed=typed)

    assert "The Orchard" in snakeladder("auto --board classic --rule levels:count=2")
    shipped = {file.name for file in (tmp_path / "env").glob("**/snakeladder/**/*.*")}
    written = {
        f.name
        for folder in ("core", "plugins", "frontends")
        for f in source.glob(f"{folder}/**/*.*")
    }
    assert written <= shipped

    install(source / "docs/examples/snakeladder-pit", tmp_path / "env")
    assert "pit  (from snakeladder-pit)" in snakeladder("rules")
    setup = "--player Ada --player Ben --order listed --seed 1 --rule pit:square=3"
    assert "into the pit" in snakeladder(f"play {setup} --save a.jsonl", "2\n1\n4\nquit\n")
    snakeladder("undo a.jsonl --out b.jsonl")
    snakeladder("verify b.jsonl")
    replayed = snakeladder("replay b.jsonl")
    assert "Ada spent a go climbing out." in replayed

    uninstall = "-m", "uv", "pip", "uninstall", "--python", "env", "snakeladder-pit"
    run(sys.executable, *uninstall, cwd=tmp_path)
    assert "pit  (" not in snakeladder("rules")
    assert snakeladder("replay b.jsonl") == replayed


def test_it_installs_from_a_git_url(source, tmp_path):
    identity = "-c", "user.name=Test", "-c", "user.email=test@example.invalid"
    for command in (["init"], ["add", "."], [*identity, "commit", "--no-gpg-sign", "-m", "All"]):
        run("git", *command, cwd=source)
    program = install(f"git+{source.as_uri()}", tmp_path / "env")
    assert run(program, "auto", "--rule", "bounce", cwd=tmp_path).endswith(" wins!\n")


def test_a_user_s_mypy_sees_the_types(source, tmp_path):
    python = shutil.which("python", path=install(source, tmp_path / "env").parent)
    (tmp_path / "use.py").write_text(TYPICAL_USE)
    examples = source.glob("docs/examples/**/*.py")
    mypy = sys.executable, "-m", "mypy", "--strict", "--python-executable", python
    said = run(*mypy, "use.py", *examples, cwd=tmp_path)
    assert "tuple[str, int]" in said.replace("builtins.", "")
    assert "tuple[float, ...]" in said.replace("builtins.", "")
