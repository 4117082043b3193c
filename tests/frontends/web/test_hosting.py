"""What a host relies on: crashes, several processes, computers, limits and mounting."""

import contextlib
import socket
import sqlite3
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest

import snakeladder as sl
from snakeladder.frontends.web import _errors, _limits, _serve, create_app
from snakeladder.frontends.web._guard import Site

LONG = {"board": {"squares": 1000}, "dice": "1d2"}


def bot(level):
    return {"name": "Bot", "computer": level}


def test_no_acknowledged_step_is_lost_when_the_server_is_killed(serve, until):
    server = serve()
    game, acknowledged = server.new(players=["Ada"], **LONG), [0]

    def roll_on():
        with contextlib.suppress(httpx.TransportError):
            while True:
                acknowledged.append(game.send("Ada", step=acknowledged[-1]).json()["step"])

    for kills in (1, 2):
        roller = threading.Thread(target=roll_on)
        roller.start()
        until(lambda enough=30 * kills: len(acknowledged) > enough)
        server.kill()
        roller.join()
        server.start()
        assert game.step - acknowledged[-1] in (0, 1)
        acknowledged.append(game.play())
    assert sl.to_dict(sl.Game.from_events(game.get("/events")["events"]).state) == game.state


def test_two_servers_share_a_database_and_one_racer_wins(serve):
    with ThreadPoolExecutor(8) as pool:
        one, two = serve(), serve()
        game = one.new(players=["Ada"], sit=False, **LONG)
        racers = [game, game.at(two)] * 4
        statuses = pool.map(lambda racer: racer.sit("Ada").status_code, racers)
        assert sorted(statuses) == [200] + [409] * 7
        for step in range(10):
            sent = pool.map(lambda racer, step=step: racer.send("Ada", step=step), racers)
            assert sorted(response.status_code for response in sent) == [200] + [409] * 7
    with game.at(two).stream("/events?since=10") as (_, messages):
        assert next(messages)["step"] == 10
        game.play()
        assert next(messages)["step"] == 11


def test_a_restarted_server_knows_every_step_and_a_command_reads_few_of_them(serve):
    server = serve()
    game = server.new(players=["Ada"], rules=["pick"], **LONG)
    for _ in range(13):
        game.play()
    scenes = [game.get(f"/scene?step={step}") for step in range(14)]
    restarted = game.at(serve())
    assert [restarted.get(f"/scene?step={step}") for step in range(13, -1, -1)] == scenes[::-1]

    with contextlib.closing(sqlite3.connect(server.database)) as db, db:
        db.execute("DELETE FROM steps WHERE step BETWEEN 1 AND 9")
    assert game.at(serve()).play() == 14


def test_a_write_waits_for_a_locked_database_and_holds_up_no_reader(serve):
    server = serve()
    game = server.new(players=["Ada"], **LONG)
    for _ in range(3):
        game.play()
    with contextlib.closing(sqlite3.connect(server.database)) as db, ThreadPoolExecutor() as pool:
        db.execute("BEGIN IMMEDIATE")
        rolled = pool.submit(game.send, "Ada", step=3)
        assert {game.step for _ in range(30)} == {3}
        assert not rolled.done()
        db.rollback()
        assert rolled.result().json() == {"step": 4}


def test_a_slow_computer_holds_up_no_other_game_and_resumes_after_a_restart(serve, until):
    server = serve()
    slow = server.new(players=[bot("slow"), "Ada"], rules=["pick"])
    until((server.folder / "choice.reached").exists)
    quick = server.new(players=[bot("normal"), "Ada"], rules=["pick"])
    until(lambda: quick.state["current"] == "Ada")
    quick.play()
    assert slow.step == 1

    server.kill()
    (server.folder / "choice.open").touch()
    server.start()
    with contextlib.closing(sqlite3.connect(server.database)) as db:  # It takes no request.
        query = "SELECT max(step) FROM steps WHERE game = ?"
        until(lambda: db.execute(query, [slow.id]).fetchone() == (2,))


def test_a_computer_that_fails_halts_its_game_until_it_is_replaced(server, until):
    game = server.new(players=[bot("broken"), "Ada"], rules=["pick"])
    halt = until(lambda: game.get("/table")["halt"])
    assert halt.startswith("Bot cannot play: the computer level broken failed")
    game.send("host", "Reseat", player="Bot", computer="easy").raise_for_status()
    until(lambda: game.state["current"] == "Ada")
    assert game.get("/table")["halt"] is None


def test_a_setup_that_never_ends_is_stopped_while_play_goes_on(serve, server, refusal):
    game = server.new()
    hasty = serve("--database", server.database, SETUP_SECONDS=3, WAITING_JOBS=1)
    with ThreadPoolExecutor() as pool:
        endless = [pool.submit(hasty.post, rules=["endless"]) for _ in range(2)]
        assert game.at(hasty).play() == 1
        assert not all(job.done() for job in endless)
        assert sorted(refusal(job.result()) for job in endless) == [(422, "too-big"), (503, "busy")]
    assert hasty.post().status_code == 201


def test_a_slow_step_moves_to_a_worker_and_an_endless_one_is_stopped(serve, refusal, until):
    server, hasty = serve(), serve(STEP_SECONDS=0.5)
    slow = server.new(rules=["laborious"])
    (gate := server.folder / "step.shut").touch()
    with ThreadPoolExecutor() as pool:
        rolled = pool.submit(slow.play)
        until(lambda: len(list(server.folder.glob("step.in.*"))) == 2)
        assert server.new().play() == 1
        assert refusal(slow.at(hasty).send("Ada")) == (422, "too-big")
        gate.unlink()
        assert rolled.result() == 1
    assert slow.state["badges"][0]["text"] == "done"


def test_a_slow_step_of_built_in_rules_is_stopped_too(serve, refusal):
    snakes = [[head, head - 5] for head in range(990, 15, -5)]
    board = {"squares": 1000, "snakes": snakes, "ladders": [[foot, 990] for foot in range(2, 8)]}
    game = serve(STEP_SECONDS=0.01).new(board=board, rules=["slither", "chain"])
    assert refusal(game.send("Ada")) == (422, "too-big")


def test_a_step_that_is_held_up_holds_up_no_other(server, until):
    dozing, other = server.new(rules=["dozing"]), server.new()
    (server.folder / "doze.wanted").touch()
    with ThreadPoolExecutor() as pool:
        rolled = pool.submit(dozing.play)
        until((server.folder / "doze.reached").exists)
        assert (other.play(), rolled.done()) == (1, False)
        (server.folder / "doze.open").touch()
        assert rolled.result() == 1


def test_a_write_that_fails_is_refused_and_may_be_sent_again(serve, refusal):
    server = serve()
    game, other = server.new(), server.new()
    with contextlib.closing(sqlite3.connect(server.database)) as db, ThreadPoolExecutor() as pool:
        db.execute("CREATE TRIGGER fault BEFORE INSERT ON steps BEGIN SELECT json('{'); END")
        sent = pool.map(lambda each: refusal(each.send("Ada")), [game, other] * 3)
        assert set(sent) == {(503, "not-stored")}
        db.execute("DROP TRIGGER fault")
    assert (game.play(), other.step) == (1, 0)


def test_the_limits_on_games_steps_and_watchers(serve, refusal, until):
    server = serve(GAMES=3, NEW_GAMES=2, STEPS=1, WATCHERS=3, WATCHERS_OF_A_GAME=2)
    game, other = server.new(), server.new()
    assert refusal(server.post()) == (429, "too-fast")
    with contextlib.closing(sqlite3.connect(server.database)) as db, db:
        db.execute("UPDATE games SET made = made - 601")
    server.new()
    assert refusal(server.post()) == (507, "too-many-games")

    game.play()
    assert refusal(game.send("Ben")) == (422, "too-big")

    def watch(game):
        with game.stream() as (response, _):
            return response.status_code

    with game.stream(), game.stream("/table"):
        assert watch(game) == 429
        with other.stream():
            assert watch(other) == 429
    until(lambda: watch(game) == 200)


def test_the_manual_states_every_limit_and_error(root):
    hosting, protocol = (root / f"docs/{name}.md" for name in ("hosting", "protocol"))
    stated = hosting.read_text("utf-8").partition("## Limits")[2]
    limits = [value for name, value in vars(_limits).items() if name.isupper()]
    assert [value for value in limits if f" {value:,} " not in stated] == []
    for status, codes in _errors.STATUSES.items():
        [row] = [
            r for r in protocol.read_text("utf-8").splitlines() if r.startswith(f"| {status} ")
        ]
        assert all(f"`{code}`" in row for code in codes)


@pytest.mark.skipif(sys.platform == "win32", reason="it sends a signal")
def test_ctrl_c_stops_it_quietly_though_people_watch_and_a_computer_thinks(serve, until):
    server = serve()
    game = server.new(players=[bot("slow"), "Ada"], rules=["pick"])
    until((server.folder / "choice.reached").exists)
    with game.stream() as (_, messages):
        assert server.interrupt() == 0
        assert [message["step"] for message in messages] == [0, 1]
    assert (server.folder / "errors").read_text() == ""


OUTER = """
import socket, sys, uvicorn
from starlette.applications import Starlette
from starlette.routing import Mount
from snakeladder.frontends.web import create_app

outer = Starlette(routes=[Mount("/{club}/play", create_app(sys.argv[1]))])
listener = socket.create_server(("127.0.0.1", 0))
print(listener.getsockname()[1], flush=True)
uvicorn.Server(uvicorn.Config(outer, log_level="warning")).run([listener])
"""


def test_it_works_mounted_in_a_script_that_does_not_run_its_lifespan(tmp_path, until):
    (script := tmp_path / "outer.py").write_text(OUTER)
    command = sys.executable, script, tmp_path / "games"
    with (
        subprocess.Popen(command, stdout=subprocess.PIPE) as outer,
        contextlib.ExitStack() as stack,
    ):
        stack.callback(outer.kill)
        base = f"http://127.0.0.1:{int(outer.stdout.readline())}/attic/play"
        client = stack.enter_context(httpx.Client(base_url=base, timeout=60, trust_env=False))
        setup = {"players": [bot("easy"), "Ada"], "rules": ["pick"], "order": "listed"}
        made = client.post("/api/games", json=setup).json()
        assert made["link"] == f"{base}/games/{made['id']}"
        assert client.get(httpx.URL(made["link"]).join("../static/game.js")).is_success
        until(lambda: client.get(f"/api/games/{made['id']}").json()["step"] == 2)


@pytest.mark.parametrize(
    ("host", "link"),
    [
        ("example.org", "https://example.org/play/games/ID"),
        ("127.0.0.1:8000", "https://example.org/play/games/ID"),
        ("192.168.1.9:8000", "http://192.168.1.9:8000/games/ID"),
    ],
)
def test_behind_a_proxy_links_use_the_public_address(host, link):
    from starlette.requests import Request

    headers = [(b"host", host.encode()), (b"origin", b"https://example.org")]
    request = Request({"type": "http", "scheme": "http", "headers": headers})
    site = Site("https://example.org/play/")
    site.check("POST", request.headers)
    assert site.link(request, "ID") == link


AUDITED = """
import sys
calls = "socket.connect", "socket.sendto", "socket.getaddrinfo", "socket.gethostby", "socket.bind"
sys.addaudithook(lambda call, given: call.startswith(calls) and print(call, given[-1], flush=True))
from snakeladder.frontends.app import main; main()
"""


def test_by_default_it_keeps_to_this_machine_and_the_user_s_folder(folder):
    command = sys.executable, "-c", AUDITED, "serve", "--port", "0"
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            bound, invitation = server.stdout.readline(), server.stdout.readline()
            with httpx.Client(
                base_url=invitation.split()[1], timeout=60, trust_env=False
            ) as client:
                made = client.post("/api/games", json={"players": ["Ada"]}).json()
                assert client.get(f"/api/games/{made['id']}/qr.svg").is_success
        finally:
            server.kill()
        assert "socket." not in server.stdout.read()
    assert bound == "socket.bind ('127.0.0.1', 0)\n"
    assert (folder.path / "online.sqlite3").exists()


def test_it_learns_its_addresses_without_asking_anyone(monkeypatch):
    import ifaddr

    ips = [
        ifaddr.IP(ip, 24, "") for ip in ("127.0.0.1", "172.17.0.1", ("::1", 0, 0), "192.168.1.9")
    ]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: [ifaddr.Adapter("", "", ips)])
    assert _serve._own_addresses() == ["192.168.1.9", "172.17.0.1"]


def test_a_file_that_is_not_its_database_is_left_alone(tmp_path):
    create_app(newer := tmp_path / "newer").state.hall.close()
    for path, change in (
        (newer, "PRAGMA user_version = 2"),
        (tmp_path / "db", "CREATE TABLE t (c)"),
    ):
        with contextlib.closing(sqlite3.connect(path)) as db:
            db.execute(change)
    (tmp_path / "text").write_text("Dear diary\n" * 99)
    for name, reason in (("newer", "version 2"), ("db", "another program"), ("text", "not a data")):
        before = (tmp_path / name).read_bytes()
        with pytest.raises(sl.SaveError, match=reason):
            create_app(tmp_path / name)
        assert (tmp_path / name).read_bytes() == before


def test_the_commands_say_what_is_wrong(snakeladder):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        said = snakeladder("serve", "--port", taken.getsockname()[1], fails=True).stderr
    assert "try another --port" in said
    assert "like https://" in snakeladder("serve", "--port", 0, "--url", "x", fails=True).stderr
    without = "import sys; sys.modules.update(starlette=None, httpx=None, uvicorn=None)"
    for command in (["serve"], ["join", "http://127.0.0.1:1/games/x"]):
        assert '".[online]"' in snakeladder(*command, before=without, fails=True).stderr
