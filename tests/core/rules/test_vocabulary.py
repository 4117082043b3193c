"""What a rule can say: marks, badges, new boards, sides, chances, vetoes and progress."""

import functools

import attrs
import pytest
from helpers import after_move, begin_level, rule

import snakeladder as sl
from snakeladder import Chance, Choice, Moved, Noted, Sent, hookimpl
from snakeladder.testing import given

FOUR = dict.fromkeys(["Ada", "Ben", "Cleo", "Dev"], 1)


def test_each_rule_has_its_own_marks_and_badges():
    def showing(name, symbol):
        return begin_level(
            sl.Marked(9, "?"), sl.Marked(9, symbol), sl.Badged("Ada", name), name=name
        )

    clearing = after_move(sl.Marked(9, ""), sl.Badged("Ada", ""), name="c")
    state = given(showing("a", "\U0001f4a3"), showing("b", "x2"), clearing).when_rolled(1).state
    assert [(m.rule, m.square, m.symbol) for m in state.marks] == [
        ("a", 9, "\U0001f4a3"),
        ("b", 9, "x2"),
    ]
    assert [badge.text for badge in state.badges] == ["a", "b"]


def test_marks_and_badges_are_told_cleared_and_undone():
    showing = rule(
        begin_level=lambda self: [
            *(sl.Marked(n, "*", "mine") for n in range(2, 20)),
            sl.Badged("Ada", "fuel 3"),
        ],
        after_move=lambda self: [sl.Marked(2, ""), sl.Badged("Ada", "")],
    )
    game = given(showing).when_rolled(1).game
    assert game.narrate(0)[-2:] == [
        "Squares 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13 and 6 more are marked * (mine).",
        "Ada: fuel 3.",
    ]
    assert game.narrate()[1:] == ["Square 2 is no longer marked."]
    assert [(len(s.marks), len(s.badges)) for s in (game.undo().state, game.state)] == [
        (18, 1),
        (17, 0),
    ]


@pytest.mark.parametrize(
    ("made", "told"),
    [
        ([(5, ""), (8, "M", "monster")], ["The mark M (monster) moves from 5 to 8."]),
        ([(8, "M"), (5, "")], ["The mark M moves from 5 to 8."]),
        ([(5, ""), (5, "M", "monster"), (7, "")], []),
        ([(5, "M", "asleep")], ["Square 5 is marked M (asleep)."]),
        ([(5, ""), (8, "?")], ["Square 8 is marked ?.", "Square 5 is no longer marked."]),
        (
            [(5, ""), (8, "M"), (9, "M")],
            ["Squares 8 and 9 are marked M.", "Square 5 is no longer marked."],
        ),
    ],
)
def test_marks_made_together_are_told_by_what_they_change(made, told):
    monster = rule(
        begin_level=lambda self: [sl.Marked(5, "M", "monster")],
        after_move=lambda self: [sl.Marked(*mark) for mark in made],
    )
    assert given(monster).when_rolled(1).game.narrate()[1:] == told


def test_marks_are_told_again_on_a_new_level():
    won = given(begin_level(sl.Marked(3, "*")), "levels", pawns={"Ada": 49}).when_rolled(1)
    assert "Square 3 is marked *." in won.when_chosen("Go on").game.narrate()


def test_a_new_level_clears_the_marks_and_keeps_the_badges():
    won = given(after_move(sl.Marked(3, "*"), sl.Badged("Ada", "x")), "levels", pawns={"Ada": 49})
    state = won.when_rolled(1).when_chosen("Go on").state
    assert (state.marks, len(state.badges)) == ((), 1)


def test_a_rebuilt_board_moves_no_pawn_and_is_told_with_its_own_labels():
    board = sl.Board(50, snakes={9: 1, 2: 1})

    def after(self, state):
        return [sl.Rebuilt(board)] if state.board != board else None

    game = given(rule(after_move=after)).when_rolled(1).game
    assert (game.state.board, game.state.players[0].square) == (board, 2)
    assert (
        game.narrate()[1] == "The board is rebuilt, and has 50 squares with 2 snakes and 0 ladders."
    )
    assert game.roll(1).narrate() == ["Ben rolled 1, moved to 2 and slid down snake S2 to 1."]


def test_sides_are_formed_left_and_merged():
    def sides(*teams):
        state = given(begin_level(*map(sl.Teamed, teams)), pawns=FOUR).state
        names = [[p.name for p in group("Ada")] for group in (state.allies, state.rivals)]
        return state.team, state.sides, *names

    assert sides(["Cleo", "Ada"]) == (False, (("Ada", "Cleo"),), ["Cleo"], ["Ben", "Dev"])
    assert sides(["Ada", "Cleo"], ["Cleo", "Dev"])[1:3] == ((("Cleo", "Dev"),), [])
    assert sides([]) == sides(list(FOUR)) == (True, (), ["Ben", "Cleo", "Dev"], [])
    assert sides([], ["Ada"]) == (False, (("Ben", "Cleo", "Dev"),), [], ["Ben", "Cleo", "Dev"])


def test_the_first_pawn_home_wins_for_its_side(assert_sound):
    game = sl.Game.new(FOUR, sl.Board(5), [begin_level(sl.Teamed(["Ada", "Dev"]))], order="listed")
    assert game.roll(4).state.winners == ("Ada", "Dev")
    assert_sound(game.roll(4))


def walk_or_stay(self, move):
    return [Chance([(1, Moved(move.player, move.origin, move.target)), (1, Noted("Stuck."))])]


def slip_or_hold(self, state, player):
    if state.player(player).square == 3:
        yield Chance([(1, Sent(player, 3, 4)), (1, Noted("Held."))])


def dare(self, moves):
    fate = Chance([(1, Sent("Ada", 1, 20)), (1, Sent("Ada", 1, 30))])
    return [*moves, sl.Move("Ada", 1, 0, fate)] if moves[0].player == "Ada" else None


@pytest.mark.parametrize("choosing", [False, True])
@pytest.mark.parametrize(
    ("rules", "roll", "ends"),
    [
        ([rule(travel=walk_or_stay)], 3, [1, 25]),
        ([rule(land=slip_or_hold)], 2, [3, 4]),
        ([rule(land=slip_or_hold), "chain"], 2, [3, 25]),
    ],
)
def test_a_chance_decides_how_a_pawn_travels_or_lands(assert_sound, rules, roll, ends, choosing):
    """The same, whether it is played at once or is first logged inside a choice."""
    waits = rule(
        "wait",
        add_moves=lambda self, moves: [*moves, sl.Move("Ada", 1, 0, Noted(key="k", value=1))],
        on_landing=lambda self: [Choice("Wait")],
    )
    start = sl.Game.new(["Ada"], rules=[*rules, waits] if choosing else rules, seed=1)

    def endings(game, command):
        for _, events in sl.outcomes(game.state, command, game.rules):
            after = game.extend(events)
            yield from (
                endings(after, sl.Choose(0)) if after.state.choices else [after.state.roller.square]
            )

    assert sorted(endings(start, sl.Roll(roll))) == ends
    game = start.roll(roll)
    assert_sound(game.choose(0) if choosing else game)


def test_a_move_that_gambles_is_offered_without_being_drawn():
    offered = given(rule(add_moves=dare)).when_rolled(1)
    assert [(c.label, c.target) for c in offered.state.choices] == [
        ("Move by 1 to 2", 2),
        ("Take a chance", None),
    ]
    assert offered.game.luck.draws == 1
    assert offered.when_chosen(1).state.players[0].square in (20, 30)


def no(kind):
    return rule("veto", permit=lambda self, event: not isinstance(event, kind))


def test_a_veto_drops_all_of_an_answer_and_nothing_else():
    loud = after_move(Noted("Boo."), Chance([(1, []), (1, sl.Scored("Ada", 1))]), name="a")
    own = rule(
        "veto",
        permit=lambda self, event: not isinstance(event, sl.Scored),
        after_move=lambda self: [sl.Scored("Ada", 2)],
    )
    told = given(loud, after_move(Noted("Hi."), name="b"), own).when_rolled(1).game.narrate()
    assert told[1:] == ["Hi.", "Ada scored 2 points."]


def test_a_veto_drops_single_moves_and_choices():
    choices = [Choice("Score", sl.Scored("Ada", 1)), Choice("Sing", Noted("La."))]
    offered = given(rule(before_roll=lambda self: choices), no(sl.Scored))
    assert [choice.label for choice in offered.state.choices] == ["Roll", "Sing"]
    given(rule(add_moves=dare), no(Sent)).when_rolled(1).then(Moved("Ada", 1, 2), up="Ben")


def test_a_veto_leaves_the_base_rule_in_force():
    given("bounce", no(sl.Event), pawns={"Ada": 49}).when_rolled(3).then(sl.Stayed("Ada", 49, 3))
    given(no(sl.Event)).when_rolled(3).then(Moved("Ada", 1, 4), sl.Climbed("Ada", 4, 25))


def sending(name, target, **rank):
    def land(self, state, player):
        return [Sent(player, 33, target)] if state.player(player).square == 33 else None

    return rule(name, land=hookimpl(land, **rank))


@pytest.mark.parametrize(
    ("first", "second", "end"),
    [
        ({"tryfirst": True}, {}, 2),
        ({}, {"tryfirst": True}, 3),
        ({"trylast": True}, {}, 3),
        ({}, {"trylast": True}, 2),
    ],
)
def test_rank_settles_a_hook_that_takes_one_answer(first, second, end):
    rules = sending("a", 2, **first), sending("b", 3, **second)
    assert given(*rules, pawns={"Ada": 32}).when_rolled(1).state.roller.square == end


@pytest.mark.parametrize("rank", [{}, {"tryfirst": True}, {"trylast": True}])
def test_a_clash_is_found_at_the_start_and_its_advice_is_for_authors(rank):
    with pytest.raises(sl.RuleError, match="different answers") as clash:
        sl.Game.new(["Ada", "Ben"], rules=[sending("a", 2, **rank), sending("b", 3, **rank)])
    assert (clash.value.code, str(clash.value)) == (
        "clash",
        "rules a and b give different answers to land",
    )
    assert "`conflicts`" in clash.value.__notes__[0]


def test_progress_is_the_square_unless_a_rule_says_otherwise():
    down = rule(progress=lambda self, state, player: -state.player(player).square)
    for rules, nearness, target in ((["pick"], 1, 25), (["pick", down], -1, 2)):
        game = given(*rules).when_rolled((1, 3)).game
        assert sl.progress(game.state, "Ada", rules) == nearness
        assert game.play_step().state.players[0].square == target


def test_normal_sees_progress_that_a_rule_remembers():
    def after_move(self, state, player):
        if state.player(player).square == 12 and not state.recall("house", "laps", player):
            return [Noted(key="laps", value=1, player=player), Sent(player, 12, 1)]
        return None

    def progress(self, state, player):
        return 12 * state.recall("house", "laps", player) + state.player(player).square

    laps = rule(after_move=after_move, progress=progress)
    game = given(laps, "pick", board=sl.Board(12), pawns={"Ada": 9}).when_rolled((1, 2)).game
    assert game.play_step().narrate() == ["Ada moved to 12 and was sent from 12 to 1."]


def test_a_choice_may_follow_a_move(assert_sound):
    twist = rule(roll_again=lambda self: [Choice("Stick"), Choice("Twist", then="roll")])
    game = sl.Game.new(["Ada", "Ben"], rules=[twist], seed=1, order="listed").roll(3)
    assert (game.state.roller.square, game.state.phase) == (25, "choice")
    stuck, twisted = game.choose(0), game.choose(1)
    assert (stuck.state.roller.name, stuck.narrate()) == ("Ben", ['Ada chose "Stick".'])
    assert (twisted.state.roller.name, twisted.state.phase) == ("Ada", "roll")
    assert_sound(twisted.play_out())
    with pytest.raises(sl.RuleError, match=r"choices are for hooks such as"):
        given(rule(after_turn=lambda self: [Choice("Stick")])).when_rolled(1, 1)


def test_a_choice_may_stand_in_for_a_go(assert_sound):
    def miss_go(self, state):
        if (state.turn, state.roller.name) == (1, "Ben"):
            yield Choice("Wait")
            yield Choice("Walk", sl.Moved("Ben", 1, 4, 3), then="land")
            yield Choice("Play", then="roll")

    always = rule("again", roll_again=lambda self, state: None if state.faces else [sl.Noted("?")])
    rules = [rule(miss_go=miss_go)]
    game = sl.Game.new(["Ada", "Ben"], rules=rules, seed=1, order="listed").roll(1)
    assert game.choose(1).narrate() == ["Ben moved to 4 and climbed ladder L1 to 25."]
    assert [game.choose(index).state.roller.name for index in range(3)] == ["Ada", "Ada", "Ben"]
    given(*rules, always).when_rolled(1).when_chosen("Wait").then(up="Ada")
    assert_sound(game.choose(1).play_out())


def test_a_turn_is_followed_once_whoever_plays_last_in_it(assert_sound):
    bell = rule("bell", after_turn=lambda self, state: [sl.Noted(key="turn", value=state.turn)])
    rules = [bell, "loser", "extra-roll", "mines"]
    game = sl.Game.new(["Ada", "Ben", "Cy", "Di"], rules=rules, seed=1).play_out()
    rung = [event.value for event in game.events if event.rule == "bell"]
    assert rung == list(range(1, game.state.turn))
    assert_sound(game)


@pytest.mark.parametrize("limit", [[], ["turn-limit:turns=1"]])
def test_what_follows_a_turn_can_end_the_level_before_anyone_rolls(limit):
    lift = rule(after_turn=lambda self, state: [sl.Sent("Ada", state.player("Ada").square, 50)])
    assert given(lift, *limit).when_rolled(1, 2).state.winners == ("Ada",)


HOOKS = [name for name in vars(sl.hooks.RuleHooks) if not name.startswith("_")]


@pytest.mark.parametrize("hook", HOOKS)
def test_a_wrapper_that_passes_answers_on_changes_nothing(hook):
    counting = rule(
        "reader",
        begin_level=hookimpl(lambda self, state: [Noted(state.roller.cards[0])], trylast=True),
    )
    rules = [
        "bounce",
        "capture",
        "cards",
        "chain",
        "extra-roll",
        "levels:count=2",
        "loser",
        "mines",
    ]
    rules += ["pick", "points", "quiz:upto=4", "safe", "three-sixes", "entry:face=1", counting]

    def events(wrapper):
        game = sl.Game.new(
            ["Ada", "Ben", "Cleo"],
            sl.Board(24, {23: 9}, {3: 11, 11: 19}),
            [*rules, wrapper],
            seed=3,
        )
        return game.play_out().events

    assert events(rule(**{hook: hookimpl(lambda self: (yield), wrapper=True)})) == events(rule())


def test_rules_see_each_other_s_effects_under_a_wrapper_that_adds_its_own():
    def adding(self):
        return [*(yield), [Noted("Added.")]]

    reader = rule("b", after_move=lambda self, state: [Noted(f"{state.roller.score}.")])
    wrapper = rule("w", after_move=hookimpl(adding, wrapper=True))
    step = given(after_move(sl.Scored("Ada", 5), name="a"), reader, wrapper).when_rolled(1)
    step.then(
        Moved("Ada", 1, 2),
        sl.Scored("Ada", 5, rule="a"),
        Noted("7.", rule="b"),
        Noted("Added.", rule="w"),
    )


def test_a_list_that_a_generator_returns_is_its_answer():
    def land(self, state):
        if state.roller.square == 4:
            return []
        yield from ()

    given(rule(land=land)).when_rolled(3).then(Moved("Ada", 1, 4))


def test_a_decorated_generator_that_yields_nothing_gives_no_answer():
    def land(self):
        yield from ()

    decorated = functools.wraps(land)(lambda *arguments: land(*arguments))
    given(rule(land=decorated)).when_rolled(3).then(Moved("Ada", 1, 4), sl.Climbed("Ada", 4, 25))


def test_an_exception_is_traced_to_the_rule_s_file_and_line():
    def after(self, state):
        state.player("Ada")
        return state.player("Zed")

    with pytest.raises(
        sl.RuleError, match=rf"test_vocabulary.py, line {after.__code__.co_firstlineno + 2}\)"
    ):
        given(rule(after_move=after)).when_rolled(1)


def test_a_variant_may_inherit_the_hooks_to_have_its_signatures_checked():
    @attrs.frozen
    class Typed(sl.hooks.RuleHooks):
        name = "typed"

        @hookimpl
        def land(self, state, player):
            return []

    given(Typed()).when_rolled(3).then(Moved("Ada", 1, 4))
