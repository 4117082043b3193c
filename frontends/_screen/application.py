"""The prompt_toolkit application around a shell: its layout, its keys and its style."""

import functools

from prompt_toolkit import key_binding as kb
from prompt_toolkit.application import Application, get_app
from prompt_toolkit.filters import Condition, has_selection
from prompt_toolkit.keys import Keys
from prompt_toolkit.layout import DynamicContainer, Float, FloatContainer, HSplit, Layout, VSplit
from prompt_toolkit.output import ColorDepth
from prompt_toolkit.styles import DynamicStyle, Style

from .controls import classes
from .drawing.canvas import Line, line_width, styled, wrap
from .drawing.theme import Theme
from .keys import Key, bound, legend
from .shell import Shell

SMALLEST = (60, 14)
_ANSWER = 20
"""The least room for an answer, beside the last line of its question."""


def application(shell: Shell) -> Application[None]:
    keys = shell.text(lambda width, _: [legend(shell.keys(), width, shell.theme)], height=1)
    few_colours = None if shell.display.many_colours else ColorDepth.DEPTH_4_BIT
    app: Application[None] = Application(
        Layout(HSplit([_body(shell), keys], style=classes("page")), focused_element=keys),
        style=DynamicStyle(lambda: _style(shell.theme)),
        include_default_pygments_style=False,
        key_bindings=_bindings(shell),
        full_screen=True,
        color_depth=ColorDepth.from_env() or few_colours,
        mouse_support=True,
        enable_page_navigation_bindings=False,
        max_render_postpone_time=None,
    )
    # By default it waits over a second after Escape, in case that begins an arrow key or Alt.
    app.ttimeoutlen, app.timeoutlen = 0.05, 0.01

    def follow(_: object) -> None:
        app.layout.current_window = shell.prompt.field if shell.prompt else keys
        if shell.done and app.is_running and not app.is_done:
            app.exit()

    app.before_render += follow
    app.key_processor.after_key_press += follow
    return app


@functools.cache
def _style(theme: Theme) -> Style:
    return Style([(f"sl-{name}", style) for name, style in theme.styles.items()])


def _body(shell: Shell) -> FloatContainer:
    """The scene, with the notices and the question floating over its foot."""

    def ask_for_room(width: int, _: int) -> list[Line]:
        words = f"Please make the window at least {SMALLEST[0]} by {SMALLEST[1]}."
        return styled(words, width)

    def fits() -> bool:
        rows, columns = get_app().output.get_size()
        return columns >= SMALLEST[0] and rows >= SMALLEST[1]

    def notices(width: int, _: int) -> list[Line]:
        return [[("", f" {line}")] for told in shell.notices for line in wrap(told, width - 2)]

    def question() -> list[Line]:
        width = get_app().output.get_size().columns - _ANSWER
        return [[("", f" {s}")] for s in wrap(shell.prompt.question, width)] if shell.prompt else []

    def last_width() -> int:
        return sum(line_width(line) + 1 for line in question()[-1:])

    too_small, nothing = shell.text(ask_for_room), shell.text(lambda *_: [], height=0)
    above = shell.text(lambda *_: question()[:-1], dont_extend_height=True)
    beside = shell.text(lambda *_: question()[-1:], dont_extend_height=True, width=last_width)
    field = DynamicContainer(lambda: shell.prompt.field if shell.prompt else nothing)
    foot = [
        shell.text(notices, dont_extend_height=True, style=classes("notice")),
        HSplit([above, VSplit([beside, field])], style=classes("card")),
    ]
    scene = DynamicContainer(lambda: shell.layers[-1].container if fits() else too_small)
    return FloatContainer(scene, [Float(HSplit(foot), left=0, right=0, bottom=0, z_index=10)])


def _bindings(shell: Shell) -> kb.KeyBindingsBase:
    asking = Condition(lambda: shell.prompt is not None)
    common = bound([Key("c-c c-d <sigint>", "", shell.quit)], shell.act)

    @common.add("c-j")
    @common.add("escape", "O", "M")  # The keypad's.
    def enter(event: kb.KeyPressEvent) -> None:
        event.key_processor.feed(kb.KeyPress(Keys.Enter), first=True)

    @common.add("escape", Keys.Any, filter=asking)
    @common.add("escape", "left", filter=~asking)
    @common.add("escape", "right", filter=~asking)
    @common.add("escape", "up")
    @common.add("escape", "down")
    @common.add(Keys.Ignore)
    def ignore(_: kb.KeyPressEvent) -> None:
        """Alt with a key sends Escape first, which must not be taken for Escape alone."""

    @common.add("c-u", filter=has_selection)
    @common.add(Keys.BracketedPaste, filter=has_selection)
    def drop_the_suggestion_first(event: kb.KeyPressEvent) -> None:
        event.current_buffer.cut_selection()
        event.key_processor.feed(event.key_sequence[0], first=True)

    return kb.merge_key_bindings(
        [
            kb.DynamicKeyBindings(lambda: None if shell.prompt else shell.layers[-1].bindings),
            kb.ConditionalKeyBindings(bound(shell.prompt_keys(), shell.act), asking),
            common,
        ]
    )
