"""`snakeladder join`, on the screen and in plain mode."""

import pytest

SHORT = {"board": {"squares": 12}, "rules": ["overshoot"]}
BOT = {"name": "Bot", "computer": "easy"}


@pytest.fixture
def join(run):
    """Join in plain mode, type these lines, and return all that was said."""
    return lambda game, *options, typed=(): (
        run("join", game.link, "--plain", *options, typed=typed).output
    )


def test_plain_mode_plays_a_whole_game_without_its_plugin(server, join):
    game = server.new(
        players=["Ada", BOT], board={"squares": 12}, rules=["overshoot", "pit:square=3"], sit=False
    )
    said = join(game, typed=["1"] + [""] * 13)
    [winner] = game.state["winners"]
    for words in ("You are Ada", "into a pit", f"{winner} wins"):
        assert words in said


def test_it_asks_which_seat_and_returns_to_it_unless_it_is_freed(server, join):
    game = server.new(sit=False)
    said = join(game, typed=["9", "1", "quit"])
    assert "Type 1, 2 or watch" in said
    assert f"snakeladder join {game.link}" in said
    assert "You are Ada" in join(game, typed=["quit"])
    assert game.get("/table")["taken"] == ["Ada"]
    game.ask("DELETE", "/seats?name=Ada", by="host").raise_for_status()
    assert "These seats are free" in join(game, typed=["Ada", "quit"])


def test_one_terminal_may_hold_several_seats_or_none(server, join):
    game = server.new(**SHORT, sit=False)
    assert "You are Ada and Ben" in join(game, "--seat=Ada", "--seat=Ben", typed=[""] * 24)
    assert game.state["over"]
    assert "You are watching" in join(game, "--watch")


def test_a_link_or_a_seat_that_will_not_do_is_explained(server, snakeladder):
    game = server.new()
    for arguments, reason in (
        (["ladders"], "a link is like"),
        ([f"{server.url}/games/none"], "no such game"),
        ([f"{server.url}/elsewhere/games/none"], "no game answers"),
        ([game.link, "--seat=Ada"], "seat is taken"),
        ([game.link, "--seat=Ada", "--watch"], "not both"),
    ):
        assert reason in snakeladder("join", *arguments, fails=True).stderr


def test_the_screen_follows_the_others_and_says_when_its_seat_is_gone(server, terminal):
    game = server.new(sit=False)
    game.sit("Ben")
    screen = terminal("join", game.link, "--seat=Ada")
    screen.sees("Ada to roll").press("space").sees("Waiting for Ben")
    game.play()
    screen.sees("Ben rolled", "Ada to roll")
    game.ask("DELETE", "/seats?name=Ada", by="host").raise_for_status()
    screen.sees("no longer yours").press("q").exits_cleanly()
    assert game.step == 2


def test_it_asks_again_if_the_seat_has_just_gone_though_only_one_is_left(server, terminal):
    game = server.new(sit=False)
    screen = terminal("join", game.link, "--plain").sees("2. Ben", "Which is yours?")
    game.sit("Ada")
    screen.press("1", "enter").sees("Ada's seat is taken", "1. Ben")
    assert game.get("/table")["taken"] == ["Ada"]
    screen.press("1", "enter").sees("You are Ben")


def test_a_rematch_that_another_starts_is_announced(server, terminal, run):
    game = server.new(**SHORT, sit=False)
    run("join", game.link, "--plain", "--seat=Ada", "--seat=Ben", typed=[""] * 24)
    player, leaver = (
        terminal("join", game.link, "--seat=Ada", "--seat=Ben", "--plain") for _ in range(2)
    )
    screen = terminal("join", game.link, "--seat=Ben").sees("Rematch")
    for plain in (player, leaver):
        plain.sees("Press Enter to leave")
    rematch = game.at(id=game.ask("POST", "/rematch", by="host").json()["id"])
    screen.sees("The rematch has begun", "Waiting for Ada")
    leaver.sees("started a rematch").press("q", "enter").exits_cleanly()
    player.sees("started a rematch").press("enter").sees("The rematch has begun", "Ada to roll")
    assert rematch.step == 0
    player.press("enter")
    screen.sees("Ada rolled")
