"""The command that puts a game on paper."""

from pathlib import Path

import click

from .._page.printing import print_page
from .._shared.setup import Setup
from .files import OUTPUT, write_page
from .options import SetupCommand, setup_options


@click.command("print", cls=SetupCommand)
@setup_options()
@click.option("--out", type=OUTPUT, required=True, help="The page to write, such as game.html.")
def print_game(setup: Setup, out: Path) -> None:
    """Write a page to print: the board, the rules, and any questions and answers."""
    # Any other name may be a slip, such as that of the game file itself.
    if out.suffix.lower() not in (".html", ".htm"):
        raise click.UsageError(
            "--out names an HTML page, such as game.html. A browser can then save it as a PDF"
        )
    write_page(out, print_page(setup), "print it")


COMMANDS = (print_game,)
