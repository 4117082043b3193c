"""The commands that need the analysis: analyze, simulate and review."""

import codecs
import contextlib
import csv
import itertools
import os
import signal
import sys
import tempfile
import threading
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import click

import snakeladder as sl
from snakeladder.storage import replacing

from .._shared.jobs import JobRunner
from .._shared.lines import on_line
from .._shared.setup import Setup
from .._streams import is_terminal
from .._text import escaped
from .files import FILE, OUTPUT, PICTURE, line_option
from .options import SetupCommand, echo_json, json_option, salvage_option, setup_options

if TYPE_CHECKING:
    from snakeladder.analysis import Batch, Odds, Review

_plot_option = click.option("--plot", type=PICTURE, help="Draw it into this PNG, SVG or PDF file.")


@contextlib.contextmanager
def _needing_the_extra() -> Iterator[None]:
    try:
        yield
    except ImportError as error:
        raise click.ClickException(str(error)) from error


@contextlib.contextmanager
def _progress_bar() -> Iterator[Callable[[float], None]]:
    """Gives a function that shows, on a terminal, what share of the work is done."""
    hidden = not is_terminal(sys.stderr)
    with click.progressbar(length=1000, file=sys.stderr, hidden=hidden, show_eta=False) as bar:
        yield lambda share: bar.update(round(1000 * share) - bar.pos)


def _plot(result: "Odds | Review", path: Path) -> None:
    # Matplotlib takes the format from a file's name, and writes a PGF's images beside it.
    with tempfile.TemporaryDirectory() as scratch:
        try:
            result.plot(Path(scratch, path.name))
        except Exception as error:  # Each format has its own library or program to fail in.
            reason = str(error).partition("\n")[0]
            raise click.ClickException(escaped(f"cannot draw {path}: {reason}")) from error
        for drawn in Path(scratch).iterdir():
            with replacing(path.with_name(drawn.name)) as file:
                file.write(drawn.read_bytes())


def _present(result: "Odds | Review", as_json: bool, plot: Path | None) -> None:
    if plot:
        _plot(result, plot)
    if as_json:
        echo_json(result.to_dict())
    else:
        click.echo(result)


@click.command(cls=SetupCommand)
@setup_options("listed")
@json_option
@_plot_option
def analyze(setup: Setup, as_json: bool, plot: Path | None) -> None:
    """Work out how long a game lasts, and who wins."""
    with _needing_the_extra():
        from snakeladder import analysis
    game = setup.game()
    with _progress_bar() as show:
        odds = analysis.analyze(game, on_progress=show)
    _present(odds, as_json, plot)


@click.command()
@click.argument("file", type=FILE)
@line_option
@salvage_option
@json_option
@_plot_option
def review(file: Path, line: int | None, salvage: bool, as_json: bool, plot: Path | None) -> None:
    """Tell how much of a saved game was luck."""
    with _needing_the_extra():
        from snakeladder import analysis
    game = on_line(sl.load(file, salvage=salvage), line)
    with _progress_bar() as show:
        found = analysis.review(game.at(game.last_step), on_progress=show)
    _present(found, as_json, plot)


def _cell(text: str) -> str:
    """Text that a spreadsheet will not run as a formula."""
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text


@contextlib.contextmanager
def _table(path: Path, names: Sequence[str]) -> Iterator[Callable[["Batch"], None]]:
    """Gives a function that adds a row to the CSV file for each game in a batch."""
    # A pipe or a device, such as /dev/stdout, holds nothing to keep and cannot be replaced.
    is_stream = path.is_fifo() or path.is_char_device()
    with path.open("wb") if is_stream else replacing(path) as file:
        rows, numbers = csv.writer(codecs.getwriter("utf-8")(file)), itertools.count(1)
        rows.writerow(["game", "rolls", *(_cell(f"{name} won") for name in names)])

        def add(batch: "Batch") -> None:
            results = zip(batch.rolls.tolist(), batch.won.astype(int).tolist(), strict=True)
            rows.writerows([next(numbers), rolls, *won] for rolls, won in results)

        yield add


class _Terminated(SystemExit):
    """Not an `Exception`, which would be blamed on whichever rule it interrupted."""


@contextlib.contextmanager
def _tidy_on_sigterm() -> Iterator[None]:
    """Have SIGTERM unwind the block as Ctrl-C does, so that no worker or draft is left."""

    def terminate(number: int, _: object) -> None:
        signal.signal(number, signal.SIG_IGN)
        raise _Terminated(128 + number)

    with contextlib.ExitStack() as stack:
        may_catch = threading.current_thread() is threading.main_thread()
        if may_catch and signal.getsignal(signal.SIGTERM) == signal.SIG_DFL:
            signal.signal(signal.SIGTERM, terminate)
            stack.callback(signal.signal, signal.SIGTERM, signal.SIG_DFL)
        try:
            yield
        except _Terminated:
            click.echo("Terminated.", err=True)
            raise


@click.command(cls=SetupCommand)
@setup_options("listed")
@click.option("--games", type=click.IntRange(1), required=True, help="How many to play.")
@click.option("--jobs", type=click.IntRange(1, 61), help="How many processes may play them.")
@json_option
@click.option(
    "--csv", "table", type=OUTPUT, help="Write each game's rolls and winners to this file."
)
def simulate(setup: Setup, games: int, jobs: int | None, as_json: bool, table: Path | None) -> None:
    """Play many games, and give the totals."""
    with _needing_the_extra():
        from snakeladder import analysis
    game = setup.game()
    with _tidy_on_sigterm(), contextlib.ExitStack() as stack:
        add_rows = stack.enter_context(_table(table, game.state.names)) if table else None
        parallel = jobs != 1 and (jobs or games > 500)
        pool = stack.enter_context(JobRunner(jobs or os.cpu_count() or 1)) if parallel else None
        show = stack.enter_context(_progress_bar())
        result = analysis.simulate(game, games, executor=pool, on_batch=add_rows, on_progress=show)

    if as_json:
        echo_json(result.to_dict())
        return
    click.echo(f"Games: {games:,}, with 95% intervals.")
    click.echo(f"Mean rolls: {result.mean_rolls:.3f} +/- {result.mean_margin:.3f}\nShare of wins:")
    for name, share in zip(game.state.names, result.win_share, strict=True):
        click.echo(f"  {share:7.2%} +/- {result.margin:.2%}  {name}")


COMMANDS = (analyze, simulate, review)
