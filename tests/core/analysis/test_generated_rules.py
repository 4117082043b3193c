"""Whatever short cuts the analysis finds, its exact answers are those of the whole game.

The whole game is built here from `outcomes` and `fold` alone, with no read watched.
"""

import functools

import attrs
import numpy as np
import pytest
from generated_rules import BOARD, CASES, FEATURED, HOOKS, generated
from helpers import rule
from pytest import approx
from scipy import sparse
from scipy.sparse.linalg import spsolve

import snakeladder as sl
from snakeladder._game import code_of
from snakeladder.analysis import analyze, best_choice, hints, win_chances
from snakeladder.analysis._exact.models import model_from_start
from snakeladder.analysis._exact.race import FEWEST_GOES
from snakeladder.analysis._explore.ways import NotSolvable
from snakeladder.analysis._odds import exact_odds
from snakeladder.hooks import RuleHooks
from snakeladder.testing import given


def odds_of(game):
    """The exact odds, or `None`: there is no need to wait for a sample."""
    try:
        return exact_odds(game.setup, code_of(game).rulebook(), size=4000)
    except NotSolvable:
        return None


@functools.cache
def exact_case(number):
    """The first of this case's seeds whose rules have exact odds, with its game and those odds."""
    for seed in range(number, 1000, len(CASES)):
        try:
            game = sl.Game.new(**generated(seed)[0], seed=1, order="listed")
        except sl.SnakeLadderError:  # Some of these rules leave a pawn stuck for good.
            continue
        if odds := odds_of(game):
            return seed, game, odds
    raise AssertionError("no seed has exact odds")


class WholeGame:
    """Every state that can follow from these, with where each command leads."""

    def __init__(self, openings, rules):
        self.states, self.actions, self._numbers = [], [], {}
        self.openings = [self.number(state) for state in openings]
        for state in self.states:
            commands = [sl.Choose(i) for i in range(len(state.choices))] or [sl.Roll()]
            self.actions.append(
                [
                    [
                        (float(chance), self.number(sl.fold(events, start=state)))
                        for chance, events in sl.outcomes(state, command, rules)
                    ]
                    for command in commands
                    if not state.over
                ]
            )

    def number(self, state):
        # No generated rule reads the turn without a limit, or tells one extra turn from another.
        if state.turn_limit is None:
            state = attrs.evolve(state, turn=min(1, state.turn))
        elif state.turn > 4:
            state = attrs.evolve(state, turn=4, turn_limit=4)
        if state not in self._numbers:
            self._numbers[state] = len(self.states)
            self.states.append(state)
        return self._numbers[state]

    def played_by(self, choose):
        """For each state: every seat's chance to win, and then the mean rolls left."""
        edges = [
            (chance, node, target)
            for node, (state, actions) in enumerate(zip(self.states, self.actions, strict=True))
            if actions
            for chance, target in actions[choose(state) if state.choices else 0]
        ]
        chances, *ends = zip(*edges, strict=True)
        size = len(self.states)
        moves = sparse.csc_array((chances, ends), shape=(size, size))
        gain = [[*(n in s.winners for n in s.names), s.phase == "roll"] for s in self.states]
        return spsolve(sparse.eye_array(size, format="csc") - moves, np.array(gain, dtype=float))


def openings(seed):
    """Every way in which the game begins, as far as a few dozen seeds show."""
    setup, _ = generated(seed)
    return {sl.Game.new(**setup, seed=n, order="listed").state for n in range(30)}


@pytest.mark.parametrize("number", CASES)
def test_each_reduced_answer_is_that_of_the_whole_game(number):
    seed, game, odds = exact_case(number)
    rules, whole = game.rules, WholeGame([game.state], game.rules)
    model, _ = model_from_start(game.setup, code_of(game).rulebook(), size=4000)

    def choose(state):
        if odds.policy == "normal":
            return sl.automatic(state, rules, sl.Luck(1)).index
        if odds.policy == FEWEST_GOES or state.level > 1:  # There the expert may only look ahead.
            return model.choice(state)
        return best_choice(state, rules)

    values = whole.played_by(choose)
    if len(openings(seed)) == 1:
        assert (*odds.win_chance, odds.mean_rolls) == approx(values[0].tolist())
    for node in range(0, len(values), 1 + len(values) // 40):
        state = whole.states[node]
        if state.level > 1:  # From a later level the chances are sampled.
            continue
        found = win_chances(state, rules)
        if found.method == "sampled" and state.board != game.state.board:
            continue
        assert (*found.win_chance, found.mean_rolls) == approx(values[node].tolist(), abs=1e-9)
        if state.choices and not any(choice.automatic for choice in state.choices):
            worths = [sum(p * values[to, state.seat] for p, to in a) for a in whole.actions[node]]
            assert list(hints(state, rules)) == approx(worths, abs=1e-9)
            if odds.policy == "best play":
                assert values[node, state.seat] == approx(max(worths), abs=1e-9)


@pytest.mark.parametrize("number", CASES)
def test_each_game_survives_a_save(number):
    game = exact_case(number)[1]
    while game.step < 40 and not game.state.over:
        game = (
            game.choose(game.step % len(game.state.choices)) if game.state.choices else game.roll()
        )
    assert sl.loads(sl.dumps(game)).state == game.state


IDLE_READS = {
    "every pawn": lambda state: [(player.square, player.cards) for player in state.players],
    "the order and who is home": lambda state: (state.order, state.home, state.faces),
    "scores, marks and badges": lambda state: (state.roller.score, state.marks, state.badges),
}


@pytest.mark.parametrize("number", CASES)
def test_a_read_that_changes_nothing_changes_no_figure(number):
    _, game, odds = exact_case(number)
    read = list(IDLE_READS.values())[number % len(IDLE_READS)]
    idle = rule("idle", after_move=lambda self, state: read(state) and None)
    again = analyze(game.rematch(rules=[*game.rules, idle]))
    assert again.win_chance == approx(odds.win_chance)
    assert (again.mean_rolls, again.min_rolls) == approx((odds.mean_rolls, odds.min_rolls))
    assert again.finished_by[:15] == approx(odds.finished_by[:15])


def test_three_rivals_choose_alike_whether_or_not_a_rule_looks_at_the_others():
    game = sl.Game.new(list("ABC"), BOARD, ["pick", "overshoot"], dice="1d2", order="listed")
    idle = rule("idle", after_move=lambda self, state: IDLE_READS["every pawn"](state) and None)
    odds, again = analyze(game), analyze(game.rematch(rules=[*game.rules, idle]))
    assert (again.method, again.policy) == ("exact", FEWEST_GOES)
    assert (*again.win_chance, again.mean_rolls) == approx((*odds.win_chance, odds.mean_rolls))


def test_a_position_that_comes_sooner_than_play_can_bring_it_is_not_cut_short():
    pawns = {"A": 5, "B": 5}
    game = given("turn-limit:turns=3", pawns=pawns, board=sl.Board(9), dice="1d2").game
    found, whole = win_chances(game), WholeGame([game.state], game.rules)
    assert found.mean_rolls == approx(whole.played_by(None)[0, -1], abs=found.mean_margin + 1e-9)


def test_a_game_may_open_with_a_choice_for_another_s_pawn():
    def miss_go(self, state):
        me, other = state.roller, state.rivals(state.roller.name)[0].name
        back = sl.Choice("Back", sl.Sent(me.name, me.square, 1), "roll", by=other)
        return [back, sl.Choice("On", then="roll", by=other)] if me.square == 2 else None

    rules = [rule(begin_level=lambda self: [sl.Sent("B", 1, 2)], miss_go=miss_go)]
    assert analyze(sl.Game.new(list("AB"), BOARD, rules, "1d2", order="listed")).method == "exact"


def test_the_exact_cases_use_every_hook_effect_and_read():
    used = set().union(*(generated(exact_case(number)[0])[1] for number in CASES))
    assert set(HOOKS) == {name for name in vars(RuleHooks) if not name.startswith("_")}
    assert {*HOOKS, *FEATURED} - used == set()
