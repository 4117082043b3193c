"""Real servers on loopback, and a client that plays at them.

Every run meets the same games, and no time limit is reached unless a test lowers it.
"""

import contextlib
import json
import os
import re
import signal
import sqlite3
import subprocess
import sys
import time

import httpx
import pytest

PATIENCE = 120
"""Seconds after which a test gives up. Only a failing test waits that long."""
LIMITS = {
    "COMPUTER_PACE_SECONDS": 0,
    "NEW_GAMES": 10_000,
    "AWAY_SECONDS": 3600,
    "SETUP_SECONDS": 3600,
    "SCENE_SECONDS": 3600,
    "CHANCES_SECONDS": 3600,
    "STEP_SECONDS": 3600,
    "CHOICE_SECONDS": 3600,
    "LOCK_SECONDS": 3600,
}
PLUGIN = """
import os
import secrets
import time
from pathlib import Path

import attrs

import snakeladder as sl

HERE = Path(__file__).parent

# Seeds are drawn in the server's workers, each of which loads this file.
secrets.randbits = lambda bits: 1_234_567_890_123 + (HERE / "another.seed").exists()


def wait_at(gate):
    (HERE / f"{gate}.reached").touch()
    while not (HERE / f"{gate}.open").exists():
        time.sleep(0.02)


@sl.hookimpl
def computers():
    return {"slow": lambda state, rules: wait_at("choice") or 0, "broken": lambda *_: 1 / 0}


@attrs.frozen
class Endless:
    name = "endless"

    @sl.hookimpl
    def begin_level(self):
        while True:
            time.sleep(1)


@attrs.frozen
class Laborious:
    name = "laborious"

    def __attrs_post_init__(self):
        (HERE / f"built.in.{os.getpid()}").touch()

    @sl.hookimpl
    def after_move(self, player):
        if (HERE / "step.shut").exists():
            (HERE / "step.reached").touch()
            while (HERE / "step.shut").exists():
                time.sleep(0.02)
        return [sl.Badged(player, "done")]


@attrs.frozen
class Bottomless:
    name = "bottomless"

    @sl.hookimpl
    def after_move(self, state, player):
        if (HERE / "falls").exists() and state.player(player).square > 2:
            (HERE / "falls").write_text(player)
            time.sleep(3600)
        return []


@attrs.frozen
class Shouting:
    '''<script>document.title = "broken into"</script>'''

    name = "shouting"
    title = "<img src=x id=smuggled>"

    @sl.hookimpl
    def begin_level(self, state):
        words = "</script><i id=smuggled>"
        return [sl.Noted(words), sl.Marked(5, "<b", words), sl.Badged(state.names[0], words)]
"""


def _until(condition):
    deadline = time.monotonic() + PATIENCE
    while not (found := condition()):
        assert time.monotonic() < deadline, "it did not happen in time"
        time.sleep(0.02)
    return found


@pytest.fixture
def until():
    """Wait for a function to give something true, and return that."""
    return _until


def _client(url, **options):
    """It keeps no connection, since a server may close an idle one just as it is used again."""
    limits = httpx.Limits(max_keepalive_connections=0)
    return httpx.Client(base_url=url, timeout=PATIENCE, limits=limits, trust_env=False, **options)


@pytest.fixture
def client_of():
    """Make an HTTP client for an address."""
    return _client


def _connect(database):
    return contextlib.closing(sqlite3.connect(database, timeout=PATIENCE))


@pytest.fixture
def query():
    """Run one SQL statement on a database, and return its rows."""

    def run(database, sql, *values):
        with _connect(database) as db, db:
            return db.execute(sql, values).fetchall()

    return run


def _plugin_in(folder):
    if not (plugin := folder / "house.py").exists():
        plugin.write_text(PLUGIN)
    return plugin


@pytest.fixture
def house_plugin(tmp_path):
    """The file that fixes the seeds, for a server that a test starts in its own way."""
    return _plugin_in(tmp_path)


class Server:
    """`snakeladder serve` in a process of its own, with any limits changed."""

    def __init__(self, folder, *arguments, before="", port=0, **limits):
        self.folder, self.port = folder, port
        self.database = folder / "games.sqlite3"
        limits = LIMITS | limits
        program = (
            f"{before}\nimport signal; signal.signal(signal.SIGINT, signal.default_int_handler)\n"
            f"from snakeladder.frontends.web import _limits; vars(_limits).update({limits})\n"
            "from snakeladder.frontends.app import main; main()"
        )
        options = "--database", self.database, "--plugin", _plugin_in(folder), *arguments
        self._command = sys.executable, "-c", program, "serve", *options
        self.start()

    def start(self):
        with (self.folder / "errors").open("a") as errors:
            command = *self._command, "--port", str(self.port)
            self.process = subprocess.Popen(
                command, stdout=subprocess.PIPE, stderr=errors, text=True
            )
        self.said = self.process.stdout.readline()
        self.port = self.port or int(re.search(r"127\.0\.0\.1:(\d+)", self.said)[1])
        self.url = f"http://127.0.0.1:{self.port}"
        self.client = _client(self.url)

    def kill(self):
        with self.process:
            self.process.kill()

    def interrupt(self, number=signal.SIGINT):
        self.process.send_signal(number)
        return self.process.wait(PATIENCE)

    def close(self):
        self.kill()
        self.client.close()
        assert "Traceback" not in (self.folder / "errors").read_text()

    def connect(self):
        return _connect(self.database)

    @contextlib.contextmanager
    def another_seed(self):
        """Meanwhile, new games and boards get a seed that is not the usual one."""
        (flag := self.folder / "another.seed").touch()
        try:
            yield
        finally:
            flag.unlink()

    def post(self, **setup):
        return self.client.post("/api/games", json={"players": ["Ada", "Ben"]} | setup)

    def game(self, link):
        """A game that someone else made."""
        return Game(self, link.rpartition("/")[2], link, None)

    def new(self, *, sit=True, **setup):
        """A game in the listed order, with every person seated."""
        made = self.post(**{"order": "listed"} | setup)
        assert made.status_code == 201, made.text
        game = Game(self, **made.json())
        for player in game.state["players"] if sit else ():
            if not player["computer"]:
                game.sit(player["name"])
        return game


class Game:
    def __init__(self, server, id, link, host_token):
        self.server, self.id, self.link = server, id, link
        self.path, self.tokens = f"/api/games/{id}", {"host": host_token}

    def at(self, server=None, id=None):
        """This game through another server, or another game with these tokens."""
        other = Game(server or self.server, id or self.id, self.link, None)
        other.tokens = self.tokens
        return other

    def ask(self, method, path="", *, by=None, headers=(), **more):
        bearer = {"Authorization": f"Bearer {self.tokens.get(by, by)}"} if by else {}
        headers = bearer | dict(headers)
        return self.server.client.request(method, self.path + path, headers=headers, **more)

    def get(self, path="", **query):
        return self.ask("GET", path, params=query).raise_for_status().json()

    @property
    def state(self):
        return self.get()["state"]

    @property
    def step(self):
        return self.get()["step"]

    def sit(self, name, **more):
        taken = self.ask("POST", "/seats", json={"name": name, **more})
        if taken.is_success:
            self.tokens[name] = taken.json()["token"]
        return taken

    def send(self, by, kind="Roll", *, step=None, headers=(), **fields):
        body = {"step": self.step if step is None else step, "command": {"type": kind, **fields}}
        return self.ask("POST", "/commands", by=by, headers=headers, json=body)

    def reseat(self, by, player, computer=None):
        """At whichever step the game is."""
        command = {"type": "Reseat", "player": player, "computer": computer}
        return self.ask("POST", "/commands", by=by, json={"command": command})

    def play(self):
        """One step, by whoever is up."""
        state = self.state
        command = {"kind": "Choose", "index": 0} if state["choices"] else {}
        return self.send(state["current"], **command).raise_for_status().json()["step"]

    def finish(self):
        while not self.state["over"]:
            self.play()

    @contextlib.contextmanager
    def stream(self, path="/events", headers=()):
        """Gives the response, and the data of its messages one by one."""
        headers = {"Accept": "text/event-stream", **dict(headers)}
        with self.server.client.stream("GET", self.path + path, headers=headers) as response:
            lines = (line for line in response.iter_lines() if line.startswith("data: "))
            yield response, (json.loads(line[6:]) for line in lines)


@pytest.fixture(scope="session")
def server(tmp_path_factory, root):
    """One for all the tests that leave it running. It offers the example plugin too."""
    example = root / "docs/examples/snakeladder-pit/snakeladder_pit.py"
    shared = Server(tmp_path_factory.mktemp("server"), "--plugin", os.fspath(example))
    with contextlib.closing(shared):
        yield shared


@pytest.fixture
def serve(tmp_path):
    """Start servers of the test's own, all on one database."""
    with contextlib.ExitStack() as stack:
        yield lambda *arguments, **limits: stack.enter_context(
            contextlib.closing(Server(tmp_path, *arguments, **limits))
        )


class Clock:
    """A time of day that stands still. Servers read it as the size of a file."""

    def __init__(self, file):
        self.file = file
        file.touch()
        self.program = f"import os, time; time.time = lambda: 2e9 + os.path.getsize({str(file)!r})"

    def advance(self, seconds):
        os.truncate(self.file, self.file.stat().st_size + seconds)


@pytest.fixture
def clock(tmp_path):
    """Give its `program` to `serve` as `before`."""
    return Clock(tmp_path / "clock")


@pytest.fixture
def refusal():
    """The status and the code of an error, which must have a message too."""

    def read(response):
        assert response.json().keys() == {"code", "message"}, response.text
        return response.status_code, response.json()["code"]

    return read
