"""Join the shell to a real terminal, through prompt_toolkit."""

import asyncio
import codecs
import contextlib
import errno
import locale
import os
import signal
import sys
import time
from collections.abc import Iterator, Sequence

from prompt_toolkit.application import Application
from prompt_toolkit.output import ColorDepth

import snakeladder as sl
from snakeladder.storage import Folder

from .._shared.replay import Replay
from .._shared.sitting import Sitting, leave_all
from .application import application
from .background.worker import end_processes
from .drawing.theme import Display
from .editor.scene import edit
from .scenes.play import sit_down, watch
from .shell import Shell
from .welcome import Welcome

_TICK = 1 / 40


def _display() -> Display:
    term, encoding = os.environ.get("TERM", ""), codecs.lookup(sys.stdout.encoding).name
    if sys.platform == "win32":
        return Display()
    # Python writes UTF-8 in the C locale, but the terminal has not said that it can read it.
    # For LANG=C it even sets LC_CTYPE itself, to this very value.
    coerced = os.environ.get("LC_CTYPE") == "C.UTF-8" and not os.environ.get("LC_ALL")
    plain_c = coerced and os.environ.get("LANG") in ("C", "POSIX")
    if encoding == "utf-8" and (plain_c or "utf" not in locale.getencoding().lower()):
        encoding = "ascii"
    poor = term in ("linux", "ansi", "xterm", "screen") or term.startswith("vt")
    poor = poor or term.endswith(("-color", "-16color"))
    depth = ColorDepth.from_env()
    if depth is None:
        many_colours = not poor or bool(os.environ.get("COLORTERM"))
    else:
        many_colours = depth in (ColorDepth.DEPTH_8_BIT, ColorDepth.DEPTH_24_BIT)
    # The Linux console's fonts have no braille.
    return Display(encoding, encoding == "utf-8" and term != "linux", many_colours)


async def _keep_time(shell: Shell, app: Application[None]) -> None:
    while True:
        if shell.tick(time.monotonic()):
            app.invalidate()
        await asyncio.sleep(_TICK)


def _loop_is_running() -> bool:
    """Whether the caller has an asyncio loop, inside which ours cannot run."""
    try:
        asyncio.get_running_loop()
    except RuntimeError:
        return False
    return True


def _run(shell: Shell) -> None:
    """Until the player quits, or the terminal goes away."""
    app = application(shell)

    def start() -> None:
        app.create_background_task(_keep_time(shell, app))
        # Signals can be caught only on POSIX, and in the main thread.
        with contextlib.suppress(NotImplementedError, RuntimeError, ValueError):
            if signal.getsignal(signal.SIGTERM) == signal.SIG_DFL:
                asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, app.exit)

    try:
        with contextlib.suppress(EOFError, KeyboardInterrupt):
            app.run(start, in_thread=_loop_is_running())
    except OSError as error:
        if error.errno != errno.EIO:
            raise
        # The terminal has hung up, so what is still buffered for it must go elsewhere.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    finally:
        if shell.session:
            shell.session.close()
        end_processes()


@contextlib.contextmanager
def opening(folder: Folder) -> Iterator[Shell]:
    """A shell at its welcome screen, which runs once the block has led it where it should be."""
    sl.variants()  # A broken plugin is reported now, not over the screen.
    shell = Shell(folder, _display())
    shell.open(Welcome(shell))
    yield shell
    _run(shell)
    if farewell := leave_all(shell.sittings):
        with contextlib.suppress(OSError):
            print(farewell, file=sys.stderr)


def welcome(folder: Folder) -> None:
    with opening(folder):
        pass


def play(session: Sitting) -> sl.Game:
    """Returns the game as it was left, also if it was taken up again from the menu."""
    with opening(session.folder) as shell:
        sit_down(shell, session)
    last = shell.session or session
    return last.game if last.game.setup == session.game.setup else session.game


def replay(replay: Replay, notices: Sequence[str]) -> None:
    with opening(replay.folder) as shell:
        watch(shell, replay)
        shell.tell(*notices)


def editor(folder: Folder, source: str | None) -> None:
    with opening(folder) as shell:
        edit(shell, source)
