import copy
import json
import pickle

import attrs
import numpy as np
import pytest

import snakeladder as sl


@pytest.fixture
def game():
    return sl.Game.new(["Ada", "Ben"], seed=7, order="listed")


def test_undo_and_redo_cross_turns_back_to_the_start(game):
    later = game.roll().roll().roll()
    assert (later.step, later.can_undo, later.can_redo) == (3, True, False)
    start = later.undo(3)
    assert (start, start.can_undo, start.can_redo) == (game, False, True)
    assert start.redo().redo(2) == start.at(3) == later


def test_rolling_again_after_an_undo_gives_the_same_dice_and_drops_the_redo(game):
    later = game.roll().roll()
    again = later.undo(2).roll()
    assert again == later.at(1)
    assert not again.can_redo


def test_real_dice_are_marked_and_use_up_a_draw(game):
    assert [g.last_events[0].real for g in (game.roll(), game.roll(2))] == [False, True]
    assert game.roll(2).roll().last_events[0] == game.roll().roll().last_events[0]


@pytest.mark.parametrize(
    ("command", "complaint"),
    [
        (lambda game: game.roll(by="Ben"), "Ada is to roll, not 'Ben'"),
        (lambda game: game.roll(7), "1 to 6, not 7"),
        (lambda game: game.roll(True), "not True"),
        (lambda game: game.roll(1, 2), "1 die, not 2"),
        (lambda game: game.choose(0), "Ada is to roll"),
        (lambda game: game.undo(), "nothing to undo"),
        (lambda game: game.roll().undo(2), "cannot undo 2"),
        (lambda game: game.roll().undo(-1), "cannot undo -1"),
        (lambda game: game.redo(), "nothing to redo"),
        (lambda game: game.at(-1), "no step -1"),
        (lambda game: game.play_out().roll(), "over"),
        (lambda game: game.state.player("Bem"), "did you mean 'Ben'"),
        (lambda game: game.state.rivals(game.state.current), "unknown player"),
        (lambda game: game.state.recall("rule", "key", "Bem"), "unknown player"),
        (lambda _: sl.Game.new(["Ada"], rules=["pick"]).roll(1, 2).roll(), "Ada is to choose"),
        (lambda _: sl.Game.new(["Ada"], rules=["pick"]).roll(1, 2).choose(-1), "0 to 2"),
        (lambda _: sl.Game.new(["Ada"], order="random"), "roll-off"),
        (lambda _: sl.Game.new(["Ada"], seed="7"), "seed"),
    ],
)
def test_an_illegal_command_is_refused(game, command, complaint):
    with pytest.raises(sl.IllegalCommand, match=complaint):
        command(game)


def test_a_long_game_is_a_value_and_nothing_recurses_over_it():
    game = sl.Game.new(["Ada"], sl.Board(20_000), dice="1d2", seed=1).play_out()
    assert game.step > 10_000
    back = game.undo(5_000)
    twin = pickle.loads(pickle.dumps(back))
    assert (twin, hash(twin), repr(twin)) == (back, hash(back), repr(back))
    assert twin.redo(5_000) == copy.copy(game) != back


@pytest.mark.parametrize("step", [0, 126, 127, 128, 255, 256, 299])
def test_a_branch_anywhere_leaves_the_original_whole(step):
    game = sl.Game.new(["Ada"], sl.Board(1000), seed=1)
    for _ in range(300):
        game = game.roll(1)
    branch = game.at(step).roll(3).roll(3)
    assert [branch.at(n).state.players[0].square for n in range(step + 3)] == [
        *range(1, step + 2),
        step + 4,
        step + 7,
    ]
    assert (game.at(300).state.players[0].square, branch.can_redo) == (301, False)


def test_numpy_s_integers_are_integers():
    start = sl.Game.new(["Ada"], rules=["pick"], seed=1)
    played = start.roll(*np.array([1, 2])).choose(np.argmax([0, 9])).at(np.int8(2))
    assert sl.dumps(played) == sl.dumps(start.roll(1, 2).choose(1))


def test_values_are_frozen(game):
    for value, field in [(game, "step"), (game.state, "turn"), (game.state.players[0], "square")]:
        with pytest.raises(attrs.exceptions.FrozenInstanceError):
            setattr(value, field, 9)


def test_a_state_for_a_client_has_the_choices_and_no_seed():
    game = sl.Game.new(["Ada"], rules=["pick"], seed=987654321).roll(1, 2)
    row = sl.to_dict(game.state)
    assert json.loads(json.dumps(row)) == row
    assert (row["current"], row["over"], len(row["choices"])) == ("Ada", False, 3)
    assert "987654321" not in json.dumps(row) + repr(game.state) + repr(game)


def test_narration(game):
    game = game.roll(3).roll(2).roll(6).roll(1).roll(5)
    assert game.narrate() == ["Ada rolled 5, moved to 36 and slid down snake S1 to 17."]
    assert game.narrate(range(1, 3)) == [
        "Ada rolled 3, moved to 4 and climbed ladder L1 to 25.",
        "Ben rolled 2 and moved to 3.",
    ]
    assert game.narrate(0)[-1] == "The order of play is Ada, then Ben."


def test_instructions_leave_out_a_base_rule_that_a_variant_replaces(game):
    assert "you stay where you are" in game.instructions
    bouncing = sl.Game.new(["Ada"], rules=["bounce"]).instructions
    assert "you stay where you are" not in bouncing
    assert "walks back" in bouncing


def test_automatic_play_gives_up_on_a_game_that_will_not_end():
    board = sl.Board(400, snakes={head: 1 for head in range(2, 400) if head % 6})
    with pytest.raises(sl.IllegalCommand, match="not over after 100,000"):
        sl.Game.new(["Ada"], board, seed=1).play_out()


def test_verify_names_the_first_step_that_differs(game):
    setup, *rest = game.roll(2).roll().roll().roll().events
    with pytest.raises(sl.SaveError, match="step 2 differs"):
        sl.Game.from_events([attrs.evolve(setup, seed=9), *rest]).verify()
