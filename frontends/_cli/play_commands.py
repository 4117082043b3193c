"""The commands for people at a terminal: play, resume, replay and stats."""

from pathlib import Path

import attrs
import click

import snakeladder as sl
from snakeladder.storage import Damaged, Folder

from .. import _launch
from .._page.replay import replay_page
from .._plain import layout
from .._plain.seats import ask_for_seats
from .._shared.lines import on_line
from .._shared.replay import Replay
from .._shared.session import Session, warnings_into
from .._shared.setup import Setup
from .files import FILE, OUTPUT, confirm_overwrite, line_option, write_page
from .options import SetupCommand, echo_json, json_option, salvage_option, setup_options

plain_option = click.option(
    "--plain", is_flag=True, help="Go line by line, as when there is no terminal."
)


@click.command(cls=SetupCommand)
@setup_options()
@plain_option
@click.option("--save", type=FILE, help="Keep the game in this file too.")
def play(setup: Setup, plain: bool, save: Path | None) -> None:
    """Play a new game."""
    if save:
        confirm_overwrite(save)
    if not setup.seats and (plain or not _launch.has_screen()):
        setup.game()  # A bad option is refused before anyone has typed their name.
        seats = ask_for_seats()
        if seats is None:
            return
        setup = attrs.evolve(setup, seats=seats)
    _launch.sit_down(Session.begin(Folder(), setup.game(), save), plain=plain)


@click.command()
@click.argument("file", type=FILE, required=False)
@plain_option
@line_option
@salvage_option
def resume(file: Path | None, plain: bool, line: int | None, salvage: bool) -> None:
    """Go on with a saved game: by default, the latest unfinished one."""
    folder, notices = Folder(), list[str]()
    if file is None:
        if (latest := folder.unfinished()) is None:
            raise sl.SaveError(
                "there is no unfinished game; start one with `snakeladder play`, "
                "or undo the end of one with `snakeladder resume FILE`",
                code="cannot-read",
            )
        file = latest.path
    with warnings_into(notices):
        game = on_line(sl.load(file, salvage=salvage), line)
    session = (Session.branch if salvage else Session.resume)(folder, game, file)
    session.notices += notices
    _launch.sit_down(session, plain=plain)


@click.command()
@click.argument("file", type=FILE)
@plain_option
@line_option
@salvage_option
@click.option("--html", type=OUTPUT, help="Write it to this file instead, as a page for a browser.")
def replay(file: Path, plain: bool, line: int | None, salvage: bool, html: Path | None) -> None:
    """Step through a saved game."""
    if html:
        game = on_line(sl.load(file, salvage=salvage), line)
        page = replay_page(game.at(game.last_step))
        if html.exists() and html.samefile(file):
            raise click.UsageError("--html would replace the save itself")
        write_page(html, page, "step through the game")
        return
    notices: list[str] = []
    with warnings_into(notices):
        game = sl.load(file, salvage=salvage)
    shown = Replay(Folder(), game, file, salvaged=salvage)
    if line is not None:
        shown.show_line(line)
    _launch.replay(shown, notices, plain=plain)


@click.command()
@json_option
def stats(as_json: bool) -> None:
    """Show each player's wins, losses and total score."""
    folder = Folder()
    for file in folder.files():
        if isinstance(file, Damaged):
            click.echo(f"Warning: left out {file.problem}", err=True)
    if as_json:
        echo_json({"players": [attrs.asdict(career) for career in folder.careers()]})
    else:
        click.echo("\n".join(layout.statistics(folder)))


COMMANDS = (play, resume, replay, stats)
