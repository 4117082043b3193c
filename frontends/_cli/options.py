"""The options that several commands share, and the values that they stand for."""

import functools
import json
import math
import re
from collections.abc import Callable, Iterable
from fractions import Fraction
from pathlib import Path
from typing import Any, TypeVar

import attrs
import click

import snakeladder as sl

from .._shared.offer import find_preset
from .._shared.paths import expanded
from .._shared.setup import Order, Setup, new_seed, read_seat, with_default_names
from .._shared.typed_rules import overridden, read_rules
from .._text import quoted
from .files import FILE

Command = Callable[..., None]
_Decorated = TypeVar("_Decorated", bound=Callable[..., Any])

_TOO_MANY_SEATS = 10_000
"""A game refuses this many, so no time is spent on naming more."""


def _load_plugins(_: click.Context, __: click.Parameter, files: tuple[Path, ...]) -> None:
    for file in files:
        sl.load_plugin(file)


plugin_option = click.option(
    "--plugin",
    type=FILE,
    multiple=True,
    is_eager=True,
    expose_value=False,
    callback=_load_plugins,
    help="Offer the variants in this Python file.",
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
salvage_option = click.option(
    "--salvage", is_flag=True, help="Take the steps before any damage. The file is not touched."
)


def echo_json(value: object) -> None:
    click.echo(json.dumps(value))


def _together(*options: Callable[[Any], Any]) -> Callable[[_Decorated], _Decorated]:
    return lambda command: functools.reduce(lambda c, option: option(c), options[::-1], command)


generator_options = _together(
    click.option("--snakes", type=int, help="How many snakes a generated board has."),
    click.option("--ladders", type=int, help="How many ladders a generated board has."),
    click.option("--seed", type=int, help="Make the dice and any generated board repeatable."),
)


class SetupCommand(click.Command):
    """A command that notes how `--player` and `--computer` alternate, which click forgets."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        _, _, given = self.make_parser(ctx).parse_args(list(args))
        ctx.meta["seats"] = [p.name for p in given if p.name in ("player", "computer")]
        return super().parse_args(ctx, args)


def read_dice(text: str, weights: str | None) -> sl.Dice:
    """The dice of `--dice` and `--weights`."""
    return sl.Dice.parse(text, _weights(weights))


def _weights(text: str | None) -> list[int]:
    """Whole numbers as they are. Decimals and fractions, as the least in the same proportion."""
    parts = [] if text is None else [part.strip() for part in text.split(",")]
    for part in parts:
        if len(part) > 30 or not re.fullmatch(r"\d+\.?\d*|\.\d+|\d+/0*[1-9]\d*", part):
            raise click.UsageError(
                "--weights are whole numbers, decimals or fractions, such as 5, 0.5 or 1/2, "
                f"with commas between them, not {quoted(part)}"
            )
    weights = [Fraction(part) for part in parts]
    if all(weight.denominator == 1 for weight in weights):
        return [int(weight) for weight in weights]
    unit = Fraction(
        math.gcd(*(weight.numerator for weight in weights)),
        math.lcm(*(weight.denominator for weight in weights)),
    )
    whole = [weight // unit for weight in weights]
    try:
        sl.Dice(faces=1, weights=[max(whole)])
    except sl.IllegalCommand:
        fault = "--weights are too fine: use fewer digits, or fractions such as 1/6"
        raise click.UsageError(fault) from None
    return whole


def setup_options(order: Order = "roll-off") -> Callable[[Command], Command]:
    """Give a `SetupCommand` the SETUP options. It receives them as one argument, `setup`."""
    options = _together(
        click.option(
            "--preset",
            metavar="NAME|FILE",
            help="Start from a game that `snakeladder rules` lists, or from a game file. "
            "Other options add to it.",
        ),
        click.option("--questions", metavar="FILE", help="Ask the questions in this file."),
        click.option(
            "--board",
            metavar="NAME|FILE|SQUARES",
            help="A name that `snakeladder rules` lists, such as starter, hundred or classic; "
            "a board file; or a number of squares to generate.",
        ),
        generator_options,
        click.option("--player", multiple=True, metavar="NAME", help="Seat a person. Repeatable."),
        click.option(
            "--computer",
            multiple=True,
            metavar="NAME[:LEVEL]",
            help="Seat a computer: easy, normal or expert. Repeatable.",
        ),
        click.option(
            "--players",
            type=click.IntRange(1),
            help="Fill up to this many seats with default names.",
        ),
        click.option(
            "--rule",
            multiple=True,
            metavar="NAME[:KEY=VALUE,...]",
            help="Play a variant that `snakeladder rules` lists. Repeatable, or give a,b.",
        ),
        click.option("--dice", metavar="NdF", help="The dice, as in 2d6."),
        click.option("--weights", metavar="W,W,...", help="Load the dice: a weight for each face."),
        click.option(
            "--order", type=click.Choice(["roll-off", "listed"]), default=order, show_default=True
        ),
    )

    def decorate(command: Command) -> Command:
        @functools.wraps(command)
        def with_setup(**given: Any) -> None:
            sl.variants()  # A broken plugin is reported now, not over a screen.
            setup = _take_setup(given)
            command(setup=setup, **given)

        return options(with_setup)

    return decorate


def _take_setup(given: dict[str, Any]) -> Setup:
    """Take the SETUP options out of a command's arguments. They add to the preset, if any."""
    preset = Setup.of_preset(find_preset(expanded(given.pop("preset") or "")))
    preset = preset.with_questions(expanded(given.pop("questions") or ""))
    board, dice, seed = given.pop("board"), given.pop("dice"), given.pop("seed")
    return attrs.evolve(
        preset,
        seats=_seats(given.pop("player"), given.pop("computer"), given.pop("players")),
        board=expanded(board) if board else preset.board,
        snakes=given.pop("snakes"),
        ladders=given.pop("ladders"),
        dice=read_dice(str(preset.dice) if dice is None else dice, given.pop("weights")),
        rules=overridden(preset.rules, read_rules(given.pop("rule"))),
        order=given.pop("order"),
        seed=new_seed() if seed is None else seed,
    ).loaded()


def _seats(
    people: Iterable[str], computers: Iterable[str], count: int | None
) -> tuple[sl.Seat, ...]:
    """The seats in the order that they were named, and default names for any further ones."""
    named = {
        "player": map(sl.Seat, people),
        "computer": (read_seat(text, computer=True) for text in computers),
    }
    seats = [next(named[kind]) for kind in click.get_current_context().meta["seats"]]
    if count and count < len(seats):
        raise click.UsageError(f"--players is {count}, but {len(seats)} seats are named")
    return with_default_names(seats, min(count, _TOO_MANY_SEATS) if count else len(seats))
