"""The picture of the board."""

import re

import pytest

import snakeladder as sl
from snakeladder.frontends._screen.drawing.board import draw_board, grid_for, pawns
from snakeladder.frontends._screen.drawing.theme import Display, theme_for, theme_names

CLASSIC = sl.Board.named("classic")


def picture(board, theme="garden", size=(60, 20), focus=1, placed=()):
    grid = grid_for(board, *size)
    theme = theme_for(theme, Display())
    return grid, draw_board(board, grid, theme, size[1], focus=focus, placed=placed, aims={})


def cells(grid, canvas, square):
    column, row = grid.place(square)
    rows = canvas.rows[row * grid.height : (row + 1) * grid.height]
    return [cell for row in rows for cell in row[column * grid.width : (column + 1) * grid.width]]


def text_of(grid, canvas, square):
    return "".join(char for _, char in cells(grid, canvas, square))


@pytest.mark.parametrize("theme", theme_names())
@pytest.mark.parametrize("size", [(60, 20), (110, 40)])
def test_every_number_and_label_of_the_crowded_board_can_be_read(theme, size):
    grid, canvas = picture(CLASSIC, theme, size)
    ends = {**CLASSIC.snakes, **CLASSIC.ladders}
    assert (canvas.width, canvas.height) == size
    for square in range(1, 101):
        assert text_of(grid, canvas, square).startswith(str(square))
    for origin, label in CLASSIC.labels.items():
        assert label in text_of(grid, canvas, origin)
        assert label.lower() in text_of(grid, canvas, ends[origin])


@pytest.mark.parametrize("theme", theme_names())
@pytest.mark.parametrize(("low", "high"), [(2, 99), (1, 90), (5, 36), (11, 30), (52, 59)])
@pytest.mark.parametrize("kind", ["snake", "ladder"])
def test_a_jump_is_drawn_from_end_to_end(theme, low, high, kind):
    board = sl.Board(100, {high: low}) if kind == "snake" else sl.Board(100, (), {low: high})
    grid, canvas = picture(board, theme, (100, 40))
    top, bottom = (int(grid.anchor(square).imag / 2) for square in (high, low))
    assert all(any(kind in style for style, _ in row) for row in canvas.rows[top : bottom + 1])
    for square in (low, high):
        assert any(kind in style for style, _ in cells(grid, canvas, square)[grid.width :])


def test_eight_pawns_share_a_square():
    everyone = pawns(("Ada", "Al", "小明", "ben", "Cy", "Di", "ßo", "Zed"))
    grid, canvas = picture(CLASSIC, placed=[(pawn, 55) for pawn in everyone])
    assert "".join(letter for _, letter in everyone) == "AEFBCDGZ"
    assert len({style for style, _ in everyone}) == 8
    assert set(everyone) <= set(cells(grid, canvas, 55))


@pytest.mark.parametrize("square", [1, 4321, 10_000])
def test_a_large_board_scrolls_to_the_pawn(square):
    [pawn] = pawns(("Ada",))
    _, canvas = picture(sl.Board.generate(10_000), focus=square, placed=[(pawn, square)])
    assert canvas.height == 20
    assert any(pawn in row for row in canvas.rows)


def test_the_ascii_theme_is_pure_ascii_on_every_screen(seat, race):
    player = seat().press("t", "t")
    texts = [player.text, player.press("n", "down").text, player.press("escape", "i").text]
    player = seat(race(rules=["pick"]).roll(1, 2))
    texts += [player.text, seat(race(3, 1, 6)).press("space").text, seat().press("l", "r").text]
    assert "".join(texts).isascii()


@pytest.mark.parametrize("theme", theme_names())
def test_sixteen_colours_are_named_not_mixed(theme):
    styles = theme_for(theme, Display(many_colours=False)).styles
    assert styles.keys() == theme_for(theme, Display()).styles.keys()
    assert not re.search("#", "".join(styles.values()))
