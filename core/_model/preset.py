"""A ready-made setup."""

import attrs

from .values import line_of_text


@attrs.frozen
class Preset:
    """A setup but for its players. `board`, `rules` and `dice` are as `Game.new` takes them."""

    title: str = attrs.field(converter=line_of_text)
    text: str = attrs.field(converter=line_of_text)
    """A sentence on whom or what it suits."""
    board: str = "starter"
    rules: tuple[str, ...] = attrs.field(default=(), converter=tuple[str, ...])
    dice: str = "1d6"
