import itertools
import math
import re
from xml.etree import ElementTree

import pytest
from helpers import begin_level

import snakeladder as sl
from snakeladder._svg.picture import CELL, draw
from snakeladder._svg.tokens import Pawn

CLASSIC = sl.Board.named("classic")


def picture(board, *pawns):
    letters = sl.pawn_letters([name for name, _ in pawns])
    players = [Pawn(n, letter, at) for (n, at), letter in zip(pawns, letters, strict=True)]
    return ElementTree.fromstring(draw(board, players))


def texts(element):
    return [text.text for text in element.iterfind(".//{*}text")]


def groups(svg, kind):
    return svg.findall(f".//*[@class='{kind}']")


def points(text):
    return [(float(x), float(y)) for x, y in re.findall(r"(-?[\d.]+),(-?[\d.]+)", text)]


def place(element, x="x", y="y"):
    return float(element.get(x)), float(element.get(y))


def square_at(board, x, y):
    row = int(y // CELL)
    return board.grid[row][int(x // CELL)] if row < len(board.grid) else 0


@pytest.mark.parametrize("squares", [2, 10, 23, 35, 100])
def test_every_square_bears_its_number(squares):
    board = sl.Board(squares)
    [numbers] = groups(picture(board), "numbers")
    found = {text.text: square_at(board, *place(text)) for text in numbers}
    assert found == {str(n): n for n in range(1, squares + 1)} | {"START": 1, "HOME": squares}


def test_a_snake_runs_from_its_head_to_its_tail():
    svg = picture(CLASSIC)
    heads = [points(head.get("transform"))[0] for head in groups(svg, "head")]
    outlines = [points(snake[0].get("d")) for snake in groups(svg, "snake")]
    assert [
        (square_at(CLASSIC, *head), square_at(CLASSIC, *outline[len(outline) // 2]))
        for head, outline in zip(heads, outlines, strict=True)
    ] == list(CLASSIC.snakes.items())


def test_a_page_can_find_each_square_and_each_snake_s_way():
    svg = picture(CLASSIC)
    for box in (boxes := svg.findall(".//*[@data-square]")):
        assert square_at(CLASSIC, *place(box)) == int(box.get("data-square"))
    ways = {int(p.get("data-snake")): points(p.get("d")) for p in svg.findall(".//*[@data-snake]")}
    assert len(boxes) == 101
    assert {head: square_at(CLASSIC, *way[-1]) for head, way in ways.items()} == CLASSIC.snakes


def test_a_ladder_runs_from_its_foot_to_its_top():
    ends = [points(ladder[0].get("d")) for ladder in groups(picture(CLASSIC), "ladder")]
    found = [(square_at(CLASSIC, *foot), square_at(CLASSIC, *top)) for foot, top in ends]
    assert found == list(CLASSIC.ladders.items())


def test_a_jump_is_labelled_where_it_begins():
    assert CLASSIC.labels == {
        square_at(CLASSIC, *place(text)): text.text
        for text in picture(CLASSIC).iterfind(".//{*}text")
        if re.fullmatch(r"[SL]\d+", text.text)
    }


@pytest.mark.parametrize("square", [0, 45, 100])
@pytest.mark.parametrize("count", [1, 2, 3, 8, 30])
def test_pawns_share_a_square_without_hiding_each_other(square, count):
    svg = picture(CLASSIC, *[(f"Player {seat}", square) for seat in range(count)])
    discs, letters = zip(*groups(svg, "pawn")[count:], strict=True)
    centres = [place(disc, "cx", "cy") for disc in discs]
    assert [square_at(CLASSIC, *centre) for centre in centres] == [square] * count
    assert len({letter.text for letter in letters}) == count
    assert len({disc.get("fill") for disc in discs}) == min(count, 8)
    width = 2 * float(discs[0].get("r"))
    assert all(math.dist(*pair) > width - 0.3 for pair in itertools.combinations(centres, 2))


@pytest.mark.parametrize(
    ("name", "legend"),
    [("<b>&[/]", "<b>&[/]"), ("李明", "李明"), ("a\x1b", r"a\x1b"), ("a\uffff", "a\\uffff")],
)
def test_a_name_stays_text(name, legend):
    assert f"{legend}, on 7" in texts(picture(CLASSIC, (name, 7)))


@pytest.mark.parametrize(
    ("names", "letters"),
    [
        (["Mum", "Max", "Mia"], "MAI"),
        (["Mum", "Max", "Ada"], "MXA"),
        (["Tom Ash", "Tom Birch", " tom"], "TBO"),
        (["小明", "Émile", "Łukasz", "Оля", "Emma", "42"], "小EŁОMA"),  # noqa: RUF001
        (["さくら", "ليلى", "민수", "ごろう", "कमल", "किरण"], "さل민ごकर"),
        (["🙂", "Bo", "Ba"], "CBA"),
    ],
)
def test_pawns_have_letters_of_their_players_own_names(names, letters):
    svg = ElementTree.fromstring(sl.Game.new(names, seed=1).to_svg())
    assert sl.pawn_letters(names) == tuple(letters)
    assert [texts(pawn)[0] for pawn in groups(svg, "pawn")] == list(letters * 2)


def test_the_longest_jumps_cost_no_more_than_a_few_squares():
    jumps = sl.Board(20_000, snakes={19_999: 2}, ladders={3: 20_000})
    svg = picture(jumps)
    drawn = groups(svg, "snake") + groups(svg, "ladder")
    assert "20000" in texts(svg)
    assert sum(len(ElementTree.tostring(jump)) for jump in drawn) < 10_000


def test_a_board_of_other_columns_is_drawn_as_its_grid():
    board = sl.Board(33, snakes={30: 0}, start=0, columns=6)
    [numbers] = groups(picture(board), "numbers")
    assert [square_at(board, *place(text)) for text in numbers][:34] == list(range(34))


def test_marks_badges_sides_and_a_rebuilt_board_are_drawn_with_the_plugin_gone():
    shown = [sl.Marked(7, "<", "a & b"), sl.Marked(9, "<", "a & b"), sl.Badged("Ben", "fuel 3")]
    changes = [sl.Teamed(["Ada", "Ben"]), sl.Rebuilt(sl.Board(50, {20: 2}))]
    game = sl.Game.new(["Ada", "Ben", "Cleo"], rules=[begin_level(*shown, *changes)])
    svg = ElementTree.fromstring(sl.loads(sl.dumps(game)).to_svg())
    _, *on_board = groups(svg, "mark")
    assert [square_at(game.state.board, *place(mark[0])) for mark in on_board] == [7, 9]
    assert {"<", "7, 9: a & b", "Ben, on 1; with Ada; fuel 3", "Cleo, on 1"} <= set(texts(svg))
    assert (len(groups(svg, "snake")), len(groups(svg, "ladder"))) == (1, 0)


def test_the_height_is_a_number_wherever_it_is_given():
    svg = picture(CLASSIC)
    assert int(svg.get("height")) > 10 * CELL
    assert "height" not in svg.get("style")


def test_notebooks_get_a_picture_of_boards_and_games():
    game = sl.Game.new(["Ada", "Alan"], board="classic", order="listed").roll(3)
    assert CLASSIC._repr_svg_() == draw(CLASSIC)
    assert {"Ada, on 3", "Alan, on 0"} <= set(texts(ElementTree.fromstring(game._repr_svg_())))


def marked(*marks, board=CLASSIC, **options):
    return ElementTree.fromstring(draw(board, (), [sl.Marked(*mark) for mark in marks], **options))


@pytest.mark.parametrize(
    ("words", "direction"),
    [
        ("Name three fruits", "ltr"),
        ("तीन फलों के नाम बताओ", "ltr"),
        ("くだものを三つ言いましょう。", "ltr"),
        ("3 فواكه من السوق", "rtl"),
    ],
)
def test_a_square_s_words_are_on_it_and_in_the_legend(words, direction):
    svg = marked((7, "!", words))
    [lines], [legend] = groups(svg, "words"), groups(svg, "legend")
    assert len(lines) > 1
    assert "".join(texts(lines)).replace(" ", "") == words.replace(" ", "")
    assert {(square_at(CLASSIC, *place(x)), x.get("direction")) for x in lines} == {(7, direction)}
    assert texts(legend) == [f"7: {words}", "!"]


@pytest.mark.parametrize("words", ["Tell a long story. " * 26, "x" * 500, "कि" * 250])
def test_words_that_do_not_fit_are_whole_in_the_legend(words):
    svg = marked((7, "!", words))
    *lines, _ = texts(*groups(svg, "legend"))
    assert texts(*groups(svg, "words")) == []
    assert "".join(lines).replace(" ", "") == f"7:{words}".replace(" ", "")
    assert all(len(line) < 100 and line[0] != "ि" for line in lines)


def test_the_name_is_above_the_board_unless_only_the_squares_are_wanted():
    [name] = groups(marked(), "name")
    assert (texts(name), place(name[0])[1] < 0) == (["classic"], True)
    bare = marked((7, "*", "a mine"), legend=False)
    assert groups(bare, "name") + groups(bare, "legend") == []
    assert texts(*groups(bare, "words")) == ["a mine"]
