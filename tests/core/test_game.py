import copy
import json
import pickle

import attrs
import numpy as np
import pytest
from helpers import after_move, rule

import snakeladder as sl
from snakeladder.plugins.turn_limit import TurnLimit


@pytest.fixture
def game():
    return sl.Game.new(["Ada", "Ben"], seed=7, order="listed")


def test_undo_and_redo_cross_turns_back_to_the_start(game):
    later = game.roll().roll().roll()
    assert (later.step, later.can_undo, later.can_redo) == (3, True, False)
    start = later.undo(3)
    assert (start, start.can_undo, start.can_redo) == (game, False, True)
    assert start.redo().redo(2) == start.at(3) == later


def test_rolling_again_after_an_undo_gives_the_same_dice_and_keeps_the_redo(game):
    later = game.roll().roll()
    again = later.undo(2).roll()
    assert again == later.at(1)
    assert again.redo() == later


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
    def played(n):
        board = sl.Board(n(30), {n(17): n(4)}, np.array([[3, 22]]), n(1), columns=n(6))
        rules = [sl.variants()["turn-limit"].build({"turns": n(9)}), TurnLimit(n(9)), "pick"]
        rules.append(after_move(sl.Chance([(n(1), sl.Scored("Ada", n(2)))])))
        start = sl.Game.new(["Ada"], board, rules, sl.Dice(n(1), n(2), [n(1), n(2)]), seed=n(1))
        game = start.roll(n(1), n(2)).choose(n(1)).undo(n(2)).redo(n(1)).at(n(2))
        sized = (
            sl.Game.new(["Ada"], n(40), seed=n(1)).state.board,
            sl.Board.generate(n(20), n(1), n(1), n(1)),
        )
        return sl.dumps(game), repr((game.feed(n(1)), sized, sl.Luck(n(1), n(2)), game.rules))

    assert played(np.int64) == played(np.uint8) == played(int)


def test_an_undo_by_a_player_takes_back_her_step_and_the_computers_replies():
    start = sl.Game.new(["Ada", sl.Computer("Bot"), "Ben"], seed=1, order="listed")
    game = start.roll().advance()
    assert game.undo(by="Ada") == start
    assert game.roll().undo(by="Ben") == game
    for later in (game.roll(), game.reseat("Ben", "easy")):
        with pytest.raises(sl.IllegalCommand, match="since Ben has acted") as refusal:
            later.undo(by="Ada")
        assert refusal.value.code == "out-of-turn"
    alone = sl.Game.new([sl.Computer("Bot"), "Ada"], seed=1, order="listed").advance()
    assert alone.roll().advance().roll().undo(2, by="Ada") == alone
    with pytest.raises(sl.IllegalCommand, match="Ada has nothing to undo"):
        alone.undo(by="Ada")


def test_a_seat_changes_hands_at_any_moment_as_a_step_of_its_own(assert_sound):
    choosing = sl.Game.new(["Ada", "Ben"], rules=["pick"], seed=1, order="listed").roll(1, 2)
    left = choosing.reseat("Ada", "Normal")
    assert left.last_events == (sl.Reseated("Ada", "normal"),)
    assert (left.step, left.luck, left.state.choices) == (2, choosing.luck, choosing.state.choices)
    back = left.advance().reseat("Ada", None)
    assert (back.state.current.name, back.state.player("Ada").computer) == ("Ben", None)
    assert back.narrate([2, 4]) == [
        "The computer (normal) takes Ada's seat.",
        "A person takes Ada's seat.",
    ]
    assert_sound(back)
    with pytest.raises(sl.RuleError, match="did you mean 'expert'"):
        choosing.reseat("Ada", "export")


def test_a_rematch_keeps_the_setup_but_for_the_seed_and_the_changes():
    game = sl.Game.new(["Ada", sl.Computer("Bot", "easy")], 40, ["points:home=7"], "1d4", seed=1)
    again = game.roll().rematch()
    assert (again.step, again.setup.seed != 1) == (0, True)
    assert attrs.evolve(again.setup, seed=1) == game.setup
    assert game.rematch(seed=1) == game
    changed = game.rematch(players=["Cleo"], rules=[]).state
    assert (changed.names, changed.rules, changed.board) == (("Cleo",), (), game.state.board)


def second(state, rules):
    return 1 if state.roller.square < 40 else 0


def test_a_function_takes_a_seat_and_is_needed_only_to_play_on():
    me = sl.Computer("Me", second)
    start = sl.Game.new([me], rules=["pick"], seed=1)
    game, choosing = start.play_out(), start.roll(1, 2)
    assert choosing.play_step().last_events[0].index == 1
    assert start.rematch(seed=1).play_out() == pickle.loads(pickle.dumps(start)).play_out() == game
    assert sl.loads(sl.dumps(start), computers=[me]).play_out() == game
    loaded = sl.loads(sl.dumps(choosing))
    loaded.verify()
    with pytest.raises(sl.RuleError, match="Me's strategy, the function second") as lack:
        loaded.advance()
    assert lack.value.code == "missing-computer"
    assert loaded.reseat("Me", lambda state, rules: 2).play_step().last_events[0].index == 2


def test_standings_go_by_home_then_score_then_order_of_play():
    game = sl.Game.new(["Ada", "Ben", "Cleo"], sl.Board(7), ["loser"], order="listed")
    assert game.state.standings == ("Ada", "Ben", "Cleo")
    assert game.roll(1).roll(6).roll(3).state.standings == ("Ben", "Cleo", "Ada")
    backwards = rule(decide_level=lambda self, standings: standings[-1:])
    assert game.rematch(rules=[backwards]).roll(6).state.standings == ("Cleo", "Ada", "Ben")


def test_verify_lets_a_story_be_told_otherwise():
    game = sl.Game.new(["Ada"], rules=["levels"], seed=1).roll()
    sl.loads(sl.dumps(game).replace("The Orchard", "The Garden")).verify()
    with pytest.raises(sl.SaveError, match="step 0 differs"):
        sl.loads(
            sl.dumps(game.rematch(rules=["coop"], players=["A", "B"])).replace(
                '"turns": 17', '"turns": 9'
            )
        ).verify()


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
