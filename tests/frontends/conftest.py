"""Two ways to be a player: at a pseudo-terminal, and at the shell with a clock of one's own."""

import asyncio
import contextlib
import os
import select
import signal
import subprocess
import sys
import time
from pathlib import Path

import pyte
import pytest
from click.testing import CliRunner
from prompt_toolkit.application import create_app_session
from prompt_toolkit.application.current import set_app
from prompt_toolkit.data_structures import Size
from prompt_toolkit.input import DummyInput
from prompt_toolkit.input.vt100_parser import Vt100Parser
from prompt_toolkit.output import DummyOutput
from prompt_toolkit.utils import get_cwidth

import snakeladder as sl
from snakeladder.frontends._screen.application import application
from snakeladder.frontends._screen.background import odds
from snakeladder.frontends._screen.drawing.theme import Display
from snakeladder.frontends._screen.scenes.play import sit_down
from snakeladder.frontends._screen.shell import Shell
from snakeladder.frontends._screen.welcome import Welcome
from snakeladder.frontends._shared.session import Session
from snakeladder.frontends._shared.settings import Settings, write_settings
from snakeladder.frontends.app import _cli
from snakeladder.storage import Folder

MAIN = """
import secrets
secrets.randbits = lambda bits: 1  # The seed of a game that is set up on the screen.
from snakeladder.frontends.app import main
main()
"""
PATIENCE = 60
"""Seconds after which a test gives up. Only a failing test waits that long."""
SEQUENCES = {
    "enter": "\r",
    "space": " ",
    "escape": "\x1b",
    "up": "\x1b[A",
    "down": "\x1b[B",
    "right": "\x1b[C",
    "left": "\x1b[D",
    "home": "\x1b[H",
    "end": "\x1b[F",
    "pageup": "\x1b[5~",
    "pagedown": "\x1b[6~",
    "delete": "\x1b[3~",
    "backspace": "\x7f",
    "tab": "\t",
    "s-tab": "\x1b[Z",
    "f1": "\x1bOP",
    "f5": "\x1b[15~",
    **{f"c-{chr(96 + code)}": chr(code) for code in range(1, 27)},
}


@pytest.fixture(autouse=True, scope="session")
def _children_hear_ctrl_c():
    """A shell starts a job given with `&` with SIGINT ignored, which our children would inherit."""
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, before)


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """An empty folder of saves, which the program uses too. Work is done in the one above it."""
    monkeypatch.setenv("SNAKELADDER_HOME", str(tmp_path / "home"))
    monkeypatch.chdir(tmp_path)
    return Folder()


@pytest.fixture
def run(folder):
    """Runs a command in this process, with these lines typed."""

    def run(*arguments, typed=(), status=0):
        result = CliRunner().invoke(_cli, arguments, "".join(f"{line}\n" for line in typed))
        assert result.exit_code == status, result.output
        return result

    return run


@pytest.fixture
def race():
    """Makes a game in which Ada is first, and wins with real rolls of 3, 1 and 6."""

    def make(*faces, players=("Ada", "Ben"), rules=(), seed=1):
        board = sl.Board(20, snakes={7: 2}, ladders={4: 14})
        game = sl.Game.new(players, board, rules, seed=seed, order="listed")
        for face in faces:
            game = game.roll(face)
        return game

    return make


class Terminal:
    """The real program in a pseudo-terminal, and what that shows."""

    def __init__(self, arguments, size, program, env):
        import pty
        import termios

        self.fd, self.far_end = pty.openpty()
        termios.tcsetwinsize(self.fd, size[::-1])
        self.modes = termios.tcgetattr(self.far_end)
        self.screen = pyte.Screen(*size)
        self.stream = pyte.ByteStream(self.screen)
        self.output = b""
        inherited = {k: v for k, v in os.environ.items() if k not in ("NO_COLOR", "COLORTERM")}
        self.process = subprocess.Popen(
            [sys.executable, "-c", program, *map(str, arguments)],
            env={**inherited, "TERM": "xterm-256color", "LC_ALL": "C.UTF-8", **env},
            **dict.fromkeys(("stdin", "stdout", "stderr"), self.far_end),
        )

    @property
    def text(self):
        rows = (self.screen.buffer[y] for y in range(self.screen.lines))
        return "\n".join("".join(row[x].data for x in range(self.screen.columns)) for row in rows)

    def until(self, condition):
        deadline = time.monotonic() + PATIENCE
        while not condition():
            assert time.monotonic() < deadline, self.text
            self.read(0.02)

    def read(self, seconds):
        while select.select([self.fd], [], [], seconds)[0]:
            self.output += (chunk := os.read(self.fd, 1 << 16))
            self.stream.feed(chunk)
            seconds = 0

    def sees(self, *texts):
        self.until(lambda: all(text in self.text for text in texts))
        return self

    def press(self, *keys):
        os.write(self.fd, "".join(SEQUENCES.get(key, key) for key in keys).encode())
        return self

    def resize(self, columns, lines):
        import termios

        # pyte garbles a frame that is still on its way when the size changes.
        self.sees("Quit").read(0.3)
        self.screen.resize(lines, columns)
        self.screen.cursor_position()
        termios.tcsetwinsize(self.fd, (lines, columns))
        self.process.send_signal(signal.SIGWINCH)
        return self

    def exits_cleanly(self):
        import termios

        self.until(lambda: self.process.poll() is not None)
        self.read(0)
        assert self.process.returncode == 0, self.output.decode()[-2000:]
        assert b"Traceback" not in self.output
        assert termios.tcgetattr(self.far_end) == self.modes
        assert self.output.count(b"\x1b[?1049h") == self.output.count(b"\x1b[?1049l")

    def hang_up(self):
        with Path(os.devnull).open() as nothing:
            os.dup2(nothing.fileno(), self.fd)
        return self.process.wait(PATIENCE)

    def close(self):
        self.process.kill()
        self.process.wait()
        os.close(self.fd)
        os.close(self.far_end)


@pytest.fixture
def terminal(folder):
    """Starts the program, with neither animation nor win chances unless `settings` says so."""
    if sys.platform == "win32":
        pytest.skip("Windows has no pty module")
    with contextlib.ExitStack() as stack:

        def start(*arguments, size=(80, 24), program=MAIN, settings=(), **env):
            if not (folder.path / "settings.json").exists():
                quiet = {"animation": False, "chances": False}
                write_settings(folder, Settings(**{**quiet, **dict(settings)}))
            started = Terminal(arguments, size, program, env)
            return stack.enter_context(contextlib.closing(started))

        yield start


class Pane(DummyOutput):
    def __init__(self, size):
        self.size = size

    def get_size(self):
        return Size(*self.size[::-1])


class Seat:
    """The application in this process. Time passes only when a test says so."""

    def __init__(self, shell, size):
        self.shell = shell
        self.now = 0.0
        self.loop = asyncio.new_event_loop()
        with create_app_session(DummyInput(), Pane(size)):
            self.app = application(shell)
        self.app.timeoutlen = 0
        self.size = size

    def _within(self, action):
        """Do this as the running application would, and let the tasks that it starts finish."""

        async def run():
            with set_app(self.app):
                action()
                await asyncio.gather(*asyncio.all_tasks() - {asyncio.current_task()})

        self.loop.run_until_complete(run())

    def _render(self):
        self.app.render_counter += 1
        self.app.before_render.fire()
        self.app.renderer.render(self.app, self.app.layout)
        self.app.layout.update_parents_relations()

    @property
    def cells(self):
        """Each row as (the theme's styles, character). A wide character is followed by ""."""
        self._within(self._render)
        rows, (width, height) = self.app.renderer.last_rendered_screen.data_buffer, self.size

        def cell(char):
            names = [name[9:] for name in char.style.split() if name.startswith("class:sl-")]
            return " ".join(name for name in names if name != "page"), char.char

        return [[cell(rows[y][x]) for x in range(width)] for y in range(height)]

    @property
    def lines(self):
        self._within(self._render)
        rows, (width, height) = self.app.renderer.last_rendered_screen.data_buffer, self.size
        return ["".join(rows[y][x].char for x in range(width)) for y in range(height)]

    @property
    def text(self):
        return "\n".join(self.lines)

    @property
    def game(self):
        return self.shell.session.game

    def press(self, *keys):
        """Keys by name, characters, or any other bytes that a terminal sends."""
        for key in keys:
            parser = Vt100Parser(self.app.key_processor.feed)
            parser.feed_and_flush(SEQUENCES.get(key, key))
            self._within(self.app.key_processor.process_keys)
        return self

    def click(self, text):
        """On the first character of this text, where it first shows."""
        shown = [(y, line) for y, line in enumerate(self.lines) if text in line]
        assert shown, f"no {text}:\n{self.text}"
        y, line = shown[0]
        return self.click_at(get_cwidth(line[: line.index(text)]), y)

    def click_at(self, x, y, button=0):
        """Buttons 64 and 65 are the wheel."""
        self._within(self._render)
        return self.press(f"\x1b[<{button};{x + 1};{y + 1}M")

    def type(self, text):
        return self.press(*text, "enter")

    def form(self):
        """From the menu to the form of the last game, or of a plain race with no names given."""
        return (
            self.press("n", "c")
            if self.shell.settings.played
            else self.press("n", "enter", "escape")
        )

    def results(self):
        """Let a win be seen, and go on from it."""
        return self.wait(0).wait(2).press("space")

    def point_at(self, label):
        """Move a menu's cursor to the row with this label."""
        self.press("home")
        for _ in range(50):
            if label in self.shell.scene.row.label:
                return self
            self.press("down")
        pytest.fail(f"no row {label}:\n{self.text}")

    def wait(self, seconds):
        self.now += seconds
        self._within(lambda: self.shell.tick(self.now))
        return self

    def until(self, text):
        """Let time pass, and the workers work, until the screen shows this."""
        deadline = time.monotonic() + PATIENCE
        while text not in self.text:
            assert time.monotonic() < deadline, self.text
            self.wait(1)
            time.sleep(0.001)
        return self


@pytest.fixture
def seat(folder, monkeypatch):
    """Opens the shell on its menu, a game or a sitting. It has no analysis of its own."""
    monkeypatch.setattr(odds, "chances", lambda game, quick: {})
    monkeypatch.setattr(odds, "review", lambda game: odds.Hindsight())
    with contextlib.ExitStack() as stack:

        def start(game=None, size=(80, 24), animation=False):
            shell = Shell(folder, Display())
            stack.callback(lambda: shell.session and shell.session.close())
            shell.remember(animation=animation)
            shell.open(Welcome(shell))
            if game:
                sit_down(shell, Session.begin(folder, game) if isinstance(game, sl.Game) else game)
            player = Seat(shell, size)
            stack.callback(player.loop.close)
            return player

        yield start
