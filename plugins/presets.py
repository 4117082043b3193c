"""The ready-made setups, each of which is a game file in the folder `presets`."""

import tomllib
from importlib import resources

from snakeladder import Preset, hookimpl

_NAMES = ("traditional", "quick", "story", "strategy", "together", "little-ones")


@hookimpl
def presets() -> dict[str, Preset]:
    # `load_preset` checks rules against the registry, which is still being filled at this point.
    files = {name: resources.files(__package__) / "presets" / f"{name}.toml" for name in _NAMES}
    return {name: Preset(**tomllib.loads(file.read_text("utf-8"))) for name, file in files.items()}
