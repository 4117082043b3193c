import csv
import json

import pytest

import snakeladder as sl

NO_EXTRA = "import sys; sys.modules['numpy'] = sys.modules['scipy'] = None"


def test_analyze(snakeladder, tmp_path):
    odds = json.loads(snakeladder("analyze", "--board", "classic", "--players", 1, "--json").stdout)
    assert (odds["method"], odds["min_rolls"], odds["win_chance"]) == (
        "exact",
        7,
        [pytest.approx(1)],
    )
    assert odds["jump_uses"]["87"] == pytest.approx(0.5251287)
    report = snakeladder("analyze", "--board", "classic", "--plot", "odds.png").stdout
    assert all(part in report for part in ("mean 52.154002", "####", "50.7912%  Ada", "87 to 24"))
    assert (tmp_path / "odds.png").read_bytes().startswith(b"\x89PNG")


def test_simulate_across_processes_with_a_plugin_file(snakeladder, root, tmp_path):
    plugin = "--plugin", root / "docs/examples/unlucky.py", "--rule", "unlucky", "--rule", "pick"
    setup = "simulate", *plugin, "--player", "=1+1", "--player", "Ben", "--games", 120, "--seed", 1
    alone = snakeladder(*setup, "--json", "--jobs", 1).stdout
    assert snakeladder(*setup, "--json", "--jobs", 2, "--csv", "games.csv").stdout == alone
    header, *rows = csv.reader((tmp_path / "games.csv").read_text().splitlines())
    assert header == ["game", "rolls", "'=1+1 won", "Ben won"]
    assert sum(int(row[1]) for row in rows) / 120 == json.loads(alone)["mean_rolls"]


def test_review(snakeladder, tmp_path):
    sl.save(sl.Game.new(["$\\oops$", "Ben"], seed=1).play_out(), tmp_path / "a.jsonl")
    assert "<- turning point" in snakeladder("review", "a.jsonl", "--plot", "a.svg").stdout
    assert "oops" in (tmp_path / "a.svg").read_text()
    players = json.loads(snakeladder("review", "a.jsonl", "--json").stdout)["players"]
    assert sum(player["luck"] for player in players) == pytest.approx(0, abs=1e-9)


def test_without_the_extra_variants_play_and_the_rest_says_how_to_install_it(snakeladder):
    assert (
        "win" in snakeladder("auto", "--rule", "coop", "--rule", "levels", before=NO_EXTRA).stdout
    )
    for command in (["analyze"], ["auto", "--computer", "Bot:expert"]):
        assert ".[analysis]" in snakeladder(*command, fails=True, before=NO_EXTRA).stderr
