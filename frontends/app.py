"""The `snakeladder` command."""

import sys
import warnings
from collections.abc import Sequence

import click

from snakeladder import SnakeLadderError
from snakeladder.storage import Folder

from . import _launch
from ._cli import (
    board_commands,
    game_commands,
    odds_commands,
    offer_commands,
    online_commands,
    play_commands,
    print_commands,
)
from ._cli.options import plugin_option
from ._shared.halts import advised
from ._streams import carry_any_name

__all__ = ["main"]


@click.group(invoke_without_command=True, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="snakeladder")
@plugin_option
@play_commands.plain_option
@click.pass_context
def _cli(context: click.Context, plain: bool) -> None:
    """Snakes and Ladders. With no command, opens the game's welcome menu."""
    if context.invoked_subcommand is None:
        _launch.welcome(Folder(), plain=plain)
    elif plain:
        context.default_map = {context.invoked_subcommand: {"plain": True}}


for _module in (
    play_commands,
    print_commands,
    game_commands,
    board_commands,
    offer_commands,
    odds_commands,
    online_commands,
):
    for _command in _module.COMMANDS:
        _cli.add_command(plugin_option(_command))


def _show_warning(message: Warning | str, *_: object, **__: object) -> None:
    click.echo(f"Warning: {message}", err=True)


def main(arguments: Sequence[str] | None = None) -> None:
    """Run the command line, and exit with its status."""
    carry_any_name()
    with warnings.catch_warnings():
        warnings.simplefilter("default", UserWarning)
        warnings.showwarning = _show_warning
        try:
            # Click would take the player "*" for a pattern. Paths are expanded one by one instead.
            _cli.main(arguments, prog_name="snakeladder", windows_expand_args=False)
        except (SnakeLadderError, OSError) as error:
            click.echo(f"Error: {advised(error)}", err=True)
            sys.exit(1)
