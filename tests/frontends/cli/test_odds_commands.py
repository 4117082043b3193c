import csv
import json
import os
import sys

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
    plugin = "--plugin", root / "docs/examples/unlucky.py", "--rule", "unlucky,cards"
    setup = "simulate", *plugin, "--player", "=1+1", "--player", "Ben", "--games", 120, "--seed", 1
    alone = snakeladder(*setup, "--json", "--jobs", 1).stdout
    assert snakeladder(*setup, "--json", "--jobs", 2, "--csv", "games.csv").stdout == alone
    header, *rows = csv.reader((tmp_path / "games.csv").read_text().splitlines())
    assert header == ["game", "rolls", "'=1+1 won", "Ben won"]
    assert sum(int(row[1]) for row in rows) / 120 == json.loads(alone)["mean_rolls"]


STOPPER = """
import contextlib, multiprocessing, os, signal, time
import snakeladder as sl

class Stop:
    name = "stop"

    @sl.hookimpl
    def on_landing(self):
        if parent := multiprocessing.parent_process():
            with contextlib.suppress(FileExistsError):
                os.mkdir('only once')
                {}
            time.sleep(3600)
"""
POSIX = pytest.mark.skipif(sys.platform == "win32", reason="no signal can be sent and caught there")


@pytest.mark.parametrize(
    ("stop", "message"),
    [
        pytest.param("os.kill(parent.pid, signal.SIGINT)", "Aborted!", marks=POSIX),
        pytest.param("os.kill(parent.pid, signal.SIGTERM)", "Terminated.", marks=POSIX),
        ("os._exit(1)", "Error: a worker process died, perhaps for lack of memory"),
    ],
    ids=["Ctrl-C", "SIGTERM", "a worker dies"],
)
def test_a_simulation_stops_with_its_workers_and_keeps_the_old_table(
    snakeladder, tmp_path, stop, message
):
    (tmp_path / "stop.py").write_text(STOPPER.format(stop))
    (tmp_path / "old.csv").write_text("old")
    rules = "--plugin", "stop.py", "--rule", "stop,cards"
    # The workers share the command's output, so this returns only once they have gone too.
    done = snakeladder(
        "simulate", *rules, "--games", 9000, "--jobs", 2, "--csv", "old.csv", fails=True
    )
    assert (done.stdout, done.stderr.strip()) == ("", message)
    assert ((tmp_path / "old.csv").read_text(), list(tmp_path.glob(".*"))) == ("old", [])


def test_the_table_can_go_to_a_device(snakeladder):
    assert "Games: 5" in snakeladder("simulate", "--games", 5, "--csv", os.devnull).stdout


@pytest.mark.parametrize("name", ["odds.pgf", "odds.oops"])
def test_a_plot_that_cannot_be_made_gives_one_message(snakeladder, tmp_path, name):
    (tmp_path / name).write_text("old")
    no_latex = "import os, matplotlib.figure; os.environ['PATH'] = ''"
    done = snakeladder("analyze", "--plot", name, fails=True, before=no_latex)
    assert f"Error: cannot draw {name}: " in done.stderr
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [(name, "old")]


def test_a_person_is_asked_about_the_file_that_a_plot_would_really_go_to(terminal, tmp_path):
    (tmp_path / "odds.png").write_text("old")
    player = terminal("analyze", "--plot", "odds").sees("odds.png exists. Overwrite it?")
    player.press("y", "enter").exits_cleanly()
    assert (tmp_path / "odds.png").read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize("job", [("analyze", "--rule", "capture"), ("review", "game.jsonl")])
def test_long_work_shows_a_progress_bar(terminal, snakeladder, job):
    snakeladder("auto", "--rule", "capture", "--board", "20", "--save", "game.jsonl")
    terminal(*job, size=(80, 80)).sees("#]  100%").exits_cleanly()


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
