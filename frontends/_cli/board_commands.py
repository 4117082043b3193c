"""The commands that make and show boards."""

import contextlib
import os
import sys
from pathlib import Path
from typing import Any

import attrs
import click

import snakeladder as sl
from snakeladder.storage import Folder, replacing

from .._launch import has_screen
from .._shared.offer import find_board
from .._shared.paths import expanded
from .._shared.setup import new_seed
from .._shared.typed_rules import build_rules, read_rules
from .._streams import is_terminal
from .files import OUTPUT
from .options import echo_json, generator_options, json_option, read_dice

_USUAL_COLUMNS = attrs.fields(sl.Board).columns.default
_PROGRESS_STEPS = 100

_svg_option = click.option("--svg", type=OUTPUT, help="Draw it into this file, for printing.")


def board_row(board: sl.Board) -> dict[str, object]:
    """The board as a board file would give it."""
    return {
        "squares": board.squares,
        "start": board.start,
        **({} if board.columns == _USUAL_COLUMNS else {"columns": board.columns}),
        "snakes": list(board.snakes.items()),
        "ladders": list(board.ladders.items()),
    }


@click.command("board")
@click.argument("board", metavar="NAME|FILE|SQUARES")
@generator_options
@json_option
@_svg_option
def draw_board(
    board: str,
    snakes: int | None,
    ladders: int | None,
    seed: int | None,
    as_json: bool,
    svg: Path | None,
) -> None:
    """Draw a board."""
    found = find_board(expanded(board), snakes, ladders, new_seed() if seed is None else seed)
    if svg:
        with replacing(svg) as file:
            file.write(found.to_svg().encode())
    if as_json:
        echo_json(board_row(found))
    elif not svg:
        click.echo(found)


@click.command()
@click.option("--rolls", type=float, required=True, help="The mean rolls that one pawn takes.")
@click.option("--squares", default=100, show_default=True, help="How many squares it has.")
@click.option("--columns", default=_USUAL_COLUMNS, show_default=True, help="Squares in a row.")
@click.option("--snakes", type=int, help="How many snakes. By default, one for 14 squares.")
@click.option("--ladders", type=int, help="How many ladders. By default, one for 14 squares.")
@click.option(
    "--rule",
    multiple=True,
    metavar="NAME[:KEY=VALUE,...]",
    help="Design for a variant that `snakeladder rules` lists. Repeatable, or give a,b.",
)
@click.option("--dice", metavar="NdF", default="1d6", help="The dice, as in 2d6.")
@click.option("--weights", metavar="W,W,...", help="Load the dice: a weight for each face.")
@click.option("--seed", default=0, show_default=True, help="Each seed gives another board.")
@click.option("--out", type=OUTPUT, help="Write it as a board file, such as board.toml.")
@_svg_option
@json_option
def design(
    rule: tuple[str, ...],
    dice: str,
    weights: str | None,
    out: Path | None,
    svg: Path | None,
    as_json: bool,
    **wishes: Any,
) -> None:
    """Design a board for a game of a given length."""
    if out and svg and os.path.realpath(out) == os.path.realpath(svg):
        raise click.UsageError("--out and --svg need a file each")
    wishes["rules"] = build_rules(read_rules(rule))
    board = _designed(dice=read_dice(dice, weights), **wishes)
    # The picture is put in place last, so that neither file is written if either cannot be.
    with replacing(svg) if svg else contextlib.nullcontext() as picture:
        if picture:
            picture.write(board.to_svg().encode())
        if out:
            sl.save_board(board, out)
    if as_json:
        echo_json(board_row(board))
    elif not (out or svg):
        click.echo(board)
    click.echo(f"{board.summary}. One pawn takes {wishes['rolls']:g} rolls, within 1%.", err=True)


def _designed(**wishes: Any) -> sl.Board:
    try:
        from snakeladder import analysis
    except ImportError as error:
        raise click.ClickException(str(error)) from error
    hidden = not is_terminal(sys.stderr)
    with click.progressbar(length=_PROGRESS_STEPS, file=sys.stderr, hidden=hidden) as bar:

        def advance(done: float) -> None:
            bar.update(int(done * _PROGRESS_STEPS) - bar.pos)

        return analysis.design(**wishes, on_progress=advance)


@click.command()
@click.argument("board", metavar="[FILE|NAME|SQUARES]", required=False)
def edit(board: str | None) -> None:
    """Make or change a board on the screen."""
    if not has_screen():
        raise click.ClickException(
            "the editor needs a terminal. Without one, use `snakeladder design` or a text editor"
        )
    from .._screen import terminal

    terminal.editor(Folder(), expanded(board) if board else None)


COMMANDS = (draw_board, design, edit)
