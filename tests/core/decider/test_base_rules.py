from collections import Counter

import attrs
import pytest

import snakeladder as sl
from snakeladder import Board, Climbed, Lost, Moved, Slid, Stayed, Won
from snakeladder.testing import given


def test_a_pawn_moves_by_the_roll_and_scores_its_square():
    played = given().when_rolled(5).then(Moved("Ada", 1, 6), up="Ben")
    assert [player.score for player in played.state.players] == [6, 1]


def test_ladders_and_snakes():
    given().when_rolled(3).then(Moved("Ada", 1, 4), Climbed("Ada", 4, 25))
    given(pawns={"Ada": 30}).when_rolled(6).then(Moved("Ada", 30, 36), Slid("Ada", 36, 17))


@pytest.mark.parametrize("end", [25, 17])
def test_nothing_happens_at_the_far_end_of_a_jump(end):
    given(pawns={"Ada": end - 1}).when_rolled(1).then(Moved("Ada", end - 1, end))


def test_a_ladder_to_the_last_square_wins():
    played = given(board="classic", pawns={"Ada": 79, "Ben": 0}).when_rolled(1)
    played.then(Moved("Ada", 79, 80), Climbed("Ada", 80, 100), Won("Ada"), Lost("Ben"))
    state = played.state
    assert (state.over, state.current, state.winners, state.losers) == (
        True,
        None,
        ("Ada",),
        ("Ben",),
    )


def test_a_roll_past_the_end_stays_and_takes_no_jump():
    given(board="classic", pawns={"Ada": 98}).when_rolled(5).then(Stayed("Ada", 98, 5))


def test_one_jump_a_move():
    board = Board(50, ladders={2: 15, 15: 36})
    given(board=board).when_rolled(1).then(Moved("Ada", 1, 2), Climbed("Ada", 2, 15))


def test_the_start_square_s_jump_is_not_taken():
    assert sl.Game.new(["Ada"], Board(20, ladders={1: 9})).state.players[0].square == 1


def test_a_turn_is_everyone_playing_once():
    game = sl.Game.new(["Ada", "Ben", "Cleo"], order="listed")
    seen = [(game := game.roll(1)).state for _ in range(4)]
    assert [(s.current.name, s.turn) for s in seen] == [
        ("Ben", 1),
        ("Cleo", 1),
        ("Ada", 2),
        ("Ben", 2),
    ]


def test_the_roll_off_runs_from_highest_to_lowest_and_ties_roll_again():
    firsts, ties = Counter(), 0
    for seed in range(400):
        game = sl.Game.new(list("ABCD"), seed=seed)
        rolls = {name: [] for name in "ABCD"}
        for event in game.events:
            if isinstance(event, sl.RolledOff):
                rolls[event.player].append(event.face)
        assert len({tuple(faces) for faces in rolls.values()}) == 4
        assert list(game.state.order) == sorted(rolls, key=rolls.get, reverse=True)
        assert game.state.names == tuple("ABCD")
        firsts[game.state.current.name] += 1
        ties += any(len(faces) > 1 for faces in rolls.values())
    assert ties > 200
    assert min(firsts.values()) > 70


@pytest.mark.parametrize(
    ("players", "complaint"),
    [
        (["Sam", "Sam"], "two players are named Sam"),
        (["Zo\u00eb", "Zoe\u0308 "], "two players are named"),
        ([], "at least one"),
        ([" \u200b"], "empty"),
        (["A\x1b[2J"], "control"),
        (["A\u202eB"], "control"),
        ([7], "text"),
        (["x" * 101], "longer than 100"),
        ("Ada", "as a list"),
        (map(str, range(10**9)), "at most 1,000"),
    ],
)
def test_impossible_players_are_refused(players, complaint):
    with pytest.raises(sl.IllegalCommand, match=complaint):
        sl.Game.new(players)


def test_a_thousand_players_can_play():
    assert sl.Game.new([str(n) for n in range(1000)], seed=1).play_out().state.over


@pytest.mark.parametrize("dice", ["6", "0d6", "1d0", "101d6", "1d1001", "100d1000", "2d6+1", 6])
def test_impossible_dice_are_refused(dice):
    with pytest.raises(sl.IllegalCommand, match=r"dice|faces"):
        sl.Game.new(["Ada"], dice=dice)


@pytest.mark.parametrize("weights", [(1, 1), (0,) * 6, (1, 1, 1, 1, 1, -1), (0.5,) * 6])
def test_impossible_weights_are_refused(weights):
    with pytest.raises(sl.IllegalCommand, match="weight"):
        sl.Dice(1, 6, weights)


@pytest.mark.parametrize("dice", [sl.Dice(), sl.Dice(2, 3, (1, 0, 3)), sl.Dice(100, 2)], ids=str)
def test_every_die_follows_its_weights(dice):
    game = sl.Game.new(["Ada"], Board(200), ["overshoot"], dice)
    rolls = [game.reseed(seed).roll().last_events[0].faces for seed in range(1500)]
    for die in (0, -1):
        shares = {face: n / len(rolls) for face, n in Counter(r[die] for r in rolls).items()}
        weights = {face: w / sum(dice.sides.values()) for face, w in dice.sides.items()}
        assert shares == pytest.approx(weights, abs=0.04)


WALL = Board(30, snakes=dict.fromkeys(range(10, 16), 2))


@pytest.mark.parametrize("rules", [[], ["extra-roll"], ["loser"], ["levels"]])
def test_a_setup_in_which_a_pawn_can_be_stuck_is_refused_with_the_way_out(rules):
    with pytest.raises(sl.BoardError, match=r"square 49.*bounce or overshoot"):
        sl.Game.new(["Ada", "Ben", "Cleo"], dice="2d6", rules=rules)
    with pytest.raises(sl.BoardError, match=r"square 9.*Move one of the snakes"):
        sl.Game.new(["Ada", "Ben"], WALL, rules)


@pytest.mark.parametrize(("board", "dice"), [("classic", "2d6"), (WALL, "1d6")])
def test_a_turn_limit_ends_a_game_in_which_pawns_are_stuck(board, dice):
    game = sl.Game.new(["Ada", "Ben"], board, ["turn-limit:turns=3"], dice, seed=1).play_out()
    assert (game.state.turn, game.state.turns_left) == (3, 0)


def test_a_stuck_setup_is_refused_however_many_play():
    with pytest.raises(sl.BoardError, match="stuck for good") as refusal:
        sl.Game.new([f"P{seat}" for seat in range(100)], dice="2d6", rules=["extra-roll"])
    assert refusal.value.code == "stuck"


@attrs.frozen
class Mercy:
    name = "mercy"

    @sl.hookimpl
    def travel(self, state, move):
        return [sl.Sent(move.player, move.origin, 50)] if state.turn > 40 else None


@pytest.mark.parametrize(
    ("board", "dice", "rules"),
    [
        ("starter", "2d6", ["bounce"]),
        ("starter", "2d6", ["overshoot"]),
        ("starter", "2d6", ["pick"]),
        ("starter", "2d6", [Mercy()]),
        (WALL, "1d7", []),
        (WALL, "1d6", ["pick"]),
    ],
)
def test_a_setup_with_a_way_out_is_played(board, dice, rules):
    assert sl.Game.new(["Ada"], board, rules, dice, seed=1).play_out().state.over


class Idle:
    name = "idle"


@pytest.mark.parametrize("seats", [["A"], ["A", "B"], ["B", "A"], ["A", sl.Computer("B"), "C"]])
def test_the_shortcut_for_games_with_no_variant_plays_as_the_engine_does(seats):
    for seed in range(30):
        plain, full = (sl.Game.new(seats, rules=r, seed=seed).play_out() for r in ([], [Idle]))
        assert plain.events[1:] == full.events[1:]
        for step in range(plain.step + 1):
            assert plain.at(step).state == attrs.evolve(full.at(step).state, rules=())
