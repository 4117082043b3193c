"""`snakeladder join`, on the screen and in plain mode."""

import contextlib
import errno
import http.server
import json
import os
import shutil
import threading

import pytest

import snakeladder as sl
from snakeladder.frontends._join import guest
from snakeladder.frontends._join.guest import Guest

SHORT = {"board": {"squares": 12}, "rules": ["overshoot"]}
BOT = {"name": "Bot", "computer": "easy"}


@pytest.fixture
def join(run):
    """Join in plain mode, type these lines, and return all that was said."""
    return lambda game, *options, typed=(): (
        run("join", game.link, "--plain", *options, typed=typed).output
    )


@pytest.fixture
def seated(folder):
    """Makes a guest in these seats, which follows the game until the test ends."""
    with contextlib.ExitStack() as stack:
        yield lambda game, *seats: stack.enter_context(
            contextlib.closing(Guest(folder, game.link, seats, watch=not seats))
        )


@pytest.fixture
def mock(monkeypatch):
    """Starts a server or proxy on loopback that has one answer. No other proxy is set."""
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)

    class Handler(http.server.BaseHTTPRequestHandler):
        def do_GET(self):
            self.server.asked.append(self.path)
            self.send_response(self.server.status)
            self.send_header("Location", self.server.moved_to + self.path)
            self.end_headers()
            self.wfile.write(b"<html>Not a game</html>")

        def log_message(self, *_):
            pass

    with http.server.HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.asked, server.url = [], f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()

        def answer(status, moved_to=""):
            server.status, server.moved_to = status, moved_to
            return server

        yield answer
        server.shutdown()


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
    assert f"snakeladder join {game.link} --seat=Ada" in said
    assert "You are Ada." in join(game, typed=["", "quit"])
    assert game.get("/table")["taken"] == ["Ada"]
    game.ask("DELETE", "/seats?name=Ada", by="host").raise_for_status()
    said = join(game, typed=["Ada", "quit"])
    assert "These seats are free" in said
    assert "The host freed Ada's seat." in said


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


def test_a_rematch_is_an_offer(server, terminal, join):
    game = server.new(**SHORT, sit=False)
    join(game, "--seat=Ada", "--seat=Ben", typed=[""] * 24)
    plain = terminal("join", game.link, "--seat=Ada", "--plain").sees("Press Enter to leave")
    screen = terminal("join", game.link, "--seat=Ben").sees("Rematch")
    rematch = game.at(id=game.ask("POST", "/rematch", by="host").json()["id"])
    screen.sees("A rematch has begun", "wins").press("n").sees("Waiting for Ada")
    plain.sees("A rematch has begun").press("rematch", "enter").sees("Ada to roll")
    assert rematch.step == 0
    plain.press("enter")
    screen.sees("Ada rolled")


def test_a_game_that_was_played_is_kept_and_counts_once(server, join, folder):
    game = server.new(**SHORT, sit=False)
    game.sit("Ben")
    join(game, "--seat=Ada", typed=["quit"])
    game.tokens["Ada"] = next((folder.path / "seats").iterdir()).read_text()
    game.finish()
    join(game, "--watch")
    assert folder.careers() == []
    for _ in range(2):
        assert "1 won, 0 lost" in join(game)
    [saved] = folder.saves()
    sl.load(saved.path).verify()


def test_two_terminals_that_share_a_folder_count_their_game_once(server, seated, folder, until):
    game = server.new(**SHORT, sit=False)
    guests = [seated(game, name) for name in ("Ada", "Ben")]
    while not game.state["over"]:
        until(lambda: all(one.game.step == game.step for one in guests))
        next(one for one in guests if one.is_up).give(sl.Roll())
    until(lambda: all(one.game.state.over for one in guests))
    assert [career.wins + career.losses for career in folder.careers()] == [1, 1]


def test_seats_carry_over_by_the_rematch_s_own_link(server, join):
    game = server.new(**SHORT, sit=False)
    join(game, "--seat=Ada", "--seat=Ben", typed=[""] * 24)
    rematch = server.game(game.ask("POST", "/rematch", by="host").json()["link"])
    assert "You are Ada and Ben." in join(rematch, typed=["quit"])


def test_a_second_terminal_is_asked_before_it_has_the_first_one_s_seat(server, join):
    game = server.new(sit=False)
    join(game, typed=["1", "quit"])
    said = join(game, typed=["1", "quit"])
    assert "has played as Ada" in said
    assert "You are Ben." in said
    assert "You are Ada and Ben." in join(game, "--seat=Ada", "--seat=Ben", typed=["quit"])


def test_a_private_link_brings_its_seat_and_is_shown_only_if_asked_for(server, run, join):
    game = server.new()
    link = f"{game.link}#keys={game.tokens['host']},{game.tokens['Ben']}"
    said = run("join", link, typed=["quit"]).output
    assert "You are Ben." in said
    assert not any(token in said for token in game.tokens.values())
    assert "You are Ben." in join(game, typed=["quit"])
    assert join(game, "--private-link") == f"{game.link}#keys={game.tokens['Ben']}\n"


def test_a_token_that_1_1_0_stored_still_holds_its_seat(root, serve, join, folder, tmp_path):
    pinned = root / "tests/releases/1.1.0/stopped"
    shutil.copy(pinned / "online.sqlite3", tmp_path / "games.sqlite3")
    shutil.copytree(pinned / "seats", folder.path / "seats")
    server, joined = serve(), json.loads((pinned / "games.json").read_bytes())["joined"]
    game = server.game(f"{server.url}/games/{joined['id']}")
    assert "You are Åsa." in join(game, "--seat=Åsa", typed=["quit"])


def test_a_seat_is_not_taken_if_its_token_cannot_be_kept(server, run, monkeypatch):
    def full(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    game = server.new(sit=False)
    monkeypatch.setattr(os, "fsync", full)
    assert "No space left" in str(run("join", game.link, "--seat=Ada", status=1).exception)
    assert game.get("/table")["taken"] == []


def test_a_script_can_quit_while_it_waits_and_so_can_a_person(server, join, terminal):
    game = server.new(sit=False)
    assert "Waiting for Ada." in join(game, "--seat=Ben", typed=["quit"])
    watcher = terminal("join", game.link, "--watch", "--plain").sees("Waiting for Ada.")
    game.sit("Ada")
    game.play()
    watcher.sees("Ada rolled", "Waiting for Ben.").press("quit", "enter").exits_cleanly()


@pytest.mark.parametrize("setting", ["http_proxy", "all_proxy"])
@pytest.mark.parametrize("scheme", ["http", "socks4"])
def test_a_local_link_goes_past_any_proxy(server, join, mock, monkeypatch, setting, scheme):
    proxy = mock(502)
    monkeypatch.setenv(setting, proxy.url.replace("http", scheme))
    assert "You are watching" in join(server.new(), "--watch", typed=["quit"])
    assert proxy.asked == []


@pytest.mark.parametrize(
    ("scheme", "cause"),
    [("http", "through the proxy in all_proxy answered 502"), ("socks4", "cannot use the proxy")],
)
def test_a_proxy_that_fails_is_named(run, mock, monkeypatch, scheme, cause):
    monkeypatch.setenv("all_proxy", mock(502).url.replace("http", scheme))
    assert cause in str(run("join", "http://games.invalid/games/a", status=1).exception)


@pytest.mark.parametrize(
    ("status", "cause"),
    [
        (301, "join http://127.0.0.1:1/ladders/games/a instead"),
        (502, "502 Bad Gateway, so its server may be down"),
        (401, "401 Unauthorized"),
        (200, "no game answers"),
    ],
)
def test_what_answers_in_the_server_s_place_is_named(run, mock, status, cause):
    site = mock(status, moved_to="http://127.0.0.1:1/ladders")
    assert cause in str(run("join", f"{site.url}/games/a", status=1).exception)


def test_it_goes_back_with_a_server_that_is_restored(serve, seated, until, monkeypatch):
    monkeypatch.setattr(guest, "_RETRY_SECONDS", 0.05)
    server = serve()
    game = server.new()
    game.play()
    backup, watcher = server.database.read_bytes(), seated(game)
    game.play()
    until(lambda: watcher.game.step == 2)
    server.kill()
    server.database.write_bytes(backup)
    server.start()
    until(lambda: watcher.game.step == 1)
    assert "The server has lost some steps, and its game is at step 1." in watcher.notices


def test_a_game_whose_plugin_the_server_lacks_can_be_watched(serve, join, root):
    first = serve("--plugin", root / "docs/examples/snakeladder-pit/snakeladder_pit.py")
    game = first.new(rules=["pit"])
    first.kill()
    second = serve()
    said = join(second.game(f"{second.url}/games/{game.id}"), "--watch", typed=["quit"])
    assert "other rules cannot be shown" in said


def test_it_is_heard_from_and_can_hand_on_a_seat_that_is_not(serve, seated, until, monkeypatch):
    monkeypatch.setattr(guest, "_PRESENCE_SECONDS", 0.1)
    game = serve(AWAY_SECONDS=2).new(sit=False)
    game.sit("Ada")
    ben = seated(game, "Ben")
    until(lambda: "Ada is away. You can hand that seat to the computer." in ben.notices)
    until(lambda: game.get("/table")["away"] == ["Ada"])
    assert ben.can_reseat("Ada")
    ben.give(sl.Reseat("Ada", "easy"))
    until(lambda: ben.is_up)
