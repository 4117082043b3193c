"""Replays, on the screen and in plain mode, and the turning point among the results."""

import importlib.util
import re
import sys
import threading

import pytest

import snakeladder as sl
from snakeladder.frontends._screen.background import odds
from snakeladder.frontends._screen.scenes.play import watch
from snakeladder.frontends._shared.hindsight import look_back
from snakeladder.frontends._shared.replay import Replay

needs_analysis = pytest.mark.skipif(not importlib.util.find_spec("scipy"), reason="needs SciPy")
UP_AND_DOWN = (3, 6, 1, 2, 1, 1, 4)
"""Ada climbs at step 1 and Ben at step 4. Ben slides at step 2, and Ada wins at step 7."""


@pytest.fixture
def replaying(seat, race, folder):
    folder.path.mkdir(exist_ok=True)
    sl.save(race(3, 1, 6), folder.path / "won.jsonl")
    return seat().press("l", "enter")


@pytest.mark.parametrize(
    ("keys", "step"),
    [("left", 0), ("right right left", 1), ("end right", 3), ("end home", 0), ("g 2 enter", 2)],
)
def test_a_replay_moves_by_steps(replaying, keys, step):
    assert f"Step {step} of 3" in replaying.press(*keys.split()).text


def test_a_replay_runs_by_itself_at_the_speed_chosen(replaying):
    assert "Step 0 of 3 (x1)" in replaying.press("space").wait(0).wait(0.5).text
    assert "Step 1 of 3 (x2)" in replaying.press("+").wait(0).text
    assert "Auto" in replaying.until("Step 3 of 3").text


@pytest.fixture
def watching(seat, monkeypatch):
    """Opens a replay, which is reviewed in this process."""
    monkeypatch.setattr(odds, "review", look_back)

    def start(game, **screen):
        player = seat(**screen)
        watch(player.shell, Replay(player.shell.folder, game))
        return player

    return start


@pytest.fixture
def blunder(race):
    """At step 2 Ada takes a short move. At step 3 Ben rolls for the ladder, and then takes it."""

    def move(game, square):
        return game.choose([choice.target for choice in game.state.choices].index(square))

    return move(move(race(rules=["pick"]).roll(4, 5), 5).roll(3, 5), 14).roll(1, 1)


@pytest.fixture
def no_analysis(monkeypatch):
    monkeypatch.delattr(sl, "analysis", raising=False)
    monkeypatch.delitem(sys.modules, "snakeladder.analysis", raising=False)
    monkeypatch.setitem(sys.modules, "scipy", None)
    look_back.cache_clear()
    yield
    look_back.cache_clear()


def step_of(player):
    return int(re.search("Step ([0-9,]+) of", player.lines[0])[1].replace(",", ""))


def words_of(player):
    return " ".join(re.sub("[│╭╮╰╯─]", " ", player.text).split())


@pytest.mark.parametrize(
    ("keys", "steps"), [("lll", [1, 4, 1]), ("kk", [2, 2]), ("elk", [7, 1, 2])]
)
def test_keys_go_round_the_snakes_and_ladders(watching, race, no_analysis, keys, steps):
    player = watching(race(*UP_AND_DOWN))
    assert [step_of(player.press(key)) for key in keys] == steps


@pytest.mark.parametrize(
    ("key", "reason"),
    [
        ("k", "Nobody slid down a snake"),
        ("l", "Nobody climbed a ladder"),
        pytest.param("x", "No mistake was found", marks=needs_analysis),
        pytest.param("u", "This game has no turning point", marks=needs_analysis),
    ],
)
def test_a_key_that_finds_nothing_says_so(watching, race, key, reason):
    assert step_of(watching(race()).press(key).until(reason)) == 0


@pytest.mark.parametrize("key", ["x", "u", "tab"])
def test_without_the_extra_the_chart_is_of_the_race_and_says_why(watching, race, no_analysis, key):
    player = watching(race(*UP_AND_DOWN)).press(key).until("needs the analysis extra")
    assert "The race" in player.text
    assert step_of(player) == 0


@needs_analysis
def test_a_mistake_and_the_turning_point_are_found_marked_and_explained(watching, blunder):
    player = watching(blunder).press("tab").until("Chance to win")
    assert re.search(r"2!\?A Ada moved to 5\. +\n +3  B Ben rolled 3\+5", player.text)
    assert step_of(player.press("x")) == 2
    assert re.search('to 10" would have added [0-9]+% to Ada.s chance', words_of(player))
    assert step_of(player.press("home", "u")) == 2
    told = r"Ada rolled 4\+5. Ada moved to 5. Ben's chance to win went from \d+% to"
    assert re.search(told, words_of(player))
    assert "The turning point, step 2" in player.press("tab").text


@needs_analysis
@pytest.mark.parametrize(("keys", "step"), [("x", 2), ("xu", 2), ("x\t", 2), ("u!", 2), ("xe", 5)])
def test_a_key_waits_for_the_review_unless_the_player_moves_on(
    watching, blunder, monkeypatch, keys, step
):
    ready = threading.Event()
    monkeypatch.setattr(odds, "review", lambda game: ready.wait() and look_back(game))
    player = watching(blunder).press(*keys).wait(0)
    assert ("Looking for the" in player.text) == (keys != "xe")
    ready.set()
    assert step_of(player.until("Chance to win")) == step


def test_the_list_the_chart_and_the_keys_can_be_clicked(watching, race):
    player = watching(race(*UP_AND_DOWN))
    assert step_of(player.click("to 7 ↓2")) == 2
    assert step_of(player.click("[L] Ladder")) == 4
    assert [step_of(player.click_at(70, 16, wheel)) for wheel in (65, 64)] == [5, 4]
    player.press("tab")
    assert [step_of(player.click_at(x, 4)) for x in (8, 79)] == [0, 7]


def test_the_cursor_of_the_chart_follows_the_step(watching, race):
    player = watching(race(*UP_AND_DOWN)).press("tab")

    def cursor():
        [x] = {x for row in player.cells[2:8] for x, cell in enumerate(row) if cell == ("key", "│")}
        return x

    columns = [cursor(), *(player.press("right") and cursor() for _ in UP_AND_DOWN)]
    assert columns == [8, 17, 27, 37, 47, 57, 67, 77]


@pytest.mark.parametrize("size", [(60, 14), (80, 24), (140, 45)])
@pytest.mark.parametrize("face", [(), ("tab",)])
def test_the_list_keeps_the_step_in_view(seat, size, face):
    game = sl.Game.new(list("ABCDEFGH"), "classic", ["cards"], seed=1).play_out()
    player = seat(size=size)
    watch(player.shell, Replay(player.shell.folder, game))
    for keys, step in ((face, 0), (["end"], game.step), (["g", "4", "0", "enter"], 40)):
        assert re.search(f"▸ *{step} ", player.press(*keys).text)


def test_a_full_panel_keeps_its_players_marks_and_choices(seat, race):
    player = seat()
    game = race(1, players=list("ABCD"), rules=["teams", "safe"])
    watch(player.shell, Replay(player.shell.folder, game))
    for text in ("D D", "safe from", "1) Move", "2) Move", "rolled 1"):
        assert text in player.press("end").text


@needs_analysis
def test_the_results_point_at_the_turning_point_from_under_the_axis(seat, race, monkeypatch):
    monkeypatch.setattr(odds, "review", look_back)
    player = seat(race(3, 3, 1, 6))
    lines = player.results().until("The turning point").lines
    [y] = [y for y, line in enumerate(lines) if "↑ turning point" in line]
    assert re.fullmatch(" *Step 0 ╰─+ 4 *", lines[y - 1])
    assert lines[y].index("↑") == 60
    assert "step 3: Ada rolled 1 and moved to 15. Ben's chance to win went" in words_of(player)
    assert ("The dice saved Ben 8 goes" in lines[3], "Goes saved" in lines[6]) == (True, True)


def steps_told(result):
    return [int(step) for step in re.findall("^Step ([0-9]+) of", result.stdout, re.MULTILINE)]


def test_plain_mode_finds_snakes_and_ladders_with_no_extra(run, race, no_analysis):
    sl.save(race(*UP_AND_DOWN), "game.jsonl")
    result = run("replay", "game.jsonl", typed=["ladder", "l", "Snake", "m", "", "s", "q"])
    assert steps_told(result) == [0, 1, 4, 2, 3, 0]
    assert "needs the analysis extra" in result.stderr


@needs_analysis
def test_plain_mode_explains_mistakes_and_the_turning_point(run, blunder):
    sl.save(blunder, "game.jsonl")
    result = run("replay", "game.jsonl", typed=["turning point", "mistake", "turning", "t", "q"])
    assert steps_told(result) == [0, 2, 2, 2, 2]
    assert "A mistake: " in result.stdout
    assert "The turning point, step 2: Ada rolled 4+5. Ada moved to 5" in result.stdout
