"""Join the shell to a real terminal, through prompt_toolkit."""

import asyncio
import codecs
import contextlib
import errno
import functools
import gc
import locale
import os
import signal
import sys
import time
from collections.abc import Iterator, Sequence
from pathlib import Path

from prompt_toolkit.application import Application
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.keys import Keys
from prompt_toolkit.layout import Layout, UIContent, UIControl, Window
from prompt_toolkit.output import ColorDepth
from prompt_toolkit.styles import DynamicStyle, Style

import snakeladder as sl
from snakeladder.storage import Folder

from .._session.session import Session
from .drawing.canvas import Line, width_of
from .drawing.theme import Display, Theme
from .scenes.play import sit_down, watch
from .scenes.welcome import Welcome
from .shell import Shell

_TICK = 1 / 40
_KEY_NAMES = {"c-m": "enter", "c-j": "enter", "c-h": "backspace", "c-i": "tab"}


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


@functools.cache
def _style(theme: Theme) -> Style:
    # The prefix keeps these apart from the styles that prompt_toolkit has built in.
    return Style([(f"sl-{name}", style) for name, style in theme.styles.items()])


@functools.cache
def _classes(names: str) -> str:
    return " ".join(f"class:sl-{name}" for name in names.split())


def _fragments(line: Line, encoding: str) -> StyleAndTextTuples:
    def printable(char: str) -> str:
        return char if char.encode(encoding, "ignore") else "?" * width_of(char)

    if encoding == "utf-8":
        return [(_classes(names), text) for names, text in line]
    return [(_classes(names), "".join(map(printable, text))) for names, text in line]


class _Picture(UIControl):
    def __init__(self, shell: Shell) -> None:
        self._shell = shell

    def create_content(self, width: int, height: int) -> UIContent:
        shell = self._shell
        shell.size = width, height
        lines = [_fragments(line, shell.display.encoding) for line in shell.frame()]
        return UIContent(lines.__getitem__, len(lines), show_cursor=False)


def _application(shell: Shell) -> Application[None]:
    bindings = KeyBindings()

    @bindings.add(Keys.BracketedPaste)
    def paste(event: KeyPressEvent) -> None:
        shell.paste(event.data)

    @bindings.add(Keys.Any)
    def press(event: KeyPressEvent) -> None:
        key = event.key_sequence[0].key
        name = key.value if isinstance(key, Keys) else key
        shell.press(_KEY_NAMES.get(name, name))
        if shell.done and not event.app.is_done:
            event.app.exit()

    few_colours = None if shell.display.many_colours else ColorDepth.DEPTH_4_BIT
    app: Application[None] = Application(
        Layout(Window(_Picture(shell), style=_classes("page"), always_hide_cursor=True)),
        style=DynamicStyle(lambda: _style(shell.theme)),
        include_default_pygments_style=False,
        key_bindings=bindings,
        full_screen=True,
        color_depth=ColorDepth.from_env() or few_colours,
        max_render_postpone_time=None,
    )
    app.ttimeoutlen = 0.05  # Or Escape would take half a second to be told from an arrow key.
    return app


async def _keep_time(shell: Shell, app: Application[None]) -> None:
    while True:
        if shell.tick(time.monotonic()):
            app.invalidate()
        await asyncio.sleep(_TICK)


@contextlib.contextmanager
def _keys_first() -> Iterator[None]:
    """Keep the interpreter from holding up a key.

    A key gives up the GIL at each system call, and would wait 5 ms every time to get it back
    from a computer player that is thinking. And a full garbage collection takes some 40 ms.
    """
    interval, thresholds = sys.getswitchinterval(), gc.get_threshold()
    sys.setswitchinterval(0.0002)
    gc.set_threshold(*thresholds[:2], 1000)
    try:
        yield
    finally:
        sys.setswitchinterval(interval)
        gc.set_threshold(*thresholds)


def _loop_is_running() -> bool:
    """Whether the caller has an asyncio loop, inside which ours cannot run."""
    try:
        asyncio.get_running_loop()
    except RuntimeError:
        return False
    return True


def _run(shell: Shell) -> None:
    """Until the player quits, or the terminal goes away."""
    app = _application(shell)

    def start() -> None:
        app.create_background_task(_keep_time(shell, app))
        # Signals can be caught only on POSIX, and in the main thread.
        with contextlib.suppress(NotImplementedError, RuntimeError, ValueError):
            if signal.getsignal(signal.SIGTERM) == signal.SIG_DFL:
                asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, app.exit)

    try:
        with _keys_first(), contextlib.suppress(EOFError, KeyboardInterrupt):
            app.run(start, in_thread=_loop_is_running())
    except OSError as error:
        if error.errno != errno.EIO:
            raise
        # The terminal has hung up, so what is still buffered for it must go elsewhere.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    finally:
        shell.home()


@contextlib.contextmanager
def _opening(folder: Folder) -> Iterator[Shell]:
    """A shell at its welcome screen, which runs once the block has led it where it should be."""
    sl.variants()  # A broken plugin is reported now, not over the screen.
    shell = Shell(folder, _display())
    shell.open(Welcome(shell))
    yield shell
    _run(shell)
    if shell.session:
        farewell = shell.session.leave()
        with contextlib.suppress(OSError):
            print(farewell, file=sys.stderr)


def welcome(folder: Folder) -> None:
    with _opening(folder):
        pass


def play(session: Session) -> sl.Game:
    """Returns the game as it was left, also if it was taken up again from the menu."""
    with _opening(session.folder) as shell:
        sit_down(shell, session)
    last = shell.session or session
    return last.game if last.game.setup == session.game.setup else session.game


def replay(folder: Folder, game: sl.Game, source: Path, notices: Sequence[str]) -> None:
    with _opening(folder) as shell:
        watch(shell, game, source)
        shell.tell(*notices)
