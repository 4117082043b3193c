"""Known figures. Those with no source were computed independently of this code."""

import attrs
import pytest
from pytest import approx

import snakeladder as sl
from snakeladder.analysis import analyze, best_choice, chain, hints, simulate, win_chances

CLASSIC = sl.Board.named("classic")


def odds(players=1, board=CLASSIC, **setup):
    found = analyze(sl.Game.new(list("ABCDEFGH"[:players]), board, **{"order": "listed", **setup}))
    assert found.method == "exact"
    return found


def test_the_mean_of_althoen_king_and_schilling():
    """The Mathematical Gazette, 1993; also IBM's Ponder This, February 2020."""
    assert odds().mean_rolls == approx(39.225122, abs=1e-6)


def test_the_distribution_of_vanderplas():
    """Jake VanderPlas, "Simulating Chutes & Ladders"."""
    found = odds()
    assert (found.min_rolls, found.mode_rolls, found.median_rolls) == (7, 22, 32)
    assert found.finished_by[6:8] == approx((0, 0.00151105967), abs=1e-11)
    assert found.jump_uses[87] == approx(0.5251287, abs=1e-7)


def test_the_spinner_of_cheteyan_hengeveld_and_jones():
    assert odds(dice="1d15").mean_rolls == approx(25.81, abs=0.005)


def test_the_overshoot_figures_of_berry():
    """Nick Berry, DataGenetics, on the edition whose snake leaves 48 instead of 47."""
    snakes = {48 if head == 47 else head: tail for head, tail in CLASSIC.snakes.items()}
    found = odds(board=attrs.evolve(CLASSIC, snakes=snakes), rules=["overshoot"])
    assert (found.mean_rolls, found.mode_rolls) == (approx(36.2, abs=0.05), 20)


@pytest.mark.parametrize(
    ("setup", "mean"),
    [
        ({"rules": ["bounce"]}, 43.324597),
        ({"board": "starter"}, 27.155279),
        ({"rules": ["pick"]}, 9.628873),
    ],
)
def test_means(setup, mean):
    assert odds(**setup).mean_rolls == approx(mean, abs=1e-6)


def test_two_players():
    found = odds(2)
    assert (found.mean_rolls, found.win_chance[0]) == approx((52.154002, 0.507912), abs=1e-6)
    assert found.min_rolls == 13


@attrs.frozen
class Greedy:
    """It makes one player always take the highest square."""

    name = "greedy"
    player: str

    @sl.hookimpl
    def restrict_moves(self, moves):
        ends = {**CLASSIC.snakes, **CLASSIC.ladders}

        def end(move):
            return move.origin if move.target > 100 else ends.get(move.target, move.target)

        return [max(moves, key=end)] if moves[0].player == self.player else None


def test_always_taking_the_highest_square():
    assert odds(rules=["pick", Greedy("A")]).mean_rolls == approx(10.419842, abs=1e-6)


def test_two_players_with_pick_and_the_expert_s_edge():
    found = odds(2, rules=["pick"])
    assert (found.policy, found.win_chance[0]) == ("best play", approx(0.552748, abs=1e-6))

    for rival, games, share in [("normal", 500, 0.5722), ("easy", 60, 0.95)]:
        seats = [sl.Computer("A", "expert"), sl.Computer("B", rival)]
        played = simulate(sl.Game.new(seats, CLASSIC, ["pick"], seed=1), games)
        assert played.win_share[0] == approx(share, abs=0.06)


def test_capture():
    assert odds(2, rules=["capture"]).mean_rolls == approx(55.5889, abs=5e-5)


def test_co_op_with_best_play_which_the_expert_plays():
    found = odds(2, rules=["coop:turns=24"])
    assert (found.policy, found.win_chance) == ("best play", approx([0.871629] * 2, abs=1e-6))
    seats = [sl.Computer(name, "expert") for name in "AB"]
    game = sl.Game.new(seats, CLASSIC, ["coop:turns=24"], seed=1, order="listed").play_out()
    asked = [at for at in map(game.at, range(game.step)) if at.state.choices]
    assert len(asked) > 10
    for at in asked:
        assert hints(at)[best_choice(at.state, at.rules)] == approx(max(hints(at)))


def test_loser_for_three_and_for_eight():
    found = odds(3, rules=["loser"]).win_chance
    assert found == approx((0.672835, 0.666769, 0.660396), abs=1e-6)
    # A seat is last if it is still out when those before it and those after it have had their goes.
    done = odds().finished_by
    last = [
        sum(
            (done[n] - done[n - 1]) * done[n] ** seat * done[n - 1] ** (7 - seat)
            for n in range(1, len(done))
        )
        for seat in range(8)
    ]
    assert odds(8, rules=["loser"]).win_chance == approx([1 - chance for chance in last])


def test_a_turn_limit():
    assert odds(2, rules=["turn-limit:turns=20"]).win_chance[0] == approx(0.502249, abs=1e-6)


def test_one_pawn_s_rolls_by_square():
    rolls = chain(sl.Game.new(["A"], CLASSIC)).expected_rolls
    assert [rolls[0], rolls[50], rolls[99], rolls[100]] == approx([39.225122, 28.415023, 6, 0])


@pytest.mark.parametrize("players", [3, 8])
def test_a_roll_off_makes_the_seats_equal_and_leaves_the_length(players):
    found = odds(players, order="roll-off")
    assert found.win_chance == approx([1 / players] * players)
    assert found.mean_rolls == approx(odds(players).mean_rolls)


def test_the_fewest_rolls_are_found_however_unlikely():
    found = odds(2, sl.Board(601), rules=["extra-roll"])
    assert (found.min_rolls, found.finished_by[100]) == (100, 0)


def test_the_chances_in_a_game_in_progress():
    game = sl.Game.new(["A", "B"], sl.Board(3), dice="1d2", order="listed")
    # Each pawn gets home with every second roll, from either square.
    assert win_chances(game).win_chance == approx((2 / 3, 1 / 3))
    assert win_chances(game.roll(1)).win_chance == approx((1 / 3, 2 / 3))
    assert win_chances(game.roll(2)).win_chance == (1, 0)


def test_two_dice_are_solved_and_a_game_may_have_no_winner():
    found = odds(2, "starter", dice="2d6", rules=["coop"])
    assert found.win_chance[0] + found.nobody_wins == approx(1)
    assert f"{found.nobody_wins:.4%}  nobody wins" in str(found)
    assert "nobody" not in str(odds(2))


def test_a_lone_pawn_s_mean_holds_however_long_its_rarest_games_are():
    game = sl.Game.new(["A"], CLASSIC, dice=sl.Dice(1, 6, (1, 1, 1, 1, 999_995, 1)))
    found = analyze(game)
    assert (found.method, found.median_rolls) == ("exact", 16)
    assert found.mean_rolls == approx(chain(game).expected_rolls[0]) == approx(93.0, abs=0.05)
    assert win_chances(game).mean_rolls == approx(found.mean_rolls)

    # A 2 wins at once. After a 1, it takes another 1: a geometric wait.
    rare = 1e-5
    found = odds(1, sl.Board(3), dice=sl.Dice(1, 2, (1, 99_999)))
    assert (found.mean_rolls, found.variance_rolls) == approx((2, (2 - rare) / rare - 1))
    with pytest.raises(sl.IllegalCommand, match="that percentile is over"):
        found.percentile(99.9999)


def test_a_race_that_is_too_long_to_solve_is_sampled_without_following_it(monkeypatch):
    def follow(*_):
        pytest.fail("the race was followed turn by turn")

    monkeypatch.setattr("snakeladder.analysis._exact.race_chances._first_home", follow)
    monkeypatch.setattr("snakeladder.analysis._exact.race.race_lengths", follow)
    # A 2 wins at once. Only if both roll a 1 does the game go on, and then for very long.
    game = sl.Game.new(["A", "B"], sl.Board(3), dice=sl.Dice(1, 2, (1, 99_999)))
    assert win_chances(game).method == "sampled"
    assert "mean 1.0 +/- 0.1," in str(analyze(game))
