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
    print(*odds.chances(game), odds.hindsight(game).turning_point, "numpy" in sys.modules)
"""


def test_the_analysis_runs_in_another_process_unless_a_rule_cannot_be_sent(root):
    command = [sys.executable, "-c", PROGRAM, root / "docs/examples/unlucky.py"]
    said = subprocess.check_output(command, text=True).splitlines()
    assert said == ["33% 67% 1 False", "33% 67% 1 True"]
