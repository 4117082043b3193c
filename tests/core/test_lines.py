"""A game keeps every step that it has known, and so do its saves and pickles."""

import json
import pickle
import random
import warnings

import jsonschema
import pytest
from helpers import rule

import snakeladder as sl
from snakeladder.storage import Autosave
from snakeladder.testing import given

BOARD = sl.Board(30, {17: 4}, {3: 12})
START = sl.Game.new(["Ada", "Ben"], BOARD, seed=1, order="listed")
PICKING = sl.Game.new(["Ada", "Ben"], BOARD, ["pick"], seed=1, order="listed")


def rolled(*faces, game=START):
    for face in faces:
        game = game.roll(face)
    return game


def faces(game):
    return [command.faces[0] for command in game.commands]


def all_of(game):
    """All that a game knows."""
    return game.step, game.line, [(line.steps, line.comments) for line in game.lines]


def test_a_command_after_an_undo_starts_a_line_and_the_old_one_stays():
    old = rolled(1, 2, 4)
    game = old.undo(2).roll(5)
    assert [faces(line) for line in game.lines] == [[1, 2, 4], [1, 5]]
    assert (game.line, game.step, game.last_step, game.can_redo) == (1, 2, 2, False)
    assert game == rolled(1, 5)
    assert len(old.lines) == 1


def test_each_line_knows_the_others_and_keeps_its_place_as_it_grows():
    game = rolled(1, 2).undo().roll(5).lines[0].roll(6)
    assert [faces(line) for line in game.lines] == [[1, 2, 6], [1, 5]]
    assert [line.line for line in game.lines[1].lines] == [0, 1]


def test_a_step_that_is_already_there_is_that_step():
    game = rolled(1, 2, 4).undo(2).roll(5).undo().roll(6).undo()
    again = game.roll(2)
    assert (len(again.lines), again.line, faces(again.redo())) == (3, 0, [1, 2, 4])
    assert [(game.roll(face).line, len(game.roll(face).lines)) for face in (5, 6)] == [
        (1, 3),
        (2, 3),
    ]


def test_the_commands_play_the_game_again():
    game = PICKING.reseat("Ben", "easy").roll(1, 2).play_out()
    again = PICKING
    for command in game.commands:
        again = again.apply(command)
    assert again == game
    assert game.at(2).commands == (sl.Reseat("Ben", "easy"), sl.Roll((1, 2), by="Ada"))


def test_amending_plays_the_rest_of_the_line_again():
    game = rolled(1, 4, 5, 1, 2)
    for cursor in (game, game.at(1)):
        amended = cursor.amend(1, sl.Roll(2))
        assert [faces(line) for line in amended.lines] == [[1, 4, 5, 1, 2], [2, 4, 5, 1, 2]]
        assert (amended.step, amended.state.player("Ada").square) == (5, 6)
    assert all_of(game.amend(3, sl.Roll(5))) == all_of(game)


def test_amending_stops_at_another_player_s_command_or_at_the_end():
    start = sl.Game.new(["Ada", "Ben"], sl.Board(9), ["extra-roll"], seed=1, order="listed")
    assert faces(rolled(1, 2, 3, game=start).amend(1, sl.Roll(6))) == [6]
    assert faces(rolled(1, 2, 3, 1, game=start).amend(1, sl.Roll(5))) == [5, 2, 3]


def test_amending_finds_a_choice_by_its_label():
    game = PICKING.roll(1, 4).choose(1).roll(5, 6)
    amended = game.amend(1, sl.Roll((4, 6)))
    assert (amended.step, amended.at(2).last_events[0]) == (3, sl.Chose("Ada", 0, "Move by 4 to 5"))
    assert game.amend(1, sl.Roll((5, 6))).step == 1


def test_amending_keeps_later_changes_of_seed_and_seat():
    game = START.roll(1).reseed(9).reseat("Ada", "easy").roll()
    assert game.amend(1, sl.Roll(4)).steps[2:] == game.steps[2:]


@pytest.mark.parametrize(
    ("step", "command", "code"),
    [(0, sl.Roll(), "no-such-step"), (2, sl.Roll(), "no-such-step"), (1, sl.Roll(7), "bad-roll")],
)
def test_a_wrong_amendment_is_refused(step, command, code):
    with pytest.raises(sl.IllegalCommand) as caught:
        START.roll(1).reseed().amend(step, command)
    assert caught.value.code == code


def test_the_common_step():
    old, new = rolled(1, 2, 4).undo(2).roll(5).lines
    assert old.common_step(new) == sl.loads(sl.dumps(new)).common_step(old) == 1
    assert (old.common_step(old), old.common_step(old.at(2))) == (3, 2)
    with pytest.raises(sl.IllegalCommand, match="shares no step"):
        old.common_step(PICKING)


def test_comments_belong_to_steps_and_change_no_game():
    game = rolled(1, 2).comment("Lucky <b>").undo().comment("A slow start")
    assert (game, game.feed()) == (rolled(1), rolled(1).feed())
    assert game.comments == {1: "A slow start", 2: "Lucky <b>"}
    assert game.roll(5).comments == {1: "A slow start"}
    assert game.comment("").comments == {2: "Lucky <b>"}
    assert "slow" not in sl.dumps(game.comment(""))


@pytest.mark.parametrize("text", ["x" * 1001, "two\nlines", "\x1b[2J", None])
def test_a_wrong_comment_is_refused(text):
    with pytest.raises(sl.IllegalCommand, match="a comment"):
        START.comment(text)


def test_after_a_reseed_the_dice_are_new_and_secret():
    old = START.roll().play_out()
    new = old.at(1).reseed(77).play_out()
    assert new.steps[3:] != old.steps[2:]
    assert new.luck == START.luck.after(new.events[len(START.events) :])
    assert new.luck.seed == 77 != old.at(1).reseed().luck.seed
    assert new.feed(2)[0] == {"type": "Reseeded"}
    assert sl.Game.from_events(new.feed()).state == new.state
    new.verify()


def test_a_follower_can_play_on_with_dice_of_its_own():
    follower = sl.Game.from_events(START.roll().feed())
    assert follower.reseed(5).play_out().steps[2:] == START.roll().reseed(5).play_out().steps[2:]


def test_a_client_cannot_pass_a_seed_off_as_a_command():
    with pytest.raises(sl.SaveError):
        sl.from_dict({"type": "Reseeded", "seed": 1}, sl.Command)
    with pytest.raises(sl.IllegalCommand):
        START.apply(sl.Reseeded(1))


def test_a_trimmed_game_has_the_rows_of_one_that_was_never_undone():
    game = rolled(1, 2, 4).comment("Gone").undo(2).roll(5).roll(3).undo()
    assert sl.dumps(game.trimmed()) == sl.dumps(rolled(1, 5))
    assert game.comment("Kept").trimmed().comments == {2: "Kept"}


def test_the_rows_of_a_save_number_the_steps_in_order():
    game = rolled(1, 2).undo().roll(5).comment("Why?").lines[0].undo()
    rows = [json.loads(line) for line in sl.dumps(game).splitlines()]
    assert [row for row in rows if "step" in row] == [
        {"type": "Cursor", "step": 1},
        {"type": "Comment", "step": 3, "text": "Why?"},
        {"type": "Cursor", "step": 2},
        {"type": "Cursor", "step": 1},
    ]
    assert all_of(sl.Game.from_events(rows)) == all_of(game)
    assert all_of(sl.Game.from_events(map(sl.from_dict, rows))) == all_of(game)
    validator = jsonschema.Draft202012Validator(sl.json_schema())
    assert all(map(validator.is_valid, rows[-4:]))


@pytest.mark.parametrize(
    ("row", "complaint"),
    [
        ({"type": "Cursor", "step": 3}, "points at step 3, but the steps so far are 0 to 2"),
        ({"type": "Cursor", "step": -1}, "points at step -1"),
        ({"type": "Cursor", "step": "1"}, "expected a whole number"),
        ({"type": "Comment", "step": 9, "text": ""}, "points at step 9"),
        ({"type": "Comment", "step": 1, "text": "x" * 1001}, "at most 1,000 characters"),
        ({"type": "Roll"}, "Roll is no Event"),
    ],
)
def test_a_bad_row_is_refused_with_its_line_and_salvage_keeps_what_came_before(row, complaint):
    game = rolled(1, 2).comment("Kept").undo()
    text = sl.dumps(game) + json.dumps(row) + "\n"
    with pytest.raises(sl.SaveError, match=complaint) as caught:
        sl.loads(text)
    assert caught.value.line == text.count("\n")
    with pytest.warns(UserWarning, match="opened at step 1"):
        assert all_of(sl.loads(text, salvage=True)) == all_of(game)


def test_a_cut_keeps_the_comments_on_the_steps_before_it():
    text = sl.dumps(START.play_out().at(1).comment("Early"))
    with pytest.warns(UserWarning, match="cut off"):
        assert sl.loads(text[: text.index('"Won"')]).comments == {1: "Early"}


def test_the_cursor_moves_only_between_the_steps_of_a_save():
    rows, cursor = rolled(1).feed(), {"type": "Cursor", "step": 0}
    for read in (
        lambda: sl.Game.from_events([*rows[:-1], cursor]),
        lambda: sl.Game.from_events([cursor]),
        lambda: rolled(1).extend([cursor]),
    ):
        with pytest.raises(sl.SaveError, match="only between the steps"):
            read()


def test_verify_checks_every_line():
    game = START.roll(1).roll().undo().roll(5)
    with pytest.raises(sl.SaveError, match="step 2 of line 1 differs"):
        sl.loads(sl.dumps(game).replace('"seed": 1', '"seed": 3')).verify()


def test_verify_ignores_words_but_not_facts():
    def asking(words, points=1):
        def on_landing(self, player):
            gain = sl.Chance([(1, [sl.Noted(words), sl.Scored(player, points, words)])])
            shown = sl.Marked(5, "?", words), sl.Badged(player, words)
            return [
                sl.Choice(words, [gain, *shown, *[sl.Noted("Aha.")] * len(words)], prompt=words)
            ]

        return rule("asking", on_landing=on_landing)

    text = sl.dumps(sl.Game.new(["Ada"], rules=[asking("Old")], seed=1).roll(1).choose(1))
    sl.loads(text, [asking("Better")]).verify()
    with pytest.raises(sl.SaveError, match="step 1 differs"):
        sl.loads(text, [asking("Old", points=2)]).verify()


def test_a_failed_advance_carries_the_game_as_far_as_it_got():
    failing = rule("failing", roll_again=lambda self, state: 1 / 0 if state.turn == 3 else None)
    game = sl.Game.new([sl.Computer("Bot")], rules=[failing], seed=1)
    with pytest.raises(sl.RuleError) as caught:
        game.advance()
    assert caught.value.game == game.roll().roll()


def test_a_pickle_names_no_class_of_the_model_and_keeps_a_scenario_s_position():
    assert b"_model" not in pickle.dumps(PICKING.play_out())
    game = given("bounce", pawns={"Ada": 47, "Ben": 1}).game.roll(6)
    assert pickle.loads(pickle.dumps(game)).state == game.state


@pytest.mark.slow
def test_nothing_recurses_by_depth():
    game = rolled(*[1] * 1500, game=sl.Game.new(["Ada"], sl.Board(9000), seed=1))
    for _ in range(1100):
        game = game.undo().roll(3).roll(1)
    for copy in (sl.loads(sl.dumps(game)), pickle.loads(pickle.dumps(game))):
        assert (copy, len(copy.lines), hash(copy)) == (game, 1101, hash(game))
    game.verify()


def wander(game, draw):
    """One thing that a player might do."""
    play = lambda: sl.Choose(draw.randrange(2)) if game.state.choices else sl.Roll()  # noqa: E731
    real = sl.Roll((draw.randint(1, 2), draw.randint(1, 2)))
    actions = [
        *[lambda: game.apply(play())] * 6,
        *[lambda: game.apply(real)] * 2,
        lambda: game.undo(draw.randint(1, 4)),
        lambda: game.redo(),
        lambda: game.amend(draw.randint(0, game.last_step), draw.choice([real, sl.Choose(0)])),
        lambda: game.comment(draw.choice(["", "Oh!", "明"])),
        lambda: game.reseed(draw.randrange(2)),
        lambda: draw.choice(game.lines),
    ]
    try:
        return draw.choice(actions)()
    except sl.IllegalCommand:
        return game


def known_steps(game):
    """Each step of each line, as all the steps that lead to it."""
    lines = (line.steps for line in game.lines)
    return {steps[: n + 1] for steps in lines for n in range(len(steps))}


@pytest.mark.parametrize("seed", range(12))
def test_wandering_finds_every_step_that_was_ever_completely_written(seed, tmp_path):
    draw, path = random.Random(seed), tmp_path / "game.jsonl"
    game = sl.Game.new(["Ada", "明"], BOARD, ["pick", "cards", "bounce"], seed=seed)
    autosave, seen, written = Autosave(path), set(), []
    for _ in range(80):
        before, game = path.read_bytes() if written else b"", wander(game, draw)
        autosave.write(game)
        seen |= {game.steps[: n + 1] for n in range(game.step + 1)}
        assert path.read_bytes().startswith(before)
        assert known_steps(game) == seen
        assert sl.fold(game.events) == game.state
        written.append((path.stat().st_size, set(seen)))
        if draw.random() < 0.1:
            copies = sl.load(path), sl.loads(sl.dumps(game)), pickle.loads(pickle.dumps(game))
            assert [all_of(copy) for copy in copies] == [all_of(game)] * 3
            cut = draw.randint(written[0][0], written[-1][0]) if draw.random() < 0.5 else None
            path.write_bytes(path.read_bytes()[:cut])
            with warnings.catch_warnings(action="ignore"):
                game = sl.load(path)
            whole = [steps for size, steps in written if size <= path.stat().st_size][-1]
            assert whole <= known_steps(game) <= seen
            autosave, seen, written = Autosave(path), known_steps(game), []
    assert len(game.lines) == len({line.steps for line in game.lines})
    game.verify()
