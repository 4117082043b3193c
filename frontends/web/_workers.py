"""Jobs that may take long, each in a process that is ended if it takes too long.

A thread could not be stopped, and would slow every game while it ran. `multiprocessing` would run
the script that made the app all over again.
"""

import asyncio
import contextlib
import os
import pickle
import signal
import subprocess
import sys
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, BinaryIO, TypeVar

import snakeladder as sl

from ._errors import Refusal

_Answer = TypeVar("_Answer")
_PROGRAM = f"import sys; sys.path[:] = sys.argv[1:]; from {__name__} import work; work()"


class Workers:
    """Up to `count` processes, each started when it is first needed.

    `doing` says what for, as in "setting up this game". A job has so many `seconds`, and is refused
    if `queue` others are waiting.
    """

    def __init__(self, doing: str, *, count: int, seconds: float, queue: int = sys.maxsize) -> None:
        self._doing, self._seconds, self._room = doing, seconds, queue
        self._threads = ThreadPoolExecutor(count)
        self._all: set[subprocess.Popen[bytes]] = set()
        self._idle: list[subprocess.Popen[bytes]] = []
        self._starting = threading.Lock()

    async def run(self, job: Callable[[], _Answer]) -> _Answer:
        """The answer of a job that can be pickled."""
        if not self._room:
            raise Refusal("the server is busy: try again in a moment", code="busy")
        self._room -= 1
        try:
            answer: _Answer = await asyncio.wrap_future(self._threads.submit(self._ask, job))
        finally:
            self._room += 1
        if isinstance(answer, Exception):
            raise answer
        return answer

    def close(self) -> None:
        self._threads.shutdown(wait=False, cancel_futures=True)
        for process in list(self._all):
            process.kill()
        self._threads.shutdown()
        for process in list(self._all):
            self._bury(process)

    def _ask(self, job: object) -> Any:
        process = self._process()
        assert process.stdin and process.stdout
        deadline = threading.Timer(self._seconds, process.kill)
        deadline.start()
        try:
            pickle.dump((sl.plugin_files(), pickle.dumps(job)), process.stdin)
            process.stdin.flush()
            answer = pickle.load(process.stdout)
        except (EOFError, OSError, pickle.UnpicklingError):
            self._bury(process)
            limit = f"more than {self._seconds:g} seconds, or more memory than there is"
            return Refusal(f"{self._doing} takes {limit}", code="too-big")
        finally:
            deadline.cancel()
        self._idle.append(process)
        return answer

    def _process(self) -> "subprocess.Popen[bytes]":
        """The one that was used last, which may remember what it worked out, or else a new one."""
        with self._starting:
            while self._idle:
                if (process := self._idle.pop()).poll() is None:
                    return process
                self._bury(process)
            command = [sys.executable, "-c", _PROGRAM, *sys.path]
            # In a session of its own, it does not hear the Ctrl-C that is meant for the server.
            process = subprocess.Popen(
                command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, start_new_session=True
            )
            self._all.add(process)
            return process

    def _bury(self, process: "subprocess.Popen[bytes]") -> None:
        self._all.discard(process)
        with contextlib.suppress(OSError), process:
            process.kill()


def work() -> None:
    """A worker's life. It ends when its input does, even in mid-job, so it dies with the server."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    answers = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # A plugin's `print` must not get in among the answers.
    with contextlib.suppress(EOFError):
        while True:
            request = pickle.load(sys.stdin.buffer)
            threading.Thread(target=_answer, args=(answers, *request)).start()
    os._exit(0)


def _answer(answers: BinaryIO, plugins: tuple[str, ...], job: bytes) -> None:
    try:
        for file in plugins:
            if file not in sl.plugin_files():
                sl.load_plugin(file)
        answer = pickle.dumps(pickle.loads(job)())
    except sl.SnakeLadderError as error:
        answer = pickle.dumps(error)
    except Exception as error:
        answer = pickle.dumps(sl.RuleError(f"it went wrong: {error!r}"))
    answers.write(answer)
    answers.flush()
