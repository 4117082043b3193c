"""The analysis understands marks, badges, changing boards, sides, gambles and progress."""

import pytest
from helpers import begin_level, rule
from pytest import approx

import snakeladder as sl
from snakeladder.analysis import analyze, best_choice, simulate, win_chances
from snakeladder.testing import given

BOARD = sl.Board(12, snakes={10: 3}, ladders={2: 7})


def new(*rules, board=BOARD, players=("Ada", "Ben")):
    return sl.Game.new(players, board, rules, seed=1, order="listed")


def trail(self, state, player):
    square = state.player(player).square
    yield sl.Marked(square, "." if state.faces[0] % 2 else "")
    yield from (sl.Badged(name, f"saw {square}") for name in state.names)


def scatter(self):
    yield from (sl.Chance([(1, sl.Marked(n, symbol)) for n in range(2, 8)]) for symbol in "abc")


@pytest.mark.parametrize("others", [[], ["capture"]])
@pytest.mark.parametrize("shown", [rule(after_move=trail), rule(begin_level=scatter)])
def test_marks_and_badges_that_no_rule_reads_change_no_figure(shown, others):
    game, plain = new(shown, *others), new(*others)
    odds, expected = analyze(game), analyze(plain)
    assert (odds.method, odds.mean_rolls) == ("exact", approx(expected.mean_rolls))
    later = win_chances(game.roll(3).roll(5))
    assert (later.method, later.win_chance) == (
        "exact",
        approx(win_chances(plain.roll(3).roll(5)).win_chance),
    )


def one_shot_trap(self, state, player):
    if state.player(player).square == 5 and not state.marks:
        yield from (sl.Marked(5, "x"), sl.Sent(player, 5, 1))


def badge_as_memory(self, state, player):
    if state.player(player).square == 5 and not state.badges:
        yield from (sl.Badged(player, "sprung"), sl.Sent(player, 5, 1))


def noted_trap(self, state, player):
    if state.player(player).square == 5 and not state.recall("house", "sprung"):
        yield from (sl.Noted(key="sprung", value=1), sl.Sent(player, 5, 1))


@pytest.mark.parametrize("trap", [one_shot_trap, badge_as_memory])
def test_marks_and_badges_that_are_read_count_as_memory_does(trap):
    odds, expected = (analyze(new(rule(after_move=hook))) for hook in (trap, noted_trap))
    assert (odds.method, odds.mean_rolls) == ("exact", approx(expected.mean_rolls))
    assert odds.win_chance == approx(expected.win_chance)


def slippery(self, state, player):
    if state.player(player).square == 2:
        yield sl.Chance([(1, sl.Climbed(player, 2, 7)), (2, [])])


@pytest.mark.parametrize(
    "game",
    [
        new("mines:squares=5+9,goes=2", board="starter", players=list("ABC")),
        new("mines"),
        new("slither"),
        new("handicap:starts=1+6"),
        new("safe:squares=4+7", "capture"),
        new(rule(land=slippery)),
        new(begin_level(sl.Teamed(["A", "C"])), board=sl.Board(8, {6: 2}), players=list("ABC")),
    ],
    ids=lambda game: "+".join(game.state.rules),
)
def test_exact_odds_agree_with_play(game):
    odds = analyze(game)
    games = [game.rematch(seed=seed).play_out() for seed in range(250)]
    assert odds.method == "exact"
    assert sum(each.step for each in games) / 250 == approx(odds.mean_rolls, rel=0.12)
    assert sum(game.state.names[0] in each.state.winners for each in games) / 250 == approx(
        odds.win_chance[0], abs=0.1
    )


def test_best_play_answers_every_sum():
    assert analyze(new("quiz:upto=4")).mean_rolls == approx(analyze(new()).mean_rolls)


def test_the_expert_helps_its_partner():
    pawns = {"Ada": 29, "Ben": 1, "Cleo": 26, "Dev": 1}
    game = given("teams", pawns=pawns, board="classic").when_rolled(2).game
    assert game.state.choices[best_choice(game.state, game.rules)].target == 84


@pytest.mark.parametrize(("odds", "taken"), [((9, 1), 1), ((1, 9), 0)])
def test_the_expert_weighs_a_gamble(odds, taken):
    fate = sl.Chance(zip(odds, [sl.Sent("A", 21, 45), sl.Sent("A", 21, 1)], strict=True))
    dare = rule(
        on_landing=lambda self, state: (
            [sl.Choice("Dare", fate)] if state.players[0].square == 21 else None
        )
    )
    game = given(dare, pawns=dict.fromkeys("ABC", 20), board=sl.Board(50)).when_rolled(1).game
    assert best_choice(game.state, game.rules) == taken


def test_a_state_needs_its_own_rules():
    game = new("cards", "pick").roll(1, 2)
    for ask in (best_choice, win_chances):
        with pytest.raises(sl.RuleError, match="this game's rules are cards and pick"):
            ask(game.state, ())
    plain = new("bounce").roll(1)
    assert win_chances(plain.state, ["bounce"]) == win_chances(plain)


def test_a_function_plays_its_seat_in_a_simulation():
    def worst(state, rules):
        return min(range(len(state.choices)), key=lambda index: state.choices[index].target)

    game = new("pick", board="starter", players=[sl.Computer("Me", worst), "Ben"])
    assert simulate(game, 50).win_share[0] < 0.1
