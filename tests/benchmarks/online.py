"""The server on loopback: how soon steps reach their watchers, and what a step costs."""

import asyncio
import base64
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

GAMES, STEPS = 200, 10
PLUGIN = """
from snakeladder import hookimpl

class Harmless:
    name = "harmless"

    @hookimpl
    def after_move(self):
        return None

class Looping:
    name = "looping"

    @hookimpl
    def after_move(self):
        while True:
            pass
"""


@contextlib.contextmanager
def serving():
    with tempfile.TemporaryDirectory() as folder:
        (plugin := Path(folder, "rules.py")).write_text(PLUGIN)
        options = "--port=0", "--database", Path(folder, "games"), "--plugin", plugin
        command = sys.executable, "-m", "snakeladder", "serve", *options
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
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
    """The one seat of a game that is too long to end."""

    @classmethod
    async def begin(cls, port, **setup):
        self = cls()
        self.connection, self.step = await Connection.to(port), 0
        setup |= {"players": ["Ada"], "board": {"squares": 1000}}
        self.path = f"/api/games/{(await self.connection.post('/api/games', setup))['id']}"
        self.token = (await self.connection.post(f"{self.path}/seats", {"name": "Ada"}))["token"]
        return self

    async def play(self, kind="Roll", **fields):
        """Returns the milliseconds that it took."""
        began, body = time.perf_counter(), {"step": self.step, "command": {"type": kind, **fields}}
        self.step = (await self.connection.post(f"{self.path}/commands", body, self.token))["step"]
        return 1000 * (time.perf_counter() - began)


async def cost_of_a_step(port):
    for name, rules in {"built-in rules": ["capture"], "a plugin's rule": ["harmless"]}.items():
        player = await Player.begin(port, rules=rules)
        steps = [await player.play() for _ in range(100)]
        print(f"A step with {name}: {statistics.median(steps):.1f} ms")
    for size in (20, 2000):
        deck = "\n".join(["Question,Answer,Wrong", *(f"Is it {n}?,yes,no" for n in range(size))])
        upload = {"name": "deck.csv", "data": base64.b64encode(deck.encode()).decode()}
        player = await Player.begin(port, questions=upload, rules=["questions:ask=every-go"])
        goes = [await player.play() + await player.play("Choose", index=0) for _ in range(50)]
        print(f"A step with {size:,} questions: {statistics.median(goes) / 2:.1f} ms")


async def latency(port, *, looping):
    """Each game has two watchers, and a step about once a second, timed from its command."""
    sent, waits, luck = {}, [], random.Random(1)
    players = [await Player.begin(port) for _ in range(GAMES)]
    if looping:
        stalled = asyncio.create_task((await Player.begin(port, rules=["looping"])).play())

    async def watch(player, connection):
        for step in range(1, STEPS + 1):
            await connection.reader.readuntil(f"id: {step}\n".encode())
            waits.append(1000 * (time.perf_counter() - sent[player, step]))

    async def play(player):
        player.connection = await Connection.to(port)  # The first has been idle for too long.
        for step in range(1, STEPS + 1):
            await asyncio.sleep(luck.uniform(0, 2))
            sent[player, step] = time.perf_counter()
            await player.play()

    async with asyncio.TaskGroup() as group:
        for player in players * 2:
            connection = await Connection.to(port)
            await connection.send(
                f"GET {player.path}/events?since=1", ["Accept: text/event-stream"]
            )
            group.create_task(watch(player, connection))
        for player in players:
            group.create_task(play(player))
    if looping:
        assert stalled.cancel(), "the rule did not loop throughout"
    cuts = statistics.quantiles(waits, n=20)
    games = f"{GAMES} games, while another's rule loops" if looping else f"{GAMES} games"
    print(f"{games}: half of the steps arrive in {cuts[9]:.0f} ms, and 95% in {cuts[18]:.0f} ms")


def main():
    with serving() as port:
        asyncio.run(cost_of_a_step(port))
    for looping in (False, True):
        with serving() as port:
            asyncio.run(latency(port, looping=looping))


if __name__ == "__main__":
    main()
