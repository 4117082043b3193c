import os
import signal
import subprocess
import sys
import threading
import time

import pytest

from snakeladder.frontends._shared.jobs import JobError, JobRunner


def wait_for(marker):
    while not marker.exists():
        time.sleep(0.01)


def code_of(future):
    return future.exception().code


def test_a_worker_is_kept_until_its_job_is_abandoned_or_it_dies(tmp_path):
    with JobRunner() as runner:
        first = runner.submit(os.getpid).result()
        assert isinstance(runner.submit(int, "x").exception(), ValueError)
        runner.abandon()
        assert runner.submit(os.getpid).result() == first != os.getpid()

        endless = runner.submit(exec, f"open({str(tmp_path / 'begun')!r}, 'w')\nwhile 1: pass")
        queued = runner.submit(os.getpid)
        wait_for(tmp_path / "begun")
        runner.abandon()
        assert endless.cancelled() and queued.cancelled()
        assert runner.submit(os.getpid).result() != first
        assert code_of(runner.submit(os._exit, 1)) == "worker-died"

        with pytest.raises(JobError, match="cannot be sent"):
            runner.submit(id, threading.Lock())


def test_a_job_is_ended_at_its_deadline():
    with JobRunner(seconds=0.05) as runner:
        assert code_of(runner.submit(exec, "while 1: pass")) == "too-slow"


SCRIPT = """
import sys, time, snakeladder as sl
from snakeladder.frontends._shared.jobs import JobRunner

def loop():
    print("unlucky" in sl.variants(), flush=True)
    while True:
        pass

print("the script runs", file=sys.stderr, flush=True)
assert "loky" not in sys.modules
sl.load_plugin(sys.argv[1])
runner = JobRunner()
runner.submit(loop)
try:
    sys.stdin.read()
except KeyboardInterrupt:
    pass
"""


@pytest.mark.skipif(sys.platform == "win32", reason="needs signals")
@pytest.mark.parametrize("stop", ["exit", "ctrl-c", "kill"])
def test_no_worker_outlives_a_script_that_never_shuts_its_runner_down(stop, root, tmp_path):
    (script := tmp_path / "script.py").write_text(SCRIPT)
    with subprocess.Popen(
        [sys.executable, script, root / "docs/examples/unlucky.py"],
        stdin=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as parent:
        assert [parent.stderr.readline() for _ in range(2)] == ["the script runs\n", "True\n"]
        if stop == "ctrl-c":
            os.killpg(parent.pid, signal.SIGINT)
            parent.wait()
        elif stop == "kill":
            parent.kill()
        # The worker shares the script's output, so this returns only once it has gone too.
        _, said = parent.communicate()
    assert stop == "kill" or (said, parent.returncode) == ("", 0)


def test_a_script_that_exits_while_its_first_worker_starts_says_nothing():
    program = """
import loky, threading, time
from snakeladder.frontends._shared.jobs import JobRunner

submit, starting = loky.ProcessPoolExecutor.submit, threading.Event()

def submit_during_exit(*arguments):
    starting.set()
    while not threading._SHUTTING_DOWN:
        time.sleep(0.01)
    return submit(*arguments)

loky.ProcessPoolExecutor.submit = submit_during_exit
JobRunner().submit(time.sleep, 600)
starting.wait()
"""
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert (done.stderr, done.returncode) == ("", 0)
