from pathlib import Path

import attrs

from snakeladder.frontends._shared.settings import read_settings
from snakeladder.storage import Folder


def test_settings_open_whole():
    settings = read_settings(Folder(Path(__file__).with_name("1.0.0")))
    plan = settings.plan
    assert (settings.theme, settings.animation, settings.chances) == ("night", False, False)
    assert list(map(attrs.astuple, plan.seats)) == [("Åsa", None), ("Bot", "easy")]
    assert (plan.board, plan.snakes, plan.ladders, plan.dice) == ("80", 6, 5, "2d6")
    assert plan.rules == {"bounce": {}, "turn-limit": {"turns": "9"}}
