"""The routes, as a client in any language meets them."""

import json
import re

import jsonschema
import pytest

import snakeladder as sl

SHORT = {"board": {"squares": 12, "snakes": [[10, 4]], "ladders": [[3, 8]]}, "rules": ["overshoot"]}


def test_a_whole_game_is_a_save_that_verifies(server, refusal):
    game = server.new(board=30, rules=["pick", "turn-limit:turns=3"], dice="1d4")
    assert game.link == f"{server.url}/games/{game.id}"
    assert refusal(game.ask("GET", "/save")) == (403, "not-over")
    game.finish()

    saved = sl.loads(game.ask("GET", "/save").text)
    saved.verify()
    assert game.ask("GET", "/save").text == sl.dumps(saved)
    assert game.get() == {"step": saved.step, "state": sl.to_dict(saved.state)}
    assert game.get("/events") == {"step": saved.step, "events": saved.feed()}
    assert game.get("/events", since=3)["events"] == saved.feed(3)
    assert game.get("/events", since=saved.step + 1) == {"step": saved.step, "events": []}
    jsonschema.validate(game.get("/events")["events"][0], sl.json_schema())
    assert refusal(game.send("Ada")) == (422, "game-over")


def test_every_run_of_these_tests_meets_the_same_games(server):
    one, other = (server.new(board=30, rules=["overshoot"], order="roll-off") for _ in range(2))
    one.finish(), other.finish()
    assert one.ask("GET", "/save").text == other.ask("GET", "/save").text


def test_nothing_before_the_end_holds_the_seed(server):
    game = server.new(**SHORT)
    paths = "", "/events", "/table", "/scene", "/picture", "/instructions", "/save", "/qr.svg"
    seen = [game.ask("GET", path).text for path in paths] + [server.client.get(game.link).text]
    with game.stream() as (_, messages):
        seen += [json.dumps(next(messages)), *game.tokens.values()]
    game.finish()
    seed = sl.loads(game.ask("GET", "/save").text).setup.seed
    assert seed > 2**20
    assert [text for text in seen if str(seed) in text or '"seed"' in text] == []


def test_a_stream_tells_the_past_then_each_new_step_and_resumes(server):
    game = server.new()
    game.play()
    with game.stream() as (_, messages):
        follower = sl.Game.from_events(next(messages)["events"]).extend(next(messages)["events"])
        game.play()
        latest = next(messages)
    assert latest["step"] == 2
    assert sl.to_dict(follower.extend(latest["events"]).state) == game.state
    for path, headers in (("/events?since=2", {}), ("/events?since=0", {"Last-Event-ID": "1"})):
        with game.stream(path, headers) as (_, messages):
            assert next(messages) == latest


def test_only_a_seat_s_token_plays_for_it(server, refusal):
    game, other = server.new(), server.new()
    for stranger in (None, "guess", other.tokens["Ada"], other.tokens["host"]):
        assert refusal(game.send(stranger)) == (401, "no-such-token")
    assert refusal(game.send("Ben")) == (403, "out-of-turn")
    assert refusal(game.send("host")) == (403, "not-yours")
    forged = {"step": 0, "command": {"type": "Roll", "by": "Ada"}}
    assert refusal(game.ask("POST", "/commands", by="Ben", json=forged)) == (403, "not-yours")
    assert refusal(game.send("Ben", "Reseat", player="Ada", computer="easy")) == (403, "not-yours")
    assert refusal(game.ask("DELETE", "/seats?name=Ada", by="Ben")) == (403, "not-yours")
    assert refusal(game.sit("Ada")) == (409, "seat-taken")
    assert game.send("Ada").json() == {"step": 1}

    stored = b"".join(file.read_bytes() for file in server.folder.glob("games.sqlite3*"))
    assert game.id.encode() in stored
    assert [token for token in game.tokens.values() if token.encode() in stored] == []


@pytest.mark.parametrize(
    ("command", "expected"),
    [
        ({"step": 1}, (409, "stale-step")),
        ({"step": 10**30}, (409, "stale-step")),
        ({"step": "0"}, (422, "bad-argument")),
        ({"faces": [6]}, (422, "bad-roll")),
        ({"kind": "Choose", "index": 0}, (422, "not-due")),
        ({"kind": "Undo"}, (422, "bad-argument")),
        ({"kind": "Reseeded", "seed": 1}, (422, "bad-argument")),
        ({"kind": "Won", "player": "Ada"}, (422, "bad-argument")),
        ({"kind": "Reseat", "player": "Ada", "computer": "script:x"}, (422, "unknown-name")),
    ],
)
def test_a_bad_command_changes_nothing(server, refusal, command, expected):
    game = server.new()
    assert refusal(game.send("Ada", **command)) == expected
    assert game.step == 0


@pytest.mark.parametrize(
    ("setup", "code"),
    [
        ({"seed": 1}, "bad-argument"),
        ({"players": "Ada"}, "bad-argument"),
        ({"players": []}, "bad-argument"),
        ({"players": ["Ada", "Ada"]}, "bad-argument"),
        ({"players": ["\ud800"]}, "bad-argument"),
        ({"players": [7]}, "bad-argument"),
        ({"players": [{"name": "Bot", "computer": "script:x"}]}, "unknown-name"),
        ({"players": list("ABCDEFGHIJKLMNOPQ")}, "too-big"),
        ({"board": "core/_model/boards/classic.toml"}, "unknown-name"),
        ({"board": True}, "bad-argument"),
        ({"board": 1001}, "too-big"),
        ({"board": {"squares": 1001}}, "too-big"),
        ({"board": {"squares": 20, "snakes": [[3, 9]]}}, "bad-board"),
        ({"board": {"squares": 20, "snakes": [[{}, []], 3]}}, "bad-board"),
        ({"board": {"squares": 20}, "dice": "2d6"}, "stuck"),
        ({"dice": "11d6"}, "too-big"),
        ({"dice": {"faces": 101}}, "too-big"),
        ({"dice": {"weights": [[]]}}, "bad-argument"),
        ({"rules": [{}]}, "bad-argument"),
        ({"rules": ["bounce", "overshoot"]}, "refused"),
        ({"order": "mine"}, "bad-argument"),
    ],
)
def test_a_bad_setup_is_refused(server, refusal, setup, code):
    body, headers = json.dumps({"players": ["Ada"]} | setup), {"Content-Type": "application/json"}
    assert refusal(server.client.post("/api/games", content=body, headers=headers)) == (422, code)


def test_a_request_that_makes_no_sense_gets_an_error_of_the_same_form(server, refusal):
    def post(content):
        headers = {"Content-Type": "application/json"}
        return refusal(server.client.post("/api/games", content=content, headers=headers))

    assert post("{") == post(b"\xff") == post("[" * 60_000) == (400, "bad-json")
    assert post(" " * 9_000_000) == post(iter([b" " * 5_000_000] * 2)) == (413, "body-too-big")
    game = server.new()
    assert refusal(game.ask("GET", "/events?since=-1")) == (400, "bad-query")
    assert refusal(game.ask("GET", "/scene?step=9")) == (404, "no-such-step")
    stepless = game.ask("POST", "/commands", by="Ada", json={"command": {"type": "Roll"}})
    assert refusal(stepless) == (422, "bad-argument")
    assert refusal(game.ask("POST", "/seats", json=" " * 70_000)) == (413, "body-too-big")
    assert refusal(game.sit("Nobody")) == (422, "unknown-name")
    assert refusal(game.ask("PUT")) == (405, "method-not-allowed")
    assert refusal(server.client.get("/static/game.html")) == (404, "not-found")


def test_every_route_is_documented_and_knows_a_missing_game(server, refusal, root):
    from snakeladder.frontends.web import _app

    manual = (root / "docs/protocol.md").read_text("utf-8")
    bodies = {"commands": {"step": 0, "command": {"type": "Roll"}}, "seats": {"name": "Ada"}}
    for route in [route for route in _app.ROUTES if "/api/" in route]:
        assert re.search(f"`{route.replace('{game}', 'ID')}[`?]", manual), route
        method, path = route.format(game="none").split()
        if "none" in path:
            body, bearer = bodies.get(path.split("/")[-1]), {"Authorization": "Bearer x"}
            response = server.client.request(method, path, json=body, headers=bearer)
            assert refusal(response) == (404, "no-such-game"), route
    assert server.client.get("/games/none").status_code == 404


def test_a_rematch_keeps_everyone_seated_and_is_made_once(server, refusal):
    game = server.new(**SHORT)
    assert refusal(game.ask("POST", "/rematch", by="Ada")) == (403, "not-over")
    game.finish()
    assert refusal(game.ask("POST", "/rematch", by="guess")) == (401, "no-such-token")
    with game.stream("/table") as (_, tables):
        assert next(tables)["rematch"] is None
        with server.another_seed():
            made = game.ask("POST", "/rematch", by="Ben").json()
        assert next(tables)["rematch"] == made["id"]
    assert game.ask("POST", "/rematch", by="host", json={}).json() == made
    changed = game.ask("POST", "/rematch", by="host", json={"board": 50})
    assert refusal(changed) == (422, "bad-argument")
    again = game.at(id=made["id"])
    assert (game.get("/table")["follows"], again.get("/table")["follows"]) == (None, game.id)
    again.finish()
    first, second = (sl.loads(each.ask("GET", "/save").text).setup for each in (game, again))
    assert (first.board, first.rules) == (second.board, second.rules)
    assert first.seed != second.seed
    names = {each.ask("GET", "/save").headers["content-disposition"] for each in (game, again)}
    assert len(names) == 2


def test_only_the_host_deletes_a_game_and_its_streams_end(server, refusal):
    other, game = server.new(), server.new()
    assert refusal(game.ask("DELETE", by="Ada")) == (403, "not-yours")
    with game.stream("/table") as (_, tables), other.stream("/events?since=1") as (_, steps):
        next(tables)
        game.ask("DELETE", by="host").raise_for_status()
        assert list(tables) == []
        assert other.play() == next(steps)["step"]
    assert refusal(game.ask("GET")) == (404, "no-such-game")


def test_win_chances_follow_the_game(server):
    from snakeladder.analysis import win_chances

    game = server.new(**SHORT)
    for step in range(2):
        exact = win_chances(sl.from_dict(game.state, sl.State), SHORT["rules"]).win_chance
        found = game.get("/chances")
        assert (found["step"], found["exact"]) == (step, True)
        assert found["chances"] == pytest.approx(exact)
        assert game.get("/chances", quick=1)["players"].keys() == {"Ada", "Ben"}
        game.play()


def test_another_site_can_make_neither_games_nor_moves(server, refusal):
    game, setup = server.new(), {"players": ["Ada"]}
    for headers in (
        {"Origin": "https://elsewhere.example"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site"},
    ):
        made = server.client.post("/api/games", json=setup, headers=headers)
        assert refusal(made) == refusal(game.send("Ada", headers=headers)) == (403, "cross-site")
        assert "access-control-allow-origin" not in made.headers
    as_a_form = {"content": json.dumps(setup), "headers": {"Content-Type": "text/plain"}}
    assert refusal(server.client.post("/api/games", **as_a_form)) == (415, "not-json")
    assert game.send("Ada", headers={"Origin": server.url}).is_success


def test_it_answers_only_to_names_that_no_stranger_can_have(server, refusal):
    def visit(host):
        return server.client.get("/", headers={"Host": host})

    for host in ("localhost:8000", "192.168.1.9", "[::1]:80", "attic", "Attic.local:8000"):
        assert "default-src 'none'" in visit(host).headers["content-security-policy"]
        assert visit(host).is_success
    for host in ("elsewhere.example", "localhost.elsewhere.example", "a@localhost", "a/b", ""):
        assert refusal(visit(host)) == (403, "foreign-host")
    too_long = server.new().ask("GET", "/qr.svg", headers={"Host": "a" * 5000})
    assert refusal(too_long) == (403, "foreign-host")
