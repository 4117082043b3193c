import json
import os
import re
import warnings

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import snakeladder as sl
from snakeladder import _limits

GAME = sl.Game.new(["Zo\u00eb", "\u660e"], rules=["pick", "cards", "bounce"], seed=4).play_out()
TEXT = sl.dumps(GAME)
PLAIN = sl.dumps(sl.Game.new(["Ada", "Ben"], seed=1, order="listed").roll(3).roll(2).roll(1))


@pytest.fixture
def path(tmp_path):
    return tmp_path / "game.jsonl"


def test_a_save_keeps_the_steps_that_were_undone(path):
    sl.save(GAME.at(5), path)
    loaded = sl.load(path)
    assert (loaded, loaded.at(loaded.last_step)) == (GAME.at(5), GAME)
    assert list(path.parent.iterdir()) == [path]


@pytest.mark.parametrize(
    "edited",
    [
        TEXT.encode("utf-8-sig"),
        TEXT.encode("utf-16"),
        TEXT.encode("utf-16-be"),
        TEXT.encode("utf-32"),
        TEXT.replace("\n", "\r\n").encode(),
        TEXT.replace("\n", "\r").encode(),
        ("\n" + TEXT.replace("\n", " \n\n\t")).encode(),
        TEXT.strip().encode(),
        "\n".join(json.dumps(json.loads(x), sort_keys=True) for x in TEXT.splitlines()).encode(),
    ],
    ids=["mark", "16", "16 unmarked", "32", "crlf", "cr", "blanks", "no last newline", "key order"],
)
def test_a_save_that_went_through_an_editor_loads_the_same(path, edited):
    path.write_bytes(edited)
    assert sl.load(path) == GAME


@pytest.mark.parametrize(
    ("old", "new", "complaint"),
    [
        ('"format": 1', '"format": 2, "novel": 1', "line 1: .*format 2.*upgrade"),
        ('"format": 1', '"format": 0', "line 1: there is no format 0"),
        ('"name": "Ben"', '"name": "Ada"', "line 1: two players are named Ada"),
        ('"name": "Ben"', '"name": "\\u001b[2J"', "line 1: expected one line of plain text"),
        ('"name": "Ben"', '"name": null', "line 1: expected one line of plain text, not None"),
        ("[36, 17]", "[17, 36]", "line 1: the snake on 17 goes up"),
        ('"squares": 50', '"squares": 99999999999', "line 1: a board has 2 to"),
        ("[4, 25]", "[4, 25], [3, 9]", "line 12: .*cannot follow that Moved"),
        ('["Ada", "Ben"]', '["Ben", "Ada"]', "line 2: .*not the listed order"),
        ('"listed"', '"roll-off"', "line 2: .*not the order that the roll-off gave"),
        ('"rules": []', '"rules": ""', "line 1: expected a list"),
        ('"faces": [3]', '"faces": ["3"]', "line 5: expected a whole number, not '3'"),
        ('"faces": [3]', '"faces": [3.0]', "line 5: expected a whole number, not 3.0"),
        ('"faces": [3]', '"faces": [true]', "line 5: expected a whole number, not True"),
        ('"faces": [3]', '"faces": [7]', "line 5: .*1 to 6, not 7"),
        ('"faces": [3]', '"faces": [2]', "line 6: .*a roll of 2 does not lead from 1 to 4"),
        ('"faces": [3]', '"faces": [3], "faces": [3]', "line 5: the key 'faces' is given twice"),
        ('"faces": [3]', '"faces": ' + "[" * 200_000, "line 5: "),
        ('"faces": [3]', '"faces": [' + "9" * 5000 + "]", "line 5: .*too many digits"),
        ('"faces": [3], ', "", "line 5: a value is missing at Rolled.faces"),
        ('"real": true', '"real": "false"', "line 5: expected true or false"),
        ('"real": true', '"real": true, "extra": 1', "line 5: unknown key 'extra'"),
        ('"real": true', '"real": true, "rule": "x"', "line 5: .*no rule 'x'"),
        ('"Rolled", "player": "Ada"', '"Rolled", "player": "Ben"', "line 5: .*Ada's go"),
        ('"Climbed"', '"Climbd"', "line 7: unknown event 'Climbd'; did you mean 'Climbed'"),
        ('"Climbed"', '"Sent"', "line 7: .*only a rule can cause it"),
        ('"origin": 25', '"origin": 24', "line 15: .*Ada is on 25, not on 24"),
        ('"target": 25', '"target": 50', "line 7: .*no ladder leads from 4 to 50"),
        ('"GoBegan", "player": "Ben"', '"Won", "player": "Ben"', "line 8: .*not yet decided"),
        ('"GoBegan", "player": "Ben"', '"LevelEnded", "winners": ["Ada"]', "line 8: .*did not"),
        ('"GoBegan", "player": "Ben"', '"GoBegan", "player": "Ada"', "line 8: .*not Ada's"),
        ('"GoBegan", "player": "Ben"}', '"GoBegan", "pla', "line 8: not JSON"),
    ],
    ids=lambda value: value[:30],
)
def test_damage_is_refused_with_file_line_and_cause(path, old, new, complaint):
    assert old in PLAIN
    path.write_text(PLAIN.replace(old, new, 1))
    with pytest.raises(sl.SaveError, match=f"game.jsonl, {complaint}") as caught:
        sl.load(path)
    assert (caught.value.code, f"line {caught.value.line}") == (
        "newer-format" if re.search("upgrade|unknown event", complaint) else "bad-log",
        complaint.split(":")[0],
    )


def test_another_encoding_is_named_as_the_cause(path):
    path.write_text(PLAIN.replace("Ben", "Zo\u00eb"), "cp1252")
    with pytest.raises(sl.SaveError, match="line 1: it is not UTF-8"):
        sl.load(path)


def test_a_save_that_never_begins_names_the_line_after_its_last():
    with pytest.raises(sl.SaveError, match="line 3: it ends before") as caught:
        sl.loads("\n" + PLAIN.splitlines(keepends=True)[0])
    assert caught.value.line == 3


def test_a_line_of_several_mebibytes_loads(path):
    class Wordy:
        name = "wordy"

        @sl.hookimpl
        def after_move(self):
            return [sl.Noted("far " * 2**20)]

    game = sl.Game.new(["Ada"], rules=[Wordy], seed=1).roll(4)
    sl.save(game, path)
    assert max(map(len, path.read_bytes().splitlines())) > 3 * 2**20
    assert sl.load(path) == game


@pytest.mark.parametrize("text", [TEXT, PLAIN], ids=["variants", "plain"])
def test_no_line_can_be_lost_or_doubled_unnoticed(text):
    lines = text.splitlines(keepends=True)
    for number in range(len(lines) - 1):
        for copies in (0, 2):
            with pytest.raises(sl.SaveError, match="line"):
                sl.loads("".join([*lines[:number], lines[number] * copies, *lines[number + 1 :]]))


def test_a_jump_cannot_be_moved_into_the_next_go():
    lines = sl.dumps(sl.Game.new(["A", "B"], rules=["bounce"], order="listed").roll(3)).splitlines()
    lines[-3], lines[-2] = lines[-2], lines[-3]
    with pytest.raises(sl.SaveError, match=r"line 8: .*is over \(--salvage opens it at step 0"):
        sl.loads("\n".join(lines))


def test_a_save_cut_at_any_byte_opens_with_every_finished_step(path):
    game = GAME.at(4).trimmed()
    whole = sl.dumps(game).encode()
    ends = [len(sl.dumps(game.at(step).trimmed()).encode()) - 1 for step in range(game.step + 1)]
    for size in range(len(whole) + 1):
        path.write_bytes(whole[:size])
        finished = sum(end <= size for end in ends) - 1
        if finished < 0:
            with pytest.raises(sl.SaveError, match="line"):
                sl.load(path)
        elif size - ends[finished] <= 1:
            assert sl.load(path) == game.at(finished)
        else:
            with pytest.warns(UserWarning, match=f"cut off.*opened at step {finished}"):
                assert sl.load(path) == game.at(finished)


def test_salvage_takes_what_precedes_the_damage_and_leaves_the_file(path):
    damaged = PLAIN.encode().replace(b'"origin": 25', b'"origin": \xff')
    path.write_bytes(damaged)
    with pytest.warns(UserWarning, match="line 15.*opened at step 2"):
        assert sl.load(path, salvage=True) == sl.loads(PLAIN).at(2)
    assert path.read_bytes() == damaged


def test_rows_are_refused_by_number_and_a_cut_step_is_left_out():
    rows = [sl.to_dict(event) for event in GAME.events]
    with pytest.raises(sl.SaveError, match="event 3: "):
        sl.Game.from_events([*rows[:2], "row"])
    with pytest.raises(sl.SaveError, match="before the game has started"):
        sl.Game.from_events([])
    with pytest.warns(UserWarning, match="cut short"):
        assert sl.Game.from_events(rows[:-1]) == GAME.undo()


def test_a_file_that_cannot_be_read_or_is_too_big(path):
    for unreadable in (path, path.parent, "nul\0"):
        with pytest.raises(sl.SaveError, match="cannot read") as caught:
            sl.load(unreadable)
        assert caught.value.code == "cannot-read"
    with path.open("wb") as file:
        file.truncate(2**29 + 1)
    with pytest.raises(sl.SaveError, match="at most 512 MiB") as caught:
        sl.load(path)
    assert caught.value.code == "too-big"


def test_text_and_files_that_tell_no_size_are_refused_at_the_limit(path, monkeypatch):
    monkeypatch.setattr(_limits, "SAVE_BYTES", len(PLAIN))
    assert sl.loads(PLAIN).step == 3
    with pytest.raises(sl.SaveError, match="a save is at most"):
        sl.loads(PLAIN + " ")
    path.write_text(PLAIN + " ")
    with monkeypatch.context() as patch, pytest.raises(sl.SaveError) as caught:
        patch.setattr(os, "fstat", lambda _: os.stat_result([0] * 10))  # As of a pipe.
        sl.load(path)
    assert caught.value.code == "too-big"


def test_a_failed_save_leaves_the_old_one_whole(path, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    sl.save(GAME, path)
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(sl.SaveError, match=r"cannot write .*game\.jsonl: No space"):
        sl.save(GAME.undo(), path)
    assert (sl.load(path), list(path.parent.iterdir())) == (GAME, [path])


values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=5),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=5), inner, max_size=3)
    ),
    max_leaves=4,
) | st.sampled_from([0, 1, 2, 50, *GAME.state.names, "Offered", "Sent", "Started", "pick"])


@st.composite
def mutated_saves(draw):
    rows = [json.loads(line) for line in TEXT.splitlines()]
    place, key = rows, draw(st.sampled_from([0] * 20 + list(range(len(rows)))))
    while isinstance(place[key], dict | list) and place[key] and draw(st.integers(0, 9)):
        place = place[key]
        key = draw(st.sampled_from(list(place) if isinstance(place, dict) else range(len(place))))
    place[key] = draw(values)
    return "\n".join(map(json.dumps, rows)).encode()


@settings(max_examples=600)
@given(mutated_saves() | st.binary())
def test_any_file_gives_a_playable_game_or_a_clear_error(tmp_path, content):
    (tmp_path / "fuzz").write_bytes(content)
    try:
        with warnings.catch_warnings(action="ignore"):
            game = sl.load(tmp_path / "fuzz", salvage=True)
        said = [*game.narrate(range(game.step + 1)), *game.instructions.split("\n")]
        game.play_out().verify()
    except sl.SnakeLadderError as error:
        said = [str(error)]
    assert "\x1b" not in "".join(said)
