"""Presets and named boards, wherever a game is set up."""

import json

import pytest

import snakeladder as sl
from snakeladder.frontends._shared.settings import read_settings
from snakeladder.frontends._shared.setup import Setup

PACK = """
import snakeladder as sl

@sl.hookimpl
def boards():
    return {"tiny-town": sl.Board(16, {9: 2}, columns=4)}

@sl.hookimpl
def presets():
    return {
        "broken": sl.Preset("Broken", "It lacks its rule.", rules=["not-installed"]),
        "town": sl.Preset("Town", "Small.", "tiny-town", ["Turn_Limit:Turns=3"], "1d4"),
    }
"""


def setup_of(game):
    return game.setup.board, game.setup.rules, game.setup.dice


def meant(board, rules, dice="1d6"):
    return setup_of(sl.Game.new(["Ada", "Ben"], board, rules, dice))


@pytest.mark.parametrize(
    ("typed", "setup"),
    [
        ("Traditional", ("hundred", ["bounce", "extra-roll"])),
        ("LITTLE_ONES", ("starter", ["overshoot", "quiz:upto=10"])),
        ("together --board starter --dice 2d4", ("starter", ["coop:turns=18"], "2d4")),
        ("together --rule chain", ("classic", ["coop:turns=18", "chain"])),
        ("story --rule Levels:count=2", ("starter", ["levels:count=2", "overshoot"])),
        ("traditional --rule overshoot", ("hundred", ["overshoot", "extra-roll"])),
        ("quick --rule bounce", ("starter", ["bounce", "extra-roll"])),
    ],
)
def test_other_options_add_to_a_preset(run, typed, setup):
    run("auto", "--preset", *typed.split(), "--rolls", "", "--save", "a.jsonl")
    assert setup_of(sl.load("a.jsonl")) == meant(*setup)


def test_a_wrong_name_gets_a_hint(run, folder):
    assert "did you mean 'story'" in str(run("auto", "--preset", "stroy", status=1).exception)
    assert "did you mean 'story'" in run(typed=["new stroy", "quit"]).stderr


def test_plain_mode_takes_a_preset_after_new(run, folder):
    told = run(typed=["presets", "new Little ones", "", "", "", "quit"]).stdout
    assert sl.presets()["story"].text in told
    assert setup_of(folder.unfinished()) == meant("starter", ["overshoot", "quiz:upto=10"])


@pytest.mark.parametrize("name", sl.presets())
def test_the_screen_offers_each_preset_and_remembers_it(seat, folder, name):
    preset = sl.presets()[name]
    player = seat().press("n").point_at(preset.title)
    assert sl.Board.named(preset.board).summary in player.text
    assert setup_of(player.press("s").game) == meant(preset.board, preset.rules, preset.dice)
    assert setup_of(seat().press("n", "enter").game) == setup_of(player.game)
    assert json.loads((folder.path / "settings.json").read_text())["format"] == 1


def test_looking_through_the_presets_loses_nothing(seat, folder):
    player = seat().form().point_at("Ada").press("enter").type("Zoe")
    player.point_at("Dice").press("enter").type("d8").press("escape", "down", "up", "s")
    assert read_settings(folder).last_setup == Setup((sl.Seat("Zoe"), sl.Seat("Ben")), dice="1d8")


def test_several_numbers_are_typed_into_an_option(seat):
    player = seat().form().press("end", "enter").point_at("Mines").press("enter", "down", "enter")
    assert "joined by +" in player.type("13,x").shell.notices[0]
    game = player.press("c-u").type("13+26 + 40").press("escape", "s").game
    assert [mark.square for mark in game.state.marks] == [13, 26, 40]


def test_rules_lists_a_plugin_s_presets_and_boards_with_ours(snakeladder, tmp_path):
    (tmp_path / "pack.py").write_text(PACK)
    listing = snakeladder("rules", "--plugin", "pack.py").stdout
    assert all(f"\n  {name}: " in listing for name in ("story", "town", "classic", "tiny-town"))
    row = json.loads(snakeladder("rules", "--plugin", "pack.py", "--json").stdout)
    assert [preset["name"] for preset in row["presets"]] == [*sl.presets(), "broken", "town"]
    assert row["presets"][-1]["board"] == row["boards"][-1]["name"] == "tiny-town"
    assert sl.Board(**row["boards"][-1]).columns == 4


def test_the_screen_offers_a_plugin_s_presets_and_boards(terminal, tmp_path):
    (tmp_path / "pack.py").write_text(PACK)
    screen = terminal("--plugin", "pack.py").sees("New game").press("n", "end")
    screen.sees("▸ Town", "16 squares").press("s").sees("3 turns left").press("q").exits_cleanly()
    assert f" --plugin {tmp_path / 'pack.py'}".encode() in screen.output
