"""The commands for playing together: serve, hosted and join."""

import os
from pathlib import Path

import click

from snakeladder.storage import Folder

from .. import _launch, _online
from .._text import escaped
from .files import FILE, OUTPUT
from .play_commands import plain_option


def _require(*libraries: str) -> None:
    try:
        _online.require(*libraries)
    except ImportError as error:
        raise click.ClickException(str(error)) from None


_database_option = click.option(
    "--database",
    type=FILE,
    default=lambda: os.fspath(Folder().path / "online.sqlite3"),
    help="The file in which the server keeps its games.",
)


@click.command()
@click.option(
    "--host",
    default="127.0.0.1",
    show_default=True,
    help="Where to listen. With 0.0.0.0, other devices can join.",
)
@click.option("--port", type=click.IntRange(0, 65535), default=8000, show_default=True)
@_database_option
@click.option("--url", help="The address that players use, as behind a reverse proxy.")
def serve(host: str, port: int, database: Path, url: str | None) -> None:
    """Host games for phones, browsers and terminals."""
    _require("starlette", "uvicorn", "segno", "ifaddr")
    from ..web import _serve

    _serve.serve(database, host, port, url, click.echo)


@click.group()
def hosted() -> None:
    """Look after the games of your server, which may be running."""
    _require("starlette", "segno")


# An id may begin with a hyphen, and must not be taken for options.
_TAKES_AN_ID = {"ignore_unknown_options": True, "help_option_names": ["--help"]}


@hosted.command("list")
@_database_option
def list_games(database: Path) -> None:
    """List the games, oldest first."""
    from ..web import _hosted

    click.echo("\n".join(_hosted.summaries(database)) or "There are no games.")


@hosted.command("link", context_settings=_TAKES_AN_ID)
@click.argument("game", metavar="ID")
@_database_option
@click.option("--url", help="The server's address, if it is not where `serve` last ran.")
def link_game(game: str, database: Path, url: str | None) -> None:
    """Give a game a new host's link. The old one stops working."""
    from ..web import _hosted

    click.echo(_hosted.new_host_link(database, game, url))
    click.echo("Whoever opens this link is the game's host, so keep it private.", err=True)


@hosted.command("delete", context_settings=_TAKES_AN_ID)
@click.argument("game", metavar="ID")
@_database_option
def delete_game(game: str, database: Path) -> None:
    """Delete a game for good."""
    from ..web import _hosted

    _hosted.delete(database, game)
    click.echo("The game is deleted.")


@hosted.command()
@click.argument("file", type=OUTPUT)
@_database_option
def backup(file: Path, database: Path) -> None:
    """Copy the database, with every game, to a file."""
    from ..web import _hosted

    _hosted.back_up(database, file)
    click.echo(escaped(f"The games are copied to {file}."))


@click.command()
@click.argument("link")
@click.option("--seat", multiple=True, metavar="NAME", help="Take this seat. Repeatable.")
@click.option("--watch", is_flag=True, help="Take no seat.")
@click.option(
    "--private-link", is_flag=True, help="Only print a link that opens your seats on any device."
)
@plain_option
def join(link: str, seat: tuple[str, ...], watch: bool, private_link: bool, plain: bool) -> None:
    """Take a seat in a game that someone hosts."""
    _require("httpx")
    from .._join import tokens
    from .._join.guest import Guest

    if seat and watch:
        raise click.UsageError("give --seat or --watch, not both")
    if private_link:
        click.echo(tokens.private_link(Folder(), link))
    else:
        _launch.sit_down(Guest(Folder(), link, seat, watch=watch), plain=plain)


COMMANDS = (serve, hosted, join)
