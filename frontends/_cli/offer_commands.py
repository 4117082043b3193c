"""The command that lists what can be played."""

import shutil
import textwrap

import click

import snakeladder as sl

from .._shared.offer import Offer, own_folder, preset_lines
from .._shared.typed_rules import typed_options
from .._text import escaped, listed
from .board_commands import board_row
from .options import echo_json, json_option


def _described(variant: sl.Variant) -> dict[str, object]:
    plain = ("name", "version", "package", "title", "text", "menu", "requires")
    return {
        **{key: getattr(variant, key) for key in plain},
        "conflicts": dict(variant.conflicts),
        "options": {name: option.default for name, option in variant.options.items()},
        "option_details": {
            name: {
                "type": option.type.__name__,
                **{key: getattr(option, key) for key in ("default", "required", "range", "values")},
            }
            for name, option in variant.options.items()
        },
    }


def _preset_row(preset: sl.Preset) -> dict[str, object]:
    return {
        "title": preset.title,
        "text": preset.text,
        "board": preset.board if isinstance(preset.board, str) else board_row(preset.board),
        "rules": [rule if isinstance(rule, str) else rule.name for rule in preset.rules],
        "dice": preset.dice,
    }


@click.command()
@json_option
def rules(as_json: bool) -> None:
    """List the variants, presets, boards and computer players on offer."""
    variants, computers, offer = sl.variants(), sl.computers(), Offer.read(own_folder())
    failed = dict(variants.unavailable)
    levels = sorted({*computers, *computers.unavailable.keys() - failed.keys()})
    if as_json:
        echo_json(
            {
                "rules": [_described(variant) for variant in variants.values()],
                "computers": levels,
                "failed": failed,
                "presets": [{"name": name, **_preset_row(p)} for name, p in offer.presets.items()],
                "boards": [{"name": name, **board_row(b)} for name, b in offer.boards.items()],
                "folder": str(own_folder()),
                "failed_files": offer.faults,
            }
        )
        return
    width = min(88, shutil.get_terminal_size().columns)
    for variant in variants.values():
        click.echo(f"{variant.name}  (from {escaped(variant.package)})")
        click.echo(textwrap.indent(textwrap.fill(variant.text, max(20, width - 4)), "    "))
        for option in typed_options(variant):
            default = f"default {option.write(option.default) or 'none'}"
            click.echo(
                f"    {option.name}: {option.allowed}; {'required' if option.required else default}"
            )
        click.echo()
    boards = [f"{name}: {board.summary}." for name, board in offer.boards.items()]
    for heading, entries in (("Presets", preset_lines(offer)), ("Boards", boards)):
        click.echo(f"{heading}:")
        for entry in entries:
            lines = textwrap.wrap(entry, max(20, width - 4), break_on_hyphens=False)
            click.echo("  " + "\n    ".join(lines))
        click.echo()
    click.echo(f"Computer levels: {listed(levels)}.")
    click.echo(escaped(f"Boards and game files in {own_folder()} are on offer too."))
    for fault in offer.faults.values():
        click.echo(f"Warning: left out {fault}", err=True)


COMMANDS = (rules,)
