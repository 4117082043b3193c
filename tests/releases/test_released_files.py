"""What users stored with a release opens, verifies and plays on in this one."""

import json
import pickle
from pathlib import Path

import pytest

import snakeladder as sl

FIRST = Path(__file__).with_name("1.0.0")
ENDINGS = json.loads((FIRST / "endings.json").read_bytes())
BOARD = sl.Board(24, {13: 2, 21: 9, 23: 15}, {3: 11, 9: 18})


@pytest.mark.parametrize("path", sorted(FIRST.glob("*.jsonl")), ids=lambda path: path.stem)
def test_a_save_opens_verifies_and_is_written_back_as_it_was(path):
    game = sl.load(path)
    game.verify()
    assert sl.dumps(game) == path.read_text("utf-8")
    assert game.state.over != bool(game.state.choices)


def untitled(game):
    """Its events but for titles, whose words may change from one release to the next."""
    return [event for event in game.events if not isinstance(event, sl.Titled)]


@pytest.mark.parametrize("variant", ENDINGS)
def test_a_save_plays_on_to_the_ending_that_its_release_gave(variant):
    game, pinned = sl.load(FIRST / f"{variant}.choosing.jsonl").play_out(), ENDINGS[variant]
    story = [line for line in game.narrate(range(game.step + 1)) if not line.endswith("The end.")]
    assert story == pinned["story"]
    assert sl.to_dict(game.state) | {"story": ""} == pinned["state"] | {"story": ""}


def test_a_pickled_game_redoes_verifies_and_plays_on():
    game, whole = (
        pickle.loads((FIRST / "game.pickle").read_bytes()),
        sl.load(FIRST / "pickled.jsonl"),
    )
    assert game.state.choices
    assert game.state == whole.at(game.step).state
    assert sl.dumps(game.at(whole.step)) == sl.dumps(whole)
    assert untitled(game.play_out()) == untitled(whole)
    game.at(whole.step).verify()


def test_other_pickled_values_open_whole():
    values = pickle.loads((FIRST / "values.pickle").read_bytes())
    plain = sl.Game.new(["Ada", "Ben"], BOARD, seed=1).play_out()
    made_today = {
        "state": plain.state,
        "board": BOARD,
        "dice": sl.Dice(2, 3, (1, 2, 3)),
        "computer": sl.Computer("Bot", "easy"),
        "teamed": sl.Teamed(),
        "move": sl.Move("Ada", 1, 2),
        "chance": sl.Chance([(1, sl.Noted("Boo."))]),
    }
    assert {values[name] for name in made_today} == set(made_today.values())
    assert (values["board"].name, values["board"].grid) == ("Pinned", BOARD.grid)
    assert (type(values["error"]), str(values["error"])) == (sl.SaveError, "damaged")
    assert "Chance to win" in str(values["odds"])
    assert "turning point" in str(values["review"])
    assert (values["chances"].method, values["simulation"].games) == ("exact", 10)
    assert values["missing rule"].narrate()[0].startswith("Ada rolled")
    with pytest.raises(sl.RuleError, match="needs the rule stranger"):
        values["missing rule"].roll()
