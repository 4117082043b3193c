"""The program without its terminal: keys and time go in, and lines of text come out."""

import contextlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

import attrs

import snakeladder as sl
from snakeladder.storage import Folder

from .._session.phrases import sentence
from .._session.session import Session
from .._session.settings import read_settings, write_settings
from .drawing.canvas import Canvas, Line, wrap
from .drawing.theme import Display, Theme, theme_for, theme_names
from .keys import Key, legend
from .prompt import Prompt

SMALLEST = (60, 14)
_ALWAYS_QUIT = ("c-c", "c-d", "<sigint>")


class Scene:
    """One screen. `draw` only reads it, and only its keys and `tick` change it."""

    def __init__(self, shell: "Shell") -> None:
        self.shell = shell

    def draw(self, canvas: Canvas) -> None:
        """Fill the canvas, which is the window less the row of keys."""
        raise NotImplementedError

    def keys(self) -> Sequence[Key]:
        """What keys do now, those that matter most first."""
        raise NotImplementedError

    def interrupt(self) -> None:
        """A key was pressed, whatever it goes on to do."""

    def tick(self, now: float) -> bool:
        """Let time pass, and return whether anything changed."""
        return False


class Shell:
    """A stack of scenes, under a question or a notice if there is one."""

    def __init__(self, folder: Folder, display: Display) -> None:
        self.folder = folder
        self.display = display
        self.settings = read_settings(folder)
        self.scenes: list[Scene] = []
        self.session: Session | None = None
        """The game that is being played, or was last."""
        self.prompt: Prompt | None = None
        self.notices: list[str] = []
        self.done = False
        self.size = (80, 24)

    @property
    def theme(self) -> Theme:
        return theme_for(self.settings.theme, self.display)

    def blank(self) -> Canvas:
        """The window as a scene has it."""
        return Canvas(self.size[0], self.size[1] - 1, self.theme)

    # What scenes may ask for.

    def open(self, scene: Scene) -> None:
        self.scenes.append(scene)

    def back(self) -> None:
        self.scenes.pop()

    def home(self) -> None:
        """Go back to the first scene, and let go of the game's files."""
        del self.scenes[1:]
        if self.session:
            self.session.close()

    def ask(self, prompt: Prompt) -> None:
        self.prompt = prompt

    def tell(self, *notices: object) -> None:
        """Show these until the next key."""
        self.notices += map(sentence, notices)

    def remember(self, **changes: Any) -> None:
        """Change settings, for this run even if they cannot be stored."""
        self.settings = attrs.evolve(self.settings, **changes)
        with self._refusals_told():
            write_settings(self.folder, self.settings)

    def toggle(self, setting: str, title: str) -> Callable[[], None]:
        """An action that turns a setting on or off."""

        def action() -> None:
            value = not getattr(self.settings, setting)
            self.tell(f"{title}: {'on' if value else 'off'}")
            self.remember(**{setting: value})

        return action

    def next_theme(self) -> None:
        names = theme_names()
        self.remember(theme=names[(names.index(self.theme.name) + 1) % len(names)])

    def quit(self) -> None:
        self.done = True

    # What the terminal asks for.

    def keys(self) -> list[Key]:
        if self.prompt:
            return self._prompt_keys(self.prompt)
        return [
            *self.scenes[-1].keys(),
            Key("t", "Theme", self.next_theme, listed=False),
            Key("q", "Quit", self.quit),
        ]

    def _prompt_keys(self, prompt: Prompt) -> list[Key]:
        def cancel() -> None:
            self.prompt = None

        def accept() -> None:
            prompt.accept(prompt.text)
            if self.prompt is prompt:
                cancel()

        leave = Key("c-c" if prompt.takes("q") else "q", "Quit", self.quit)
        if prompt.yes_or_no:
            return [Key("y", "Yes", accept), Key("n escape", "No", cancel), leave]
        return [Key("enter", "OK", accept), Key("escape", "Cancel", cancel), leave]

    def press(self, key: str) -> None:
        """Act on a character, or on a key's name such as `enter`."""
        name = "space" if key == " " else key.lower()
        action = next((k.action for k in self.keys() if name in k.names.split()), None)
        self.notices = []
        self.scenes[-1].interrupt()
        with self._refusals_told():
            if key in _ALWAYS_QUIT:
                self.quit()
            elif action:
                action()
            elif self.prompt:
                self.prompt.press(key)

    def paste(self, text: str) -> None:
        """Pasted text can answer a question, but never works the keys."""
        if self.prompt:
            for char in text:
                self.prompt.press(char)

    def tick(self, now: float) -> bool:
        """Let time pass, unless a question is open. Returns whether to redraw."""
        told, changed = len(self.notices), False
        with self._refusals_told():
            changed = not self.prompt and self.scenes[-1].tick(now)
        return changed or len(self.notices) > told

    @contextlib.contextmanager
    def _refusals_told(self) -> Iterator[None]:
        try:
            yield
        except sl.SnakeLadderError as error:
            self.tell(error)
        while self.session and self.session.notices:
            self.tell(self.session.notices.pop(0))

    def frame(self) -> list[Line]:
        """What the window shows."""
        canvas, (width, height) = self.blank(), self.size
        if width < SMALLEST[0] or height < SMALLEST[1]:
            plea = f"Please make the window at least {SMALLEST[0]} by {SMALLEST[1]}."
            canvas.write_lines(0, 0, ([("", line)] for line in wrap(plea, width)))
        else:
            self.scenes[-1].draw(canvas)
            _overlay(canvas, self.notices, self.prompt)
        return [*canvas.lines(), legend(self.keys(), width, self.theme)]


def _overlay(canvas: Canvas, notices: Iterable[str], prompt: Prompt | None) -> None:
    lines = [line for notice in notices for line in wrap(notice, canvas.width - 2)]
    rows: list[Line] = [[("notice", canvas.fit(f" {line}", canvas.width))] for line in lines]
    if prompt:
        rows += prompt.lines(canvas.width)
    canvas.write_lines(0, max(1, canvas.height - len(rows)), rows)
