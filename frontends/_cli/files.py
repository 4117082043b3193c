"""The files that commands are given, and asking before one is overwritten."""

import contextlib
import sys
from pathlib import Path
from typing import Any

import click

from snakeladder.storage import replacing

from .._shared.paths import expanded
from .._streams import is_terminal
from .._text import escaped


def confirm_overwrite(path: Path) -> None:
    """Ask before replacing a file that holds anything."""
    with contextlib.suppress(OSError):
        if path.is_file() and path.stat().st_size:
            click.confirm(escaped(f"{path} exists. Overwrite it?"), abort=True, err=True)


def write_page(path: Path, page: str, purpose: str) -> None:
    """Write an HTML page, and say what to do with it."""
    with replacing(path) as file:
        file.write(page.encode())
    click.echo(escaped(f"Wrote {path}. Open it in a browser to {purpose}."), err=True)


class _File(click.Path):
    def __init__(self) -> None:
        super().__init__(dir_okay=False, path_type=Path, readable=False)

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        return super().convert(expanded(value), param, ctx)


class _Output(_File):
    """At a terminal, it asks before the file is overwritten. Without one, it does not."""

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        path = super().convert(value, param, ctx)
        if is_terminal(sys.stdin):
            confirm_overwrite(path)
        return path


class _Picture(_Output):
    """A name with no suffix is given one, before anyone is asked about that file."""

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        named = value if Path(value).suffix.strip(".") else f"{value.rstrip('.')}.png"
        return super().convert(named, param, ctx)


FILE = _File()
OUTPUT = _Output()
PICTURE = _Picture()

line_option = click.option(
    "--line", type=int, metavar="N", help="Take this line of a save, as `show` numbers them."
)
