"""The variants that change the score, or how a game is decided."""

import itertools
import statistics

import pytest

import snakeladder as sl
from snakeladder import Limited, Moved
from snakeladder.testing import given


def scores(scenario):
    return [player.score for player in scenario.state.players]


def result(scenario):
    return scenario.state.winners, scenario.state.losers


def test_points_follow_the_formula():
    assert scores(given("points").when_rolled(3, 2)) == [3 + 10, 2]
    assert scores(given("points", pawns={"Ada": 34}).when_rolled(2)) == [2 - 5]
    assert scores(given("points", pawns={"Ada": 48}).when_rolled(5, 2)) == [2 + 50]
    assert scores(given("points:step=2", "bounce", pawns={"Ada": 48}).when_rolled(5)) == [10]
    assert scores(given("points:home=7", "overshoot", pawns={"Ada": 48}).when_rolled(5)) == [12]


def test_the_instructions_print_the_current_formula():
    text = given("points:ladder=7").game.instructions
    assert "1 x pips moved + 7 x ladders climbed" in text
    assert "square that your pawn is on" not in text


def test_at_the_turn_limit_the_highest_score_wins():
    assert not given("turn-limit:turns=2").when_rolled(1, 2, 1).state.over
    assert result(given("turn-limit:turns=2").when_rolled(1, 2, 1, 2)) == (("Ben",), ("Ada",))


def test_while_the_lead_is_shared_another_whole_turn_is_played():
    tied = given("turn-limit:turns=1").when_rolled(2, 2).then(Moved("Ben", 1, 3), Limited(2))
    assert not tied.when_rolled(2, 2, 4).state.over
    assert result(tied.when_rolled(2, 2, 4, 1)) == (("Ada",), ("Ben",))


def test_getting_home_beats_a_higher_score():
    rolled = given("turn-limit:turns=1", "points:home=0", pawns={"Ada": 1, "Ben": 49}).when_rolled(
        3, 1
    )
    assert (scores(rolled), rolled.state.winners) == ([13, 1], ("Ben",))


def test_loser_plays_on_until_one_is_left():
    first = given("loser", pawns={"Ada": 48, "Ben": 1, "Cleo": 49}).when_rolled(1, 1, 1)
    assert result(first.when_rolled(1)) == (("Cleo", "Ada"), ("Ben",))
    first.when_rolled(5, 1).then(Moved("Ben", 2, 3), up="Ada")


def test_loser_at_the_turn_limit_is_the_lowest_score_among_those_not_home():
    start = given("loser", "turn-limit:turns=1", pawns={"Ada": 1, "Ben": 1, "Cleo": 1})
    assert start.when_rolled(2, 1, 2).state.losers == ("Ben",)
    assert not start.when_rolled(1, 1, 2).state.over


@pytest.mark.parametrize("mode", ["loser", "coop"])
def test_a_mode_for_several_refuses_one(mode):
    with pytest.raises(sl.RuleError, match=f"{mode}.*two or more"):
        sl.Game.new(["Ada"], rules=[mode])


def test_coop_gives_a_roll_to_any_pawn_and_those_at_home_keep_rolling():
    start = given("coop:turns=2", pawns={"Ada": 49, "Ben": 47})
    start.when_rolled(1).when_chosen("Ben").then(Moved("Ben", 47, 48), up="Ben")
    late = start.when_rolled(1).when_chosen(0).when_rolled(1).then(Moved("Ben", 47, 48), up="Ada")
    assert result(late.when_rolled(2)) == (("Ada", "Ben"), ())
    assert result(late.when_rolled(1, 3)) == ((), ("Ada", "Ben"))


def test_coop_tells_who_was_given_the_roll():
    told = given("coop").when_rolled(1).when_chosen("Ben").game.narrate()
    assert told == ["Ada gave the roll to Ben.", "Ben moved to 2."]


def test_coop_with_entry_admits_only_the_roller_s_pawn():
    admitted = given("coop", "entry").when_rolled(6).then(up="Ben")
    admitted.when_rolled(2).then(Moved("Ada", 1, 3))
    labels = [choice.label for choice in admitted.when_rolled(6).state.choices]
    assert labels == ["Let Ben in", "Move Ada by 6 to 7"]


def test_coop_writes_its_limit_into_the_log_and_the_instructions():
    game = given("coop").game
    assert Limited(17, rule="coop") in game.events
    assert "17 turns" in game.instructions


@pytest.mark.parametrize(("board", "size"), [("starter", 2), ("classic", 2), ("classic", 4)])
def test_good_teams_win_about_two_games_in_three_and_careless_ones_far_fewer(board, size):
    def share(level):
        team = [sl.Computer(name, level) for name in "ABCD"[:size]]
        games = (sl.Game.new(team, board, ["coop"], seed=seed).play_out() for seed in range(120))
        return statistics.mean(bool(game.state.winners) for game in games)

    assert 0.55 < share("normal") < 0.8
    assert share("easy") < 0.35


def test_a_level_banks_the_scores_and_the_players_choose_to_go_on():
    decided = given("levels", pawns={"Ada": 49, "Ben": 20}).when_rolled(2, 1, 1)
    assert not decided.state.over
    assert result(decided.when_chosen(1)) == (("Ada",), ("Ben",))
    state = decided.when_chosen(0).state
    assert (state.level, state.turn, state.title) == (2, 1, "The Drowned Mill")
    assert [(p.square, p.score) for p in state.players] == [(1, 50 + 1), (1, 21 + 1)]


def test_a_person_chooses_between_levels():
    game = sl.Game.new([sl.Computer("Bot"), "Ada"], sl.Board(2), ["levels"], order="listed")
    assert game.roll(1).advance().state.current.name == "Ada"


@pytest.mark.parametrize(
    ("rule", "levels"), [("levels", 5), ("levels:count=1", 1), ("levels:count=7", 7)]
)
def test_automatic_play_goes_through_the_story(rule, levels):
    game = sl.Game.new([sl.Computer("Bot", "easy")], rules=[rule], seed=1).play_out()
    titles = {event.title for event in game.events if isinstance(event, sl.Titled) and event.story}
    assert game.state.level == len(titles) == levels


@pytest.mark.parametrize("seed", range(6))
def test_the_most_levels_won_wins_then_the_highest_score(seed):
    state = sl.Game.new(list("ABC"), rules=["levels:count=2"], seed=seed).play_out().state
    marks = {p.name: (state.results.count((p.name,)), p.score) for p in state.players}
    assert max(marks[name] for name in state.losers) < min(marks[name] for name in state.winners)
    assert len({marks[name] for name in state.winners}) == 1


def test_a_team_must_clear_every_level():
    games = [sl.Game.new(list("AB"), rules=["levels:count=2", "coop"], seed=s) for s in range(12)]
    ends = {(sum(map(bool, s.results)), s.winners) for s in (g.play_out().state for g in games)}
    assert ends - {(0, ())} == {(1, ()), (2, ("A", "B"))}


@pytest.mark.parametrize("first", ["starter", "classic", sl.Board(10)], ids=lambda b: str(b)[:7])
def test_each_level_has_more_snakes_and_takes_longer(first):
    game = sl.Game.new(["Ada"], first, ["levels"], seed=1).play_out()
    boards = [event.board for event in game.events if isinstance(event, sl.Started | sl.LevelBegan)]
    means = [
        statistics.mean(sl.Game.new(["Ada"], board, seed=s).play_out().step for s in range(300))
        for board in boards
    ]
    assert len(boards) == 5
    assert all(len(a.snakes) < len(b.snakes) for a, b in itertools.pairwise(boards))
    assert all(a < b for a, b in itertools.pairwise(means))


def test_later_levels_keep_the_snake_that_makes_two_dice_playable():
    game = sl.Game.new(["Ada"], sl.Board(30, snakes={29: 3}), ["levels"], "2d6", seed=1).play_out()
    assert game.state.level == 5


@pytest.mark.parametrize("dice", ["1d4", "1d20", "3d6", "10d6"])
def test_levels_and_co_op_are_sized_to_any_dice(dice):
    rules = ["levels", "coop", "overshoot"]
    game = sl.Game.new(["Ada", "Ben"], rules=rules, dice=dice, seed=1).play_out()
    limits = [event.turns for event in game.events if isinstance(event, Limited)]
    assert len(limits) == 5
    assert max(limits) < 200
