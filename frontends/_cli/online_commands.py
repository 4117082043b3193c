"""The commands for playing together: serve and join."""

from pathlib import Path

import click

from snakeladder.storage import Folder

from .. import _launch, _online
from .files import FILE
from .play_commands import plain_option


def _require(*libraries: str) -> None:
    try:
        _online.require(*libraries)
    except ImportError as error:
        raise click.ClickException(str(error)) from None


@click.command()
@click.option(
    "--host",
    default="127.0.0.1",
    show_default=True,
    help="Where to listen. With 0.0.0.0, other devices can join.",
)
@click.option("--port", type=click.IntRange(0, 65535), default=8000, show_default=True)
@click.option("--database", type=FILE, help="Keep the games in this file.")
@click.option("--url", help="The address that players use, as behind a reverse proxy.")
def serve(host: str, port: int, database: Path | None, url: str | None) -> None:
    """Host games for phones, browsers and terminals."""
    _require("starlette", "uvicorn", "segno", "ifaddr")
    from ..web import _serve

    _serve.serve(database or Folder().path / "online.sqlite3", host, port, url, click.echo)


@click.command()
@click.argument("link")
@click.option("--seat", multiple=True, metavar="NAME", help="Take this seat. Repeatable.")
@click.option("--watch", is_flag=True, help="Take no seat.")
@plain_option
def join(link: str, seat: tuple[str, ...], watch: bool, plain: bool) -> None:
    """Take a seat in a game that someone hosts."""
    _require("httpx")
    from .._join.guest import Guest

    if seat and watch:
        raise click.UsageError("give --seat or --watch, not both")
    _launch.sit_down(Guest(Folder(), link, seat, watch=watch), plain=plain)


COMMANDS = (serve, join)
