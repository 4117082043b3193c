"""The commands that need the analysis: analyze, simulate and review."""

import click

COMMANDS: tuple[click.Command, ...] = ()
