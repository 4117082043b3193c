"""The commands that need no player: auto, show, undo, amend and verify."""

import re
from pathlib import Path

import click

import snakeladder as sl
from snakeladder.storage import Folder

from .._plain import layout
from .._shared.lines import list_lines, on_line
from .._shared.phrases import command_line
from .._shared.rolls import amend_roll, read_faces
from .._shared.setup import Setup
from .._shared.view import view_of
from .._text import counted, escaped, listed, quoted
from .files import FILE, OUTPUT, line_option
from .options import SetupCommand, echo_json, json_option, salvage_option, setup_options


def _echo_state(game: sl.Game) -> None:
    state, view = sl.to_dict(game.state), view_of(game)
    always = ("turn", "level", "over", "current", "winners", "losers", "players", "choices")
    if_any = {key: state.get(key) for key in ("marks", "badges", "sides")} | {
        "prompt": view["prompt"],
        "stuck": view["stuck"],
        "places": game.state.over and dict(game.state.places),
        "comments": dict(game.comments),
    }
    if len(game.lines) > 1:
        if_any["line"] = game.line + 1
        if_any["lines"] = [
            {"last_step": line.step, "over": line.state.over, "winners": line.state.winners}
            for line in game.lines
        ]
    row = {"step": game.step, **{key: state[key] for key in always}}
    echo_json(row | {key: value for key, value in if_any.items() if value})


def _rolls(text: str) -> list[tuple[int, ...]]:
    rolls = text.replace(",", " ").split()
    for roll in rolls:
        if not re.fullmatch(r"\d{1,9}(\+\d{1,9})*", roll):
            raise click.UsageError(f'--rolls look like "3 4 6" or "1+5 6+2", not {quoted(roll)}')
    return [tuple(map(int, roll.split("+"))) for roll in rolls]


def _past_choices(game: sl.Game) -> sl.Game:
    while game.state.choices:
        game = game.play_step()
    return game


@click.command(cls=SetupCommand)
@setup_options()
@click.option("--rolls", help='Play just these rolls: "3 4 6", or "1+5 6+2" for two dice.')
@click.option("--save", type=OUTPUT, help="Save the game to this file.")
@json_option
def auto(setup: Setup, rolls: str | None, save: Path | None, as_json: bool) -> None:
    """Play a game with no input, and tell it."""
    game = setup.game()
    if rolls is None:
        game = _played_out(game)
    for faces in _rolls(rolls or ""):
        if not game.state.over:
            game = _past_choices(_past_choices(game).roll(*faces))
    if save:
        sl.save(game, save)
    if as_json:
        _echo_state(game)
    else:
        click.echo("\n".join(game.narrate(range(game.step + 1))))
    if stuck := view_of(game)["stuck"]:
        undo = f", or undo the last move in: {command_line('resume', str(save))}" if save else "."
        raise click.ClickException(f"the game is stuck. {stuck} Play again with another seed{undo}")


def _played_out(game: sl.Game) -> sl.Game:
    """To its end, or until it is stuck."""
    try:
        return game.play_out()
    except sl.SnakeLadderError as error:
        if error.code != "stuck":
            raise
        stuck: sl.Game = error.game
        return stuck


@click.command()
@click.argument("file", type=FILE)
@click.option("--step", type=int, help="Show this step instead of the one that the save is at.")
@line_option
@salvage_option
@json_option
def show(file: Path, step: int | None, line: int | None, salvage: bool, as_json: bool) -> None:
    """Show where a saved game stands."""
    game = on_line(sl.load(file, salvage=salvage), line)
    game = game if step is None else game.at(step)
    if as_json:
        _echo_state(game)
        return
    view, board = view_of(game), game.state.board
    place = f"Step {game.step}" + (f" of {game.last_step}" if game.can_redo else "")
    name = f"{board.name}, " if board.name else ""
    heading = ", ".join(filter(None, [place, view["level"], view["turn"].lower()]))
    setup = [f"{heading}: {name}{board.summary}.", f"Rules: {listed(view['rules'])}.", view["goal"]]
    if view["over"]:
        outlook = layout.results(game, view)
    else:
        outlook = [f"{view['due']}. {view['stuck']}".strip(), *layout.choices(view)]
    paragraphs = [
        [*filter(None, setup), *layout.marks(view["legend"])],
        [f"  {layout.player(view, player)}" for player in view["players"]],
        [*game.narrate(), *outlook],
        [f"Comment on step {at}: {text}" for at, text in sorted(game.comments.items())],
        list_lines(game) if len(game.lines) > 1 else [],
    ]
    click.echo("\n\n".join("\n".join(lines) for lines in paragraphs if lines))


@click.command()
@click.argument("file", type=FILE)
@click.option("--steps", type=int, default=1, show_default=True, help="How many to take back.")
@click.option("--out", type=OUTPUT, required=True, help="Where to save the result.")
@salvage_option
def undo(file: Path, steps: int, out: Path, salvage: bool) -> None:
    """Take steps back. The save keeps them, for a redo or a replay."""
    game = sl.load(file, salvage=salvage).undo(steps)
    if salvage and out.exists() and out.samefile(file):
        raise click.UsageError("--salvage leaves the damaged file alone, so give another --out")
    sl.save(game, out)
    click.echo(f"Saved step {game.step} to {escaped(str(out))}.", err=True)


@click.command()
@click.argument("file", type=FILE)
@click.argument("step", type=int)
@click.option("--rolls", required=True, help='What was really rolled: 4, or "1+5" for two dice.')
@line_option
@click.option("--out", type=OUTPUT, help="Save the result here, and leave FILE as it is.")
def amend(file: Path, step: int, rolls: str, line: int | None, out: Path | None) -> None:
    """Mend a mistyped roll, and play the later steps again. The old line is kept."""
    game, told = amend_roll(on_line(sl.load(file), line), step, read_faces(rolls))
    sl.save(game, out or file)
    # The statistics and `resume` go by the game's autosave, if it has one.
    if not out and (autosave := Folder().path_for(game)).exists():
        sl.save(game, autosave)
    click.echo(told)


@click.command()
@click.argument("file", type=FILE)
@salvage_option
def verify(file: Path, salvage: bool) -> None:
    """Check a save by playing it again under its rules."""
    game = sl.load(file, salvage=salvage)
    game.verify()
    checked = f"The start and {counted(game.last_step, 'step')}"
    checked = f"All {len(game.lines):,} lines" if len(game.lines) > 1 else checked
    click.echo(f"{checked} follow from the rules and the seed.")


COMMANDS = (auto, show, undo, amend, verify)
