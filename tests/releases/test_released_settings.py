from pathlib import Path

import attrs
import pytest

from snakeladder.frontends._shared.settings import read_settings
from snakeladder.storage import Folder


@pytest.mark.parametrize(
    ("release", "rules"),
    [
        ("1.0.0", {"bounce": {}, "turn-limit": {"turns": "9"}}),
        ("1.1.0", {"bounce": {}, "mines": {"squares": "13+26", "goes": "2"}}),
    ],
)
def test_settings_open_whole(release, rules):
    settings = read_settings(Folder(Path(__file__).with_name(release)))
    setup = settings.last_setup
    assert (settings.theme, settings.animation, settings.chances) == ("night", False, False)
    assert list(map(attrs.astuple, setup.seats)) == [("Åsa", None), ("Bot", "easy")]
    assert (setup.board, setup.snakes, setup.ladders, setup.dice) == ("80", 6, 5, "2d6")
    assert setup.rules == rules
