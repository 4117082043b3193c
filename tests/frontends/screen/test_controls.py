"""Editing an answer, the mouse, and the keys that players already know."""

import pytest

import snakeladder as sl
from snakeladder.frontends._screen.controls import now
from snakeladder.frontends._screen.shell import Scene

ALT_LEFT, KEYPAD_ENTER = "\x1b[1;3D", "\x1bOM"


@pytest.mark.parametrize(
    ("keys", "name"),
    [
        (["Zoe"], "Zoe"),
        (["right", "m"], "Adam"),
        (["left", "left", "i"], "Aida"),
        (["home", "Big "], "Big Ada"),
        (["c-u", "Al"], "Al"),
        (["Mary Ann", "c-w", "Jo"], "Mary Jo"),
        (["Mary Ann", ALT_LEFT, "Jo "], "Mary Jo Ann"),
        (["Quinn", "\x1bx"], "Quinn"),
    ],
)
def test_a_name_is_edited_as_at_any_prompt(seat, keys, name):
    player = seat().form().point_at("Ada").press("enter", *keys)
    assert f"Name: {name}" in player.text
    assert player.press(KEYPAD_ENTER, "s").game.state.names[0] == name


@pytest.mark.parametrize(("key", "step"), [(KEYPAD_ENTER, 1), ("c-j", 1), (ALT_LEFT, 0)])
def test_keys_that_begin_with_escape_do_not_leave_the_game(seat, race, key, step):
    player = seat(race()).press(key)
    assert (player.game.step, "Undo" in player.text) == (step, True)


def test_menus_and_the_row_of_keys_can_be_clicked(seat):
    player = seat().click("New game").click("Plain race").type("Zoe").click("Cancel")
    assert "Computer" in player.click("Person").click("◂").text
    assert player.press("right").click("[S] Start").click("Roll").game.step == 1
    assert player.game.state.names == ("Zoe", "Ben")


def test_a_choice_is_clicked_in_the_list_or_on_its_square(seat, race):
    player = seat(race(rules=["pick"]).roll(1, 2))
    assert player.click("Move by 2").game.last_events[0].index == 1
    cells = player.press("u").cells
    x, y = next(
        (x, y)
        for y, row in enumerate(cells)
        for x, (style, char) in enumerate(row)
        if "choice" in style and char == "3"
    )
    assert player.click_at(x, y).game.last_events[0].index == 2


def test_the_wheel_moves_through_a_menu_and_a_question_takes_no_click_behind_it(seat):
    player = seat().form().point_at("Ada").click_at(10, 5, button=65)
    assert player.shell.scene.row.label == "Ben"
    assert player.press("enter").click("Dice").shell.scene.row.label == "Ben"


def test_a_click_below_the_rows_does_nothing(seat, race):
    player = seat(race()).press("p").click_at(10, 12)
    assert (player.shell.scene.title, player.game.step) == ("Players", 0)


def test_quitting_asks_before_it_loses_work(seat):
    class Draft(Scene):
        def keys(self):
            return ()

        def draw(self, canvas):
            canvas.title("Draft")

        def unsaved(self):
            return "your draft"

        def discard(self):
            discarded.append(self)

    player, discarded = seat(), []
    player.shell.open(Draft(player.shell))
    assert "Quit, and lose your draft?" in player.press("c-c").text
    assert (player.press("n").shell.done, discarded) == (False, [])
    assert (player.press("q", "y").shell.done, len(discarded)) == (True, 1)


def test_a_long_question_keeps_room_for_its_answer(seat, race, tmp_path):
    sl.save(race(), file := tmp_path / f"{'long' * 30}.jsonl")
    player = seat(race(3)).press("s").type(file.name)
    assert "Overwrite it?" in " ".join(player.text.split())


RELEASED = {
    "menu": "n enter=New game, c=Continue, l r=Load or replay, i ? h=Instructions, s=Statistics, "
    "t=Theme: garden, a=Animation: off, q=Quit",
    "form": "enter space=Rename, down tab=Move, right=Change, delete backspace x=Remove, s=Start, "
    "escape=Back",
    "roll": "space enter=Roll, d=Real dice, u backspace=Undo, r=Redo, s=Save, ? i f1=Help, "
    "w=Win chances, a=Animation, t=Theme, escape m=Menu, q=Quit",
    "results": "enter escape m=Menu, r=Replay, b backspace=Board",
    "replay": "right enter n=Step, space=Auto, + = up=Speed, g=Go to, p=Play on, home s=Start, "
    "end e=End, escape m=Back, ? h i f1=Help, w=Win chances",
}


@pytest.mark.parametrize("screen", RELEASED)
def test_the_keys_of_the_first_release_keep_their_meaning(seat, race, screen):
    player = {
        "menu": seat,
        "form": lambda: seat().form().point_at("Ada"),
        "roll": lambda: seat(race()),
        "results": lambda: seat(race(3, 1, 6)).results(),
        "replay": lambda: seat(race(3, 1, 6)).results().press("r"),
    }[screen]()
    keys = player.shell.keys()[::-1]
    meanings = {name: now(key.label) for key in keys for name in key.names.split()}
    for names, _, label in (entry.rpartition("=") for entry in RELEASED[screen].split(", ")):
        assert {meanings[name] for name in names.split()} == {label}
