import pytest


@pytest.fixture(autouse=True)
def _small_samples(monkeypatch):
    """Each test allows for the margin that it is given, so it need not wait for a narrow one."""
    for name, steps in [("_odds", 8_000), ("_review", 4_000), ("_sampled.learning", 3_000)]:
        monkeypatch.setattr(f"snakeladder.analysis.{name}._STEPS", steps)
