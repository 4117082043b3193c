"""The commands that make and show boards."""

from pathlib import Path

import attrs
import click

import snakeladder as sl
from snakeladder.storage import replacing

from .._session.setup import new_seed
from .files import OUTPUT
from .options import echo_json, find_board, generator_options, json_option

_USUAL_COLUMNS = attrs.fields(sl.Board).columns.default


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
@click.option("--svg", type=OUTPUT, help="Draw it into this file, for printing.")
def draw_board(
    board: str,
    snakes: int | None,
    ladders: int | None,
    seed: int | None,
    as_json: bool,
    svg: Path | None,
) -> None:
    """Draw a board."""
    found = find_board(board, snakes, ladders, new_seed() if seed is None else seed)
    if svg:
        with replacing(svg) as file:
            file.write(found.to_svg().encode())
    if as_json:
        echo_json(board_row(found))
    elif not svg:
        click.echo(found)


COMMANDS = (draw_board,)
