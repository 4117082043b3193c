"""play, resume, replay and stats on a pipe."""

import io
import json
import subprocess
import sys

import pytest

import snakeladder as sl
from snakeladder import frontends

TWO = ("play", "--players", "2", "--order", "listed", "--seed", "1")


def test_with_no_terminal_the_game_is_plain_and_the_end_of_input_saves_it(folder):
    program = "from snakeladder.frontends.app import main; main()"
    done = subprocess.run(
        [sys.executable, "-c", program, *TWO], input=b"3\n\xff\n", capture_output=True, check=True
    )
    assert b"home is square 50" in done.stdout
    assert b"Ada rolled 3, moved to 4 and climbed ladder L1 to 25." in done.stdout
    assert b"\x1b" not in done.stdout
    assert folder.unfinished().step == 1


def test_names_are_asked_for(run, folder):
    result = run("play", "--plain", typed=["Sam", "Sam", "A\x1bB", "", "Bot:easy", ""])
    assert "Two players are named Sam." in result.stderr
    assert "no control characters" in result.stderr
    seats = [(player.name, player.computer) for player in folder.unfinished().state.players]
    assert seats == [("Sam", None), ("Ada", None), ("Bot", "easy")]


@pytest.mark.parametrize(
    ("typed", "step"),
    [
        (["", "r", "ROLL", "roll 2", "4"], 5),
        (["x", "7", "1 2", "3x", "²", "roll on", "quit now", "board", "?"], 0),
        (["", "", "u", "undo", "undo", "redo"], 1),
        (["", "Q", ""], 1),
    ],
)
def test_only_commands_play(run, folder, typed, step):
    run(*TWO, typed=typed)
    assert folder.unfinished().step == step


def test_choices_are_numbered_and_the_computer_replies(run, folder):
    seats = ("--player", "Ada", "--computer", "Bot", "--order", "listed")
    result = run("play", *seats, "--rule", "pick", typed=["1+2", "", "4", "3"])
    assert "  3. Move by 3 to 4, up a ladder to 25" in result.stdout
    assert result.stderr.count("Type a key from 1 to 3") == 2
    assert "Bot rolled" in result.stdout
    assert folder.unfinished().state.player("Ada").square == 25


def test_a_finished_game_is_summed_up_and_counted(run, race):
    sl.save(race(3, 6), "game.jsonl")
    result = run("resume", "game.jsonl", typed=["6"])
    assert "2nd, Ben: 1 roll, 1 snake, 0 ladders, score 2." in result.stdout
    assert sl.load("game.jsonl") == race(3, 6, 6)
    assert "Ada: 1 won, 0 lost, total score 20." in run("stats").stdout
    assert "Head to head: Ada 1, Ben 0." in run("stats").stdout
    players = json.loads(run("stats", "--json").stdout)["players"]
    assert players[0].items() >= {"name": "Ada", "wins": 1, "losses": 0, "score": 20}.items()


def test_games_that_nobody_played_do_not_count(run):
    run("auto", "--save", "auto.jsonl")
    run("resume", "auto.jsonl")
    assert "wins!" in run("play", "--computer", "A", "--computer", "B").stdout
    assert run("stats").stdout == "No game has been finished yet.\n"


def test_stats_name_a_bad_file_and_go_on(run, race, folder):
    folder.path.mkdir(exist_ok=True)
    sl.save(race(3, 1, 6), folder.path / "good.jsonl")
    (folder.path / "bad.jsonl").write_bytes(b"\xff\x00")
    result = run("stats")
    assert "Ada: 1 won" in result.stdout
    assert "bad.jsonl" in result.stderr


def test_another_save_is_overwritten_only_when_asked_to(run, tmp_path):
    (file := tmp_path / "old.jsonl").write_text("precious")
    run(*TWO, "--save", "old.jsonl", typed=[""], status=1)
    run(*TWO, typed=["save old.jsonl", ""])
    assert file.read_text() == "precious"
    run(*TWO, typed=["", "s", "old.jsonl", "yes"])
    assert sl.load(file).step == 1
    run(*TWO, "--save", "old.jsonl", typed=["y", "", ""])
    assert sl.load(file).step == 2


def test_resume_needs_a_game(run):
    assert "no unfinished game" in str(run("resume", status=1).exception)


@pytest.mark.parametrize(
    ("command", "typed"), [("resume", [""]), ("replay", ["e", "play same", ""])]
)
def test_salvage_plays_on_without_touching_the_file(run, race, folder, tmp_path, command, typed):
    text = sl.dumps(race(1, 2, 3)).replace('"faces": [3]', '"faces": "3"')
    (file := tmp_path / "bad.jsonl").write_text(text)
    run(command, "bad.jsonl", status=1)
    assert "opened at step 2" in run(command, "bad.jsonl", "--salvage", typed=typed).stderr
    assert (file.read_text(), folder.unfinished().step) == (text, 3)


@pytest.mark.parametrize(
    ("typed", "steps"),
    [([], "0123"), (["", "b", "2", "9", "x", "start", "end", "q"], "010203"), (["a", "q"], "0123")],
)
def test_a_replay_tells_the_steps_asked_for(run, race, typed, steps):
    sl.save(race(3, 1, 6), "game.jsonl")
    lines = run("replay", "game.jsonl", typed=typed).stdout.splitlines()
    assert "".join(line[5] for line in lines if line.startswith("Step ")) == steps


def test_the_menu_works_line_by_line(run, folder):
    result = run(typed=["c", "new", "", "", "", "", "q", "continue", "", "q", "r", "q", "s", "q"])
    assert "There is no unfinished game." in result.stderr
    assert "Step 0 of 2" in result.stdout
    assert "No game has been finished yet." in result.stdout
    assert len(list(folder.saves())) == 1


def test_a_level_is_understood_in_any_case(run, folder):
    run("play", "--plain", typed=["Sam", "Bot: Easy", ""])
    assert folder.unfinished().state.player("Bot").computer == "easy"


@pytest.mark.parametrize("runs", [[["6", "undo", "5"]], [["6"], ["u", "5"]]])
def test_a_winning_die_can_be_undone_at_once_or_after_resuming(run, race, runs):
    sl.save(race(3, 1), "game.jsonl")
    for typed in runs:
        run("resume", "game.jsonl", typed=typed)
    assert sl.load("game.jsonl") == race(3, 1, 5)
    assert run("stats").stdout == "No game has been finished yet.\n"


def test_what_a_script_types_after_the_end_leaves_the_game_and_goes_to_the_menu(run, race, folder):
    sl.save(race(3, 1), folder.new_path())
    assert run(typed=["continue", "6", "statistics", "quit"]).stdout.count("Ada: 1 won") == 2
    assert "is not a command" not in run("play", "--players", "1", typed=["r"] * 500).stderr


def test_a_name_in_any_script_passes_through_pipes(folder):
    program = "from snakeladder.frontends.app import main; main()"
    line = [sys.executable, "-c", program, "play"]
    done = subprocess.run(line, input="Łukasz\n".encode(), capture_output=True, check=True)
    assert "Łukasz to roll" in done.stdout.decode()
    assert folder.unfinished().state.names == ("Łukasz",)


def test_the_name_of_a_device_is_saved_to_or_refused_with_a_message(run, folder):
    result = run(*TWO, typed=["save con", "yes", "3"])
    assert ("Cannot write" in result.stderr) != (folder.path / "con.jsonl").is_file()
    assert sl.load(max(folder.path.glob("2*.jsonl"))).step == 1


class Resting:
    name = "resting"

    @sl.hookimpl
    def before_roll(self, state):
        yield sl.Choice("Rest", sl.Noted("A rest."), then="rest")


@pytest.mark.parametrize("line", ["", "roll"])
def test_a_choice_to_roll_is_taken_as_a_roll_is(race, folder, monkeypatch, line):
    game = race(rules=[Resting()])
    monkeypatch.setattr(sys, "stdin", io.StringIO(f"{line}\n"))
    assert frontends.play(game) == game.choose(0)


@pytest.mark.parametrize(
    ("line", "answer"),
    [
        ("help", "Take turns to roll"),
        ("stats", "No game has been finished yet."),
        ("load", "There is no saved game."),
        ("dance", "'dance' is not a command."),
    ],
)
def test_the_menu_answers_every_line(run, line, answer):
    assert answer in run(typed=[line]).output.partition("or quit.")[2]


def test_the_plain_menu_opens_at_a_terminal_and_quit_is_no_name_there(terminal, folder):
    player = terminal("--plain").sees("Press Enter for a new game").press("enter")
    player.sees("Name of player 1").press("Mia", "enter", "q", "enter", "q", "enter")
    player.exits_cleanly()
    terminal("--plain", "play").sees("Name of player 1").press("Quit", "enter").exits_cleanly()
    assert not list(folder.saves())


def test_a_script_can_name_a_player_q(run, folder):
    run("play", typed=["Q", "quit", ""])
    assert folder.unfinished().state.names == ("Q", "quit")


@pytest.mark.parametrize(
    ("typed", "levels"),
    [
        ("mia", ["normal", None, None]),
        ("MIA:easy", ["easy", None, None]),
        ("BO", [None, None, "normal"]),
        ("bo", [None, None, None]),
    ],
)
def test_a_seat_is_named_in_any_case_that_leaves_no_doubt(run, race, typed, levels):
    sl.save(race(players=["Mia", "Bo", "BO"]), "game.jsonl")
    run("resume", "game.jsonl", typed=[f"computer {typed}"])
    assert [player.computer for player in sl.load("game.jsonl").state.players] == levels


def test_a_choice_says_what_it_leads_to(run, race):
    sl.save(race(rules=["pick", "capture"]).roll(1, 2).choose(1).roll(2, 5), "game.jsonl")
    for command in ("resume", "show", "replay"):
        said = run(command, "game.jsonl").stdout
        assert "1. Move by 2 to 3: sends Ada back to 1" in said


STUCK = ("--players", "2", "--dice", "2d6", "--rule", "turn-limit", "--order", "listed", "--seed=0")


def test_a_stuck_game_says_so_and_can_be_undone_or_played_again(run, folder):
    assert "the game is stuck. No roll" in run("auto", *STUCK, "--save", "a", status=1).stderr
    assert "The game is stuck. No roll" in run("show", "a").stdout
    said = run("play", *STUCK, "--save", "b", typed=[""] * 100).stdout
    assert said.endswith("undo to take back the last move, or rematch to play again.\n")
    assert "The dice are new" in run("resume", "a", typed=["undo"]).stderr
    game = sl.load("a")
    assert (sl.why_stuck(game.state, game.rules), game.luck.seed != 0) == (None, True)
    run("resume", "b", typed=["rematch"])
    assert folder.unfinished().step == 0


def test_a_person_s_results_lead_with_what_the_dice_did(terminal, race, folder):
    pytest.importorskip("scipy")
    sl.save(race(3, 1, 6), "game.jsonl")
    terminal("resume", "game.jsonl", "--plain").sees("The dice saved Ada", "1st, Ada")
