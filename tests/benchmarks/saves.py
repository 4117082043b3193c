"""What reads the folder of saves, with 200 finished games in it and with ten times as many."""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from prompt_toolkit.application import create_app_session
from prompt_toolkit.application.current import set_app
from prompt_toolkit.input import DummyInput
from prompt_toolkit.output import DummyOutput

import snakeladder as sl
from snakeladder.frontends._screen.application import application
from snakeladder.frontends._screen.drawing.theme import Display
from snakeladder.frontends._screen.scenes.end import End
from snakeladder.frontends._screen.shell import Shell
from snakeladder.frontends._screen.welcome import Welcome
from snakeladder.frontends._shared.session import Session
from snakeladder.storage import Folder

MAIN = "from snakeladder.frontends.app import main; main()"
SIZES = (200, 2000)


def new_game(seed):
    return sl.Game.new(["Ada", "Ben"], "classic", seed=seed)


def fill(path, games):
    """The one unfinished game is the oldest, so that it is found last."""
    folder = Folder(path)
    sl.save(new_game(-1).roll(), oldest := folder.new_path())
    for seed in range(games):
        folder.new_path().write_text(sl.dumps(new_game(seed).play_out()), "utf-8")
    return oldest


def seconds(work):
    began = time.perf_counter()
    work()
    return time.perf_counter() - began


def command(path, *arguments):
    """From the start of the process to its end."""
    line, env = [sys.executable, "-c", MAIN, *arguments], {**os.environ, "SNAKELADDER_HOME": path}
    quietly = {"input": b"", "capture_output": True}
    return seconds(lambda: subprocess.run(line, env=env, check=True, **quietly))


def frame(shell):
    with create_app_session(DummyInput(), DummyOutput()), set_app(app := application(shell)):
        app.renderer.render(app, app.layout)
    rows = app.renderer.last_rendered_screen.data_buffer.values()
    return "".join(cell.char for row in rows for cell in row.values())


def press(name):
    def go(shell):
        [key] = [key for key in shell.layers[-1].keys if name in key.names.split()]
        shell.act(key.action)

    return go


def screen(path, go, filled_in):
    """Seconds to the screen's first frame, and to the frame that lacks nothing."""
    shell = Shell(Folder(path), Display())
    shell.open(Welcome(shell))
    first = seconds(lambda: (go(shell), frame(shell)))

    def wait():
        while not filled_in(shell):
            time.sleep(1 / 40)

    return first, first + seconds(wait)


def counted(shell):
    shell.tick(0)
    return "..." not in frame(shell)


def listed(shell):
    return not (shell.tick(0) and frame(shell))


def measures(path, games):
    unfinished, copy, ended = fill(path, games), path.with_suffix(".jsonl"), new_game(0).play_out()
    sl.save(sl.load(unfinished), copy)
    found = {"stats": command(str(path), "stats")}
    for name, arguments in (("resume", []), ("resume FILE", [copy])):
        os.utime(unfinished, (0, 0))
        found[name] = command(str(path), "resume", *arguments)
    os.utime(unfinished, (0, 0))
    found["Continue"], _ = screen(path, press("c"), lambda shell: True)
    for name, go, filled_in in (
        ("the Load list", press("l"), listed),
        (
            "the end screen",
            lambda shell: shell.open(End(shell, Session.begin(shell.folder, ended), ())),
            counted,
        ),
    ):
        found[f"{name}, shown"], found[f"{name}, complete"] = screen(path, go, filled_in)
    return found


def main(scratch):
    few, many = (measures(scratch / str(games), games) for games in SIZES)
    for name in few:
        print(
            f"{name}: {few[name]:.2f} s with {SIZES[0]} saves, "
            f"{many[name]:.2f} with {SIZES[1]:,} (x{many[name] / few[name]:.1f})"
        )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
