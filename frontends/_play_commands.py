"""The commands for people at a terminal: play, resume, replay and stats."""

import click


def welcome() -> None:
    """What `snakeladder` does with no command."""
    click.echo(click.get_current_context().get_help())


COMMANDS: tuple[click.Command, ...] = ()
