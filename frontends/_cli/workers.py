"""Worker processes that stop as soon as the command does, however it is stopped."""

import contextlib
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, Future, ProcessPoolExecutor, ThreadPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from typing import Any, TypeVar

import click

_Result = TypeVar("_Result")


@contextlib.contextmanager
def workers(jobs: int | None) -> Iterator[Executor]:
    """A pool whose workers drop whatever they are doing if the block raises."""
    spawn = multiprocessing.get_context("spawn")
    lifeline, our_end = spawn.Pipe(duplex=False)
    processes = ProcessPoolExecutor(jobs, spawn, _start_worker, (lifeline.recv_bytes,))
    relay = _Relay(processes, threads=2 * (jobs or os.cpu_count() or 1))
    others = set(multiprocessing.active_children())
    try:
        with lifeline, our_end, processes, relay:
            try:
                yield relay
            except BaseException:
                # The lifeline ends a worker even if we are killed, but only once it has started.
                our_end.close()
                for worker in set(multiprocessing.active_children()) - others:
                    worker.kill()
                raise
    except BrokenProcessPool:
        raise click.ClickException("a worker process died, perhaps for lack of memory") from None


class _Relay(ThreadPoolExecutor):
    """Hands work to the processes from threads of its own.

    A process pool hangs or prints tracebacks if a signal interrupts it while it starts a worker,
    or if a worker dies while a task is being cancelled. Neither reaches it through these threads.
    """

    def __init__(self, processes: Executor, threads: int) -> None:
        super().__init__(threads, initializer=_shield_new_workers)
        self._processes = processes

    def submit(self, fn: Callable[..., _Result], /, *args: Any, **kwargs: Any) -> Future[_Result]:
        return super().submit(lambda: self._processes.submit(fn, *args, **kwargs).result())


def _shield_new_workers() -> None:
    """They inherit this, so Ctrl-C spares one that has not yet got as far as `_start_worker`."""
    if sys.platform != "win32":
        signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})


def _start_worker(wait_for_parent: Callable[[], object]) -> None:
    def leave_with_parent() -> None:
        with contextlib.suppress(EOFError, OSError):
            wait_for_parent()
        os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent to report, once.
    threading.Thread(target=leave_with_parent, daemon=True).start()


class _Terminated(SystemExit):
    """Not an `Exception`, which would be blamed on whichever rule it interrupted."""


@contextlib.contextmanager
def tidy_on_sigterm() -> Iterator[None]:
    """Have SIGTERM unwind the block as Ctrl-C does, so that no worker or draft is left."""

    def terminate(number: int, _: object) -> None:
        signal.signal(number, signal.SIG_IGN)
        raise _Terminated(128 + number)

    with contextlib.ExitStack() as stack:
        may_catch = threading.current_thread() is threading.main_thread()
        if may_catch and signal.getsignal(signal.SIGTERM) == signal.SIG_DFL:
            signal.signal(signal.SIGTERM, terminate)
            stack.callback(signal.signal, signal.SIGTERM, signal.SIG_DFL)
        try:
            yield
        except _Terminated:
            click.echo("Terminated.", err=True)
            raise
