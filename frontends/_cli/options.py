"""The options that several commands share, and the values that they stand for."""

import functools
import itertools
import json
import math
import os
import re
from collections.abc import Callable, Iterator
from fractions import Fraction
from pathlib import Path
from typing import Any, Literal, TypeVar

import attrs
import click

import snakeladder as sl

from .._shared.presets import preset_named, rules_with
from .._shared.setup import default_names, new_seed
from .._text import quoted
from .files import FILE, expanded

Command = Callable[..., None]
_Decorated = TypeVar("_Decorated", bound=Callable[..., Any])

Order = Literal["roll-off", "listed"]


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


def completed(text: str) -> str:
    """With the `.toml` that the editor gives a file, if that is the only board it can mean."""
    file = f"{text}.toml"
    if os.path.isfile(expanded(text)) or not os.path.isfile(expanded(file)):  # noqa: PTH113 (it must not raise)
        return text
    try:
        sl.Board.named(text)
    except sl.BoardError:
        return file
    return text


def find_board(text: str, snakes: int | None, ladders: int | None, seed: int) -> sl.Board:
    """The board that a name, a number of squares or a file's path stands for."""
    if re.fullmatch(r"-?\d{1,30}", text):
        return sl.Board.generate(int(text), snakes, ladders, seed)
    if snakes is not None or ladders is not None:
        raise sl.BoardError("--snakes and --ladders need a number of squares, as in --board 80")
    text = completed(text)
    if text in sl.boards() or (re.fullmatch(r"[\w -]{0,100}", text) and not Path(text).is_file()):
        return sl.Board.named(text)
    return sl.load_board(expanded(text))


@attrs.frozen
class Setup:
    """The SETUP options, read. `seats` holds only those that were named."""

    seats: tuple[str | sl.Computer, ...]
    players: int | None
    board: sl.Board
    rules: tuple[str, ...]
    dice: sl.Dice
    seed: int
    order: Order

    def game(self) -> sl.Game:
        """The game, with default names for any further seats."""
        taken = [seat if isinstance(seat, str) else seat.name for seat in self.seats]
        count = self.players or len(taken) or 2
        if count < len(taken):
            raise click.UsageError(f"--players is {count}, but {len(taken)} seats are named")
        # Made as they are needed, so that a game refuses any number too many at once.
        others = (
            name for _, name in zip(range(count - len(taken)), default_names(taken), strict=False)
        )
        seats = itertools.chain(self.seats, others)
        return sl.Game.new(seats, self.board, self.rules, self.dice, self.seed, self.order)


class SetupCommand(click.Command):
    """A command that notes how `--player` and `--computer` alternate, which click forgets."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        _, _, given = self.make_parser(ctx).parse_args(list(args))
        ctx.meta["seats"] = [p.name for p in given if p.name in ("player", "computer")]
        return super().parse_args(ctx, args)


def _computer(text: str) -> sl.Computer:
    name, colon, level = text.rpartition(":")
    return sl.Computer(name, level) if colon else sl.Computer(text)


def _rules(text: str) -> list[str]:
    """The rules in `a,b:x=1,y=2,c`. A comma begins another rule unless an option follows it."""
    first, *parts = text.split(",")
    rules = [first]
    for part in filter(str.strip, parts):
        if "=" in part.partition(":")[0]:
            rules[-1] += f",{part}" if ":" in rules[-1] else f":{part}"
        elif ":" in rules[-1] and re.fullmatch(r"[-+\d\s]+", part):
            joined = quoted(f"{rules[-1]}+{part.strip()}")
            raise click.UsageError(f"an option's numbers are joined with +, as in {joined}")
        else:
            rules.append(part.strip())
    return rules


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
            metavar="NAME",
            help="Start from a setup that `snakeladder rules` lists. Other options add to it.",
        ),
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
            seats: dict[str, Iterator[str | sl.Computer]] = {
                "player": iter(given.pop("player")),
                "computer": map(_computer, given.pop("computer")),
            }
            seed = given.pop("seed")
            seed = new_seed() if seed is None else seed
            preset = preset_named(given.pop("preset"))
            board, dice = given.pop("board"), given.pop("dice")
            board = preset.board if board is None else board
            dice = preset.dice if dice is None else dice
            setup = Setup(
                tuple(next(seats[kind]) for kind in click.get_current_context().meta["seats"]),
                given.pop("players"),
                find_board(board, given.pop("snakes"), given.pop("ladders"), seed),
                rules_with(preset, [rule for text in given.pop("rule") for rule in _rules(text)]),
                sl.Dice.parse(dice, _weights(given.pop("weights"))),
                seed,
                given.pop("order"),
            )
            command(setup=setup, **given)

        return options(with_setup)

    return decorate
