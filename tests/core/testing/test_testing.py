import random
import secrets

import attrs
import pytest
from helpers import rule

import snakeladder as sl
from snakeladder.testing import check_variant, given
from snakeladder.testing._contract import _check_game


@attrs.frozen
class Random:
    name = "random"

    @sl.hookimpl
    def after_move(self):
        return [sl.Noted("Boo.")] if random.random() < 0.001 else None


@attrs.frozen
class Secret:
    name = "secret"

    @sl.hookimpl
    def after_move(self):
        yield sl.Noted(key="n", value=secrets.randbelow(10**9))


@attrs.define
class Stateful:
    name = "stateful"
    moves: int = attrs.field(default=0, init=False)

    @sl.hookimpl
    def after_move(self):
        self.moves += 1


@attrs.frozen
class Endless:
    name = "endless"

    @sl.hookimpl
    def after_move(self, state, player):
        if state.turn and player in state.home:
            yield sl.Sent(player, 50, 1)


@attrs.frozen
class Clashing:
    name = "clashing"

    @sl.hookimpl
    def dice(self):
        return sl.Dice(1, 8)


@attrs.frozen
class Unwilling:
    name = "unwilling"

    @sl.hookimpl
    def refuse(self):
        return "not today"


@pytest.mark.parametrize(
    ("variant", "complaint"),
    [
        (Random, "calls `random`"),
        (Secret, "not deterministic"),
        (Stateful, "keeps state on itself"),
        (Endless, "not over"),
        (Clashing, "beside pick.*different answers"),
        (Unwilling, "refuses every game"),
    ],
)
def test_check_variant_catches_a_broken_contract(variant, complaint):
    with pytest.raises(AssertionError, match=complaint):
        check_variant(variant)


@pytest.mark.parametrize(
    "claim",
    [
        lambda rolled: rolled.then(),
        lambda rolled: rolled.then(sl.Moved("Ada", 1, 3)),
        lambda rolled: rolled.then(sl.Moved("Ada", 1, 2, rule="bounce")),
        lambda rolled: rolled.then(sl.Moved("Ada", 1, 2), up="Ada"),
        lambda rolled: rolled.when_chosen("Leap"),
    ],
)
def test_a_scenario_fails_when_it_should(claim):
    with pytest.raises(AssertionError, match=r"expected|not in"):
        claim(given().when_rolled(1))


def recalling(*arguments):
    def after_move(self, state, player):
        yield sl.Noted(key="n", value=1 - state.recall(*arguments, player), player=player)

    return rule(after_move=after_move)


@attrs.frozen
class Misspelt:
    """Nothing happens on {sqare}, nor in {braces}."""

    name = "misspelt"
    square: int = 3


def sly(self, state, player):
    """It reads its rival behind the back of the analysis."""
    players = getattr(state, "_real", state).players
    if players[0].square < 20 < players[1].square and player == players[0].name:
        yield sl.Sent(player, players[0].square, 49)


@pytest.mark.parametrize(
    ("variant", "advice"),
    [
        (recalling("n"), r"recall\('n', 'Ada'\)` is always 0.*recall\(self.name"),
        (recalling("House", "n"), "no rule 'House'"),
        (
            rule(
                add_moves=lambda self, state: [sl.Move(state.roller.name, state.roller.square, 0)]
            ),
            r"\[\*moves, \*extra\]",
        ),
        (Misspelt, "says {sqare}; write {square}"),
        (Clashing, "mark one answer `tryfirst`"),
        (rule(after_move=sly), "the exact odds give .* but play gives"),
    ],
)
def test_check_variant_names_a_silent_slip_and_its_cure(variant, advice):
    with pytest.raises(AssertionError, match=advice):
        check_variant(variant, games=1)


def test_recalling_from_a_rule_that_is_not_in_play_is_no_slip():
    assert check_variant(recalling("entry", "in"), games=1, board=sl.Board(12)) is None


def test_a_rule_passes_whose_games_end_only_if_the_players_try():
    def add_moves(self, state, moves):
        back = sl.Sent(state.roller.name, state.roller.square, state.board.start)
        return [*moves, sl.Move(back.player, back.origin, 0, back, "Start again")]

    dawdle = rule(add_moves=add_moves)
    assert _check_game(dawdle, (), sl.Board(100), "1d6", seed=0).state.over


@pytest.mark.parametrize("seats", [2, 3, 4])
def test_check_variant_finds_a_fault_that_only_one_number_of_players_meets(seats):
    picky = rule(after_move=lambda self, state: [][0] if len(state.names) == seats else None)
    with pytest.raises(AssertionError, match="IndexError"):
        check_variant(picky)


@pytest.mark.parametrize("seed", range(3))
def test_a_rule_for_just_two_is_played_in_every_trial(seed):
    duel = rule(refuse=lambda self, state: None if len(state.names) == 2 else "it is for two")
    assert _check_game(duel, (), sl.Board(12), "1d6", seed).state.names == ("Ada", "Ben")


def test_a_rule_that_needs_two_dice_is_checked_with_them():
    doubles = rule(
        refuse=lambda self, state: None if state.dice.count == 2 else "it needs two dice",
        after_move=lambda self, state: [sl.Noted("Doubles!")] * (state.faces[0] == state.faces[1]),
    )
    with pytest.raises(AssertionError, match=r"it needs two dice.*`dice=`"):
        check_variant(doubles, games=1)
    check_variant(doubles, games=1, board=sl.Board(20), dice="2d6")


def test_a_rule_may_refuse_the_board_of_a_later_level():
    small = rule(refuse=lambda self, state: "it is too big" if state.board.squares > 12 else None)
    assert check_variant(small, games=1, board=sl.Board(12)) is None
