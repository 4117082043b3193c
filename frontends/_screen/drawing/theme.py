"""The themes of `themes.toml`, fitted to what a terminal can show."""

import functools
import tomllib
from collections.abc import Mapping, Sequence
from importlib import resources
from typing import Any

import attrs


@attrs.frozen(eq=False)
class Theme:
    """A style for each name that the screens use, and the text for each part that they draw."""

    name: str
    styles: Mapping[str, str]
    glyphs: Mapping[str, str]
    curves: bool
    """Whether it has the characters to draw curves with."""
    scenery: Mapping[str, Sequence[str]]

    def shades(self, level: int) -> list[str]:
        """The styles of a level's even squares and of its odd ones."""
        return [f"{name}{(level - 1) % len(self.scenery[name])}" for name in ("dark", "light")]


@attrs.frozen
class Display:
    """What the terminal can do."""

    encoding: str = "utf-8"
    unicode: bool = True
    many_colours: bool = True


@functools.cache
def _data() -> dict[str, Any]:
    return tomllib.loads((resources.files(__package__) / "themes.toml").read_text("utf-8"))


def theme_names() -> list[str]:
    return list(_data()["themes"])


@functools.cache
def theme_for(name: str, display: Display) -> Theme:
    """The theme of that name, or else the first."""
    data = _data()
    name = name if name in data["themes"] else theme_names()[0]
    palette = data["themes"][name]["palette"] if display.many_colours else "sixteen"
    drawing = data["themes"][name if display.unicode else "ascii"]
    scenery = data["sceneries"][palette]
    shades = {f"{name}{n}": f"bg:{c}" for name in scenery for n, c in enumerate(scenery[name])}
    return Theme(
        name,
        styles=data["palettes"]["sixteen"] | data["palettes"][palette] | shades,
        glyphs=data["glyphs"]["ascii"] | data["glyphs"][drawing["glyphs"]],
        curves=drawing["curves"],
        scenery=scenery,
    )
