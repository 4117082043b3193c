"""The first screen, to which every other leads back."""

from collections.abc import Sequence

import snakeladder as sl

from .._shared import phrases
from .drawing.canvas import Canvas, styled
from .editor.scene import edit
from .keys import Key
from .scenes import pages
from .scenes.new_game import NewGame
from .scenes.saves import Saves, open_save
from .shell import Scene

_SNAKES = r"""
 ___            _
/ __|_ _  __ _ | |_____ ___        __      __      ____
\__ \ ' \/ _` || / / -_|_-<   \___/  \____/  \____/ o  \_<
|___/_||_\__,_||_\_\___/__/    \___/\______/\__________/
"""
_LADDERS = r"""
                       __       _            _    _
 =================    / _|___  | |   __ _ __| |__| |___ _ _ ___
  |  |  |  |  |  |    > _|_ _| | |__/ _` / _` / _` / -_) '_(_-<
 =================    \_____|  |____\__,_\__,_\__,_\___|_| /__/
"""
_LOGO = [
    (style, line)
    for style, art in (("logo0", _SNAKES), ("logo1", _LADDERS))
    for line in art.strip("\n").splitlines()
]
_MEASURE = 62


class Welcome(Scene):
    is_home = True

    def keys(self) -> Sequence[Key]:
        shell = self.shell

        def instructions() -> None:
            shell.open(pages.Page(shell, "How to play", pages.general_instructions))

        def animation() -> str:
            return f"Animation: {'on' if shell.settings.animation else 'off'}"

        return (
            Key("n enter", "New game", lambda: shell.open(NewGame(shell)), False),
            Key("c", "Continue", self._continue, False),
            Key("l r", "Load or replay", lambda: shell.open(Saves(shell)), False),
            Key("e", "Board editor", lambda: edit(shell), False),
            Key("i ? h", "Instructions", instructions, False),
            Key("s", "Statistics", lambda: shell.open(pages.Statistics(shell)), False),
            Key("t", lambda: f"Theme: {shell.theme.name}", shell.next_theme, False),
            Key("a", animation, lambda: shell.toggle("animation", "Animation"), False),
            Key("q", "Quit", shell.quit, False),
        )

    def _continue(self) -> None:
        if (saved := self.shell.folder.unfinished()) is None:
            raise sl.SaveError(
                "there is no unfinished game. Press N for a new one, or L for a save",
                code="cannot-read",
            )
        open_save(self.shell, saved.path)

    def draw(self, canvas: Canvas) -> None:
        choices, words = self.keys(), styled(phrases.HOW_TO_PLAY, min(_MEASURE, canvas.width - 2))
        rows = (len(choices) + 1) // 2
        height = 2 + len(words) + 1 + rows
        logo = _LOGO if canvas.height >= height + len(_LOGO) and canvas.width > _MEASURE else []
        x = max(1, (canvas.width - _MEASURE) // 2)
        y = (canvas.height - height - len(logo) + 2) // 2
        canvas.write_lines(x, y, ([span] for span in logo))
        y += len(logo) + 1
        canvas.title("Snakes and Ladders")
        canvas.write_lines(x, y, words)
        for index, key in enumerate(choices):
            column, row = divmod(index, rows)
            canvas.write(x + 6 + 28 * column, y + 1 + len(words) + row, *key.button(canvas.theme))
