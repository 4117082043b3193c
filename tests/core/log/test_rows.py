"""Rows of states and commands, their schema, and the feed."""

import jsonschema
import pytest
from helpers import begin_level, rule

import snakeladder as sl

GAME = sl.Game.new(["Ada", "Ben"], rules=["pick", "cards"], seed=987654321, order="listed")
STATE = sl.to_dict(GAME.roll(1, 2).state)
VALIDATOR = jsonschema.Draft202012Validator(sl.json_schema())


def test_the_schema_is_one_and_names_every_event_and_command():
    VALIDATOR.check_schema(sl.json_schema())
    kinds = [getattr(sl, name) for name in sl.__all__]
    tagged = [k for k in kinds if isinstance(k, type) and issubclass(k, (sl.Event, sl.Command))]
    assert {kind.__name__ for kind in tagged} | {"State"} <= set(sl.json_schema()["$defs"])
    for row in (*GAME.roll().feed(), STATE, sl.to_dict(sl.Reseat("Ada", None)), {"type": "Roll"}):
        VALIDATOR.validate(row)


@pytest.mark.parametrize(
    "row",
    [
        {"type": "Leap"},
        {"type": "Won"},
        {"type": "Won", "player": 3},
        {"type": "Choose", "index": "0"},
        {"type": "Roll", "face": 3},
        {"type": "Roll", "faces": 3},
        [],
    ],
)
def test_the_schema_and_the_reader_refuse_the_same_rows(row):
    assert not VALIDATOR.is_valid(row)
    with pytest.raises(sl.SaveError):
        sl.from_dict(row)


def test_a_row_must_be_of_the_kind_that_is_expected():
    with pytest.raises(sl.SaveError, match="Won is no Command"):
        sl.from_dict({"type": "Won", "player": "Ada"}, sl.Command)
    with pytest.raises(sl.SaveError, match="Roll is no Event"):
        sl.loads(sl.dumps(GAME) + '{"type": "Roll"}\n')


def test_an_unknown_event_may_be_a_newer_version_s():
    with pytest.raises(sl.SaveError, match="a newer version may have written it"):
        sl.from_dict({"type": "Teleported"})


@pytest.mark.parametrize(
    "damage",
    [
        {"seat": 2},
        {"seat": "0"},
        {"order": ["Ada", "Ada"]},
        {"names": ["Ada", "Bea"]},
        {"home": ["Ada"]},
        {"choices": []},
        {"level": 0},
        {"winners": ["Zed"]},
        {"sides": [["Ada", "Zed"]]},
        {"marks": [{"square": 99, "symbol": "*"}]},
        {"badges": [{"player": "Zed", "text": "x"}]},
        {"players": [STATE["players"][0] | {"square": 51}, STATE["players"][1]]},
        {"board": None},
        {"novel": 1},
    ],
    ids=str,
)
def test_a_state_whose_parts_do_not_fit_is_refused(damage):
    with pytest.raises(sl.SaveError, match="State"):
        sl.from_dict(STATE | damage, sl.State)


def test_what_is_new_is_left_out_of_a_row_while_it_is_not_used():
    assert sl.to_dict(sl.Teamed()) == {"type": "Teamed"}
    assert not {"marks", "badges", "sides"} & set(STATE)
    assert "columns" not in STATE["board"]
    narrow = sl.Game.new(["Ada"], sl.Board(36, columns=6))
    assert sl.loads(sl.dumps(narrow)).state.board.columns == 6


def test_a_follower_replays_undoes_and_saves_but_does_not_draw():
    host = GAME.play_step().play_step()
    follower = sl.Game.from_events(host.feed())
    assert "987654321" not in sl.dumps(follower)
    assert sl.loads(sl.dumps(follower)).undo().state == host.undo().state
    assert host.feed(host.step + 1) == []
    with pytest.raises(sl.IllegalCommand, match="no seed") as refusal:
        follower.at(0).roll()
    assert refusal.value.code == "no-seed"


def test_extend_takes_only_whole_steps_that_follow():
    host = GAME.roll(1, 2).choose(0)
    assert GAME.extend([]) == GAME
    assert host.at(0).extend(host.feed(1)) == host
    with pytest.raises(sl.SaveError, match="event 1: impossible Chose in step 1") as refusal:
        GAME.extend(host.feed(2))
    assert refusal.value.line == 1
    with pytest.raises(sl.SaveError, match="middle of step 2"):
        GAME.extend(host.feed(1)[:-1])


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ('"square": 7', '"square": 70'),
        ('"symbol": "*"', '"symbol": "***"'),
        ('"Badged", "rule": "house"', '"Badged"'),
        ('"player": "Ben", "text"', '"player": "Zed", "text"'),
        ('"house", "board": {"squares": 50', '"house", "board": {"squares": 60'),
        ('"players": ["Ben", "Cleo"]', '"players": ["Ben", "Ben"]'),
        ('"faces": [3]', '"faces": [0]'),
        ('"Landed", "rule": "house"', '"Landed"'),
        ('"Landed"', '"Released"'),
    ],
)
def test_new_events_are_checked_on_loading(old, new):
    events = (
        sl.Marked(7, "*"),
        sl.Badged("Ben", "x"),
        sl.Rebuilt(sl.Board(50)),
        sl.Teamed(["Ben", "Cleo"]),
        sl.Recast("Ada", 3),
        sl.Landed("Ada"),
    )
    text = sl.dumps(sl.Game.new(["Ada", "Ben", "Cleo"], rules=[begin_level(*events)]))
    assert old in text
    with pytest.raises(sl.SaveError, match="impossible"):
        sl.loads(text.replace(old, new))


def test_a_choice_s_chance_must_be_drawn_as_it_was_offered():
    coin = sl.Chance([(1, sl.Noted("Heads.")), (1, sl.Noted("Tails."))])
    toss = rule(before_roll=lambda self: [sl.Choice("Toss", coin, then="roll")])
    rows = sl.Game.new(["Ada"], rules=[toss], seed=1).choose(1).feed()
    [drew] = [row for row in rows if row["type"] == "Drew"]
    for outcome in (1 - drew["outcome"], 2, -1):
        drew["outcome"] = outcome
        with pytest.raises(sl.SaveError, match="not what the choice"):
            sl.Game.from_events(rows)
