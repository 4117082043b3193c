"""The one view."""

import json

import pytest
from helpers import rule

import snakeladder as sl
from snakeladder.frontends._shared.choices import choice_meant
from snakeladder.frontends._shared.view import (
    answers_view,
    chances_view,
    step_view,
    view,
    view_of,
)

BOARD = sl.Board(20, snakes={7: 2}, ladders={4: 14})


def new(*rules, players=("Ada", "Ben")):
    return sl.Game.new(players, BOARD, rules, seed=1, order="listed")


def leads(game):
    return {choice["target"]: choice["leads"] for choice in view_of(game)["choices"]}


def last_step(game):
    return step_view(game.step, game.last_events, game.undo().state)


def asking(*labels, prompt="Which?"):
    """A rule that asks a question at each ladder. The first answer is right."""

    def land(self, state, player):
        if state.player(player).square == 4:
            for label in labels:
                right = label == labels[0]
                verdict = sl.Noted(f"It is {labels[0]}.", "right", right, player, "go")
                climb = [sl.Climbed(player, 4, 14)] * right
                events = [sl.Noted("Which?", "asked"), verdict, *climb]
                yield sl.Choice(label, events, "rest", prompt=prompt)

    return new(rule(land=land)).roll(3)


@pytest.mark.parametrize("preset", sl.presets().values(), ids=list(sl.presets()))
def test_every_step_of_a_game_is_plain_data(preset):
    game = sl.Game.new(["Ada", "Ben"], preset.board, preset.rules, preset.dice, 1).play_out()
    for step in [*range(1, min(game.step, 30)), game.step]:
        shown = [view_of(game.at(step)), last_step(game.at(step))]
        assert json.loads(json.dumps(shown)) == shown
    assert shown[0]["goal"] == sl.goal(game.state, game.rules)


def test_a_choice_says_whom_it_sends_back_though_a_card_is_drawn_on_the_way():
    game = new("pick", "capture", "cards").roll(1, 2).choose(0).roll(6, 5)
    [choice] = [c for c in view_of(game)["choices"] if c["target"] == 2]
    assert (choice["leads"], choice["jumps"]) == (["sends Ada back to 1"], [7])


def test_a_choice_tells_a_marked_square_and_a_win():
    game = new("pick", "safe:squares=3", players=["Ada"]).roll(1, 2)
    assert leads(game) == {2: [], 3: ["lands on + (safe from rivals)"], 14: []}
    assert leads(game.choose(2).roll(6, 1))[20] == ["wins the game"]


def test_home_is_not_called_a_win_where_play_goes_on():
    game = new("coop:turns=9").roll(3).choose(0).roll(6)
    assert leads(game)[20] == ["gets Ada home"]


def test_only_a_ladder_that_is_climbed_lights_up():
    game = new("pick", players=["Ada"]).roll(4, 4).choose(1).roll(5, 1)
    assert [(c["target"], c["jumps"]) for c in view_of(game)["choices"]][1] == (14, [])
    assert view_of(new("pick").roll(1, 2))["choices"][2]["jumps"] == [4]


@pytest.mark.parametrize(("ways", "told"), [(2, ["perhaps sends Ben on to 9"]), (5000, [])])
def test_what_is_left_to_chance_is_not_promised(ways, told):
    gamble = sl.Chance([(1, sl.Sent("Ben", 1, 9))] + [(1, sl.Noted("No luck."))] * (ways - 1))
    game = new(rule(after_move=lambda self: [sl.Choice("Try", gamble), sl.Choice("Pass")]))
    assert [choice["leads"] for choice in view_of(game.roll(1))["choices"]] == [told, []]


def test_a_rule_that_fails_in_a_choice_does_not_stop_the_view():
    def react(self, event):
        if isinstance(event, sl.Noted):
            raise ValueError("oops")

    choices = [sl.Choice("Try", sl.Noted("Hm.")), sl.Choice("Pass")]
    game = new(rule(react=react, after_move=lambda self: choices)).roll(1)
    assert [choice["label"] for choice in view_of(game)["choices"]] == ["Try", "Pass"]


@pytest.mark.parametrize("prompt", ["Which?", ""])
def test_nothing_tells_the_right_answer_from_the_others(prompt):
    shown = view_of(asking("plum", "pear", prompt=prompt))
    right, wrong = ({**choice, "key": "", "label": ""} for choice in shown["choices"])
    assert (right, shown["prompt"]) == (wrong, prompt)


@pytest.mark.parametrize(
    ("labels", "keys"), [(["6", "2", "1"], "ABC"), (["b", "A", "7"], "CDE"), (["yes", "no"], "AB")]
)
def test_no_key_can_be_mistaken_for_an_answer(labels, keys):
    choices = view_of(asking(*labels))["choices"]
    assert "".join(choice["key"] for choice in choices) == keys
    for typed in (labels, keys.lower()):
        assert [choice_meant(choices, text) for text in typed] == list(range(len(labels)))
    assert choice_meant(choices, "3") is None


def test_answers_are_counted_for_any_rule():
    game = asking("plum", "pear").choose(1).roll(3).choose(0)
    step = last_step(game)
    assert (step["asked"], step["asked_before"], step["verdict"]) == ("Which?", True, "It is plum.")
    assert view_of(game.undo())["due"] == "Ben to answer"
    missed = [{"question": "Which?", "told": "It is plum."}]
    assert answers_view(game.events) == [
        {"name": "Ada", "right": 0, "asked": 1, "missed": missed},
        {"name": "Ben", "right": 1, "asked": 1, "missed": []},
    ]


def test_a_step_has_its_roll_its_motions_and_the_words_of_its_square():
    marks = [sl.Marked(4, "!", "Be kind"), sl.Marked(14, "+", "not read out")]
    game = new(rule(begin_level=lambda self: marks, after_move=lambda self: [sl.Noted("Be kind.")]))
    step = last_step(game.roll(3))
    assert (step["roll"], step["words"]) == ({"player": "Ada", "faces": [3]}, ["Be kind"])
    assert [tuple(motion.values()) for motion in step["motions"]] == [
        ("Ada", "walk", 1, 4),
        ("Ada", "climb", 4, 14),
    ]


def test_places_follow_levels_won_and_allies_share_one():
    story = sl.presets()["story"]
    game = sl.Game.new(["Ada", "Ben", "Cleo"], story.board, story.rules, seed=4).play_out()
    shown = view_of(game)
    assert [(p["place"], p["levels_won"]) for p in shown["players"]] == [
        *(("2nd", 2), ("1st", 4), ("3rd", 1))
    ]
    assert shown["why"] == "Ben won 4 of 7 levels."
    shown = view_of(new("teams", players=list("ABCD")).play_out())
    assert sorted(player["place"] for player in shown["players"]) == ["1st", "1st", "2nd", "2nd"]
    assert shown["line_up"] == "A and C against B and D"


def test_the_reason_is_given_unless_the_first_pawn_home_won():
    assert view_of(new().roll(3).roll(1).roll(6))["why"] == ""
    timed = view_of(new("turn-limit:turns=1").roll(1).roll(2))
    assert (timed["why"], timed["standings"]) == ("The time ran out after 1 turn.", ["Ben", "Ada"])
    level_each = new("levels:count=2", "overshoot").roll(3).roll(1).roll(6).choose(0)
    while not level_each.state.over:
        level_each = level_each.roll(6 if level_each.state.roller.name == "Ben" else 1)
    assert "won 1 level each, so the higher score wins" in view_of(level_each)["why"]


def test_without_its_rules_a_game_shows_all_that_its_state_holds():
    game = new("pick", "capture").roll(1, 2).choose(0).roll(1, 2)
    whole, bare = view_of(game), view(game.state)
    assert [key for key in whole if whole[key] != bare[key]] == ["goal", "choices"]
    assert [c["label"] for c in bare["choices"]] == [c["label"] for c in whole["choices"]]


def test_a_chance_that_is_not_certain_is_never_shown_as_certain():
    def texts(exact):
        shown = chances_view(3, {"Ada": 0.999, "Ben": 0.001, "Cy": 1.0}, exact)
        return [player["text"] for player in shown["players"].values()]

    assert (texts(True), texts(False)) == (["99%", "1%", "100%"], ["~99%", "~1%", "~99%"])
