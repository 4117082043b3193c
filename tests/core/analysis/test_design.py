import itertools
import re

import numpy as np
import pytest

import snakeladder as sl
from snakeladder.analysis import analyze, design
from snakeladder.analysis._design import designer
from snakeladder.analysis._design.rewiring import Rewiring


def mean_rolls(board, rules=(), dice="1d6"):
    return analyze(sl.Game.new(["Ada"], board, rules, dice)).mean_rolls


def crossings(board):
    def side(line, point):
        (y1, x1), (y2, x2), (y, x) = *line, point
        return (x2 - x1) * (y - y1) - (y2 - y1) * (x - x1)

    def parts(line, other):
        return side(line, other[0]) * side(line, other[1]) < 0

    lines = [tuple(map(board.position, jump)) for jump in board.jumps.items()]
    return sum(parts(a, b) and parts(b, a) for a, b in itertools.combinations(lines, 2))


@pytest.mark.parametrize(("squares", "columns", "rolls"), [(20, 10, 9), (64, 8, 25), (100, 10, 60)])
def test_the_length_holds_by_the_textbook_s_equations(squares, columns, rolls):
    board = design(squares, snakes=3, ladders=2, rolls=rolls, columns=columns)
    moves = np.zeros((squares + 1, squares + 1))
    for square, pips in itertools.product(range(squares), range(1, 7)):
        to = square + pips
        moves[square, square if to > squares else board.jumps.get(to, to)] += 1 / 6
    left = np.linalg.solve(np.eye(squares) - moves[:-1, :-1], np.ones(squares))
    assert left[board.start] == pytest.approx(rolls, rel=0.01)
    assert (board.columns, len(board.snakes), len(board.ladders)) == (columns, 3, 2)


class Spent:
    """A ladder is worth much more than the board says, and only the first time."""

    name = "spent"

    @sl.hookimpl
    def react(self, state, event):
        if isinstance(event, sl.Climbed) and not state.recall("spent", "climbed", event.player):
            square = state.player(event.player).square
            yield sl.Noted("spent", "climbed", 1, event.player)
            yield sl.Sent(event.player, square, min(square + 15, state.board.squares - 1))


@pytest.mark.parametrize(
    ("rules", "dice"),
    [
        (["chain"], "1d6"),
        (["extra-roll", "three-sixes"], "1d6"),
        (["entry"], "1d6"),
        ([Spent()], "1d6"),
        (["pick"], "1d2"),
        (["bounce"], "2d4"),
    ],
)
def test_the_length_holds_under_other_rules_and_dice(rules, dice):
    board = design(40, rolls=22, snakes=6, rules=iter(rules), dice=dice)
    assert mean_rolls(board, rules, dice) == pytest.approx(22, rel=0.01)


@pytest.mark.parametrize(("seed", "rolls"), [(1, 25), (2, 40), (3, 60)])
def test_jumps_are_spread_out_and_keep_clear_of_each_other(seed, rolls):
    board = design(rolls=rolls, seed=seed)
    ends = [square for jump in board.jumps.items() for square in jump]
    assert len({1, 100, *ends}) == 2 + 28
    assert all(board.position(a)[0] != board.position(b)[0] for a, b in board.jumps.items())
    assert crossings(board) <= 2 < crossings(sl.Board.generate(100, seed=seed))
    quarters = [(row < 5, column < 5) for row, column in map(board.position, ends)]
    assert min(map(quarters.count, itertools.product([False, True], repeat=2))) >= 4


def test_rules_that_are_slow_to_analyse_take_few_analyses(monkeypatch):
    solved = []
    monkeypatch.setattr(designer, "Rewiring", lambda game: solved.append(game) or Rewiring(game))
    board = design(24, 3, 2, rolls=9, rules=["cards"], dice="1d3", columns=4)
    assert mean_rolls(board, ["cards"], "1d3") == pytest.approx(9, rel=0.01)
    assert len(solved) == 2


def test_a_search_that_is_stuck_begins_anew():
    # Of all the layouts of one snake and one ladder, 80 take 12 rolls and none takes over 14.47.
    assert mean_rolls(design(20, rolls=12)) == pytest.approx(12, rel=0.01)
    with pytest.raises(sl.BoardError, match=r"nearest takes 14\.47"):
        design(20, rolls=15)


def test_the_seed_decides_the_board():
    first, again, other = (design(30, rolls=14, seed=seed) for seed in (1, np.int64(1), 2))
    assert first == again != other


@pytest.mark.parametrize(
    ("wishes", "advice"),
    [
        ({"rolls": 2}, "more ladders"),
        ({"rolls": 500}, "more snakes"),
        ({"rolls": 40, "snakes": 0}, "more snakes"),
        ({"rolls": 5, "snakes": 0, "ladders": 0}, "more ladders"),
    ],
)
def test_a_length_out_of_reach_is_answered_with_one_within_reach(wishes, advice):
    with pytest.raises(sl.BoardError, match=advice) as refusal:
        design(40, **wishes)
    assert refusal.value.code == "out-of-reach"
    nearest = float(re.search(r"nearest takes ([\d.]+)", str(refusal.value))[1])
    assert mean_rolls(design(40, **wishes | {"rolls": nearest})) == pytest.approx(nearest, rel=0.01)


@pytest.mark.parametrize(
    ("wishes", "fault"),
    [
        *(({"rolls": bad}, "rolls is a number") for bad in (0, 1e9, float("nan"), "25", True)),
        ({"squares": 5}, "10 to"),
        ({"snakes": -1}, "counted from 0"),
        ({"snakes": 60}, "room for"),
        ({"columns": 0}, "columns"),
        ({"dice": "2d6"}, "stuck for good on square 99"),
        ({"dice": "20d20", "squares": 10_000}, "at most"),
        ({"rules": ["coop"]}, "designed for one pawn"),
    ],
)
def test_a_wish_that_makes_no_sense_is_refused(wishes, fault):
    with pytest.raises(sl.SnakeLadderError, match=fault):
        design(**{"rolls": 30} | wishes)


def test_progress_rises_to_one_and_may_stop_the_work():
    told = []
    design(30, rolls=20, rules=["entry"], on_progress=told.append)
    assert told == sorted(told)
    assert (told[0], told[-1], told.count(1)) == (0, 1, 1)
    with pytest.raises(ZeroDivisionError):
        design(30, rolls=20, on_progress=lambda done: 1 / 0)
