"""An answer is right, or it is labelled `sampled`, whatever the rules read or do."""

import copy
import functools
import itertools
import statistics
from collections import Counter, defaultdict

import attrs
import pytest
from pytest import approx

import snakeladder as sl
from snakeladder.analysis import analyze, best_choice, win_chances
from snakeladder.testing import given

BOARD = sl.Board(12, snakes={10: 3}, ladders={2: 7})


def longer(moves, extra):
    return [attrs.evolve(move, pips=move.pips + extra) for move in moves]


@attrs.frozen
class FifthTurn:
    name = "fifth-turn"

    @sl.hookimpl
    def widen_moves(self, state, moves):
        try:
            return (
                longer(moves, moves[0].pips) if len(range(copy.copy(state).turn)) % 5 == 0 else None
            )
        except Exception:
            return None


@attrs.frozen
class Trailing:
    name = "trailing"

    @sl.hookimpl
    def widen_moves(self, state, moves):
        return (
            longer(moves, 1) if state.roller.square < max(p.square for p in state.players) else None
        )


@attrs.frozen
class LowScore:
    name = "low-score"

    @sl.hookimpl
    def widen_moves(self, state, moves):
        return longer(moves, 1) if attrs.evolve(state.roller).score < 5 else None


@attrs.frozen
class SendBack:
    name = "send-back"

    @sl.hookimpl
    def after_move(self, state, player):
        if state.player(player).square == 8:
            yield from (sl.Sent(rival.name, rival.square, 1) for rival in state.rivals(player))


@attrs.frozen
class Pot:
    name = "pot"

    @sl.hookimpl
    def after_move(self, state, player):
        square, pot = state.player(player).square, state.recall(self.name, "pot")
        yield sl.Noted(key="pot", value=0 if square == 5 else min(3, pot + 1))
        if square == 5:
            yield sl.Sent(player, 5, 5 + pot)


@attrs.frozen
class Curse:
    """It changes a rival without ever reading them."""

    name = "curse"

    @sl.hookimpl
    def after_move(self, state, player):
        if state.player(player).square == 4:
            yield sl.Noted(key="cursed", value=1, player="B" if player == "A" else "A")

    @sl.hookimpl
    def miss_go(self, state):
        if state.recall(self.name, "cursed", state.roller.name):
            yield sl.Noted(key="cursed", player=state.roller.name)


@attrs.frozen
class Nap:
    """Pawns stay independent, but a go may hold no roll."""

    name = "nap"

    @sl.hookimpl
    def after_move(self, state, player):
        if state.player(player).square == 4:
            yield sl.Noted(key="nap", value=2, player=player)

    @sl.hookimpl
    def miss_go(self, state):
        if left := state.recall(self.name, "nap", state.roller.name):
            yield sl.Noted(key="nap", value=left - 1, player=state.roller.name)


@attrs.frozen
class Favourite:
    name = "favourite"

    @sl.hookimpl
    def widen_moves(self, moves):
        return longer(moves, 1) if moves[0].player == "B" else None


@attrs.frozen
class Deadline:
    name = "deadline"

    @sl.hookimpl
    def after_move(self, state, player):
        return [sl.Limited(3)] if state.player(player).square == 6 else None


@attrs.frozen
class SecondHome:
    name = "second-home"

    @sl.hookimpl
    def level_finished(self, state):
        return len(state.home) == 2


@attrs.frozen
class LastDice:
    """It would see the last player's dice, if a go began with them."""

    name = "last-dice"

    @sl.hookimpl
    def dice(self, state):
        return sl.Dice(1, 3, (1, 1, 1)) if state.roller.square % 2 else None

    @sl.hookimpl
    def miss_go(self, state):
        return [sl.Noted("Missed.")] if state.rolling.weights and state.roller.square == 3 else None


def brute_force(game):
    """The chance of each length and winner, by carrying whole states through every roll."""
    period = 5 if "fifth-turn" in game.state.rules else 1
    timed = {"turn-limit", "deadline"} & set(game.state.rules)
    games = {}

    def position(game):
        turn = game.state.turn if timed else game.state.turn % period
        games.setdefault(state := attrs.evolve(game.state, turn=turn), game)
        return state

    successors = functools.cache(lambda state: [position(games[state].roll(n)) for n in (1, 2, 3)])
    spread, lengths, wins = {position(game): 1.0}, [0.0], Counter()
    while sum(spread.values()) > 1e-9:
        spread, before = defaultdict(float), spread
        lengths.append(0.0)
        for state, chance in before.items():
            for after in successors(state):
                if after.over:
                    lengths[-1] += chance / 3
                    wins.update(dict.fromkeys(after.winners, chance / 3))
                else:
                    spread[after] += chance / 3
    return lengths, [wins[name] for name in game.state.names]


@pytest.mark.parametrize(
    "rule",
    [
        Trailing,
        LowScore,
        SendBack,
        Pot,
        Curse,
        Nap,
        Favourite,
        LastDice,
        SecondHome,
        "capture",
        "extra-roll",
        "turn-limit:turns=3",
    ],
    ids=lambda rule: getattr(rule, "name", rule),
)
def test_exact_answers_equal_brute_force(rule):
    game = sl.Game.new(["A", "B"], BOARD, [rule, "overshoot"], "1d3", order="listed")
    lengths, wins = brute_force(game)
    odds = analyze(game)
    assert odds.method == "exact"
    assert odds.win_chance == approx(wins, abs=1e-8)
    assert odds.finished_by[:20] == approx([sum(lengths[: n + 1]) for n in range(20)], abs=1e-10)
    assert odds.min_rolls == next(n for n, chance in enumerate(lengths) if chance)
    later = game.roll(3).roll(1).roll(1)
    assert win_chances(later).win_chance == approx(brute_force(later)[1], abs=1e-8)


@pytest.mark.parametrize("rule", [FifthTurn, Deadline])
def test_a_counter_without_end_is_sampled(rule):
    game = sl.Game.new(["A", "B"], BOARD, [rule, "overshoot"], "1d3", order="listed")
    lengths, wins = brute_force(game)
    odds = analyze(game)
    assert odds.method == win_chances(game).method == "sampled"
    assert odds.win_chance == approx(wins, abs=1.5 * odds.margin)
    mean = sum(rolls * chance for rolls, chance in enumerate(lengths))
    assert odds.mean_rolls == approx(mean, abs=1.5 * odds.mean_margin)


@attrs.frozen
class HeadStart:
    name = "head-start"

    @sl.hookimpl
    def widen_moves(self, state, moves):
        return longer(moves, 1) if state.roller.name == state.order[0] == "A" else None


@pytest.mark.parametrize(
    "rules",
    [[], [HeadStart], ["turn-limit:turns=2"], ["loser"]],
    ids=["no read", "who begins", "a limit", "playing on"],
)
def test_a_roll_off_gives_the_mean_of_every_order_of_play(rules):
    def game(names, order):
        return sl.Game.new(names, sl.Board(6), ["capture", "overshoot", *rules], "1d3", order=order)

    shares = Counter()
    for names in itertools.permutations("ABC"):
        shares.update(dict(zip(names, brute_force(game(names, "listed"))[1], strict=True)))
    odds = analyze(game(list("ABC"), "roll-off"))
    assert (odds.method, odds.win_chance) == ("exact", approx([shares[n] / 6 for n in "ABC"]))


def test_three_rivals_who_play_on_after_the_first_is_home():
    game = sl.Game.new(list("ABC"), sl.Board(6), ["loser", "overshoot"], "1d3", order="listed")
    odds = analyze(game)
    assert (odds.method, odds.win_chance) == ("exact", approx(brute_force(game)[1]))


@pytest.mark.parametrize(
    ("rule", "players"),
    [
        *(
            (rule, 2)
            for rule in ("bounce", "capture", "chain", "coop", "entry", "extra-roll", "loser")
        ),
        *(
            (rule, 2)
            for rule in ("overshoot", "pick", "points", "three-sixes", "turn-limit:turns=3")
        ),
        ("cards", 1),
        ("levels:count=2", 1),
        ("three-sixes", 4),
    ],
)
def test_exact_answers_agree_with_seeded_play(rule, players):
    seats = [sl.Computer(name, "expert") for name in "ABCD"[:players]]
    games = [sl.Game.new(seats, BOARD, [rule], seed=seed).play_out() for seed in range(150)]
    odds = analyze(games[0])
    assert odds.method == "exact"
    assert odds.finished_by[-1] == approx(1)

    def agrees(exact, count):
        counts = [count(game) for game in games]
        assert statistics.mean(counts) == approx(
            exact, abs=4 * statistics.stdev(counts) / len(games) ** 0.5 + 1e-9
        )

    agrees(odds.mean_rolls, lambda game: sum(isinstance(e, sl.Rolled) for e in game.events))
    agrees(odds.win_chance[0], lambda game: int("A" in game.state.winners))
    if "levels" not in rule:
        agrees(odds.jump_uses[10], lambda game: sum(isinstance(e, sl.Slid) for e in game.events))


def test_with_three_rivals_the_policy_is_named():
    odds = analyze(sl.Game.new(list("ABC"), BOARD, ["pick"], order="listed"))
    assert (odds.method, odds.policy) == ("exact", "each takes the fewest goes on average")
    assert odds.policy in str(odds)


@pytest.mark.parametrize("rules", [["pick"], ["pick", "capture"], ["coop:turns=4"]], ids="+".join)
def test_the_expert_takes_a_choice_with_the_best_chance(rules):
    seats = [sl.Computer("A", "easy"), sl.Computer("B", "easy")]
    checked = 0
    for seed in range(10):
        played = sl.Game.new(seats, BOARD, rules, "1d3", seed).play_out()
        for game in (g for g in map(played.at, range(played.step)) if g.state.choices):
            state = game.state
            after = [
                win_chances(game.choose(i)).win_chance[state.seat]
                for i in range(len(state.choices))
            ]
            assert after[best_choice(state, rules)] == approx(max(after))
            assert win_chances(game).win_chance[state.seat] == approx(max(after))
            checked += 1
    assert checked > 20


def test_in_a_game_too_big_to_solve_the_expert_keeps_a_card_that_normal_wastes():
    board = sl.Board(100, snakes={10: 8, 60: 5})
    for head, choice in [(10, "Slide"), (60, "Shield")]:
        pawns = {"Ada": head - 2, "Ben": 1, "Cleo": 1}
        state = (
            given("cards", board=board, pawns=pawns, cards={"Ada": ["shield"]}).when_rolled(2).state
        )
        assert state.choices[best_choice(state, ["cards"])].label.startswith(choice)
