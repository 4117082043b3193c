"""The tale that `levels` tells, from `story.toml`."""

import functools
import tomllib
from importlib import resources
from typing import Any

import attrs


@attrs.frozen
class Chapter:
    title: str
    story: str
    ending: str


@functools.cache
def _book() -> dict[str, Any]:
    return tomllib.loads((resources.files(__package__) / "story.toml").read_text("utf-8"))


def chapter(level: int) -> Chapter:
    """One that was written for the level, or after those, one that is put together."""
    written, wandering = _book()["chapter"], _book()["wandering"]
    if level <= len(written):
        return Chapter(**written[level - 1])
    (noun, place), (adjective, errand) = (
        parts[(level - len(written) - 1) % len(parts)]
        for parts in (wandering["places"], wandering["errands"])
    )
    story = wandering["story"].format(place=place, errand=errand)
    return Chapter(f"The {adjective} {noun}", story, wandering["ending"])
