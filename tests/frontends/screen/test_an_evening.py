"""What surrounds the moves: learning to play, changing seats, the win, and the next game."""

import threading

import pytest

import snakeladder as sl

BOT = ("Ada", sl.Computer("Bot"))


def test_how_to_play_shows_until_a_person_has_rolled_and_costs_no_key(seat, race):
    player = seat(race(players=BOT[::-1])).until("Ada to roll")
    assert "How to play" in player.text
    assert (player.press("space").game.step, "How to play" in player.text) == (2, False)
    assert "bounce" in seat(race(rules=["bounce"]), size=(140, 45)).text.lower()


def test_a_tapped_key_never_dismisses_the_win(seat, race):
    player = seat(race(3, 6), animation=True).press("d").type("6")
    for _ in range(20):
        player.wait(0.25).press("enter")
    parts = ("Ada wins!", "Ada rolled 6, moved to 20 and got home.", "1st A Ada  2nd B Ben")
    assert all(part in "\n".join(player.lines[1:-3]) for part in parts)
    assert "Game over" in player.results().text
    assert "1st" not in player.press("b").text


def test_a_win_by_a_choice_still_tells_its_roll(seat, race):
    game = race(rules=["pick"]).roll(1, 2).choose(2).roll(1, 1).choose(0).roll(6, 1)
    card = "\n".join(seat(game).press("2").lines[1:-3])
    assert "Ada rolled 6+1. Ada moved to 20 and got home." in card


@pytest.mark.parametrize("at_the_results", [False, True])
def test_one_key_starts_a_rematch_and_the_result_stands(seat, race, folder, at_the_results):
    player = seat(race(3, 1, rules=["bounce"])).press("n", "d").type("6")
    game = (player.results() if at_the_results else player).press("n").game
    assert (game.step, game.state.rules, game.state.board) == (0, ("bounce",), race().state.board)
    assert (folder.careers()[0].wins, folder.unfinished().step) == (1, 0)


def test_plain_mode_has_a_rematch(run, race, folder):
    sl.save(race(3, 1), "game.jsonl")
    told = run("resume", "game.jsonl", typed=["6", "rematch", "3"]).stdout
    assert told.count("Ada and Ben play on") == 1
    assert (sl.load("game.jsonl"), folder.unfinished().step) == (race(3, 1, 6), 1)


def test_a_slow_computer_shows_that_it_is_thinking(seat, race):
    go_on = threading.Event()
    slow = sl.Computer("Bot", lambda state, rules: go_on.wait() and 0)
    player = seat(race(players=(slow, "Ada"), rules=["pick"]).roll(1, 2)).wait(0)
    titles = {player.wait(0.31).lines[0] for _ in range(3)}
    go_on.set()
    assert (len(titles), all("Bot is thinking." in title for title in titles)) == (3, True)
    assert "thinking" not in player.until("Ada to roll").text


def test_a_seat_is_handed_to_the_computer_and_taken_back(seat, race):
    player = seat(race()).press("p", "right", "enter")
    assert player.game.state.players[0].computer == "easy"
    assert "Take back" in player.until("Ben to roll").press("p", "up").text
    assert player.press("enter").game.state.players[0].computer is None


def test_plain_mode_hands_seats_over_and_back(run, race):
    sl.save(race(players=("Ada Lee", "Ben")), "game.jsonl")
    typed = ["computer Ada Lee:Easy", "person Ada Lee", "computer Zed", "c Ben:wizard", "c"]
    told = run("resume", "game.jsonl", typed=typed)
    changes = [e for e in sl.load("game.jsonl").events if isinstance(e, sl.Reseated)]
    assert [(e.player, e.computer) for e in changes] == [
        ("Ada Lee", "easy"),
        ("Ada Lee", None),
        ("Ben", "normal"),
    ]
    assert ("'Zed'" in told.stderr, "'wizard'" in told.stderr) == (True, True)


def test_the_seat_of_a_missing_function_can_be_taken(seat, run, race):
    players = (sl.Computer("Bot", lambda state, rules: 0), "Ada")
    sl.save(race(players=players, rules=["pick"]).roll(1, 2), "a.jsonl")
    player = seat(sl.load("a.jsonl")).until("can take the seat")
    assert player.press("p", "enter", "2").game.state.player("Bot").square == 3
    assert "Bot moved" in run("resume", "a.jsonl", typed=["computer Bot"]).stdout


def levels(wanted, **setup):
    games = (sl.Game.new(["Ada", "Ben"], 10, seed=seed, **setup).play_out() for seed in range(99))
    return next(game for game in games if game.state.results.count(("Ada",)) == wanted)


def test_a_tie_in_levels_explains_itself(seat, run):
    game = levels(1, rules=["levels:count=2"])
    [winner], [loser] = game.state.winners, game.state.losers
    scores = [game.state.player(name).score for name in (winner, loser)]
    why = f"{winner} and {loser} won 1 level each, "
    why += f"so the higher score wins: {scores[0]} to {scores[1]}."
    text = seat(game).press("space").text
    assert (why in text, "Levels" in text) == (True, True)
    sl.save(game, "game.jsonl")
    assert f"{why}\n1st, {winner}: 1 level won" in run("resume", "game.jsonl").stdout


def test_other_endings_explain_themselves(seat, race):
    assert "Ada won 2 of 2 levels." in seat(levels(2, rules=["levels:count=2"])).press("space").text
    timed = seat(race(1, rules=["turn-limit:turns=1"])).press("d").type("2").text
    assert all(told in timed for told in ("time ran out after 1 turn.", "1st B Ben  2nd A Ada"))


def test_the_statistics_tell_computers_apart(seat, run, race, folder):
    for level in ("easy", "normal"):
        sl.save(race(3, 1, 6, players=("Ada", sl.Computer("Bot", level))), folder.new_path())
    for text in (seat().press("s").until("Head to head").text, run("stats").stdout):
        assert all(f"Ada 1, Bot ({level}) 0" in text for level in ("easy", "normal"))


@pytest.mark.parametrize(("size", "whole"), [((80, 24), True), ((60, 14), False)])
def test_the_win_tells_as_much_of_a_story_s_ending_as_fits(seat, size, whole):
    game = levels(1, rules=["levels:count=2"])
    player = seat(game.undo(), size).press("r").until("Results")
    card = " ".join(" ".join(line.split("│")[1] for line in player.lines if "│" in line).split())
    assert (game.state.story in card, "Rematch" in card) == (whole, True)
