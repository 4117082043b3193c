"""What users stored with a release opens, verifies and plays on in this one."""

import json
import pickle
from pathlib import Path

import pytest

import snakeladder as sl

HERE = Path(__file__).parent
RELEASES = sorted(path.parent for path in HERE.glob("*/endings.json"))
BOARD = sl.Board(24, {13: 2, 21: 9, 23: 15}, {3: 11, 9: 18})
PLAIN = sl.Game.new(["Ada", "Ben"], BOARD, seed=1).play_out()
each_release = pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.name)


def each(pattern):
    paths = sorted(HERE.glob(f"*/{pattern}"))
    return pytest.mark.parametrize("path", paths, ids=lambda p: f"{p.parent.name}-{p.name}")


def load(path, request):
    if path.name.startswith("every-event"):
        request.getfixturevalue("own_registry")
        sl.load_plugin(HERE / "every_event.py")
    return sl.load(path)


def unpickled(path):
    return pickle.loads(path.read_bytes())


@each("*.jsonl")
def test_a_save_opens_verifies_and_is_written_back_as_it_was(path, request):
    game = load(path, request)
    game.verify()
    assert sl.dumps(game) == path.read_text("utf-8")
    assert game.state.over != bool(game.state.choices)


def without_words(state_row):
    marks = [(mark["square"], mark["symbol"]) for mark in state_row.get("marks", ())]
    return state_row | {"story": "", "marks": marks}


@each("*.choosing.jsonl")
def test_a_save_plays_on_to_the_ending_that_its_release_gave(path, request):
    pinned = json.loads(path.with_name("endings.json").read_bytes())[path.name.partition(".")[0]]
    game = load(path, request).play_out()
    story = game.narrate(range(game.step + 1))
    assert [s for s in story if " rolled " in s] == [s for s in pinned["story"] if " rolled " in s]
    assert without_words(sl.to_dict(game.state)) == without_words(pinned["state"])


@each("board.*")
def test_a_board_opens_whole(path):
    board = sl.load_board(path)
    assert (board, board.name, board.columns) == (BOARD, "Pinned", 6)


@each_release
def test_a_pickled_game_redoes_verifies_and_plays_on(release):
    game, whole = unpickled(release / "game.pickle"), sl.load(release / "pickled.jsonl")
    assert game.state.choices
    assert game.state == whole.at(game.step).state
    assert sl.dumps(game.at(whole.step)) == sl.dumps(whole)
    assert game.play_out().commands == whole.commands
    assert game.play_out().state.players == whole.state.players
    game.verify()


@each_release
def test_other_pickled_values_open_whole(release):
    values = unpickled(release / "values.pickle")
    made_today = {
        "state": PLAIN.state,
        "board": BOARD,
        "dice": sl.Dice(2, 3, (1, 2, 3)),
        "computer": sl.Computer("Bot", "easy"),
        "teamed": sl.Teamed(),
        "move": sl.Move("Ada", 1, 2),
        "chance": sl.Chance([(1, sl.Noted("Boo."))]),
    }
    assert {values[name] for name in made_today} == set(made_today.values())
    assert (values["board"].name, values["board"].jumps) == ("Pinned", BOARD.jumps)
    assert (type(values["error"]), str(values["error"])) == (sl.SaveError, "damaged")
    assert "Chance to win" in str(values["odds"])
    assert "turning point" in str(values["review"])
    assert (values["chances"].method, values["simulation"].games) == ("exact", 10)
    assert values["missing rule"].narrate()[0].startswith("Ada rolled")
    with pytest.raises(sl.RuleError, match="needs the rule stranger"):
        values["missing rule"].roll()
    assert all(map(repr, values.values()))  # A field that was left unset would raise.


def test_the_values_that_came_with_1_1_0_open_whole():
    values = unpickled(HERE / "1.1.0" / "values.pickle")
    assert values["follower"] == sl.Game.from_events(PLAIN.feed())
    assert (values["choosing"].prompt, len(values["choosing"].choices)) == ("", 3)
    assert values["setup"] == sl.load(HERE / "1.1.0" / "pickled.jsonl").setup
    assert [rule.name for rule in values["rules"]] == [r.name for r in values["setup"].rules]
    assert values["luck"] == PLAIN.luck
    assert values["commands"] == (sl.Roll(3, "Ada"), sl.Choose(1), sl.Reseat("Ada", "easy"))
    assert (values["preset"].board, values["preset"].rules) == ("classic", ("coop:turns=18",))
    assert (values["option"].read("9"), values["option"].content) == (9, None)
    assert values["tallies"] == sl.storage.tallies(PLAIN)
    assert (values["saved"].last_step, values["saved"].last_state) == (PLAIN.step, PLAIN.state)
    assert (len(values["hints"]), values["hints"].method) == (3, "exact")
    assert values["review with choices"].to_dict()["players"][0]["name"] == "Ada"


@pytest.mark.parametrize("name", ["quiz", "mines", "safe"])
def test_a_rematch_has_the_latest_version_of_a_rule(name):
    old = sl.load(HERE / f"1.1.0/{name}.finished.jsonl")
    [was], [now] = old.setup.rules, old.rematch(seed=1).setup.rules
    assert (was.version, now.version, now.options) == (1, sl.variants()[name].version, was.options)


def test_a_rematch_keeps_the_old_version_if_the_latest_refuses_its_setup():
    [mines] = sl.load(HERE / "1.1.0/mines.finished.jsonl").rules
    on_a_ladder = sl.Game.new(["Ada"], BOARD, [type(mines)(squares=(3,))], seed=1)
    assert on_a_ladder.rematch(seed=1) == on_a_ladder
