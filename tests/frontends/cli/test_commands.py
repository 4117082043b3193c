import json
import subprocess
import sys

import pytest

import snakeladder as sl


def state(done):
    return json.loads(done.stdout)


def test_the_traditional_game(snakeladder):
    told = snakeladder(
        "auto", "--board", "hundred", "--rule", "bounce", "--rule", "extra-roll", "--seed", 1
    )
    game = sl.Game.new(["Ada", "Ben"], "hundred", ["bounce", "extra-roll"], seed=1).play_out()
    assert told.stdout.splitlines() == game.narrate(range(game.step + 1))
    assert told.stdout.endswith(f"{game.state.winners[0]} wins!\n")
    assert "another roll" in told.stdout


def test_seats_are_in_the_order_given(snakeladder):
    seats = "--computer", "Z:easy", "--player", "Ada", "--computer=Y", "--players", 4
    players = state(snakeladder("auto", *seats, "--json"))["players"]
    assert [(p["name"], p["computer"]) for p in players] == [
        *(("Z", "easy"), ("Ada", None), ("Y", "normal"), ("Ben", None))
    ]


def test_given_rolls_then_show_undo_and_verify(snakeladder, tmp_path):
    setup = "--order", "listed", "--rule", "pick", "--rolls", "1+2 6+2", "--save", "a.jsonl"
    played = state(snakeladder("auto", *setup, "--json"))
    assert [p["square"] for p in played["players"]] == [25, 9]
    assert state(snakeladder("show", "a.jsonl", "--json")) == played
    assert "2. Move by 2 to 3" in snakeladder("show", "a.jsonl", "--step", 1).stdout

    snakeladder("undo", "a.jsonl", "--steps", 3, "--out", "b.jsonl")
    assert sl.load(tmp_path / "b.jsonl") == sl.load(tmp_path / "a.jsonl").at(1)
    assert "4 steps" in snakeladder("verify", "a.jsonl").stdout


def test_given_rolls_stop_where_the_game_ends(snakeladder):
    setup = "--players", 1, "--board", 10, "--snakes", 0, "--ladders", 0
    ended = state(snakeladder("auto", *setup, "--rolls", "6 3 2 2", "--json"))
    assert (ended["step"], ended["over"], ended["current"], ended["winners"]) == (
        2,
        True,
        None,
        ["Ada"],
    )


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("--rule=bounce, extra-roll,", {"rules": ["bounce", "extra-roll"]}),
        (
            "--rule=pick,turn-limit:turns=3,chain",
            {"rules": ["pick", "turn-limit:turns=3", "chain"]},
        ),
        ("--weights=0.1,0.2,0.2,0.1,.1,0.3", {"dice": sl.Dice(1, 6, [1, 2, 2, 1, 1, 3])}),
        ("--weights=1/3, 1/6,1/6,0,0.5,2", {"dice": sl.Dice(1, 6, [2, 1, 1, 0, 3, 12])}),
        ("--weights=2,2,2,2,2,4", {"dice": sl.Dice(1, 6, [2, 2, 2, 2, 2, 4])}),
        ("--board=Classic", {"board": "classic"}),
    ],
)
def test_a_setup_is_understood_as_people_type_it(snakeladder, tmp_path, typed, meant):
    snakeladder("auto", typed, "--seed", 1, "--rolls", "", "--save", "a.jsonl")
    assert sl.load(tmp_path / "a.jsonl") == sl.Game.new(["Ada", "Ben"], seed=1, **meant)


def test_a_name_is_not_a_pattern(snakeladder, tmp_path):
    (tmp_path / "a file").touch()
    assert state(snakeladder("auto", "--player", "*", "--json"))["winners"] == ["*"]


def test_a_script_with_no_input_is_not_asked_before_overwriting(tmp_path):
    (path := tmp_path / "old.jsonl").write_text("old")
    line = [sys.executable, "-c", "from snakeladder.frontends.app import main; main()", "auto"]
    subprocess.run([*line, "--save", path], stdin=subprocess.DEVNULL, capture_output=True)
    assert sl.load(path).state.over


def test_verify_names_the_step(snakeladder, tmp_path):
    text = sl.dumps(sl.Game.new(["Ada"], seed=1).roll(2).play_out())
    (tmp_path / "a.jsonl").write_text(text.replace('"seed": 1', '"seed": 3'))
    assert "step 2 differs" in snakeladder("verify", "a.jsonl", fails=True).stderr


def test_salvage_recovers_without_touching_the_file(snakeladder, tmp_path):
    game = sl.Game.new(["Ada"], seed=1).roll().roll()
    damaged = sl.dumps(game.undo()) + "oops\n" + sl.dumps(game)
    (tmp_path / "a.jsonl").write_text(damaged)
    assert "a.jsonl, line" in snakeladder("show", "a.jsonl", fails=True).stderr
    salvage = "undo", "a.jsonl", "--salvage", "--steps", 0, "--out"
    snakeladder(*salvage, "a.jsonl", fails=True)
    assert snakeladder(*salvage, "b.jsonl").stderr.startswith("Warning: ")
    assert sl.load(tmp_path / "b.jsonl") == game.undo()
    assert (tmp_path / "a.jsonl").read_text() == damaged


def test_board(snakeladder, tmp_path):
    assert snakeladder("board", "starter").stdout == f"{sl.Board.named('starter')}\n"
    row = state(snakeladder("board", 80, "--snakes", 6, "--ladders", 5, "--seed", 1, "--json"))
    assert sl.Board(**row) == sl.Board.generate(80, 6, 5, seed=1)
    snakeladder("board", "classic", "--svg", "b.svg")
    assert (tmp_path / "b.svg").read_text("utf-8") == sl.Board.named("classic")._repr_svg_()


def test_rules_lists_options_and_packages(snakeladder):
    listing = snakeladder("rules").stdout
    assert "turn-limit  (from snakeladder)" in listing
    assert "turns: a whole number from 1 to 100000; default 20" in listing
    assert state(snakeladder("rules", "--json"))["computers"] == ["easy", "expert", "normal"]


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        (["auto", "--board", "clasic"], "did you mean 'classic'"),
        (["auto", "--board", "lost.toml"], "lost.toml"),
        (["auto", "--snakes", "3"], "number of squares"),
        (["auto", "--player", "Sam", "--player", "Sam"], "named Sam"),
        (["auto", "--player", "A", "--player", "B", "--players", "1"], "2 seats are named"),
        (["auto", "--weights", "1,x"], "whole numbers"),
        (["auto", "--weights", "1/0,1"], "not '1/0'"),
        (["auto", "--weights", "0.0000001,1"], "too fine"),
        (["auto", "--rule", "bounce,bonuce"], "did you mean 'bounce'"),
        (["auto", "--rolls", "3 x"], "not 'x'"),
        (["auto", "--rolls", "9"], "1 to 6"),
        (["auto", "--save", "no/such/folder"], "cannot write"),
        (["auto", "--plugin", "lost.py"], "lost.py"),
        (["show", "lost\x1b[2J"], "cannot read lost\\x1b[2J"),
        (["board", "starter", "--svg", "no/such/folder"], "cannot write"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_input_gives_one_message(snakeladder, arguments, complaint):
    done = snakeladder(*arguments, fails=True)
    assert (done.stdout, done.stderr.count("Error")) == ("", 1)
    assert complaint in done.stderr


def test_a_plugin_that_fails_to_import_stops_only_its_own_games(snakeladder, tmp_path):
    info = tmp_path / "broken-1.0.dist-info"
    info.mkdir()
    (info / "METADATA").write_text("Metadata-Version: 2.1\nName: broken\nVersion: 1.0\n")
    (info / "entry_points.txt").write_text("[snakeladder]\nwobbly = wobbly\n")
    (tmp_path / "wobbly.py").write_text("raise OSError('no luck')")
    reason = "wobbly from broken failed to load: OSError: no luck"
    played = snakeladder("auto", "--rule", "bounce")
    assert "wins!" in played.stdout
    assert reason in played.stderr
    assert (
        f"Error: the plugin {reason}" in snakeladder("auto", "--rule", "wobbly", fails=True).stderr
    )
