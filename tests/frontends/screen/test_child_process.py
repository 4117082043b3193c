import subprocess
import sys

PROGRAM = """
import sys, snakeladder as sl
from snakeladder.frontends._screen.background import odds

class Local:
    name = "local"

sl.load_plugin(sys.argv[1])
for rule in ("unlucky", Local):
    game = sl.Game.new(["Ada", "Ben"], sl.Board(3), [rule], "1d2", order="listed").roll(1)
    reviewer = odds.reviewer(game)
    while not (review := reviewer.wait_a_moment(game)):
        pass
    print(*odds.chances(game), review.turning_point, "numpy" in sys.modules)
"""


def test_the_analysis_runs_in_another_process_unless_a_rule_cannot_be_sent(root):
    command = [sys.executable, "-c", PROGRAM, root / "docs/examples/unlucky.py"]
    said = subprocess.check_output(command, text=True).splitlines()
    assert said == ["33% 67% 1 False", "33% 67% 1 True"]


ABANDONING = """
import os, time
from concurrent.futures import ThreadPoolExecutor
from snakeladder.frontends._screen.background.child_process import abandon, in_child_process

endless = "open('begun', 'w'); import time; time.sleep(600)"
with ThreadPoolExecutor() as pool:
    waiting = pool.submit(in_child_process, eval, f"exec({endless!r})")
    while not os.path.exists("begun"):
        time.sleep(0.01)
    abandon(eval)
    print(type(waiting.exception()).__name__)
child = in_child_process(eval, "__import__('os').getpid()")
abandon(eval)
print(child != os.getpid(), child == in_child_process(eval, "__import__('os').getpid()"))
"""


def test_a_job_is_stopped_only_while_it_works_and_can_be_given_again(tmp_path):
    command = [sys.executable, "-c", ABANDONING]
    said = subprocess.check_output(command, text=True, cwd=tmp_path, timeout=60)
    assert said.split() == ["CancelledError", "True", "True"]
