"""The commands that need no player: auto, show, undo and verify."""

import re
from pathlib import Path

import click

import snakeladder as sl

from .._shared import report
from .._text import counted, escaped, listed, quoted
from .files import FILE, OUTPUT
from .options import Setup, SetupCommand, echo_json, json_option, salvage_option, setup_options


def _echo_state(game: sl.Game) -> None:
    state = sl.to_dict(game.state)
    keys = ("turn", "level", "over", "current", "winners", "losers", "players", "choices")
    said = {key: state[key] for key in ("marks", "badges", "sides") if state.get(key)}
    echo_json({"step": game.step, **{key: state[key] for key in keys}, **said})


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
        game = game.play_out()
    for faces in _rolls(rolls or ""):
        if not game.state.over:
            game = _past_choices(_past_choices(game).roll(*faces))
    if save:
        sl.save(game, save)
    if as_json:
        _echo_state(game)
    else:
        click.echo("\n".join(game.narrate(range(game.step + 1))))


@click.command()
@click.argument("file", type=FILE)
@click.option("--step", type=int, help="Show this step instead of the last.")
@salvage_option
@json_option
def show(file: Path, step: int | None, salvage: bool, as_json: bool) -> None:
    """Show where a saved game stands."""
    game = sl.load(file, salvage=salvage)
    game = game if step is None else game.at(step)
    state = game.state
    if as_json:
        _echo_state(game)
        return
    click.echo(f"Step {game.step}, turn {state.turn}, level {state.level}: {state.board.summary}.")
    click.echo("\n".join([f"Rules: {listed(state.rules)}.", *report.marks(state.marks), ""]))
    for player in state.players:
        more = report.particulars(state, player)
        click.echo(f"  {player.name} is on {player.square} with a score of {player.score}{more}.")
    click.echo("\n" + "\n".join(game.narrate()))
    if not state.over:
        click.echo(f"{state.roller.name} is to {'choose:' if state.choices else 'roll.'}")
    for number, choice in enumerate(state.choices, 1):
        click.echo(f"  {number}. {choice.label}")


@click.command()
@click.argument("file", type=FILE)
@click.option("--steps", type=int, default=1, show_default=True, help="How many to take back.")
@click.option("--out", type=OUTPUT, required=True, help="Where to save the result.")
@salvage_option
def undo(file: Path, steps: int, out: Path, salvage: bool) -> None:
    """Save a game as it was some steps earlier."""
    game = sl.load(file, salvage=salvage).undo(steps)
    if salvage and out.exists() and out.samefile(file):
        raise click.UsageError("--salvage leaves the damaged file alone, so give another --out")
    sl.save(game, out)
    click.echo(f"Saved step {game.step} to {escaped(str(out))}.", err=True)


@click.command()
@click.argument("file", type=FILE)
@salvage_option
def verify(file: Path, salvage: bool) -> None:
    """Check a save by playing it again under its rules."""
    game = sl.load(file, salvage=salvage)
    game.verify()
    click.echo(f"The start and {counted(game.step, 'step')} follow from the rules and the seed.")


COMMANDS = (auto, show, undo, verify)
