"""Scenes, and the shell that stacks them and serves them."""

import contextlib
import functools
from collections.abc import Callable, Iterator, Sequence
from typing import Any

import attrs
from prompt_toolkit.key_binding import KeyBindings
from prompt_toolkit.layout import AnyDimension, Container, Window

import snakeladder as sl
from snakeladder.storage import Folder

from .._shared.phrases import sentence
from .._shared.settings import read_settings, write_settings
from .._shared.sitting import Sitting
from .controls import CanvasWindow, Click, Lines
from .drawing.canvas import Canvas, Line
from .drawing.theme import Display, Theme, theme_for, theme_names
from .keys import Action, Key, bound
from .prompt import Prompt


class Scene:
    """One screen. It has `keys`, and either `draw`s on one canvas or has a `layout` of its own."""

    is_home = False
    """Whether a game that is begun from this scene comes back to it."""

    def __init__(self, shell: "Shell") -> None:
        self.shell = shell

    def keys(self) -> Sequence[Key]:
        """Those that matter most first. It is asked once: `when` says which work at the moment."""
        raise NotImplementedError

    def layout(self) -> Container:
        """The window less the row of keys. It is asked once."""
        return self.shell.picture(self.draw, self.click)

    def draw(self, canvas: Canvas) -> None:
        raise NotImplementedError

    def click(self, click: Click) -> None:
        """The canvas was clicked, on anything but the tag of a key."""

    def interrupt(self) -> None:
        """There was a key or a click, whatever it goes on to do."""

    def tick(self, now: float) -> bool:
        """Let time pass, and return whether anything changed."""
        return False

    def unsaved(self) -> str:
        """What quitting would lose, as in "your changes to the board", so that it asks first."""
        return ""

    def discard(self) -> None:
        """The player has agreed to lose what is `unsaved`."""


@attrs.frozen
class Layer:
    """An open scene, and what it gave when it was asked."""

    scene: Scene
    container: Container
    keys: Sequence[Key]
    bindings: KeyBindings


class Shell:
    """A stack of scenes, under a question or notices if there are any."""

    def __init__(self, folder: Folder, display: Display) -> None:
        self.folder = folder
        self.display = display
        self.settings = read_settings(folder)
        self.layers: list[Layer] = []
        self.sittings: list[Sitting] = []
        """The games that have been played in this run, in order."""
        self.prompt: Prompt | None = None
        self.notices: list[str] = []
        self.done = False
        self._quitting: Prompt | None = None

    @property
    def scene(self) -> Scene:
        return self.layers[-1].scene

    @property
    def session(self) -> Sitting | None:
        """The game that is being played, or was last."""
        return self.sittings[-1] if self.sittings else None

    @property
    def theme(self) -> Theme:
        return theme_for(self.settings.theme, self.display)

    # Windows for a scene's layout. Further arguments are those of prompt_toolkit's `Window`.

    def text(
        self,
        lines: Callable[[int, int], Sequence[Line]],
        click: Callable[[Click], object] = lambda click: None,
        cursor: Callable[[], int] = lambda: 0,
        **window: Any,
    ) -> Window:
        """The lines for a width and a height, scrolled so that the one at `cursor` shows."""
        clicked = functools.partial(self._clicked, click)
        window.setdefault("ignore_content_height", not window.get("dont_extend_height"))
        return Window(Lines(lines, self.display.encoding, clicked, cursor), **window)

    def picture(
        self,
        draw: Callable[[Canvas], object],
        click: Callable[[Click], object] = lambda click: None,
        height: AnyDimension = None,
    ) -> Container:
        """A canvas, drawn afresh whenever the screen is."""

        def paint(width: int, height: int) -> Canvas:
            draw(canvas := Canvas(width, height, self.theme))
            return canvas

        clicked = functools.partial(self._clicked, click)
        return CanvasWindow(paint, self.display.encoding, clicked, height)

    # What scenes may ask for.

    def open(self, scene: Scene) -> None:
        theme = Key("t", "Theme", self.next_theme, listed=False)
        keys = [*scene.keys(), theme, Key("q", "Quit", self.quit)]
        bindings = bound([*keys, Key("<any>", "", lambda: None)], self.act)
        self.layers.append(Layer(scene, scene.layout(), keys, bindings))

    def back(self) -> None:
        self.layers.pop()

    def home(self) -> None:
        """Go back to the menu, or the nearest scene that `is_home`, and let go of the game."""
        while not self.scene.is_home:
            self.back()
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
        with self._errors_shown():
            write_settings(self.folder, self.settings)

    def toggle(self, setting: str, title: str) -> None:
        value = not getattr(self.settings, setting)
        self.tell(f"{title}: {'on' if value else 'off'}")
        self.remember(**{setting: value})

    def next_theme(self) -> None:
        names = theme_names()
        self.remember(theme=names[(names.index(self.theme.name) + 1) % len(names)])

    def quit(self) -> None:
        """It asks first if work would be lost. Quitting again leaves, but discards nothing."""

        def leave(_: str = "") -> None:
            for layer in self.layers:
                layer.scene.discard()
            self.done = True

        if self.prompt and self.prompt is self._quitting:
            self.done = True
        elif lost := next(filter(None, (layer.scene.unsaved() for layer in self.layers)), ""):
            self._quitting = Prompt(f"Quit, and lose {lost}?", leave, yes_or_no=True)
            self.ask(self._quitting)
        else:
            leave()

    # What the application asks for.

    def keys(self) -> list[Key]:
        """Those that work now. Of two that go by one name, that is the first."""
        working: dict[str, Key] = {}
        for key in self.prompt_keys() if self.prompt else self.layers[-1].keys:
            if key.when():
                working.setdefault(key.names.partition(" ")[0], key)
        return list(working.values())

    def prompt_keys(self) -> list[Key]:
        def cancel() -> None:
            self.prompt = None

        def accept() -> None:
            if prompt := self.prompt:
                prompt.accept(prompt.answer.text)
            if self.prompt is prompt:
                cancel()

        def yes_or_no() -> bool:
            return bool(self.prompt and self.prompt.yes_or_no)

        def takes_q() -> bool:
            return bool(self.prompt and self.prompt.takes("q"))

        return [
            Key("y", "Yes", accept, when=yes_or_no),
            Key("n escape", "No", cancel, when=yes_or_no),
            Key("enter", "OK", accept, when=lambda: not yes_or_no()),
            Key("escape", "Cancel", cancel, when=lambda: not yes_or_no()),
            Key("c-c", "Quit", self.quit, when=takes_q),
            Key("q", "Quit", self.quit, when=lambda: not takes_q()),
        ]

    def act(self, action: Action) -> None:
        """Do what a key or a click asks. If it raises a `SnakeLadderError`, that is shown."""
        self.notices = []
        self.scene.interrupt()
        with self._errors_shown():
            action()

    def _clicked(self, otherwise: Callable[[Click], object], click: Click) -> None:
        # The wheel does what the arrows do, unless the scene has keys for it.
        tags = [f"<scroll-{click.tag}>", click.tag] if click.y < 0 else [click.tag]
        if key := next((k for tag in tags for k in self.keys() if tag in k.names.split()), None):
            self.act(key.action)
        elif not self.prompt and click.y >= 0:
            self.act(lambda: otherwise(click))

    def tick(self, now: float) -> bool:
        """Let time pass, unless a question is open. Returns whether to redraw."""
        told, changed = len(self.notices), False
        with self._errors_shown():
            changed = not self.prompt and self.scene.tick(now)
        return changed or len(self.notices) > told

    @contextlib.contextmanager
    def _errors_shown(self) -> Iterator[None]:
        try:
            yield
        except sl.SnakeLadderError as error:
            self.tell(error)
        while self.session and self.session.notices:
            self.tell(self.session.notices.pop(0))
