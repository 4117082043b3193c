"""The commands that need the analysis: analyze, simulate and review."""

import contextlib
import csv
import multiprocessing
import signal
import sys
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import TYPE_CHECKING

import attrs
import click

import snakeladder as sl
from snakeladder._rules.registry import registry

from .options import (
    FILE,
    OUTPUT,
    Setup,
    SetupCommand,
    echo_json,
    json_option,
    salvage_option,
    setup_options,
    writing,
)

if TYPE_CHECKING:
    from snakeladder.analysis import Batch, Odds, Review

_plot_option = click.option("--plot", type=OUTPUT, help="Draw it into this PNG, SVG or PDF file.")


@contextlib.contextmanager
def _needing_the_extra() -> Iterator[None]:
    try:
        yield
    except ImportError as error:
        raise click.ClickException(str(error)) from error


def _present(result: "Odds | Review", as_json: bool, plot: Path | None) -> None:
    if plot:
        with _needing_the_extra(), writing(plot):
            result.plot(plot)
    if as_json:
        echo_json(attrs.asdict(result, filter=lambda field, _: field.name != "board"))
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
    _present(analysis.analyze(setup.game()), as_json, plot)


@click.command()
@click.argument("file", type=FILE)
@salvage_option
@json_option
@_plot_option
def review(file: Path, salvage: bool, as_json: bool, plot: Path | None) -> None:
    """Tell how much of a saved game was luck."""
    with _needing_the_extra():
        from snakeladder import analysis
    _present(analysis.review(sl.load(file, salvage=salvage)), as_json, plot)


def _start_worker(plugins: Sequence[str]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent to report, once.
    for plugin in plugins:
        sl.load_plugin(plugin)


def _cell(text: str) -> str:
    """Text that a spreadsheet will not run as a formula."""
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text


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
    with contextlib.ExitStack() as stack:
        pool = None
        if jobs != 1 and (jobs or games > 500):
            plugins = registry().files
            spawn = multiprocessing.get_context("spawn")
            pool = stack.enter_context(ProcessPoolExecutor(jobs, spawn, _start_worker, (plugins,)))
        rows = None
        if table:
            stack.enter_context(writing(table))
            rows = csv.writer(stack.enter_context(table.open("w", encoding="utf-8", newline="")))
            rows.writerow(["game", "rolls", *(_cell(f"{name} won") for name in game.state.names)])
        hidden = not sys.stderr.isatty()
        bar = stack.enter_context(click.progressbar(length=games, file=sys.stderr, hidden=hidden))
        numbers = iter(range(1, games + 1))

        def note(batch: "Batch") -> None:
            bar.update(len(batch.rolls))
            if rows:
                results = zip(batch.rolls.tolist(), batch.won.astype(int).tolist(), strict=True)
                rows.writerows([next(numbers), rolls, *won] for rolls, won in results)

        result = analysis.simulate(game, games, executor=pool, on_batch=note)

    if as_json:
        echo_json(attrs.asdict(result))
        return
    click.echo(f"Games: {games:,}, with 95% intervals.")
    click.echo(f"Mean rolls: {result.mean_rolls:.3f} +/- {result.mean_margin:.3f}\nShare of wins:")
    for name, share in zip(game.state.names, result.win_share, strict=True):
        click.echo(f"  {share:7.2%} +/- {result.margin:.2%}  {name}")


COMMANDS = (analyze, simulate, review)
