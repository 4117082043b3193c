import pytest

SMALL_SAMPLES = {
    "_advice._STEPS": 2_000,
    "_chances._STEPS": 2_000,
    "_odds._STEPS": 8_000,
    "_odds._STEPS_WITH_QUESTIONS": 1_000,
    "_review._STEPS": 4_000,
    "_sampled.learning._STEPS": 3_000,
}


@pytest.fixture(autouse=True)
def _small_samples(monkeypatch):
    """Each test allows for the margin that it is given, so it need not wait for a narrow one."""
    for name, steps in SMALL_SAMPLES.items():
        monkeypatch.setattr(f"snakeladder.analysis.{name}", steps)
