"""Run a job in a process of its own, where it cannot hold up a key as a thread can.

`multiprocessing` will not do: it would run the script that called `play` all over again.
"""

import atexit
import functools
import os
import pickle
import subprocess
import sys
import threading
from collections.abc import Callable
from concurrent.futures import CancelledError
from typing import Any, TypeVar

_Answer = TypeVar("_Answer")
_PROGRAM = f"import sys; sys.path[:] = sys.argv[1:]; from {__name__} import serve; serve()"
_children: "dict[object, tuple[subprocess.Popen[bytes], threading.Lock]]" = {}
"""Each job keeps its process, and with it whatever it has worked out."""


def in_child_process(job: Callable[..., _Answer], *arguments: object) -> _Answer:
    """Wait for `job(*arguments)`. It runs here after all if they cannot be sent away."""
    return for_child_process(job, *arguments)()


def for_child_process(job: Callable[..., _Answer], *arguments: object) -> Callable[[], _Answer]:
    """Pack them now, and give what does the rest of `in_child_process`."""
    here = functools.partial(job, *arguments)
    try:
        request = pickle.dumps((job, arguments))
    except Exception:  # Pickling can fail in any way that a rule's class can.
        return here
    return lambda: here() if (answer := _ask(job, request)) is None else answer


def _ask(job: object, request: bytes) -> Any:
    kept = None
    try:
        child, lock = kept = _children.get(job) or _children.setdefault(job, _start())
        assert child.stdin
        assert child.stdout
        with lock:
            pickle.dump(request, child.stdin)
            child.stdin.flush()
            return pickle.load(child.stdout)
    except Exception:
        if kept and kept is not _children.get(job):
            raise CancelledError from None
        return None


def abandon(job: object) -> None:
    """Stop the job if its process is at work. Whoever waits for it gets a `CancelledError`."""
    if job in _children and _children[job][1].locked():
        _children.pop(job)[0].kill()


def _start() -> "tuple[subprocess.Popen[bytes], threading.Lock]":
    child = subprocess.Popen(
        [sys.executable, "-c", _PROGRAM, *sys.path],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        # Or NumPy's threads, which the analysis does not need, spin on every core as they start.
        env={"OPENBLAS_NUM_THREADS": "1", **os.environ},
    )
    atexit.register(child.kill)
    return child, threading.Lock()


def serve() -> None:
    """The child's side. It ends when its input does."""
    answers = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # A plugin's `print` must not get in among the answers.
    while True:
        request = pickle.load(sys.stdin.buffer)
        try:
            job, arguments = pickle.loads(request)
        except Exception:
            pickle.dump(None, answers)
        else:
            pickle.dump(job(*arguments), answers)
        answers.flush()
