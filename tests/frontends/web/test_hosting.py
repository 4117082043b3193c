"""What a host relies on: computers, slow rules, limits, stopping and mounting."""

import asyncio
import contextlib
import json
import socket
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest

import snakeladder as sl
from snakeladder.frontends.web import _errors, _limits, _serve, create_app
from snakeladder.frontends.web._guard import Site

LONG = {"board": {"squares": 1000}, "dice": "1d2"}


def bot(level):
    return {"name": "Bot", "computer": level}


def test_a_slow_computer_holds_up_no_other_game_and_resumes_after_a_restart(serve, until, query):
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
    last_step = "SELECT max(step) FROM steps WHERE game = ?"  # It resumes with no request.
    until(lambda: query(server.database, last_step, slow.id) == [(2,)])


def test_a_computer_that_fails_halts_its_game_until_it_is_replaced(server, until):
    game = server.new(players=[bot("broken"), "Ada"], rules=["pick"])
    halt = until(lambda: game.get("/table")["halt"])
    assert halt.startswith("Bot cannot play: the computer level broken failed")
    game.send("host", "Reseat", player="Bot", computer="easy").raise_for_status()
    until(lambda: game.state["current"] == "Ada")
    assert game.get("/table")["halt"] is None


def test_computers_keep_a_pace_that_lets_a_person_take_the_seat_back(serve):
    game = serve(COMPUTER_PACE_SECONDS=0.3).new(players=["Ada"], **LONG)
    began = time.monotonic()
    game.reseat("Ada", "Ada", "easy").raise_for_status()
    with game.stream("/events?since=3") as (_, messages):
        next(messages)
    assert time.monotonic() - began >= 0.6
    game.reseat("Ada", "Ada").raise_for_status()
    assert game.play()


def test_a_stuck_game_halts_its_computers_and_can_be_rematched(server, until):
    setup = {"board": {"squares": 4}, "dice": "2d1", "rules": ["turn-limit:turns=3"]}
    game = server.new(players=[bot("easy"), {"name": "Cog", "computer": "easy"}], **setup)
    assert "can never end" in until(lambda: game.get("/table")["halt"])
    following = game.ask("POST", "/rematch", by="host").json()["id"]
    assert game.at(id=following).get("/table")["follows"] == game.id


def test_setups_that_never_end_are_stopped_and_delay_no_ordinary_game(serve, refusal, until):
    server, endless = serve(WAITING_JOBS=2), {"rules": ["endless"]}
    preview = {"url": "/api/preview", "json": {"players": ["Ada"]} | endless}
    with ThreadPoolExecutor(6) as pool:
        jobs = [pool.submit(server.post, **endless) for _ in range(3)]
        jobs += [pool.submit(server.client.post, **preview) for _ in range(3)]
        until(lambda: sum(job.done() for job in jobs) == 2)
        assert server.new().play() == 1
        assert sum(job.done() for job in jobs) == 2
        server.process.terminate()
        assert {refusal(job.result()) for job in jobs} == {(503, "busy")}
    assert refusal(serve(SETUP_SECONDS=0.1).post(**endless)) == (422, "too-big")


def test_a_rule_that_loops_is_refused_at_its_deadline_and_holds_up_no_other(serve, refusal, until):
    server, hasty = serve(), serve(STEP_SECONDS=0.5)
    slow = server.new(rules=["laborious"])
    (gate := server.folder / "step.shut").touch()
    with ThreadPoolExecutor(8) as pool:
        taps = [pool.submit(slow.send, "Ada", step=0) for _ in range(8)]
        until((server.folder / "step.reached").exists)
        assert server.new(rules=["shouting"]).play() == 1
        assert refusal(slow.at(hasty).send("Ada")) == (422, "too-big")
        gate.unlink()
        assert sorted(tap.result().status_code for tap in taps) == [200] + [409] * 7
    assert slow.state["badges"][0]["text"] == "done"

    for path in ("/instructions", "/scene", "/picture"):
        slow.get(path)
    builders = {int(file.suffix[1:]) for file in server.folder.glob("built.in.*")}
    assert builders and server.process.pid not in builders


def test_a_rule_that_loops_in_some_outcome_delays_only_one_scene(serve):
    server = serve(SCENE_SECONDS=1)
    game = server.new(players=["Ada"], board={"squares": 20}, rules=["bottomless", "pick"])
    game.play()
    (falls := server.folder / "falls").touch()  # From now on, a move past square 2 never ends.
    assert len(game.get("/scene")["scene"]["choices"]) > 1
    falls.write_text("")
    assert game.get("/scene")["scene"]["due"] == "Ada to choose"
    assert falls.read_text() == ""
    assert game.play() == 2


def test_a_game_whose_plugin_is_gone_can_be_watched_and_says_what_it_needs(server, serve):
    game = server.new(rules=["pit"]).at(serve("--database", server.database))
    assert game.get("/events") and game.get("/scene")
    assert "--plugin FILE" in game.send("Ada").json()["message"]


def test_a_slow_step_of_built_in_rules_is_stopped_too(serve, refusal):
    snakes = [[head, head - 5] for head in range(990, 15, -5)]
    board = {"squares": 1000, "snakes": snakes, "ladders": [[foot, 990] for foot in range(2, 8)]}
    game = serve(STEP_SECONDS=0).new(board=board, rules=["slither", "chain"])
    assert refusal(game.send("Ada")) == (422, "too-big")


def test_the_limits_on_games_steps_and_watchers(serve, refusal, until, query):
    server = serve(GAMES=3, NEW_GAMES=2, STEPS=1, WATCHERS=3, WATCHERS_OF_A_GAME=2)
    game, other = server.new(), server.new()
    assert refusal(server.post()) == (429, "too-fast")
    query(server.database, "UPDATE games SET made = made - 601")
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


def test_a_game_s_bytes_are_limited_and_a_long_log_is_sent_a_little_at_a_time(serve, refusal):
    game = serve(GAME_BYTES=5000, BACKLOG_BYTES=500).new(**LONG)
    while (sent := game.send(game.state["current"])).is_success:
        pass
    assert refusal(sent) == (422, "too-big")
    assert "5,000 bytes" in sent.json()["message"]
    with game.server.client.stream("GET", f"{game.path}/events") as response:
        chunks = list(response.iter_raw())
    assert sl.Game.from_events(json.loads(b"".join(chunks))["events"]).step == game.step > 5
    assert max(map(len, chunks[2:])) <= 501


@pytest.mark.skipif(sys.platform == "win32", reason="it has no such limit")
def test_with_few_file_descriptors_it_turns_watchers_away_and_plays_on(serve, refusal):
    few = "import resource; resource.setrlimit(resource.RLIMIT_NOFILE, (128, 128))"
    server = serve(before=few, WATCHERS_OF_A_GAME=900)
    game = server.new(rules=["shouting"])
    with contextlib.ExitStack() as stack:
        statuses = [stack.enter_context(game.stream())[0].status_code for _ in range(66)]
        assert statuses == [200] * 64 + [429] * 2
        assert game.play() == 1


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
def test_ctrl_c_stops_it_quietly_whatever_is_under_way(serve, until, refusal):
    server = serve()
    game = server.new(players=[bot("slow"), "Ada"], rules=["pick"])
    looping, locked_out = server.new(rules=["laborious"]), server.new()
    (server.folder / "step.shut").touch()
    with (
        ThreadPoolExecutor() as pool,
        game.stream() as (_, messages),
        server.connect() as db,
        socket.create_connection(("127.0.0.1", server.port)) as stalled,
    ):
        head = "POST /api/games HTTP/1.1", "Host: localhost", "Content-Type: application/json"
        stalled.sendall("\r\n".join([*head, "Content-Length: 9", "", "{"]).encode())
        sent = [pool.submit(looping.send, "Ada")]
        for gate in ("choice", "step"):
            until((server.folder / f"{gate}.reached").exists)
        db.execute("BEGIN IMMEDIATE")
        body = json.dumps({"step": 0, "command": {"type": "Roll"}}).encode()
        begun = threading.Event()

        def slowly():
            yield body
            begun.set()

        roll = {"content": slowly(), "headers": {"Content-Type": "application/json"}}
        sent.append(pool.submit(locked_out.ask, "POST", "/commands", by="Ada", **roll))
        begun.wait()
        assert locked_out.step == 0
        assert server.interrupt() == 0
        assert [message["step"] for message in messages] == [0, 1]
        assert [refusal(each.result()) for each in sent] == [(503, "busy"), (503, "not-stored")]
    assert (server.folder / "errors").read_text() == ""


def test_one_app_serves_through_several_lifespans_and_with_none(tmp_path):
    app = create_app(tmp_path / "games")

    async def ask(lifespan, method, path, body=None):
        client = httpx.AsyncClient(transport=httpx.ASGITransport(app), base_url="http://localhost")
        async with lifespan(app), client:
            return (await client.request(method, path, json=body)).raise_for_status().json()

    own, none = app.router.lifespan_context, contextlib.nullcontext
    made = asyncio.run(ask(own, "POST", "/api/games", {"players": ["Ada", "Ben"]}))
    path = f"/api/games/{made['id']}"
    asyncio.run(ask(own, "POST", f"{path}/seats", {"name": "Ada"}))
    asyncio.run(ask(none, "POST", f"{path}/seats", {"name": "Ben"}))
    assert asyncio.run(ask(none, "GET", f"{path}/table"))["taken"] == ["Ada", "Ben"]


OUTER = """
import socket, sys, uvicorn
import snakeladder
from starlette.applications import Starlette
from starlette.routing import Mount
from snakeladder.frontends.web import create_app

snakeladder.load_plugin(sys.argv[2])
outer = Starlette(routes=[Mount("/{club}/play", create_app(sys.argv[1]))])
listener = socket.create_server(("127.0.0.1", 0))
print(listener.getsockname()[1], flush=True)
uvicorn.Server(uvicorn.Config(outer, log_level="warning")).run([listener])
"""


def test_it_works_mounted_in_a_script_that_does_not_run_its_lifespan(
    tmp_path, until, client_of, house_plugin
):
    (script := tmp_path / "outer.py").write_text(OUTER)
    command = sys.executable, script, tmp_path / "games", house_plugin
    with (
        subprocess.Popen(command, stdout=subprocess.PIPE) as outer,
        contextlib.ExitStack() as stack,
    ):
        stack.callback(outer.kill)
        base = f"http://127.0.0.1:{int(outer.stdout.readline())}/attic/play"
        client = stack.enter_context(client_of(base))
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


def test_by_default_it_keeps_to_this_machine_and_the_user_s_folder(folder, client_of):
    command = sys.executable, "-c", AUDITED, "serve", "--port", "0"
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            bound, invitation = server.stdout.readline(), server.stdout.readline()
            with client_of(invitation.split()[1]) as client:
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


def test_the_commands_say_what_is_wrong(snakeladder):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        said = snakeladder("serve", "--port", taken.getsockname()[1], fails=True).stderr
    assert "try another --port" in said
    assert "like https://" in snakeladder("serve", "--port", 0, "--url", "x", fails=True).stderr
    without = "import sys; sys.modules.update(starlette=None, httpx=None, uvicorn=None)"
    for command in (["serve"], ["join", "http://127.0.0.1:1/games/x"]):
        assert '".[online]"' in snakeladder(*command, before=without, fails=True).stderr
