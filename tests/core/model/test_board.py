import pickle

import pytest
from hypothesis import given
from hypothesis import strategies as st

import snakeladder as sl
from snakeladder import Board


def test_the_named_boards():
    assert Board.named("starter") == Board(50, {36: 17, 41: 3, 44: 14}, {4: 25, 8: 34, 12: 31})
    hundred, classic = Board.named("hundred"), Board.named("classic")
    assert (hundred.squares, len(hundred.snakes), len(hundred.ladders)) == (100, 4, 4)
    assert (classic.start, len(classic.snakes), len(classic.ladders)) == (0, 10, 9)
    with pytest.raises(sl.BoardError, match="did you mean 'classic'"):
        Board.named("clasic")


def test_the_grid_runs_back_and_forth_from_the_bottom_left():
    assert Board(13).grid == ((None,) * 7 + (13, 12, 11), tuple(range(1, 11)))


def test_printing_labels_the_jumps_in_the_order_listed():
    drawing = str(Board(20, snakes={19: 2, 12: 5}, ladders={3: 17}))
    assert all(mark in drawing for mark in ("S1v2", "S2v5", "L1^17", "s1", "l1"))


def test_a_board_is_a_value():
    snakes = {9: 2}
    board = Board(10, snakes)
    snakes[8] = 1
    assert board.snakes == {9: 2}
    assert {board, eval(repr(board)), pickle.loads(pickle.dumps(board))} == {Board(10, [(9, 2)])}
    with pytest.raises(TypeError):
        board.snakes[7] = 1


@pytest.mark.parametrize(
    ("fields", "complaint"),
    [
        ({"snakes": {5: 20}}, "snake on 5 goes up"),
        ({"ladders": {20: 5}}, "ladder on 20 goes down"),
        ({"snakes": {7: 7}}, "snake on 7 ends on its own square"),
        ({"ladders": {7: 31}}, "31 is off a board of 30"),
        ({"snakes": {7: 0}}, "0 is off a board"),
        ({"snakes": [(16, 6), (16, 3)]}, "two jumps start on square 16"),
        ({"snakes": {16: 6}, "ladders": {16: 20}}, "two jumps start on square 16"),
        ({"snakes": {30: 2}}, "snake on 30 starts on the last square"),
        ({"snakes": {"16": 6}}, "pair of whole numbers"),
        ({"snakes": {True: 6}}, "pair of whole numbers"),
        ({"snakes": None}, "mapping or a list"),
        ({"start": 30}, "start must be from 0 to 29"),
        ({"squares": 10**9}, "2 to 20,000 squares"),
        ({"squares": 10**5000}, "2 to 20,000 squares"),
        ({"name": "\x1b[2J"}, "short line of text"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_impossible_board_is_refused(fields, complaint):
    with pytest.raises(sl.BoardError, match=complaint):
        Board(**{"squares": 30, **fields})


@given(st.integers(10, 300), st.integers(), st.data())
def test_a_generated_board_has_what_was_asked_and_can_be_finished(squares, seed, data):
    room, seed = (squares - 2) // 2, seed % 2**64
    snakes = data.draw(st.integers(0, room))
    ladders = data.draw(st.integers(0, room - snakes))
    board = Board.generate(squares, snakes, ladders, seed)
    touched = [
        square for jump in (*board.snakes.items(), *board.ladders.items()) for square in jump
    ]
    assert (board.squares, len(board.snakes), len(board.ladders)) == (squares, snakes, ladders)
    assert len(touched) == len(set(touched))
    assert not any(all(s + n in board.snakes for n in range(6)) for s in board.snakes)
    assert board == Board.generate(squares, snakes, ladders, seed)


@given(st.integers(30, 300), st.integers(0, 2**64), st.data())
def test_jumps_can_be_kept_across_rows(squares, seed, data):
    snakes = data.draw(st.integers(0, squares // 5))
    ladders = data.draw(st.integers(0, squares // 5 - snakes))
    board = Board.generate(squares, snakes, ladders, seed, across_rows=True)
    assert (len(board.snakes), len(board.ladders)) == (snakes, ladders)
    assert len({*board.jumps, *board.jumps.values()}) == 2 * (snakes + ladders)
    assert all(board.position(a)[0] != board.position(b)[0] for a, b in board.jumps.items())


def test_snakes_across_rows_make_no_wall():
    heads = Board.generate(10_000, snakes=3_700, ladders=0, across_rows=True).snakes
    assert not any(all(s + n in heads for n in range(6)) for s in heads)


def test_a_small_or_crowded_board_has_less_room_across_rows():
    counts = [len(Board.generate(squares, across_rows=True).jumps) for squares in range(10, 16)]
    assert counts == [0, 0, 1, 2, 2, 2]
    with pytest.raises(sl.BoardError, match="too crowded for 49"):
        Board.generate(100, snakes=49, across_rows=True)


def test_a_seed_gives_the_board_that_it_gave_in_the_first_release():
    assert Board.generate(40, seed=3) == Board(
        squares=40, snakes={17: 11, 19: 13}, ladders={5: 18, 6: 26}, start=1
    )


def test_the_largest_and_densest_board_is_generated():
    assert len(Board.generate(10_000, snakes=4_999).snakes) == 4_999


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        ((9,), "10 to 10,000"),
        ((10_001,), "10 to 10,000"),
        ((20, 5, 5), "room for 9"),
        ((20, -1), "0"),
    ],
)
def test_an_impossible_request_is_refused(arguments, complaint):
    with pytest.raises(sl.BoardError, match=complaint):
        Board.generate(*arguments)


@pytest.mark.parametrize(("squares", "columns"), [(100, 10), (36, 6), (23, 8), (5, 1), (2, 100)])
def test_a_square_s_position_is_its_place_in_the_grid(squares, columns):
    board = Board(squares, columns=columns)
    places = map(board.position, range(1, squares + 1))
    assert [board.grid[row][column] for row, column in places] == list(range(1, squares + 1))
    assert board.position(0) == (len(board.grid), 0)
    with pytest.raises(sl.BoardError, match="off a board"):
        board.position(squares + 1)


def test_jumps_are_the_snakes_and_then_the_ladders():
    assert list(Board(30, {17: 4}, {3: 22}).jumps.items()) == [(17, 4), (3, 22)]


@pytest.mark.parametrize(
    ("event", "path"),
    [
        (sl.Moved("Ada", 3, 6), (4, 5, 6)),
        (sl.Moved("Ada", 3, 1), (2, 1)),
        (sl.Bounced("Ada", 50, 48), (49, 48)),
        *((kind("Ada", 9, 2), (2,)) for kind in (sl.Slid, sl.Climbed, sl.Sent)),
    ],
)
def test_a_motion_gives_the_squares_that_it_touches(event, path):
    assert event.path == path
