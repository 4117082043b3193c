"""The picture of the board."""

import re

import attrs
import pytest

import snakeladder as sl
from snakeladder.frontends._screen.drawing.board import draw_board, grid_for, pawns
from snakeladder.frontends._screen.drawing.theme import Display, theme_for, theme_names

CLASSIC = sl.Board.named("classic")


def picture(board, theme="garden", size=(60, 20), focus=1, placed=(), marks=()):
    grid = grid_for(board, *size)
    theme = theme_for(theme, Display())
    on_it = {"placed": placed, "aims": {}, "marks": marks}
    return grid, draw_board(board, grid, theme, size[1], focus=focus, **on_it)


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


@pytest.mark.parametrize("size", [(40, 20), (60, 20), (110, 40)])
@pytest.mark.parametrize("symbols", [["*"], ["💣"], ["*", "💣", "+", "ab", "#"]])
def test_marks_hide_no_number_or_label(size, symbols):
    marks = [sl.Marked(square, symbol) for square in range(1, 101) for symbol in symbols]
    grid, canvas = picture(CLASSIC, size=size, marks=marks)
    for square in range(1, 101):
        assert text_of(grid, canvas, square).startswith(str(square))
        # Beside the label S10, the smallest squares have only one cell to spare.
        cramped = grid.width == 4 and square in (98, 78) and symbols == ["💣"]
        assert ("mark", "…" if cramped else symbols[0]) in cells(grid, canvas, square)
    for origin, label in CLASSIC.labels.items():
        assert label in text_of(grid, canvas, origin)
        assert label.lower() in text_of(grid, canvas, CLASSIC.jumps[origin])


@pytest.mark.parametrize("count", [1, 2, 4, 8])
def test_pawns_and_a_mark_share_a_square(count):
    crowd = pawns(tuple("ABCDEFGH"[:count]))
    placed = [(pawn, 55) for pawn in crowd]
    grid, canvas = picture(CLASSIC, placed=placed, marks=[sl.Marked(55, "💣")])
    assert {*crowd, ("mark", "💣")} <= set(cells(grid, canvas, 55))
    assert text_of(grid, canvas, 55).startswith("55")


@pytest.mark.parametrize("theme", theme_names())
@pytest.mark.parametrize("many_colours", [True, False])
def test_a_mark_is_unlike_a_pawn_or_a_choice_even_with_no_colour(theme, many_colours):
    styles = theme_for(theme, Display(many_colours=many_colours)).styles
    assert ["reverse" in styles[name] for name in ("mark", "pawn", "choice")] == [False, True, True]
    grid, canvas = picture(CLASSIC, theme, marks=[sl.Marked(3, "1")])
    assert "1".join(canvas.theme.glyphs["mark-edges"]) in text_of(grid, canvas, 3)


def test_equal_boards_keep_their_own_labels():
    one, other = sl.Board(30, {12: 2, 25: 5}), sl.Board(30, {25: 5, 12: 2})
    assert one == other
    assert "S1" in text_of(*picture(one), 12)
    assert "S2" in text_of(*picture(other), 12)


@pytest.mark.parametrize(("columns", "drawn"), [(1, 1), (6, 6), (15, 15), (16, 15), (100, 15)])
def test_a_board_has_its_own_columns_if_they_fit(columns, drawn):
    board = sl.Board(36, {27: 3}, {4: 16}, columns=columns)
    grid, canvas = picture(board, size=(60, 80))
    for square in range(1, 37):
        assert grid.place(square)[::-1] == attrs.evolve(board, columns=drawn).position(square)
        assert text_of(grid, canvas, square).startswith(str(square))


@pytest.mark.parametrize("theme", theme_names())
@pytest.mark.parametrize("head", [1, 5, 47])
def test_a_snake_to_square_0_runs_off_the_board(theme, head):
    grid, canvas = picture(sl.Board(50, {head: 0}, start=0), theme, (100, 25))
    assert re.search("S1.0", text_of(grid, canvas, head))
    assert "s1" not in text_of(grid, canvas, 1)
    assert any("snake" in style for style, _ in canvas.rows[-1])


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
