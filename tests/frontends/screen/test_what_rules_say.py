"""Marks, badges, sides and changing boards, on the screen and in words."""

import json

import attrs
import pytest
from helpers import rule
from prompt_toolkit.utils import get_cwidth

import snakeladder as sl
from snakeladder.frontends._shared.view import due

FOUR = ("Ada", "Ben", "Cleo", "Dev")


@attrs.frozen
class Talkative:
    """It is not installed, so a game that is saved and loaded has lost it."""

    name = "talkative"

    @sl.hookimpl
    def begin_level(self):
        yield sl.Teamed(["Ada", "Cleo"])
        yield sl.Marked(3, "💣", "a bomb")
        yield sl.Marked(9, "★", "a star")

    @sl.hookimpl
    def after_move(self, player):
        yield sl.Badged(player, "fuel 3")
        yield sl.Marked(3, "")


@attrs.frozen
class Trapdoor:
    name = "trapdoor"

    @sl.hookimpl
    def land(self, state, player):
        if (square := state.player(player).square) != 5:
            return
        yield sl.Rebuilt(attrs.evolve(state.board, snakes={square: 0}))
        yield sl.Slid(player, square, 0)
        yield sl.Rebuilt(attrs.evolve(state.board, snakes={15: 1}))


@pytest.fixture
def saved(race, folder):
    """In `game.jsonl` too. Ada has moved, which gave her a badge and took the bomb away."""
    sl.save(race(1, players=FOUR[:3], rules=[Talkative()]), "game.jsonl")
    return sl.load("game.jsonl")


def panel(player):
    return [" ".join(line[-20:].split()) for line in player.lines[1:21]]


def test_the_screen_shows_it_all_without_the_rule_and_after_undo(seat, saved):
    player = seat(saved).press("x")
    assert panel(player)[1:3] == ["A Ada 2", "fuel 3"]
    assert {"Sides Ada+Cleo", "v Ben", "«★» 9: a star"} <= set(panel(player))
    assert (player.text.count("«★»"), player.text.count("«💣»")) == (2, 0)
    player.press("u", "x")
    assert "fuel 3" not in panel(player)
    assert player.text.count("«💣»") == 2
    assert {get_cwidth(line) for line in player.lines[:-1]} == {80}


@pytest.mark.parametrize(
    ("first", "lines"),
    [("Ada", {"Sides Ada+Cleo", "v Ben+Dev"}), ("Aunt Wilhelmina", {"Sides AC v BD"})],
)
def test_sides_are_named_where_the_names_fit(seat, race, first, lines):
    game = race(players=[first, "Ben", "Cleo", "Dev"], rules=["teams"])
    assert lines <= set(panel(seat(game)))


def test_the_help_page_lists_it_all(seat, saved):
    text = seat(saved, size=(80, 40)).press("?").text
    for line in ("«★» 9: a star", "Ada and Cleo against Ben.", "Ada: fuel 3."):
        assert line in text


def test_in_ascii_each_mark_has_its_own_stand_in(seat, saved):
    player = seat(saved).press("u", "t", "t")
    assert {"{@} 3: a bomb", "{!} 9: a star"} <= set(panel(player))
    assert "".join(player.lines[:8]).isascii()
    assert "{@} 3: a bomb" in player.press("?").text


def test_the_legend_keeps_its_place_in_a_full_panel(seat):
    rules = ["teams:sides=4", "mines", "safe", "cards"]
    game = sl.Game.new(list("ABCDEFGH"), "classic", rules, seed=1, order="listed").roll(4)
    shown = " ".join(panel(seat(game).press("x")))
    assert all(part in shown for part in ("«*» mine", "«+» safe", "H H", "v D+H", "1) Move"))


def test_a_legend_that_cannot_fit_points_to_the_help_page(seat, race):
    @attrs.frozen
    class Many:
        name = "many"

        @sl.hookimpl
        def begin_level(self):
            return [sl.Marked(square, "*", f"kind {square}") for square in range(1, 16)]

    shown = panel(seat(race(1, rules=[Many()])).press("x"))
    assert {"«*» 1: kind 1", "[?] 6 more marks"} <= set(shown)


def test_an_animation_follows_the_board_as_it_changes(seat):
    board = sl.Board(20, start=0)
    game = sl.Game.new(["Ada"], board, [Trapdoor()], seed=1)
    player = seat(game, size=(140, 45), animation=True).press("d").type("5").wait(0)
    seen = []
    while "Ada is moving" in player.text:
        seen.append("S1↓0" in player.text)
        assert "S1↓1" not in player.text
        player.wait(0.05)
    assert (seen[0], seen[-1], sorted(seen)) == (False, True, seen)
    assert "15 S1↓1" in player.text
    assert "S1↓" not in player.press("u").text


@pytest.mark.parametrize(("columns", "width"), [(1, 80), (30, 140)])
def test_a_narrow_or_a_wide_board_leaves_room_for_the_rest(seat, columns, width):
    game = sl.Game.new(["Ada"], sl.Board(60, columns=columns), seed=1).roll(1)
    player = seat(game, size=(width, 24))
    assert "Ada rolled 1 and moved to 2." in player.text
    assert " ".join(map(str, range(1, columns + 1))) in " ".join(player.text.split())


def test_nothing_but_arithmetic_tells_a_quiz_s_answer(seat, race):
    player = seat(race(3, rules=["quiz"]))
    frames = [player.press("down").cells for _ in player.game.state.choices]
    assert player.game.state.prompt in player.text
    assert not any("aim" in style for frame in frames for line in frame for style, _ in line)
    unlit = [[[(s.replace("cursor", "strong"), c) for s, c in line] for line in f] for f in frames]
    assert unlit[0] == unlit[1] == unlit[2]


@pytest.mark.parametrize(("command", "typed"), [("resume", ["board"]), ("replay", ["", "board"])])
def test_plain_mode_tells_it_all(run, saved, command, typed):
    told = run(command, "game.jsonl", typed=typed).stdout
    assert "Ada is on 2 (fuel 3), on a side with Cleo. Ben is on 1. Cleo" in told
    assert "from 4 up to 14.\nSquare 9 is marked ★ (a star).\n" in told


def test_show_tells_it_all(run, saved):
    told = run("show", "game.jsonl").stdout
    assert "Square 9 is marked ★ (a star)." in told
    assert "(fuel 3), on a side with Cleo." in told


def test_json_has_the_new_keys_only_when_there_is_something_in_them(run, saved):
    row = json.loads(run("show", "game.jsonl", "--json").stdout)
    assert row["marks"] == [{"rule": "talkative", "square": 9, "symbol": "★", "text": "a star"}]
    assert row["badges"] == [{"rule": "talkative", "player": "Ada", "text": "fuel 3"}]
    assert row["sides"] == [["Ada", "Cleo"]]
    assert not json.loads(run("auto", "--json").stdout).keys() & {"marks", "badges", "sides"}


def test_a_board_s_json_loads_back_with_its_columns(run, tmp_path):
    (tmp_path / "six.toml").write_text("squares = 36\ncolumns = 6\nsnakes = [[9, 2]]")
    (tmp_path / "six.json").write_text(run("board", "six.toml", "--json").stdout)
    board = sl.load_board("six.json")
    assert (board, board.columns) == (sl.Board(36, {9: 2}), 6)
    assert "columns" not in run("board", "starter", "--json").stdout


def test_a_side_that_beats_one_player_is_named_as_the_winner(race):
    state = race(3, 1, 1, 6, players=FOUR[:3], rules=[Talkative()]).state
    assert (state.losers, due(state)) == (("Ben",), "Ada and Cleo win together!")


def test_the_end_screen_keeps_sides_together(seat, race):
    game = race(players=FOUR, rules=["teams"]).play_out()
    lines = seat(game).press("space").lines
    assert lines[2].strip() == f"{' and '.join(game.state.winners)} win together!"
    assert lines[3].strip() == "Ada and Cleo against Ben and Dev"
    assert tuple(line.split()[2] for line in lines[7:11]) == game.state.standings
    assert [line.split()[0] for line in lines[7:11]] == ["1st", "1st", "2nd", "2nd"]


def test_space_rolls_where_a_rule_offers_something_else_first(seat, race):
    waving = rule(before_roll=lambda self: [sl.Choice("Wave")])
    assert "Ada rolled" in seat(race(rules=[waving])).press("space").text


def test_no_window_shows_what_terminals_measure_differently(seat, race):
    player = seat(race(players=["\U0001f469\u200d\U0001f467", "Ben"])).press("p")
    assert "\U0001f469\U0001f467" in player.text
