"""The board editor, as a player uses it."""

import json
import re
import sys
import threading
from pathlib import Path

import pytest

import snakeladder as sl
from snakeladder import analysis
from snakeladder.frontends._screen.background import odds
from snakeladder.frontends._screen.editor import measure
from snakeladder.frontends._screen.editor.scene import Editor, edit
from snakeladder.frontends._shared.offer import own_folder

SMALL = sl.Board(30, snakes={27: 5}, ladders={3: 22})


@pytest.fixture
def editor(seat, monkeypatch):
    """Opens the editor on a board, or from the menu. It measures in this process."""
    monkeypatch.setattr(measure, "in_process", lambda job, *arguments: job(*arguments))

    def start(source=None, **options):
        player = seat(**options)
        if isinstance(source, sl.Board):
            sl.save_board(source, source := "small.toml")
        if source is None:
            return player.press("e")
        edit(player.shell, source)
        return player

    return start


def go(player, square):
    return player.press("g").type(str(square))


def join(player, origin, target):
    return go(go(player, origin).press("enter"), target).press("enter")


def board_of(player):
    player.press("s").type("./seen.toml")
    board = sl.load_board("seen.toml")
    Path("seen.toml").unlink()
    return board


def length_of(board):
    return f"{analysis.analyze(sl.Game.new(['Ada'], board)).mean_rolls:.1f}"


def test_a_jump_is_a_ladder_if_it_leads_up_and_a_snake_if_down(editor):
    player = editor().press("right", "enter", "up", "up")
    assert "Ladder L1 leads from 2 to 22. Enter places it." in player.text
    player.press("enter", "up", "left", "enter", "down", "enter")
    assert board_of(player) == sl.Board(100, snakes={40: 21}, ladders={2: 22})


@pytest.mark.parametrize(
    ("board", "keys", "square"),
    [
        (sl.Board(100), ["left", "down"], 1),
        (sl.Board(100), ["up", *["right"] * 12], 11),
        (sl.Board(100), ["pageup", "pageup", "up", "right"], 99),
        (sl.Board(23), [*["right"] * 9, "up", "up"], 23),
        (sl.Board(64, columns=8), ["up"], 16),
        (sl.Board(90, columns=30), ["up"], 30),  # Only 15 columns fit.
    ],
)
def test_the_arrows_move_as_the_board_is_drawn_and_stay_on_it(editor, board, keys, square):
    player = editor(board)
    assert "Square 1." in player.text
    assert re.search(rf"Square {square}\b", player.press(*keys).text)


@pytest.mark.parametrize(("origin", "target"), [(10, 20), (10, 2), (1, 10)])
def test_a_jump_from_the_start_is_said_not_to_be_taken(editor, origin, target):
    player = go(go(editor(sl.Board(30, start=10)), origin).press("enter"), target)
    for text in (player.text, player.press("enter").text):
        assert ("Pawns that start there do not take it." in text) == (origin == 10)


def test_a_jump_is_drawn_with_the_mouse(editor):
    player = editor().click("47").click("47").click("12").click("88")
    assert board_of(player) == sl.Board(100, snakes={47: 12})


def test_an_end_is_moved_and_escape_puts_it_back(editor):
    player = go(editor(SMALL), 27).press("enter", "up", "escape")
    assert board_of(player) == SMALL
    join(player, 27, 29)
    assert board_of(player) == sl.Board(30, ladders={3: 22, 27: 29})


def test_every_change_is_undone_and_redone(editor):
    player = go(editor(SMALL), 5).press("x")
    boards = [SMALL, board_of(player), board_of(join(player, 18, 2))]
    player.press("z").type("20").type("5")
    assert "Removed 1 jump" in player.text
    boards += [board_of(player), board_of(player.press("c"))]
    assert [dict(board.jumps) for board in boards[1:]] == [{3: 22}, {3: 22, 18: 2}, {18: 2}, {}]
    assert (boards[-1].squares, boards[-1].columns) == (20, 5)
    assert [board_of(player.press("u")) for _ in range(4)] == boards[-2::-1]
    assert "nothing to undo" in player.press("u").text
    assert [board_of(player.press("r")) for _ in range(4)] == boards[1:]
    assert "nothing to redo" in player.press("u", "u", "c", "r").text


@pytest.mark.parametrize(
    ("keys", "told"),
    [
        ("z1\r", "2 to 20,000 squares"),
        ("z\r0\r", "columns, not 0"),
        ("g\x7f\r", "Type a number"),
        ("d.\r", "Type a number of rolls"),
        ("onowhere.toml\r", "Cannot read nowhere.toml"),
        ("s\x7f\r", "Type a name"),
        ("sboard.docx\r", "name ends in .toml"),
        ("sno/folder.toml\r", "Cannot write"),
    ],
)
def test_a_bad_answer_is_explained_and_can_be_mended(editor, keys, told):
    player = editor(SMALL).press(*keys)
    assert told in player.text
    assert player.shell.prompt
    assert board_of(player.press("escape")) == SMALL


def test_the_length_follows_a_jump_while_it_is_drawn(editor):
    player = editor(SMALL).until(f"{length_of(SMALL)} rolls")
    go(go(player, 29).press("enter"), 2)
    longer = sl.Board(30, snakes={27: 5, 29: 2}, ladders={3: 22})
    assert f"was {length_of(SMALL)}" in player.until(f"{length_of(longer)} rolls").text
    assert f"was {length_of(SMALL)}" in player.press("enter").text


def test_a_large_board_is_measured_too(editor):
    board = sl.Board(1001, ladders=dict.fromkeys(range(2, 8), 1001))
    assert measure.measure(board).rolls == pytest.approx(1)


def test_faults_are_shown_on_their_squares(editor):
    def marked():
        return "".join(char for row in player.cells for style, char in row if "fault" in style)

    player = editor(sl.Board(30, snakes=dict.fromkeys(range(11, 17), 10), start=10))
    player.until("stuck for good on square 10")
    assert "10" in marked()
    assert "!" in player.text
    go(player, 13).press("x").until(" rolls")
    assert not marked()
    assert "Nothing can begin on the last square" in player.press("end", "enter").text
    assert "30" in marked()


def test_the_designer_gives_the_length_asked_for_as_one_change(editor):
    player = editor(sl.Board(36, columns=6, name="Garden")).press("d").type("15")
    board = board_of(player.type("3").type("2").until("3 snakes"))
    assert (board.summary, board.columns) == ("36 squares with 3 snakes and 2 ladders", 6)
    assert board.name == "Garden"
    assert float(length_of(board)) == pytest.approx(15, abs=0.2)
    player.press("d", "enter").type("0").type("0").until("The nearest takes")
    assert board_of(player) == board
    assert board_of(player.press("u")) == sl.Board(36)


def test_the_designer_can_be_stopped(editor, monkeypatch):
    ended = threading.Event()

    def endless(on_progress, **wishes):
        try:
            while not ended.wait(0.001):
                on_progress(0.5)
        finally:
            ended.set()

    monkeypatch.setattr(analysis, "design", endless)
    player = editor(SMALL).press("d", "enter", "enter", "enter").wait(1)
    assert "Designing a game of 40 rolls" in player.text
    player.press("escape")
    assert ended.wait(60)
    assert board_of(player.wait(1)) == SMALL


def test_without_the_analysis_it_says_what_needs_it_and_does_the_rest(editor, monkeypatch):
    monkeypatch.setattr(odds, "find_spec", lambda name: None)
    player = editor(sl.Board(30, snakes=dict.fromkeys(range(11, 16), 10)))
    assert "analysis extra" in player.text
    assert "The designer needs the analysis extra" in player.press("d").text
    join(player, 16, 10).until("stuck for good")


def test_a_file_is_replaced_only_if_the_player_agrees_or_the_editor_wrote_it(editor):
    file = Path("small.toml")
    player = editor(SMALL).press("c", "s", "enter")
    assert "small.toml exists. Overwrite it?" in player.text
    assert "not saved" in player.press("n").text
    assert sl.load_board(file) == SMALL
    assert "not saved" not in player.press("s", "enter", "y").text
    join(player, 2, 12).press("s", "enter")
    assert sl.load_board(file).ladders == {2: 12}
    file.write_text("squares = 99")
    assert "Overwrite it?" in player.press("s", "enter").text
    assert "Overwrite it?" in player.press("n", "s").type("small").text
    assert file.read_text() == "squares = 99"


def test_the_picture_is_the_board_s_and_replaces_no_file_unasked(editor):
    player = editor(SMALL).press("n").type("Garden").press("v").type("small.svg")
    picture = Path("small.svg").read_text("utf-8")
    assert picture == sl.Board(30, SMALL.snakes, SMALL.ladders, name="Garden").to_svg()
    assert "not saved" in player.text
    assert "small.svg exists" in player.press("c", "v").type("small.svg").text
    assert Path("small.svg").read_text("utf-8") == picture


@pytest.mark.parametrize("keys", [["escape"], ["q"], ["c-c"], ["o", *"classic", "enter"]])
def test_unsaved_work_is_dropped_only_if_the_player_agrees(editor, folder, keys):
    player = join(editor(), 2, 12).press(*keys)
    assert "lose your changes to the board?" in player.text
    assert "1 ladder" in player.press("n").text
    player.press(*keys, "y")
    assert player.shell.done or "1 ladder" not in player.text
    assert not list(folder.path.glob("*.toml"))


@pytest.mark.parametrize("key", ["q", "c-c"])
def test_quitting_twice_leaves_and_keeps_the_spare_copy(editor, key):
    player = join(editor(), 2, 12).press(key, "n", "escape", key)
    assert not player.shell.done
    assert player.press(key).shell.done
    assert "1 ladder" in editor().press("y").text


def test_with_nothing_to_lose_nothing_is_asked(editor, folder):
    assert "New game" in join(editor(), 2, 12).press("u", "escape").text
    assert join(editor(), 2, 12).press("s", "enter", "q").shell.done
    assert not list(folder.path.glob("*.toml"))


def test_a_game_is_played_on_the_unsaved_board_and_comes_back_to_it(editor):
    player = join(editor("20"), 2, 12).press("p", "enter")
    assert player.game.state.board == sl.Board(20, ladders={2: 12})
    assert not player.shell.settings.played
    assert "lose your changes to the board?" in player.press("q").text
    player.press("n", "escape")
    assert isinstance(player.shell.scene, Editor)
    assert "1 ladder" in player.text


@pytest.mark.parametrize("name", ["our board", "Mia's board"])
def test_a_board_is_found_by_the_name_that_it_was_saved_as(editor, seat, run, name):
    editor(SMALL).press("s").type(name)
    assert json.loads(run("board", name, "--json").stdout)["snakes"] == [[27, 5]]
    assert f"{name}.toml" in editor(name).lines[0]
    player = seat().form().point_at("Board").press("enter").type(name)
    assert player.shell.scene.board() == SMALL


def test_a_named_board_comes_before_a_file_with_no_suffix_typed(editor):
    editor(SMALL).press("s").type("Classic")
    assert board_of(editor("Classic")) == sl.Board.named("classic")


def test_what_is_opened(editor):
    copy = board_of(editor("classic"))
    assert (copy, copy.name) == (sl.Board.named("classic"), "seen")
    editor("new.json").press("s", "enter")
    assert sl.load_board("new.json") == sl.Board(100)
    with pytest.raises(sl.BoardError, match="classic"):
        editor("clasic")


@pytest.mark.parametrize("size", [(60, 14), (80, 24), (140, 45)])
def test_the_cursor_stays_in_view(editor, size):
    player = editor("400", size=size)
    for square in (1, 213, 400):
        cells = (cell for row in go(player, square).cells for cell in row)
        cursor = "".join(char for style, char in cells if "chosen" in style)
        assert cursor.replace(" ", "") == f"{square}+"


GAME = """\
# For Friday.
title = "Pond"  # Shown on top.
size = 30
snakes = [
    [27, 5],  # The pike.
]
rules = ["overshoot"]
questions = "deck.txt"
ask = "snakes"

[[special]]
square = 8  # By the reeds.
text = "Croak"
"""


def put(player, square, text, action):
    return go(player, square).press("w").type(text).type(action)


@pytest.fixture
def pond(editor):
    Path("deck.txt").write_text("A young frog?\ta tadpole\n")
    Path("pond.toml").write_text(GAME)
    return editor("pond.toml")


def test_words_and_an_action_are_put_on_a_square_and_saved_among_the_games_on_offer(editor):
    player = put(editor("30").press("n").type("My pond"), 9, "Splash", "Go back 2")
    assert 'Square 9: "Splash", Go back 2.' in player.text
    player.press("s", "enter")
    game = sl.load_preset(own_folder() / "My pond.toml")
    assert (game.title, game.specials) == ("My pond", (sl.Special(9, "Splash", "Go back 2"),))
    assert "Splash" not in player.press("x").text
    assert "Splash" in player.press("u").text


def test_an_action_that_could_never_happen_is_refused_or_removed(editor):
    player = put(editor(SMALL), 27, "Hiss", "dance")
    assert "'dance' is not an action" in player.text
    assert "put the action on 5" in " ".join(
        put(player.press("escape"), 27, "", "back 1").text.split()
    )
    join(put(player.press("escape"), 9, "Splash", "back 1"), 9, 2)
    assert "could no longer happen on 9" in player.text
    player.press("s").type("new")
    assert sl.load_preset("new.toml").specials == (sl.Special(9, "Splash"),)


def test_saving_changes_only_what_was_edited(pond):
    put(join(join(pond, 1, 12), 20, 6), 8, "Croak twice", "roll again")
    put(pond, 9, "Hop", "").press("s", "enter", "y")
    text = Path("pond.toml").read_text()
    assert set(GAME.splitlines()) - set(text.splitlines()) == {'text = "Croak"'}
    game = sl.load_preset("pond.toml")
    assert game.board == sl.Board(30, {27: 5, 20: 6}, {1: 12})
    assert game.specials == (sl.Special(8, "Croak twice", "roll again"), sl.Special(9, "Hop"))


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("g.csv", "# Ours\nSize,30\nAsk,snakes\nFrom,To,Text\n27,5,Hiss\nQuestion,Answer\nWhy?,So"),
        ("g.toml", "# Ours\ncells = 30\nchutes = {27 = 5}\nquestions = ['Why?']\nask = 'snakes'"),
    ],
)
def test_a_file_that_cannot_be_kept_whole_is_saved_beside_it(editor, name, text):
    Path(name).write_text(text)
    join(editor(name), 20, 6).press("s", "enter")
    assert Path(name).read_text() == text
    [new] = set(Path().glob("g*.toml")) - {Path(name)}
    game = sl.load_preset(new)
    assert (game.rules, game.board.snakes) == (sl.load_preset(name).rules, {27: 5, 20: 6})


def test_a_game_is_played_and_printed_with_its_own_rules_and_name(pond):
    put(pond, 9, "Hop", "").press("v", "enter")
    assert all(words in Path("pond.html").read_text("utf-8") for words in ("Hop", "a tadpole"))
    state = pond.press("p", "enter").game.state
    assert (state.board.name, state.rules) == ("Pond", ("overshoot", "questions", "specials"))


def test_it_needs_a_terminal(run):
    assert "needs a terminal" in run("edit", status=1).output


@pytest.mark.skipif(sys.platform == "win32", reason="it hangs up a pseudo-terminal")
def test_work_outlives_a_terminal_that_is_closed(terminal, folder):
    first = terminal("edit").sees("Square 1.").press("right", "enter", "up", "enter")
    first.sees("not saved", f"{length_of(sl.Board(100, ladders={2: 19}))} rolls").hang_up()
    second = terminal("edit").sees("left unsaved").press("y").sees("1 ladder")
    second.press("s", "enter").sees("Saved").press("q").exits_cleanly()
    assert sl.load_board(own_folder() / "board.toml") == sl.Board(100, ladders={2: 19})
    assert not list(folder.path.glob("*.toml"))
