"""Key bindings as data, and the row that lists them."""

from collections.abc import Callable, Sequence

import attrs

from .drawing.canvas import Line, width_of
from .drawing.theme import Theme

_CAPTIONS = {"escape": "Esc", "c-c": "Ctrl-C", "delete": "Del"}


@attrs.frozen
class Key:
    """`names` are parted by spaces. The row of keys shows those with a label, if `listed`."""

    names: str
    label: str
    action: Callable[[], object]
    listed: bool = True
    caption: str = ""
    """What to call it, or the name of a glyph, if its first name will not do."""

    def called(self, theme: Theme) -> str:
        first = self.names.split()[0]
        given = theme.glyphs.get(self.caption, self.caption)
        return given or _CAPTIONS.get(first, first.capitalize())


def legend(keys: Sequence[Key], width: int, theme: Theme) -> Line:
    """As many keys as fit, and always the last, which quits."""
    entries = [
        (f" [{key.called(theme)}]", f" {key.label} ") for key in keys if key.label and key.listed
    ]
    while len(entries) > 1 and sum(width_of(a + b) for a, b in entries) > width + 1:
        del entries[-2]
    return [span for caption, label in entries for span in (("key", caption), ("", label))]
