"""The runner of jobs: slow work, done in processes that can be ended at any moment.

A thread cannot be stopped, and slows its whole process. `multiprocessing` would run the user's
script again in every worker. So the workers are loky's. It can end only a whole executor, so each
worker has an executor to itself.
"""

import contextlib
import functools
import os
import pickle
import signal
import sys
import threading
import weakref
from collections.abc import Callable
from concurrent.futures import (
    BrokenExecutor,
    CancelledError,
    Executor,
    Future,
    InvalidStateError,
    ThreadPoolExecutor,
)
from typing import Any, TypeVar

import snakeladder as sl

_Result = TypeVar("_Result")
_runners: "weakref.WeakSet[JobRunner]" = weakref.WeakSet()


class JobError(sl.SnakeLadderError):
    """A job gave no result. The code is `cannot-send`, `too-slow` or `worker-died`."""


def _cannot_send(error: Exception) -> JobError:
    return JobError(f"it cannot be sent to another process: {error}", code="cannot-send")


class JobRunner(Executor):
    """Runs jobs in up to `workers` processes, each started when it is first needed.

    A job is ended once it has run for `seconds`, or when its future is cancelled. Workers load
    this process's plugin files. What they print goes to standard error, or nowhere if `quiet`.
    """

    def __init__(
        self, workers: int = 1, *, seconds: float | None = None, quiet: bool = False
    ) -> None:
        self._seconds, self._quiet = seconds, quiet
        self._supervisors = ThreadPoolExecutor(workers)
        self._idle: list[_Worker] = []
        self._unfinished: set[Future[Any]] = set()
        _runners.add(self)

    def submit(self, fn: Callable[..., _Result], /, *args: Any, **kwargs: Any) -> Future[_Result]:
        """Queue a job. It is pickled now, so a `JobError` is raised now if it cannot be."""
        # Like loky, it is slow to import, and most commands run no job.
        import cloudpickle  # type: ignore[import-untyped]

        try:
            job = cloudpickle.dumps(functools.partial(fn, *args, **kwargs))
        except Exception as error:  # Pickling can fail in any way that a rule's class can.
            raise _cannot_send(error) from error
        # It is never marked as running, since such a future cannot be cancelled.
        future: Future[_Result] = Future()
        self._unfinished.add(future)
        future.add_done_callback(self._unfinished.discard)
        self._supervisors.submit(self._supervise, future, job)
        return future

    def abandon(self) -> None:
        """Cancel every job that is queued or running. The runner takes new ones afterwards."""
        for future in self._unfinished.copy():
            future.cancel()

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = True) -> None:
        """Abandon all jobs and end all workers. Unlike other executors, it finishes no job."""
        self.abandon()
        self._supervisors.shutdown()
        while self._idle:
            self._idle.pop().kill()

    def _supervise(self, future: Future[Any], job: bytes) -> None:
        with contextlib.suppress(InvalidStateError):  # It has been cancelled.
            try:
                future.set_result(self._run(future, job))
            except BaseException as error:
                future.set_exception(error)

    def _run(self, future: Future[Any], job: bytes) -> Any:
        if future.cancelled():
            raise CancelledError
        worker, outcome = self._start(future, job)
        _wait(worker, outcome, future, self._seconds)
        self._idle.append(worker)
        return outcome.result()

    def _start(self, future: Future[Any], job: bytes) -> tuple["_Worker", Future[Any]]:
        """Give it to the last worker used, which may remember what it needs, or to a new one."""
        with contextlib.suppress(IndexError):
            while worker := self._idle.pop():
                with contextlib.suppress(BrokenExecutor):  # It died while it was idle.
                    return worker, worker.submit(job)
                worker.kill()
        worker = _Worker(self._quiet)
        _wait(worker, worker.started, future, None)  # The time to start is not the job's.
        return worker, worker.submit(job)


def _wait(
    worker: "_Worker", outcome: Future[Any], wanted: Future[Any], seconds: float | None
) -> None:
    """Wait for the `outcome`, or else kill the worker and raise why there is none."""
    over = threading.Event()
    for future in (outcome, wanted):
        future.add_done_callback(lambda _: over.set())
    fault: Exception
    if not over.wait(seconds):
        fault = JobError(f"it takes more than {seconds:g} seconds", code="too-slow")
    elif not outcome.done():
        fault = CancelledError()
    elif isinstance(outcome.exception(), BrokenExecutor):
        fault = JobError("a worker process died, perhaps for lack of memory", code="worker-died")
    else:
        return
    worker.kill()
    raise fault


class _Worker:
    """One process. It ends if its parent does, since that closes the pipe between them."""

    def __init__(self, quiet: bool) -> None:
        from multiprocessing import Pipe, resource_tracker

        import loky  # type: ignore[import-untyped]

        self._pipe = Pipe(duplex=False)
        environment = {
            # NumPy's threads, which the analysis does not need, spin on every core as they start.
            "OPENBLAS_NUM_THREADS": os.environ.get("OPENBLAS_NUM_THREADS", "1"),
            # loky would take a large solved game for a leak, and restart the worker.
            "LOKY_MAX_MEMORY_LEAK_SIZE": "1e15",
        }
        _shield_new_processes()
        self._executor = loky.ProcessPoolExecutor(
            1, initializer=_initialize, initargs=(self._pipe[0].recv_bytes, quiet), env=environment
        )
        if sys.platform != "win32":
            resource_tracker.ensure_running()  # Starting a tracker lifts the shield.
            _shield_new_processes()
        try:
            self.started: Future[Any] = self._executor.submit(sl.plugin_files)
            _shut_down_at_exit()
        except BaseException:  # Both fail if the program has just begun to exit.
            self.kill()
            raise

    def submit(self, job: bytes) -> Future[Any]:
        outcome: Future[Any] = self._executor.submit(_perform, sl.plugin_files(), job)
        return outcome

    def kill(self) -> None:
        self._executor.shutdown(kill_workers=True)
        for end in self._pipe:
            end.close()


def _shield_new_processes() -> None:
    """They inherit this thread's mask, so Ctrl-C and a closed terminal reach only their parent."""
    if sys.platform != "win32":
        signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT, signal.SIGHUP})


@functools.cache
def _shut_down_at_exit() -> None:
    """Python would wait for loky's jobs before it ran an `atexit` function. This runs earlier."""

    def shut_down() -> None:
        for runner in list(_runners):
            runner.shutdown()

    threading._register_atexit(shut_down)  # type: ignore[attr-defined]


# The worker's side.


def _initialize(wait_for_parent: Callable[[], object], quiet: bool) -> None:
    def leave_with_parent() -> None:
        with contextlib.suppress(EOFError, OSError):
            wait_for_parent()
        os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent to report, once.
    threading.Thread(target=leave_with_parent, daemon=True).start()
    if quiet:
        os.dup2(os.open(os.devnull, os.O_WRONLY), 2)
    os.dup2(2, 1)


def _perform(plugin_files: tuple[str, ...], job: bytes) -> Any:
    for file in plugin_files:
        if file not in sl.plugin_files():
            sl.load_plugin(file)
    try:
        function = pickle.loads(job)
    except Exception as error:
        raise _cannot_send(error) from error
    return function()
