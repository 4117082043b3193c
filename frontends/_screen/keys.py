"""Keys as a table, from which come both their bindings and the row that lists them."""

from collections.abc import Callable, Sequence

import attrs
from prompt_toolkit.filters import Condition
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent

from .controls import Live, now
from .drawing.canvas import Line, line_width
from .drawing.theme import Theme

Action = Callable[[], object]
_CAPTIONS = {"escape": "Esc", "c-c": "Ctrl-C", "delete": "Del"}


@attrs.frozen
class Key:
    """`names` are prompt_toolkit's, parted by spaces. The key works only `when` that is true.

    The row of keys shows those that work and have a label, if they are `listed`.
    """

    names: str
    label: Live[str]
    action: Action
    listed: Live[bool] = True
    caption: Live[str] = ""
    """What to call it, or the name of a glyph, if its first name will not do."""
    when: Callable[[], bool] = lambda: True

    def button(self, theme: Theme) -> Line:
        """`[U] Undo`, which can be clicked."""
        first, caption = self.names.partition(" ")[0], now(self.caption)
        called = theme.glyphs.get(caption, caption) or _CAPTIONS.get(first, first.capitalize())
        return [(f"key @{first}", f"[{called}]"), (f"@{first}", f" {now(self.label)}")]


def bound(keys: Sequence[Key], act: Callable[[Action], None]) -> KeyBindings:
    """Letters work in either case. Of two keys of one name, the first that works is taken."""
    bindings = KeyBindings()
    for key in reversed(keys):

        def press(_: KeyPressEvent, key: Key = key) -> None:
            act(key.action)

        for name in key.names.split():
            for spelling in {name, name.upper()} if len(name) == 1 else {name}:
                bindings.add(spelling, filter=Condition(key.when))(press)
    return bindings


def legend(keys: Sequence[Key], width: int, theme: Theme) -> Line:
    """As many keys as fit, and always the one for help and the last, which quits."""
    shown = [key for key in keys if now(key.label) and now(key.listed)]
    spare = [index for index, key in enumerate(shown[:-1]) if not key.names.startswith("?")]
    buttons = [key.button(theme) for key in shown]
    while spare and sum(line_width(button) + 2 for button in buttons) > width + 1:
        del buttons[spare.pop()]
    return [span for button in buttons for span in (("", " "), *button, ("", " "))]
