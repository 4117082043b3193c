"""The public decider: its refusals, its outcomes, and games that must not affect each other."""

import itertools
from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction

import attrs
import pytest
from helpers import after_move, rule

import snakeladder as sl
from snakeladder.analysis import analyze

GAME = sl.Game.new(["Ada", "Ben"], rules=["pick"], seed=1, order="listed")
CHOOSING = GAME.roll(1, 2)


@pytest.mark.parametrize(
    ("game", "command", "code"),
    [
        (GAME, sl.Roll(by="Ben"), "out-of-turn"),
        (CHOOSING, sl.Choose(0, by="Ben"), "out-of-turn"),
        (CHOOSING, sl.Roll(by="Ben"), "out-of-turn"),
        (CHOOSING, sl.Roll(by="Ada"), "not-due"),
        (GAME, sl.Choose(0), "not-due"),
        (GAME, sl.Roll((7, 1)), "bad-roll"),
        (GAME, sl.Roll(3), "bad-roll"),
        (CHOOSING, sl.Choose(3), "bad-choice"),
        (CHOOSING, sl.Choose(True), "bad-choice"),
        (GAME, sl.Reseat("Zed", None), "unknown-name"),
        (GAME.play_out(), sl.Roll(), "game-over"),
        (GAME.play_out(), sl.Reseat("Ada", None), "game-over"),
        (GAME, "roll", "bad-argument"),
    ],
)
def test_every_way_in_refuses_alike(game, command, code):
    for attempt in (
        lambda: game.apply(command),
        lambda: sl.decide(game.state, command, ["pick"], game.luck),
        lambda: sl.outcomes(game.state, command, ["pick"]),
    ):
        with pytest.raises(sl.IllegalCommand) as refusal:
            attempt()
        assert refusal.value.code == code


@pytest.mark.parametrize(
    "rules", [[], ["bounce"], ["pick", "bounce"], sl.Game.new(["Ada"], rules=["bounce"]).rules]
)
def test_rules_that_are_not_the_state_s_are_refused(rules):
    with pytest.raises(sl.RuleError, match="this game's rules are pick") as refusal:
        sl.decide(GAME.state, sl.Roll(), rules, GAME.luck)
    assert refusal.value.code == "wrong-rules"


@pytest.mark.parametrize("fields", [("7",), (1.5,), (2**65,), (1, -1), (1, None)])
def test_impossible_luck_is_refused(fields):
    with pytest.raises(sl.IllegalCommand):
        sl.Luck(*fields)


def test_luck_does_not_show_its_seed():
    assert "987654321" not in repr(sl.Luck(987654321))


def test_outcomes_multiply_loaded_dice_by_a_rule_s_chances():
    coin = after_move(sl.Chance([(1, sl.Noted("Heads.")), (4, sl.Noted("Tails."))]))
    game = sl.Game.new(["Ada"], rules=[coin], dice=sl.Dice(1, 3, (1, 0, 2)))
    found = {(e[0].faces, e[-3].text): p for p, e in sl.outcomes(game.state, sl.Roll(), [coin])}
    ways = itertools.product([(1,), (3,)], ["Heads.", "Tails."])
    assert found == dict(zip(ways, (Fraction(n, 15) for n in (1, 4, 2, 8)), strict=True))
    real = sl.outcomes(game.state, sl.Roll(3), [coin])
    assert [chance for chance, _ in real] == [Fraction(1, 5), Fraction(4, 5)]


def test_a_step_with_too_many_ways_is_refused():
    def react(self, event):
        if isinstance(event, sl.Rolled) or event == sl.Noted("Again.", rule="house"):
            yield sl.Chance([(1, sl.Noted("Again.")), (1, [])])

    for rules, dice in ((["overshoot"], "100d20"), ([rule(react=react)], "1d6")):
        game = sl.Game.new(["Ada"], rules=rules, dice=dice)
        with pytest.raises(sl.IllegalCommand, match="this step can go") as refusal:
            sl.outcomes(game.state, sl.Roll(), rules)
        assert refusal.value.code == "too-big"


def test_equal_boards_are_not_mistaken_for_each_other():
    boards = (
        sl.Board(30, {17: 4, 27: 1}, name="Forest"),
        sl.Board(30, {27: 1, 17: 4}, name="Desert"),
    )
    namer = rule(
        after_move=lambda self, state: [sl.Noted(f"{state.board.name} {state.board.labels}")]
    )
    for board in boards * 3:
        onward = rule(after_level=lambda self, b=board: [sl.Choice("On", sl.LevelBegan(b))])
        found = sl.Game.new(["Ada"], sl.Board(2), [onward]).roll(1).state.board
        assert (found.name, found.labels) == (board.name, board.labels)
        told = sl.Game.new(["Ada"], board, [namer]).roll(1).narrate()
        assert told[-1] == f"{board.name} {board.labels}"


def test_a_wrong_number_is_refused_even_after_an_equal_right_one():
    assert (
        sl.Game.new(["Ada"], rules=[after_move(sl.Scored("Ada", 5))]).roll(1).state.roller.score
        == 7
    )
    with pytest.raises(sl.RuleError, match="whole number"):
        sl.Game.new(["Ada"], rules=[after_move(sl.Scored("Ada", 5.0))]).roll(1)


@attrs.frozen
class Echo:
    name = "echo"
    word: int | bool = 1
    aside: str = attrs.field(default="", eq=False)

    @sl.hookimpl
    def after_move(self):
        yield sl.Noted(f"{self.word}{self.aside}")


def test_equal_rules_are_not_mistaken_for_each_other():
    rules = [Echo(1), Echo(True), Echo(1, "!")] * 3
    told = [sl.Game.new(["Ada"], rules=[echo]).roll(1).narrate()[-1] for echo in rules]
    assert told == ["1", "True", "1!"] * 3


def test_a_rule_is_asked_at_every_roll():
    asked = []
    game = sl.Game.new(["Ada"], "classic", [rule(after_move=lambda self: asked.append(self))])
    asked.clear()
    assert len({game.roll(2) for _ in range(9)}) == 1
    assert len(asked) == 9


def test_a_new_game_knows_nothing_of_what_a_rule_s_class_was():
    @attrs.frozen
    class Leap:
        name = "leap"
        to = 10

        @sl.hookimpl
        def land(self, state, player):
            if state.player(player).square == 2:
                yield sl.Sent(player, 2, self.to)

    def square_and_length():
        game = sl.Game.new(["Ada"], rules=[Leap()])
        return {game.roll(1).state.roller.square for _ in range(3)}, analyze(game).mean_rolls

    squares, length = square_and_length()
    Leap.to = 45
    new_squares, new_length = square_and_length()
    assert (squares, new_squares) == ({10}, {45})
    assert new_length < length


def test_games_in_threads_are_the_games_played_alone():
    def play(seed):
        game = sl.Game.new(["Ada", "Ben"], 77, ["bounce", "extra-roll"], seed=seed % 4).play_out()
        return game, game.state

    expected = [play(seed) for seed in range(4)] * 10
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(play, range(40))) == expected


def test_a_host_s_slips_are_named():
    game = sl.Game.new(["Ada", "Ben"], seed=1, order="listed")
    with pytest.raises(sl.IllegalCommand, match="from_dict"):
        game.luck.after(game.roll().feed(1))
    with pytest.raises(sl.IllegalCommand, match="`by=`"):
        game.apply(sl.Roll("Ada"))
    with pytest.raises(sl.IllegalCommand, match="a State is needed"):
        sl.decide(game, sl.Roll(), [], game.luck)
    with pytest.raises(sl.SaveError, match="did you mean 'Roll'") as refusal:
        sl.from_dict({"type": "roll"}, sl.Command)
    assert refusal.value.code == "bad-log"


def test_a_host_with_no_game_can_use_a_log_s_rules_and_play_the_computers():
    seats = [sl.Computer("Bot"), "Ben"]
    game = sl.Game.new(seats, rules=["pick", "turn-limit:turns=9"], seed=1, order="listed")
    rules = game.setup.rules
    assert sl.instructions(game.state, rules) == game.instructions
    assert "9 turns" in game.instructions
    for _ in range(6):
        command = sl.automatic(game.state, rules, game.luck)
        events = sl.decide(game.state, command, rules, game.luck)
        game = game.play_step()
        assert events == game.last_events
