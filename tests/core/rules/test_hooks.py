"""Strangers' rules, good and bad, as the engine meets them."""

from typing import Literal

import attrs
import pytest
from helpers import after_move, rule

import snakeladder as sl
from snakeladder import Choice, Moved, Noted, Sent, hookimpl
from snakeladder.testing import given


@pytest.mark.parametrize(
    ("bad", "complaint"),
    [
        (rule(after_move=lambda self: 1 / 0), "after_move: ZeroDivisionError"),
        (rule(after_move=lambda self: (1 / 0 for _ in "x")), "after_move: ZeroDivisionError"),
        (after_move(Sent("Ada", 30, 1)), "Ada is on 2, not on 30"),
        (after_move(Sent("Ada", 2, 51)), "51 is off the board"),
        (after_move(Sent("Ada", 2, 2.5)), "whole number"),
        (after_move(Sent("Zed", 2, 1)), "no player 'Zed'"),
        (after_move(sl.Slid("Ada", 2, 1)), "no snake"),
        (after_move(sl.Played("Ada", "ace")), "holds no 'ace'"),
        (after_move(sl.LevelBegan(sl.Board(9))), "only when the last is decided"),
        (after_move(sl.Won("Ada")), "only the engine emits"),
        (after_move(type("Mine", (Noted,), {})()), "neither"),
        (after_move(Noted("\x1b[2J")), "plain text"),
        (after_move(Noted(key="k", scope="week")), "week"),
        (after_move("Hello"), "expected an event"),
        (rule(after_move=lambda self: [sl.Chance([(0.5, Noted())])]), "whole weight"),
        (rule(react=lambda self: [Noted("Again.")]), "without end"),
        (rule(react=lambda self: [Noted("a"), Noted("b")]), "without end"),
        (rule(miss_go=lambda self: [Noted("Wait.")]), "without end"),
        (rule(on_landing=lambda self: [Choice("Go", pawn="Zed")]), "no player 'Zed'"),
        (rule(on_landing=lambda self: [Choice("Go", then="fly")]), "unknown phase"),
        (rule(widen_moves=lambda self: [sl.Move("Zed", 1, 1)]), "not playing"),
        (rule(widen_moves=lambda self: [sl.Move("Ada", 9, 1)]), "not on 9"),
        (rule(widen_moves=lambda self: [3]), "expected a Move"),
        (rule(dice=lambda self: "2d6"), "expected a Dice"),
        (rule(level_finished=lambda self: True, decide_level=lambda self: ["Zed"]), "winners"),
        (rule(after_mvoe=lambda self: None), "did you mean 'after_move'"),
        (
            rule(after_move=lambda self, seed: None),
            "no argument `seed`; it may take state and player",
        ),
        (rule(roll_again=lambda self: True), r"for yes, return an event such as Noted"),
        (rule(after_move=lambda self: setattr(self, "n", 1)), "remember with `Noted`"),
        (rule(after_move=lambda self, state: [sl.Scored(state.roller, 1)]), r"give its `\.name`"),
        (rule(after_move=lambda self, state: state.player(state.roller)), r"`player\.name`"),
        (after_move(sl.Scored("Ada", 5.0)), "Scored.points, expected a whole number"),
        (after_move(sl.Scored("Ada", [5])), "Scored.points, expected a whole number"),
        (after_move(sl.Marked(51, "*")), "51 is off the board"),
        (after_move(sl.Marked(5, "abc")), "one or two cells"),
        (after_move(sl.Marked(5, "\u660e\u660e")), "one or two cells"),
        (after_move(sl.Marked(5, " ")), "one or two cells"),
        (after_move(sl.Badged("Zed", "x")), "no player 'Zed'"),
        (after_move(sl.Badged("Ada", "x" * 101)), "at most 100"),
        (after_move(sl.Rebuilt(sl.Board(51))), "keep its 50 squares"),
        (after_move(sl.Rebuilt(sl.Board(50, start=0))), "start on 1"),
        (after_move(sl.Recast("Ada", ())), "1 to 100 faces"),
        (after_move(sl.Recast("Ada", (2, 0))), "each from 1"),
        (after_move(sl.Recast("Ada", 2.5)), "Recast.faces, expected a whole number"),
        (after_move(sl.Recast("Ben", 2)), "not Ben's"),
        (after_move(sl.Released("Ada")), "Ada is not home"),
        (after_move(sl.Landed("Zed")), "no player 'Zed'"),
        (after_move(sl.Teamed(["Ada", "Ada"])), "each named once"),
        (after_move(sl.Teamed(["Ada", "Zed"])), "must be players"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_misbehaving_rule_is_named(bad, complaint):
    with pytest.raises(sl.RuleError, match=f"house.*{complaint}|{complaint}.*house"):
        given(bad).when_rolled(1)


def test_a_failure_leaves_the_game_as_it_was():
    fussy = rule(after_move=lambda self, state: 1 / 0 if state.roller.square == 2 else None)
    game = given(fussy).game
    before = sl.dumps(game)
    with pytest.raises(sl.RuleError):
        game.roll(1)
    assert sl.dumps(game) == before
    assert game.roll(2).state.players[0].square == 3


def test_an_endless_chain_is_named():
    circle = sl.Board(20, snakes={9: 2}, ladders={2: 9})
    with pytest.raises(sl.RuleError, match=r"without end.*house"):
        given(rule(land_again=lambda self: True), board=circle).when_rolled(1)


def test_an_impossible_choice_is_named_when_it_is_taken():
    offered = given(rule(before_roll=lambda self: [Choice("Leap", Sent("Ada", 9, 20))]))
    with pytest.raises(sl.RuleError, match="rule house offered an impossible Sent"):
        offered.when_chosen("Leap")


def test_a_forgotten_decorator_is_pointed_out():
    class Forgetful:
        name = "forgetful"

        def after_move(self):
            return []

    with pytest.raises(sl.RuleError, match="after_move lacks @hookimpl"):
        given(Forgetful())


def test_different_answers_name_both_rules_and_equal_ones_agree():
    def leap(name, target):
        return rule(
            name,
            travel=lambda self, move: (
                [Moved(move.player, move.origin, target)] if move.origin == 1 else None
            ),
        )

    with pytest.raises(sl.RuleError, match="rules a and b give different answers to travel"):
        given(leap("b", 9), leap("a", 10)).when_rolled(1)
    given(leap("b", 9), leap("a", 9)).when_rolled(1).then(Moved("Ada", 1, 9, rule="a"))


def say(name, **options):
    return rule(name, after_move=hookimpl(lambda self: [Noted(f"{name}.")], **options))


def test_rules_run_in_order_of_name_unless_they_ask_to_be_first_or_last():
    rules = say("c"), say("a", trylast=True), say("d", tryfirst=True), say("b")
    assert given(*rules).when_rolled(1).game.narrate()[1:] == ["d.", "b.", "c.", "a."]


@pytest.mark.parametrize("rank", ["tryfirst", "trylast"])
def test_rules_of_one_rank_run_in_order_of_name_and_so_do_their_wrappers(rank):
    def wrapping(name):
        def after_move(self):
            return [[Noted(f"{name}.")], *(yield)]

        return rule(name, after_move=hookimpl(after_move, wrapper=True, **{rank: True}))

    for rules in ([say(name, **{rank: True}) for name in "bca"], map(wrapping, "bca")):
        assert given(*rules).when_rolled(1).game.narrate()[1:] == ["a.", "b.", "c."]


def test_a_rule_may_wrap_its_own_answer():
    def twice(self):
        return (yield) * 2

    own = rule(
        after_move=lambda self: [Noted("Hello.")],
        twice=hookimpl(twice, wrapper=True, specname="after_move"),
    )
    assert given(own).when_rolled(1).game.narrate()[1:] == ["Hello.", "Hello."]


@pytest.mark.parametrize(
    ("square", "pips", "why"),
    [
        (2, -6, "with no room to go back 6"),
        (44, 7, "with no room to move 7"),
        (45, 7, "as home is only 5 away"),
    ],
)
def test_a_changed_move_that_has_no_room_says_why_the_pawn_stays(square, pips, why):
    def replace_moves(self, moves):
        return [attrs.evolve(move, pips=pips) if move.pips == 6 else move for move in moves]

    game = given(rule(replace_moves=replace_moves), pawns={"Ada": square}).when_rolled(6).game
    assert game.narrate() == [f"Ada rolled 6 and stayed on {square}, {why}."]


def test_a_trap_is_blamed_on_the_dice_that_a_rule_gives():
    threes = rule(dice=lambda self: sl.Dice(1, 3, (0, 0, 1)))
    with pytest.raises(sl.BoardError, match="every roll of 1d3 weighted 0,0,1 passes"):
        given(threes)


def test_wrappers_wrap_each_kind_of_hook():
    def after_move(self):
        return [*reversed((yield))]

    def travel(self, move):
        return (yield) or [Moved(move.player, move.origin, 30)]

    def widen_moves(self):
        return (yield)[-1:]

    hooks = {f.__name__: hookimpl(f, wrapper=True) for f in (after_move, travel, widen_moves)}
    game = given(rule(**hooks), say("a"), say("b"), "pick").when_rolled((1, 2)).game
    assert game.narrate() == ["Ada rolled 1+2 and moved to 30.", "b.", "a."]


@pytest.mark.parametrize(("scope", "kept"), [("go", [0, 0]), ("level", [7, 0]), ("game", [7, 7])])
def test_memory_lasts_for_its_scope(scope, kept):
    def react(self, state, event):
        if isinstance(event, sl.Rolled) and state.turn == 1:
            yield Noted(key="n", value=7, player=event.player, scope=scope)

    moved = given(rule(react=react), "levels", pawns={"Ada": 1, "Ben": 49}).when_rolled(1)
    onward = moved.when_rolled(1).when_chosen(0)
    assert [each.state.recall("house", "n", "Ada") for each in (moved, onward)] == kept
    assert moved.state.recall("house", "n") == moved.state.recall("levels", "n", "Ada") == 0


def test_a_choice_before_the_roll():
    hop = rule(before_roll=lambda self, state: [Choice("Hop", Sent(state.roller.name, 1, 4))])
    offered = given(hop)
    assert [choice.label for choice in offered.state.choices] == ["Roll", "Hop"]
    offered.when_chosen("Hop").then(Sent("Ada", 1, 4, rule="house"), up="Ben")
    offered.when_chosen("Roll").when_rolled(1).then(Moved("Ada", 1, 2))


def test_a_pawn_that_a_reaction_placed_takes_no_jump():
    def react(self, event):
        return [Sent(event.player, 2, 4)] if isinstance(event, Moved) else None

    given(rule(react=react)).when_rolled(1).then(Moved("Ada", 1, 2), Sent("Ada", 2, 4))


def test_a_rule_can_replace_a_landing():
    given(rule(land=lambda self: [])).when_rolled(3).then(Moved("Ada", 1, 4))


def test_hooks_never_see_the_seed():
    seen = []
    spy = rule(react=lambda self, state, event: seen.append(repr((state, event))))
    sl.Game.new(["Ada", "Ben"], rules=[spy], seed=987654321).play_out()
    assert seen
    assert "987654321" not in "".join(seen)


@attrs.frozen
class Options:
    """Size {size}, {mood}, {braces}."""

    name = "options"
    size: int = sl.option(3, low=1, high=9)
    mood: Literal["calm", "wild"] = "calm"
    loud: bool = False
    motto: str | None = None


def test_options_are_saved_and_shown():
    chosen = Options(4, "wild", True, "<b>&")
    game = sl.Game.new(["Ada"], rules=[chosen])
    assert sl.loads(sl.dumps(game), [Options]).rules == (chosen,)
    assert "Size 4, wild, {braces}." in game.instructions


@pytest.mark.parametrize(
    ("rules", "complaint"),
    [
        (["bonce"], "did you mean 'bounce'"),
        (["turn-limit:turn=3"], "did you mean 'turns'"),
        (["turn-limit:turns=0"], "from 1 to 100000, not 0"),
        (["turn-limit:turns=many"], "whole number"),
        (["turn-limit:20"], "key=value"),
        (["three-sixes:penalty=cancle"], "cancel or restart"),
        (["bounce:hard=1"], "there are none"),
        (["turn-limit:turns=3", "turn-limit:turns=4"], "named twice"),
        ([Options(size=True)], "size must be"),
        ([Options(loud=1)], "true or false"),
        ([object()], "needs a name"),
        ("bounce", "as a list"),
    ],
)
def test_a_wrong_rule_or_option_is_refused_with_the_way_out(rules, complaint):
    with pytest.raises(sl.RuleError, match=complaint):
        sl.Game.new(["Ada"], rules=rules)


def test_a_save_whose_rule_is_missing_or_changed_opens_but_does_not_go_on():
    game = sl.Game.new(["Ada", "Ben"], rules=[say("house")], seed=1).roll().roll()
    newer = type("Newer", (), {"name": "house", "version": 2})
    for offered, complaint in [((), "rule house"), ([newer], "version 1 of the rule house")]:
        loaded = sl.loads(sl.dumps(game), offered)
        assert (loaded.undo(), loaded.narrate()) == (game.undo(), game.narrate())
        assert "house" in loaded.instructions
        with pytest.raises(sl.RuleError, match=complaint):
            loaded.roll()


@pytest.mark.parametrize("hook", ["land", "travel", "widen_moves", "replace_moves", "decide_level"])
def test_to_yield_nothing_is_to_give_no_answer(hook):
    def silent(self):
        yield from ()

    def final(*rules):
        state = sl.Game.new(["Ada", "Ben"], rules=rules, seed=1).play_out().state
        return state.players, state.winners

    assert final(rule(**{hook: silent})) == final()


def test_a_filter_that_yields_nothing_permits_nothing():
    def restrict_moves(self, moves):
        yield from (move for move in moves if move.pips != 2)

    given(rule(restrict_moves=restrict_moves)).when_rolled(2).then(sl.Stayed("Ada", 1))


def test_reversing_the_order_in_mid_turn_keeps_the_turn_whole():
    def after_move(self, state):
        return [sl.Ordered(state.order[::-1])] if state.faces == (1,) else None

    start = given(rule(after_move=after_move), pawns={"A": 1, "B": 1, "C": 1})
    states = [start.when_rolled(*[1, 2, 2][:n]).state for n in (1, 2, 3)]
    assert [(s.current.name, s.turn) for s in states] == [("C", 1), ("B", 1), ("A", 2)]
