"""Steps that cannot be played, and saves that other programs wrote."""

import attrs
import pytest

import snakeladder as sl

BOT = ("Ada", sl.Computer("Bot"))
WAYS_OUT = "You can undo the last move, or save the game."
CLASHING = """
import snakeladder as sl

class One:
    name = "one"

    @sl.hookimpl
    def land(self, player):
        if player == "Cy":
            return [sl.Noted(self.name)]

class Other(One):
    name = "other"
"""


@attrs.frozen
class Faulty:
    name = "faulty"

    @sl.hookimpl
    def after_move(self, player):
        if player == "Ben":
            error = sl.RuleError("oops")
            error.add_note("For its author.")
            raise error


def words(player):
    return " ".join(player.text.split())


def follower(game):
    return sl.Game.from_events(game.feed())


@pytest.mark.parametrize("keys", [["space"], ["d", "1", "enter"]])
def test_a_person_s_step_that_fails_can_be_saved_and_undone(seat, race, keys):
    player = seat(race(3, rules=[Faulty()])).press(*keys)
    assert all(part in words(player) for part in ("rule faulty", WAYS_OUT))
    assert "author" not in player.text
    player.press("s").type("a.jsonl")
    assert sl.load("a.jsonl") == player.game
    assert player.press("u").game.step == 0


def test_a_computer_s_step_that_fails_can_be_saved_and_undone(seat, race):
    game = race(3, players=("Ada", sl.Computer("Ben")), rules=[Faulty()])
    player = seat(game).until("went wrong")
    assert WAYS_OUT in words(player)
    assert "Stopped" in player.press("s").type("a.jsonl").lines[0]
    assert sl.load("a.jsonl") == game
    assert "Ada to roll" in player.press("u").lines[0]


def test_undo_is_not_offered_when_nobody_has_moved(seat, race):
    player = seat(race(players=("Ben", "Ada"), rules=[Faulty()])).press("space")
    assert "You can save the game." in words(player)


def test_a_clash_in_plain_mode_keeps_the_computers_steps_before_it(snakeladder, race, tmp_path):
    # A new game would find this clash at once, so it is begun under harmless namesakes.
    namesakes = [type("Rule", (Faulty,), {"name": name}) for name in ("one", "other")]
    sl.save(race(players=(*BOT, sl.Computer("Cy")), rules=namesakes), tmp_path / "begun.jsonl")
    (tmp_path / "two.py").write_text(CLASHING)
    typed = "import io, sys; sys.stdin = io.StringIO('1\\nsave a.jsonl\\nundo\\n')"
    done = snakeladder("resume", "begun.jsonl", "--plugin", "two.py", before=typed)
    assert done.stderr.startswith("Two rules disagree about this step")
    assert WAYS_OUT in done.stderr
    assert "tryfirst" not in done.stderr
    assert sl.load(tmp_path / "a.jsonl").state.roller.name == "Cy"
    assert "Bot rolled" in done.stdout
    assert "Back to step 0." in done.stdout


def test_a_save_with_no_seed_takes_only_real_dice(seat, run, race):
    player = seat(follower(race(3))).press("space")
    assert "has no seed" in words(player)
    assert player.press("d").type("1").game.step == 2
    assert WAYS_OUT in words(seat(follower(race(3, players=BOT))).until("has no seed"))
    sl.save(follower(race(3)), "a.jsonl")
    assert "has no seed" in run("resume", "a.jsonl", typed=["", "undo", "2"]).stderr
    assert sl.load("a.jsonl") == follower(race(2))


def test_a_computer_that_was_a_function_stops_at_its_first_choice(seat, run, race):
    players = ("Ada", sl.Computer("Bot", lambda state, rules: 0))
    sl.save(race(players=players, rules=["pick"]).roll(1, 2).choose(0), "a.jsonl")
    player = seat(sl.load("a.jsonl")).until("Bot cannot choose")
    assert (player.game.step, player.press("u").game.step) == (3, 1)
    told = run("resume", "a.jsonl", typed=["undo"])
    assert "Bot cannot choose" in told.stderr
    assert "Back to step 1." in told.stdout


def test_a_seat_that_changed_hands_is_played_undone_and_redone(seat, race):
    player = seat(race(3).reseat("Ben", "easy"), animation=True)
    assert "The computer (easy) takes Ben's seat." in player.text
    assert player.until("Ada to roll").game.step == 3
    assert player.press("u").game == race(3)
    assert player.press("r").game.step == 3


@pytest.mark.parametrize("copy", [lambda game: game, follower], ids=["seeded", "seedless"])
def test_such_saves_are_listed_replayed_and_counted(seat, run, race, folder, copy):
    game = race(3).reseat("Ben", lambda state, rules: 0).roll(1).roll(6)
    sl.save(copy(game), path := folder.new_path())
    player = seat(animation=True).press("l")
    assert "20 squares, Ada wins: Ada and Ben" in player.text
    assert "takes Ben's seat" in player.press("enter", "right", "right").text
    assert "Ada wins!" in player.press("space").until("Step 4 of 4").until("wins!").text
    assert "takes Ben's seat" in run("replay", str(path)).stdout
    assert "Ada: 1 won" in run("stats").stdout


def test_a_missing_rule_points_to_the_option_that_loads_one(seat, run, snakeladder, race, tmp_path):
    sl.save(race(3, rules=[Faulty()]), tmp_path / "a.jsonl")
    advice = "but it is not installed. Install it, or give its file with --plugin"
    assert advice in words(seat(sl.load("a.jsonl")).press("space"))
    assert advice in run("resume", "a.jsonl", typed=[""]).stderr
    pytest.importorskip("scipy")
    assert advice in snakeladder("review", "a.jsonl", fails=True).stderr


@pytest.mark.parametrize(
    ("rule", "advised"), [("laps", True), ("bounc", False), ("cards:x=1", False)]
)
def test_so_does_an_unknown_rule_that_is_like_no_other(snakeladder, rule, advised):
    assert ("--plugin FILE" in snakeladder("auto", "--rule", rule, fails=True).stderr) == advised
