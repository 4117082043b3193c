"""The picture of the board."""

import itertools
import random
import re

import attrs
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from prompt_toolkit.utils import get_cwidth

import snakeladder as sl
from snakeladder.frontends._screen.drawing.board import Transit, draw_board, grid_for, pawns
from snakeladder.frontends._screen.drawing.layout import layout_for
from snakeladder.frontends._screen.drawing.position import draw_position
from snakeladder.frontends._screen.drawing.snapshot import Snapshot
from snakeladder.frontends._screen.drawing.theme import Display, theme_for, theme_names
from snakeladder.frontends._shared.view import view_of

CLASSIC = sl.Board.named("classic")
LARGE = sl.Board.generate(400, seed=3)
BOARDS = {"400": LARGE} | {name: sl.Board.named(name) for name in ("starter", "hundred", "classic")}
ROOMS = [(60, 20), (112, 41)]
"""What a board gets of windows of 80 x 24 and 140 x 45."""
ART = "\u2500-\u259f▲▼◄►"
"""Lines and blocks, which nobody takes for text."""
JOINS = {
    **dict.fromkeys("━╪", "<>"),
    **dict.fromkeys("┃╫", "^v"),
    **dict(zip("┏┓┗┛╔╗╚╝", ["v>", "v<", "^>", "^<"] * 2, strict=True)),
}
STEPS = {"<": (-1, 0), ">": (1, 0), "^": (0, -1), "v": (0, 1)}


def picture(board, theme="garden", size=(60, 20), **on_it):
    grid = grid_for(board, *size)
    return grid, draw_board(board, grid, theme_for(theme, Display()), size[1], **on_it)


def cells(grid, canvas, square):
    x, y = canvas.corner(square)
    return [cell for row in canvas.rows[y : y + grid.height] for cell in row[x : x + grid.width]]


def text_of(grid, canvas, square):
    return "".join(char for _, char in cells(grid, canvas, square))


def lines_of(canvas):
    return ["".join(char or " " for _, char in row) for row in canvas.rows]


def in_every_view(board, theme, size, **on_it):
    """Each square, with the first picture that shows it as the board is scrolled up."""
    square = 1
    while square <= board.squares:
        grid, canvas = picture(board, theme, size, focus=square, **on_it)
        yield from ((n, grid, canvas) for n in range(square, canvas.squares.stop))
        square = canvas.squares.stop


def number_on(canvas, square):
    """The whole word in which the square's first cell lies."""
    x, y = canvas.corner(square)
    words = re.finditer(f"[^ {ART}]+", lines_of(canvas)[y])
    return next(word[0] for word in words if word.end() > x)


@pytest.mark.parametrize("theme", theme_names())
@pytest.mark.parametrize("size", [(40, 10), *ROOMS])
@pytest.mark.parametrize("name", BOARDS)
def test_every_number_stands_apart_and_every_jump_tells_its_end(name, size, theme):
    board = BOARDS[name]
    labels = board.labels
    for square, grid, canvas in in_every_view(board, theme, size):
        assert canvas.width <= size[0]
        assert canvas.height <= size[1]
        assert number_on(canvas, square) == str(square)
        if square in labels:
            told = f"{labels[square]}.*[↑↓^v]{board.jumps[square]}(?![0-9])"
            assert re.search(told, text_of(grid, canvas, square))


@pytest.mark.parametrize("theme", theme_names())
@pytest.mark.parametrize("size", [(80, 24), (140, 45)])
@pytest.mark.parametrize("name", BOARDS)
def test_every_number_is_read_off_the_screen_of_a_game(seat, name, size, theme):
    board = BOARDS[name]
    player = seat(sl.Game.new(["Mum", "Max", "Mia"], board, order="listed").roll(1).roll(2), size)
    player.shell.remember(theme=theme)
    in_order = sorted(range(1, board.squares + 1), key=board.position)
    unread = [list(map(str, in_order[at : at + 10])) for at in range(0, board.squares, 10)]
    shown = None
    while unread and shown != (shown := player.lines):
        for line in shown:
            words = re.findall(f"[^ {ART}]+", line)
            unread = [row for row in unread if [word for word in words if word in row][:10] != row]
        player.press("pageup")
    assert unread == []


@pytest.mark.parametrize("theme", theme_names())
@pytest.mark.parametrize("size", ROOMS)
def test_numbers_stand_apart_from_pawns_marks_and_choices_too(theme, size):
    everyone = pawns(tuple("ABCDEFGH"))
    placed = [(pawn, square) for square in range(1, 101) for pawn in everyone[: square % 9]]
    marks = [sl.Marked(square, "*") for square in range(1, 101, 2)]
    aims = dict.fromkeys(range(1, 101, 5), ("choice", "12"))
    _, canvas = picture(CLASSIC, theme, size, placed=placed, marks=marks, aims=aims)
    assert [number_on(canvas, n) for n in range(1, 101)] == [str(n) for n in range(1, 101)]


def follow(lines, x, y, way):
    """The arrowhead at the end of a track. At a crossing, a reader goes straight on."""
    while 0 <= y < len(lines) and 0 <= x < len(lines[y]):
        back = dict(zip("<>^v", "><v^", strict=True))[way]
        if lines[y][x] == dict(zip("<>^v", "◄►▲▼", strict=True))[way]:
            return x, y
        if not (joins := JOINS.get(lines[y][x])):
            break
        if back in joins:
            way = joins.replace(back, "")
        x, y = x + STEPS[way][0], y + STEPS[way][1]
    return None


def test_every_track_of_the_crowded_board_can_be_followed_with_no_colour():
    grid, canvas = picture(CLASSIC)
    lines = lines_of(canvas)
    for origin, target in CLASSIC.jumps.items():
        left, top = canvas.corner(origin)
        words = [x for x in range(left, left + grid.width) if lines[top + 1][x] not in JOINS]
        ways = itertools.product(words, STEPS.items())
        leaving = [(x + dx, top + 1 + dy, way) for x, (way, (dx, dy)) in ways]
        assert target in {canvas.square_at(*end) for at in leaving if (end := follow(lines, *at))}


@settings(max_examples=60)
@given(st.integers(20, 250), st.integers(0, 999), st.integers(40, 120), st.integers(10, 45))
@example(75, 1, 60, 20)
@example(33, 14, 96, 32)
def test_no_track_goes_against_its_direction_or_leaves_the_board(squares, seed, width, height):
    board = sl.Board.generate(squares, seed=seed)
    grid = grid_for(board, width, height)
    layout = layout_for(board, grid, theme_for("garden", Display()))
    places = {grid.place(square): square for square in range(1, squares + 1)}
    for origin, target in board.jumps.items():
        track = layout.track(origin)
        passed = [places.get((x // grid.width, y // grid.height)) for x, y in track]
        lines = [y for _, y in track]
        assert None not in passed
        assert lines == sorted(lines, reverse=target > origin)
        assert passed[-1:] in ([target], [])
        assert len(track) < 2 or passed[0] == origin
        drawn = layout.ink(origin, range(grid.rows), strong=True)
        assert {(x // grid.width, y // grid.height) for x, y in drawn} <= places.keys()


def test_a_jump_with_no_room_is_drawn_by_its_ends_alone():
    """The top row is short, and the words of a ladder lie between the snake's head and its tail."""
    grid, canvas = picture(sl.Board(75, {73: 61}, {64: 72}))
    assert "↓61" in text_of(grid, canvas, 73)
    assert "▼" in text_of(grid, canvas, 61)
    assert not any("snake" in style for n in range(62, 69) for style, _ in cells(grid, canvas, n))


@pytest.mark.parametrize("theme", theme_names())
@pytest.mark.parametrize(("low", "high"), [(2, 99), (1, 90), (5, 36), (11, 30), (52, 59)])
@pytest.mark.parametrize("kind", ["snake", "ladder"])
def test_a_jump_is_drawn_from_end_to_end(theme, low, high, kind):
    board = sl.Board(100, {high: low}) if kind == "snake" else sl.Board(100, (), {low: high})
    grid, canvas = picture(board, theme, (100, 40))
    top, bottom = grid.spot(high)[1], grid.corner(low)[1]
    assert all(any(kind in style for style, _ in row) for row in canvas.rows[top : bottom + 1])
    for square in (low, high):
        assert any(kind in style for style, _ in cells(grid, canvas, square))


@pytest.mark.parametrize("size", ROOMS)
def test_a_label_has_its_own_snake_s_colour(size):
    grid, canvas = picture(BOARDS["starter"], size=size)
    for number, head in enumerate(BOARDS["starter"].snakes):
        styles = [style for style, char in cells(grid, canvas, head) if char in "S↓"]
        assert [f"snake{number}" in style for style in styles] == [True, True]


@pytest.mark.parametrize(
    "why",
    [
        {"lit": range(85, 91)},
        {"cursor": 87},
        {"cursor": 24},
        {"placed": [(("pawn seat0", "A"), Transit(87, 0.5))]},
    ],
)
def test_on_a_crowded_board_only_the_jump_that_matters_is_strong(why):
    def solid(canvas):
        return {style.split()[1] for row in canvas.rows for style, char in row if char == "█"}

    assert solid(picture(CLASSIC)[1]) == set()
    assert solid(picture(CLASSIC, **why)[1]) == {"snake2"}


@pytest.mark.parametrize(("theme", "pawn"), [("garden", "▟A▙"), ("ascii", "/A\\")])
@pytest.mark.parametrize("size", ROOMS)
def test_a_pawn_has_a_shape_of_its_own(theme, pawn, size):
    grid, canvas = picture(CLASSIC, theme, size, placed=[(*pawns(("Ada",)), 55)])
    assert pawn in text_of(grid, canvas, 55)


def test_a_crowd_of_pawns_keeps_clear_of_a_snake_that_passes():
    placed = [(pawn, 25) for pawn in pawns(("Ada", "Ben", "Cleo"))]
    assert " ABC " in text_of(*picture(BOARDS["starter"], placed=placed), 25)


def test_on_a_roomy_board_a_snake_is_cut_neither_by_a_ladder_nor_by_its_top_s_name():
    def snakes(canvas):
        return [["snake" in style for style, _ in row] for row in canvas.rows]

    grid, canvas = picture(CLASSIC, size=ROOMS[1])
    assert snakes(picture(CLASSIC, size=ROOMS[1], lit=[9])[1]) == snakes(canvas)
    assert ["top" in text_of(grid, canvas, square) for square in (42, 44)] == [False, True]


def test_with_sixteen_colours_no_label_is_on_blue():
    theme = theme_for("garden", Display(many_colours=False))
    canvas = draw_board(CLASSIC, grid_for(CLASSIC, *ROOMS[1]), theme, ROOMS[1][1])
    labels = [style for row in canvas.rows for style, char in row if char in "SL↓↑"]
    looks = (" ".join(theme.styles[name] for name in style.split()) for style in labels)
    assert {re.findall("bg:(.[a-z]*)", look)[-1] for look in looks} == {"ansiblack"}


@pytest.mark.parametrize("count", [1, 2, 3, 4])
def test_a_pawn_has_a_letter_of_its_own_script_even_a_wide_one(count):
    crowd = pawns(("さくら", "Omar", "민준", "Иван")[:count])
    grid, canvas = picture(CLASSIC, placed=[(pawn, 55) for pawn in crowd])
    assert set("さO민И"[:count]) <= set(text_of(grid, canvas, 55))
    assert {get_cwidth("".join(char for _, char in row)) for row in canvas.rows} == {60}


def test_eight_pawns_share_a_square():
    everyone = pawns(tuple("ABCDEFGH"))
    grid, canvas = picture(CLASSIC, placed=[(pawn, 55) for pawn in everyone])
    assert len({style for style, _ in everyone}) == 8
    assert set(everyone) <= set(cells(grid, canvas, 55))


@pytest.mark.parametrize("square", [1, 4321, 10_000])
def test_a_large_board_scrolls_to_the_pawn(square):
    [pawn] = pawns(("Ada",))
    grid, canvas = picture(sl.Board.generate(10_000), focus=square, placed=[(pawn, square)])
    assert canvas.height == 20
    assert pawn in cells(grid, canvas, square)


def test_pawns_out_of_view_are_at_the_edge():
    placed = list(zip(pawns(("Ada", "Ben", "Cleo")), (12, 200, 390), strict=True))
    top, *_, bottom = lines_of(picture(LARGE, focus=200, placed=placed)[1])
    assert (top.strip(), bottom.strip()) == ("↑ 231-400  C on 390", "↓ 1-170  A on 12")


def test_a_full_edge_has_the_pawns_first_and_cuts_no_entry_short():
    placed = list(zip(pawns(("Ada", "Ben")), (12, 150), strict=True))
    aims = {square: ("choice", str(n)) for n, square in enumerate(range(20, 29), 1)}
    bottom = lines_of(picture(LARGE, focus=200, placed=placed, aims=aims)[1])[-1]
    assert bottom.strip() == "↓ 1-170  A on 12  B on 150  1 on 20  2 on 21  3 on 22…"


@pytest.mark.parametrize(("asked", "got", "first"), [(2, 2, 191), (99, 17, 341), (-99, -17, 1)])
def test_scrolling_stops_at_the_ends(asked, got, first):
    _, canvas = picture(LARGE, focus=200, scroll=asked)
    assert (canvas.scroll, canvas.squares.start) == (got, first)


def position(game, **more):
    return draw_position(
        Snapshot(game, view_of(game), **more), theme_for("garden", Display()), 60, 20
    )


def test_the_view_stays_with_a_pawn_until_its_move_has_been_seen():
    game = sl.Game.new(["Ada", "Ben"], sl.Board(400, ladders={4: 300}), order="listed").roll(3)
    assert 300 in position(game).squares
    assert 1 in position(game, move_seen=True).squares


def lit_ladders(game):
    grid, canvas = grid_for(CLASSIC, 60, 20), position(game)
    styles = {foot: [style for style, _ in cells(grid, canvas, foot)] for foot in CLASSIC.ladders}
    return [foot for foot in styles if any("on-ladder" in style for style in styles[foot])]


def test_the_ladder_under_a_pawn_that_must_answer_is_lit():
    assert lit_ladders(sl.Game.new(["Ada"], CLASSIC, ["quiz"]).roll(4)) == [4]


def test_only_a_ladder_that_a_choice_climbs_is_lit():
    game = sl.Game.new(["Ada"], CLASSIC, ["pick"]).roll(4, 5)
    assert lit_ladders(game) == [4, 9]
    game = game.choose([choice.target for choice in game.state.choices].index(5)).roll(4, 5)
    assert {choice.target for choice in game.state.choices} == {31, 10, 14}
    assert lit_ladders(game) == [9]


def test_a_click_finds_its_square():
    _, canvas = picture(sl.Board(395), focus=395)
    clicks = [(0, 0), (0, 1), (59, 1), (0, 3), (5, 4), (6, 4), (60, 4), (0, 19)]
    assert [canvas.square_at(*at) for at in clicks] == [None, None, 391, 381, 381, 382, None, None]


def test_a_cursor_and_a_fault_show_with_no_colour():
    grid, canvas = picture(CLASSIC, cursor=3, faults=[5])
    assert ("aim choice chosen", "3") in cells(grid, canvas, 3)
    assert "«!»" in text_of(grid, canvas, 5)


@pytest.mark.parametrize("size", ROOMS)
@pytest.mark.parametrize("symbols", [["*"], ["💣"], ["*", "💣", "+", "ab", "#"]])
def test_a_mark_hides_no_face_and_no_destination(size, symbols):
    marks = [sl.Marked(square, symbol) for square in range(1, 101) for symbol in symbols]
    grid, canvas = picture(CLASSIC, size=size, marks=marks)
    for square in range(1, 101):
        assert number_on(canvas, square) == str(square)
        assert ("mark", symbols[0]) in cells(grid, canvas, square)
    for origin, target in CLASSIC.jumps.items():
        assert re.search(f"[↑↓]{target}", text_of(grid, canvas, origin))
        assert ("••" in text_of(grid, canvas, origin)) == (target < origin)


@pytest.mark.parametrize("count", [1, 2, 4, 6])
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


@pytest.mark.parametrize("seed", range(12))
def test_any_board_is_drawn_in_any_room(seed):
    luck = random.Random(seed)
    squares = luck.choice([2, 5, 30, 100, 130])
    ends = {at: luck.randrange(squares + 1) for at in range(1, squares) if luck.random() < 0.3}
    snakes = {at: end for at, end in ends.items() if end < at}
    ladders = {at: end for at, end in ends.items() if end > at}
    board = sl.Board(squares, snakes, ladders, start=0, columns=luck.choice([1, 3, 10, 40]))
    size, theme = (luck.randrange(5, 150), luck.randrange(5, 50)), luck.choice(theme_names())
    placed = [(("pawn seat0", "A"), Transit(at, luck.random())) for at in list(board.jumps)[:2]]
    picture(board, theme, size, placed=placed, focus=placed[0][1] if placed else 0)
    for square, _, canvas in in_every_view(board, theme, size):
        assert number_on(canvas, square) == str(square)


@pytest.mark.parametrize("theme", theme_names())
def test_each_level_has_its_own_look(theme):
    def look(level):
        _, canvas = picture(sl.Board(3), theme, level=level)
        return frozenset(canvas.theme.styles.get(style) for style, _ in canvas.rows[-1])

    assert len(set(map(look, range(1, 37)))) == 36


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
def test_a_snake_to_square_0_runs_to_the_board_s_edge(theme, head):
    grid, canvas = picture(sl.Board(50, {head: 0}, start=0), theme, (100, 25))
    assert re.search("S1.*[↓v]0", text_of(grid, canvas, head))
    assert "tail" not in text_of(grid, canvas, 1)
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
    lacking = theme_for(theme, Display()).styles.keys() - styles.keys()
    assert all(re.fullmatch("(light|dark)[1-9]", name) for name in lacking)
    assert not re.search("#", "".join(styles.values()))
