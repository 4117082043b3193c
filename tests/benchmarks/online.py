"""The server on loopback: commands a second, and how soon steps reach their watchers."""

import asyncio
import contextlib
import json
import random
import re
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

BARE = """
import sqlite3, sys, socket, uvicorn
from starlette.applications import Starlette
from starlette.responses import JSONResponse
from starlette.routing import Route

db = sqlite3.connect(sys.argv[1])
db.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; CREATE TABLE rows (body)")

async def commit(request):
    body = await request.body()
    with db:
        row = db.execute("INSERT INTO rows VALUES (?)", [body]).lastrowid
    return JSONResponse({"step": row})

listener = socket.create_server(("127.0.0.1", 0))
listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
print(f"127.0.0.1:{listener.getsockname()[1]}", flush=True)
app = Starlette(routes=[Route("/commands", commit, methods=["POST"])])
uvicorn.Server(uvicorn.Config(app, log_level="warning")).run([listener])
"""
BATCH, ROUNDS, CROWD, GAMES = 50, 30, 16, 200
WALLS = [[wall + n, 1] for wall in range(100, 1000, 200) for n in range(5)]
"""Five rows of five snakes. About one pawn in twenty gets past each."""
ENDLESS = {"board": {"squares": 1000, "snakes": WALLS}}


@contextlib.contextmanager
def running(*arguments):
    with subprocess.Popen(
        [sys.executable, *arguments], stdout=subprocess.PIPE, text=True
    ) as server:
        try:
            yield int(re.search(r"127\.0\.0\.1:(\d+)", server.stdout.readline())[1])
        finally:
            server.terminate()


class Connection:
    """HTTP by hand, since a client library would cost as much as the server that it measures."""

    @classmethod
    async def to(cls, port):
        self = cls()
        self.reader, self.writer = await asyncio.open_connection("127.0.0.1", port)
        return self

    async def send(self, line, headers, body=""):
        lines = f"{line} HTTP/1.1", "Host: localhost", f"Content-Length: {len(body)}", *headers
        self.writer.write("\r\n".join([*lines, "", body]).encode())
        head = await self.reader.readuntil(b"\r\n\r\n")
        assert head.startswith(b"HTTP/1.1 20"), head
        return head

    async def post(self, path, body, token=""):
        headers = "Content-Type: application/json", f"Authorization: Bearer {token}".strip()
        head = await self.send(f"POST {path}", headers, json.dumps(body))
        return json.loads(await self.reader.readexactly(int(re.search(rb"length: (\d+)", head)[1])))


class Player:
    """Two seats of a game that is all but endless."""

    def __init__(self, port):
        self.port, self.path, self.step, self.tokens = port, "", 0, ["", ""]

    async def connect(self):
        self.connection = await Connection.to(self.port)
        return self

    async def begin(self, *rules):
        await self.connect()
        post, setup = self.connection.post, {"players": ["A", "B"], "order": "listed", **ENDLESS}
        self.path = f"/api/games/{(await post('/api/games', {**setup, 'rules': rules}))['id']}"
        self.tokens = [(await post(f"{self.path}/seats", {"name": n}))["token"] for n in "AB"]
        return self

    async def roll(self, times=1):
        """Returns the seconds that it took."""
        began = time.perf_counter()
        for _ in range(times):
            body, token = (
                {"step": self.step, "command": {"type": "Roll"}},
                self.tokens[self.step % 2],
            )
            self.step = (await self.connection.post(f"{self.path}/commands", body, token))["step"]
        return time.perf_counter() - began


async def throughput(port, bare_port):
    """They take turns, so that a noisy machine slows them alike."""
    old = await Player(port).begin()
    await old.roll(5000)
    bare, spans = await Player(bare_port).connect(), {}
    for _ in range(ROUNDS):
        young, varied = await Player(port).begin(), await Player(port).begin("bounce", "capture")
        await young.roll(10)
        await varied.roll(10)
        players = {"a bare route": bare, "step 10": young, "step 5,000": old, "variants": varied}
        for name, player in players.items():
            await player.connect()
            spans.setdefault(name, []).append(await player.roll(BATCH))
    rates = {name: BATCH / statistics.median(seconds) for name, seconds in spans.items()}
    for name, rate in rates.items():
        print(f"{name}: {rate:,.0f} commands a second, {rate / rates['a bare route']:.2f} of bare")


async def crowd_throughput(port, bare_port):
    """Many clients at once, each with a game of its own."""
    ours = [await Player(port).begin() for _ in range(CROWD)]
    bare, spans = [Player(bare_port) for _ in range(CROWD)], ([], [])
    for _ in range(ROUNDS // 3):
        for players, seconds in zip((ours, bare), spans, strict=True):
            await asyncio.gather(*(player.connect() for player in players))
            seconds.append(max(await asyncio.gather(*(player.roll(BATCH) for player in players))))
    rate, bare_rate = (CROWD * BATCH / statistics.median(seconds) for seconds in spans)
    print(f"{CROWD} clients, a bare route: {bare_rate:,.0f} commands a second")
    print(f"{CROWD} clients: {rate:,.0f} commands a second, {rate / bare_rate:.2f} of bare")


async def latency(port, watchers_port, steps=10):
    """Each game has two watchers, and a step about once a second, timed from its command."""
    sent, waits, luck = {}, [], random.Random(1)
    players = [await Player(port).begin() for _ in range(GAMES)]

    async def watch(player, connection):
        for step in range(1, steps + 1):
            await connection.reader.readuntil(f"id: {step}\n".encode())
            waits.append(1000 * (time.perf_counter() - sent[player, step]))

    async def play(player):
        await player.connect()
        for step in range(1, steps + 1):
            await asyncio.sleep(luck.uniform(0, 2))
            sent[player, step] = time.perf_counter()
            await player.roll()

    async with asyncio.TaskGroup() as group:
        for player in players * 2:
            connection = await Connection.to(watchers_port)
            await connection.send(
                f"GET {player.path}/events?since=1", ["Accept: text/event-stream"]
            )
            group.create_task(watch(player, connection))
        for player in players:
            group.create_task(play(player))
    cuts = statistics.quantiles(waits, n=20)
    where = "the same server" if port == watchers_port else "a second server"
    print(f"{GAMES} games, watched at {where}: median {cuts[9]:.0f} ms, 95% in {cuts[18]:.0f} ms")


def main():
    with tempfile.TemporaryDirectory() as folder:

        def server(name):
            return running(
                "-m", "snakeladder", "serve", "--port=0", "--database", Path(folder, name)
            )

        with server("one") as port, running("-c", BARE, Path(folder, "bare")) as bare_port:
            asyncio.run(throughput(port, bare_port))
            asyncio.run(crowd_throughput(port, bare_port))
            asyncio.run(latency(port, port))
        with server("two") as port, server("two") as other_port:
            asyncio.run(latency(port, other_port))


if __name__ == "__main__":
    main()
