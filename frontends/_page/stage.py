"""The files that draw a game: `stage.html`, with its style sheet and scripts."""

import functools
from importlib import resources
from string import Template


@functools.cache
def files() -> dict[str, str]:
    folder = resources.files(__package__) / "static"
    return {file.name: file.read_text("utf-8") for file in folder.iterdir()}


def page(template: str, **parts: str) -> str:
    """A page with the stage in place of `$stage`, and likewise any other parts."""
    return Template(template).substitute(parts, stage=files()["stage.html"])
