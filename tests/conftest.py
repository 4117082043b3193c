import gc
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

import snakeladder as sl
from snakeladder._rules.registry import registry

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")
gc.set_threshold(50_000)  # One process holds many analyses' tables, which are slow to look through.


@pytest.fixture(scope="session")
def root():
    """The checkout."""
    return Path(__file__).parent.parent


@pytest.fixture(autouse=True)
def _private_home(tmp_path, monkeypatch):
    monkeypatch.setenv("SNAKELADDER_HOME", str(tmp_path / "home"))


@pytest.fixture
def own_registry():
    """Forget, after the test, whatever plugins it loads."""
    yield
    registry.cache_clear()


@pytest.fixture
def snakeladder(tmp_path):
    """Run the command line in a process of its own, and require it to succeed or to fail."""

    def run(*arguments, fails=False, before=""):
        program = f"{before}\nfrom snakeladder.frontends.app import main; main()"
        done = subprocess.run(
            [sys.executable, "-X", "utf8", "-c", program, *map(str, arguments)],
            capture_output=True,
            encoding="utf-8",
            cwd=tmp_path,
            input="",
        )
        assert "Traceback" not in done.stderr
        assert bool(done.returncode) == fails, done.stderr
        return done

    return run


@pytest.fixture(scope="session")
def assert_sound():
    """Require what holds of every game, whatever its rules."""

    def check(game):
        assert sl.fold(game.events) == game.state
        loaded = sl.loads(sl.dumps(game), game.rules)
        assert (loaded, loaded.state) == (game, game.state)
        loaded.verify()
        assert all(sentence[-1] in '.!?"' for sentence in game.narrate(range(game.step + 1)))
        if game.state.over:
            assert sorted(game.state.winners + game.state.losers) == sorted(game.state.names)

    return check
