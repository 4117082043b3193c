"""The one file: crashes, several processes, older releases, and the `hosted` commands."""

import contextlib
import json
import shutil
import signal
import sqlite3
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest

import snakeladder as sl
from snakeladder.frontends.web import create_app

LONG = {"board": {"squares": 1000}, "dice": "1d2"}


@pytest.mark.skipif(sys.platform == "win32", reason="it sends signals")
def test_the_file_alone_holds_every_step_while_it_runs_and_after_any_stop(serve, tmp_path, query):
    server = serve()
    game = server.new(**LONG)

    def last_step_in_a_copy():
        assert [file.name for file in tmp_path.glob("games.*")] == ["games.sqlite3"]
        copy = shutil.copy(server.database, tmp_path / "copy")
        return query(copy, "SELECT max(step) FROM steps")[0][0]

    for number, stop in enumerate([signal.SIGHUP, signal.SIGTERM, signal.SIGKILL]):
        if number:
            server.start()
        assert game.play() == last_step_in_a_copy()
        step = game.play()
        server.interrupt(stop)
        assert last_step_in_a_copy() == step


@pytest.mark.parametrize("left", ["stopped", "killed"])
def test_a_database_of_release_1_1_0_is_taken_over_whole(left, serve, root, tmp_path, query):
    pinned = root / "tests/releases/1.1.0" / left
    for file in pinned.glob("online.sqlite3*"):
        shutil.copy(file, tmp_path / file.name.replace("online", "games"))
    server, games = serve(), {}
    assert not (tmp_path / "games.sqlite3-wal").exists()
    for name, was in json.loads((pinned / "games.json").read_text("utf-8")).items():
        game = games[name] = server.game(was["id"])
        game.tokens = was["tokens"]
        assert game.step == was["step"]
        assert sl.from_dict(game.state, sl.State) == sl.from_dict(was["state"], sl.State)
        for holder in game.tokens:
            own = game.ask("GET", "/seats/own", by=holder).json()
            assert own == {"name": None if holder == "host" else holder}

    assert games["finished"].get("/table")["rematch"] == games["rematch"].id
    assert games["rematch"].get("/table")["follows"] == games["finished"].id
    assert games["joined"].get("/table")["taken"] == ["Åsa"]
    assert [games["under way"].play() for _ in range(10)] == list(range(24, 34))
    games["rematch"].finish()
    for name in ("finished", "rematch"):
        sl.loads(games[name].ask("GET", "/save").text).verify()
    assert games["rematch"].ask("POST", "/rematch", by="Ada").is_success

    create_app(new := tmp_path / "new")
    tables = "SELECT name, sql FROM sqlite_master ORDER BY name"
    assert query(server.database, tables) == query(new, tables)


def test_a_database_that_an_older_server_is_using_is_left_to_it(root, tmp_path, monkeypatch, query):
    monkeypatch.setattr("snakeladder.frontends.web._limits.LOCK_SECONDS", 0)
    file = shutil.copy(root / "tests/releases/1.1.0/stopped/online.sqlite3", tmp_path)
    with contextlib.closing(sqlite3.connect(file)) as older:
        older.execute("SELECT * FROM games").fetchall()
        with pytest.raises(sl.SaveError, match="older server: stop that first"):
            create_app(file)
    assert query(file, "PRAGMA user_version") == [(1,)]


def test_a_snapshot_that_does_not_parse_is_folded_again(server, serve, query):
    game = server.new(players=["Ada"], **LONG)
    for _ in range(11):
        game.play()
    spoil = "UPDATE steps SET state = ? WHERE game = ? AND step = ?"
    query(server.database, spoil, "{", game.id, 0)
    query(server.database, spoil, '{"board": 1}', game.id, 10)
    restarted = game.at(serve("--database", server.database))
    assert restarted.state == game.state
    assert restarted.play() == 12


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


def test_a_restarted_server_knows_every_step_and_a_command_reads_few_of_them(serve, query):
    server = serve()
    game = server.new(players=["Ada"], rules=["pick"], **LONG)
    for _ in range(13):
        game.play()
    scenes = [game.get(f"/scene?step={step}") for step in range(14)]
    restarted = game.at(serve())
    assert [restarted.get(f"/scene?step={step}") for step in range(13, -1, -1)] == scenes[::-1]

    query(server.database, "DELETE FROM steps WHERE step BETWEEN 1 AND 9")
    assert game.at(serve()).play() == 14


def test_a_write_waits_for_a_locked_database_and_holds_up_no_reader(serve):
    server = serve()
    game = server.new(players=["Ada"], **LONG)
    for _ in range(3):
        game.play()
    with server.connect() as db, ThreadPoolExecutor() as pool:
        db.execute("BEGIN IMMEDIATE")
        rolled = pool.submit(game.send, "Ada", step=3)
        assert {game.step for _ in range(30)} == {3}
        assert not rolled.done()
        db.rollback()
        assert rolled.result().json() == {"step": 4}


def test_a_write_that_fails_is_refused_and_may_be_sent_again(serve, refusal):
    server = serve()
    game, other = server.new(), server.new()
    with server.connect() as db, ThreadPoolExecutor() as pool:
        db.execute("CREATE TRIGGER fault BEFORE INSERT ON steps BEGIN SELECT json('{'); END")
        sent = pool.map(lambda each: refusal(each.send("Ada")), [game, other] * 3)
        assert set(sent) == {(503, "not-stored")}
        db.execute("DROP TRIGGER fault")
    assert (game.play(), other.step) == (1, 0)


def test_a_file_that_is_not_its_database_is_left_alone(tmp_path, query):
    create_app(newer := tmp_path / "newer")
    for path, change in (
        (newer, "PRAGMA user_version = 3"),
        (tmp_path / "db", "CREATE TABLE t (c)"),
    ):
        query(path, change)
    (tmp_path / "text").write_text("Dear diary\n" * 99)
    for name, reason in (("newer", "version 3"), ("db", "another program"), ("text", "not a data")):
        before = (tmp_path / name).read_bytes()
        with pytest.raises(sl.SaveError, match=reason):
            create_app(tmp_path / name)
        assert (tmp_path / name).read_bytes() == before


def test_a_database_in_memory_is_refused_and_leaves_no_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(sl.SaveError, match="kept in a file"):
        create_app(":memory:")
    assert not (tmp_path / ":memory:").exists()


def test_whoever_runs_the_server_lists_links_backs_up_and_deletes(serve, snakeladder, refusal):
    server = serve()
    game, doomed = server.new(), server.new(players=["Cleo Doomed"])
    game.play()

    def hosted(*arguments, **more):
        return snakeladder("hosted", *arguments, "--database", server.database, **more)

    first, second = hosted("list").stdout.splitlines()
    assert first.startswith(game.id) and first.endswith("Ada, Ben: step 1, in play")
    assert second.startswith(doomed.id)

    link, _, token = hosted("link", game.id).stdout.strip().partition("#keys=")
    assert link == game.link
    assert game.ask("GET", "/seats/own", by=token).json() == {"name": None}
    assert refusal(game.ask("GET", "/seats/own", by="host")) == (401, "no-such-token")

    hosted("backup", backup := server.folder / "backup")
    assert "cannot take the place" in hosted("backup", server.database, fails=True).stderr
    hosted("delete", doomed.link)
    assert refusal(doomed.ask("GET")) == (404, "no-such-game")
    assert b"Doomed" not in server.database.read_bytes()
    assert "no such game" in hosted("delete", "-hyphen", fails=True).stderr

    restored = serve("--database", backup)
    assert (game.at(restored).play(), doomed.at(restored).play()) == (2, 1)
    assert "no database at" in snakeladder("hosted", "list", fails=True).stderr
