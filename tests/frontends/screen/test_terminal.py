"""The real program, in a pseudo-terminal."""

import re
import signal

import pytest

import snakeladder as sl

LISTED = ("--order", "listed", "--seed", "1")
TINY = ("--board", "10", "--snakes", "0", "--ladders", "0", *LISTED)


def test_two_people_play_save_resume_undo_win_and_replay(terminal, folder):
    player = terminal().sees("New game", "Continue", "Load or replay", "Statistics")
    player.press("N").sees("Plain race").press("enter", "Zoë", "enter", "enter").sees("Zoë")
    player.press("S").sees("The roll-off: Zoë", "Turn 1")
    player.press("d3", "enter").sees("climbed ladder L1 to 25")
    player.press("s", "midway", "enter").sees("Saved to")
    player.press("Q").exits_cleanly()
    assert sl.load(folder.path / "midway.jsonl").step == 1

    player = terminal("resume").sees("climbed ladder L1 to 25")
    player.press("d1", "enter", "u", "r", "d6", "enter").sees("Turn 2", "moved to 31")
    for face in "161617":
        player.press("d", face, "enter")
    player.sees("A die shows 1 to 6, not 7").press("\x7f", "6", "enter")
    player.press("d1", "enter", "d1", "enter").sees("wins!", "Results")
    player.press("space").sees("Game over", "Rolls", "Snakes", "Ladders", "Won", "Home")
    player.press("r").sees("Step 0 of 11").press("right").sees("Step 1 of 11", "ladder L1")
    player.press("end").sees("Step 11 of 11").press("escape").sees("Game over")
    player.press("enter").sees("New game").press("s").sees("Total score", "Zoë", "Ben")
    player.press("q").exits_cleanly()


@pytest.mark.parametrize(
    ("mode", "sign", "ending"),
    [
        ("Race", "Turn 1", "wins!"),
        ("Co-op", "turns left", "The team"),
        ("Continuous levels", "Level 1: The Orchard", "win"),
        ("Loser", "not be the last", "is the loser"),
    ],
)
def test_each_mode_is_set_up_and_played_to_its_end(terminal, folder, mode, sign, ending):
    player = terminal().sees("New game").press("n", "enter", "enter", "enter")
    player.press("down", "right", "down", "right", "down", "down", "enter", "10", "enter")
    rows = ["Race", "Co-op", "Continuous levels", "Loser"]
    player.press(*["down"] * (5 + rows.index(mode)), "enter").sees(f"[✓] {mode}")
    if mode == "Continuous levels":
        player.press("down", "right", "right")
    player.press("s").sees("Results", ending).press("space").sees("Game over")
    player.press("r").sees("Step 0", sign).press("q").exits_cleanly()
    [saved] = folder.saves()
    assert saved.state.over


def test_a_person_chooses_and_the_computer_replies(terminal):
    player = terminal("play", "--player", "Ada", "--computer", "Bot", "--rule", "pick", *LISTED)
    player.sees("Ada to roll").press("d1 2", "enter").sees("Choices", "3) Move by 3 to 4")
    player.press("3").sees("Turn 2", "Bot moved", "Ada to roll")
    player.press("u").sees("Turn 1", "Ada to choose")


@pytest.mark.parametrize(
    ("keys", "sign", "leave"),
    [
        ((), "New game", "c-d"),
        (("i",), "How to play", "Q"),
        (("l",), "Open a file", "q"),
        (("n", "enter", "enter", "enter", "end", "enter"), "Three sixes", "q"),
        (("n", "enter"), "Name of player 1:", "c-c"),
        (("n", "s", "space", "s"), "Save as", "c-d"),
    ],
)
def test_any_screen_can_be_left(terminal, keys, sign, leave):
    terminal().sees("Quit").press(*keys).sees(sign).press(leave).exits_cleanly()


@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGKILL"])
def test_a_signal_loses_no_step(terminal, folder, name):
    player = terminal("play", *LISTED).sees("Turn 1").press("space", "space").sees("Turn 2")
    player.process.send_signal(getattr(signal, name))
    if name != "SIGKILL":
        player.exits_cleanly()
    assert folder.unfinished().step == 2


def test_a_terminal_that_hangs_up_ends_the_program(terminal, folder):
    player = terminal("play", *LISTED).sees("Turn 1").press("space").sees("Ben to roll")
    assert player.hang_up() == 0
    assert folder.unfinished().step == 1


def test_the_animation_runs_by_itself(terminal):
    player = terminal("play", *LISTED, settings={"animation": True}).sees("Ada to roll")
    player.press("d3", "enter").sees("Ben to roll", "climbed ladder L1 to 25")


def test_the_board_follows_the_size_of_the_window(terminal):
    player = terminal("play", "--board", "classic", "--players", "8", *LISTED).sees("100", "Hal")
    player.resize(30, 8).sees("Please make")
    player.resize(140, 45).sees("S7↓24", "Hal").press("q").exits_cleanly()


@pytest.mark.parametrize(
    ("env", "forbidden"),
    [
        ({"NO_COLOR": "1"}, rb"\x1b\[(\d+;)*(3\d|4\d|9\d|10\d)[;m]"),
        ({"TERM": "xterm-16color"}, rb"[34]8;[25];"),
        ({"LC_ALL": "C"}, rb"[\x80-\xff]"),
        ({"LC_ALL": "", "LC_CTYPE": "", "LANG": "C"}, rb"[\x80-\xff]"),
        ({"PYTHONIOENCODING": "ascii"}, rb"[\x80-\xff]"),
    ],
)
def test_a_poor_terminal_is_sent_only_what_it_can_show(terminal, env, forbidden):
    player = terminal("play", "--player", "Ada", "--player", "Zoë", *LISTED, **env)
    player.sees("S1", "L1", "Ada to roll").press("d3", "enter").sees("to 25")
    assert not re.search(forbidden, player.output)


def test_pasted_text_works_no_keys(terminal, folder):
    player = terminal("play", *LISTED).sees("Ada to roll")
    player.press("\x1b[200~q  u\x1b[201~", "space").sees("Ben to roll")
    assert folder.unfinished().step == 1


def test_the_analysis_adds_chances_and_the_goes_that_the_dice_saved(terminal):
    pytest.importorskip("scipy")
    player = terminal("play", *TINY, settings={"chances": True}).sees("Win", "%")
    player.press("d6", "enter", "d1", "enter", "d3", "enter").sees("100%", "Results")
    player.press("space").sees("Goes saved", "The dice").press("q").exits_cleanly()


def test_without_the_analysis_the_game_plays_on(terminal):
    program = (
        "import sys; sys.modules['numpy'] = None; import snakeladder.frontends.app as a; a.main()"
    )
    player = terminal("play", *TINY, program=program, settings={"chances": True}).sees("Turn 1")
    player.press("d6", "enter", "d1", "enter", "d3", "enter").sees("Results")
    player.press("space").sees("Game over", "Rolls")
    assert "Goes saved" not in player.text
    player.press("q").exits_cleanly()


def test_play_returns_the_game_as_it_was_left(terminal):
    program = (
        "import snakeladder as sl, snakeladder.frontends as f\n"
        "print('left at', f.play(sl.Game.new(['Ada', 'Ben'])).step)"
    )
    player = terminal(program=program).sees("Turn 1").press("space", "m", "c", "space", "q")
    player.exits_cleanly()
    assert b"left at 2" in player.output


def test_play_works_inside_a_running_asyncio_loop(terminal):
    program = (
        "import asyncio, snakeladder as sl, snakeladder.frontends as f\n"
        "async def main(): print('left at', f.play(sl.Game.new(['Ada', 'Ben'])).step)\n"
        "asyncio.run(main())"
    )
    player = terminal(program=program).sees("Turn 1").press("space", "c-c")
    player.exits_cleanly()
    assert b"left at 1" in player.output


def test_a_cut_off_save_opens_with_its_warning_on_the_screen(terminal, race, tmp_path):
    (tmp_path / "cut.jsonl").write_text(sl.dumps(race(3, 1))[:-9])
    terminal("replay", "cut.jsonl").sees("cut off", "Step 0 of 1")


def test_plain_mode_says_that_a_slow_computer_is_thinking(terminal):
    program = (
        "import snakeladder as sl, snakeladder.frontends as f\n"
        "bot = sl.Computer('Bot', lambda state, rules: int(input()))\n"
        "f.play(sl.Game.new([bot, 'Ada'], rules=['pick'], order='listed').roll(1, 2))"
    )
    player = terminal(program=program, TERM="dumb").sees("The computer is thinking...")
    player.press("0", "enter").sees("Ada to roll").press("quit", "enter").exits_cleanly()
