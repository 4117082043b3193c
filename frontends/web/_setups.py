"""What is on offer, and a client's setup as the arguments of `Game.new`."""

from typing import Any

import attrs

import snakeladder as sl

from .._shared.setup import Setup, new_seed
from . import _limits
from ._errors import Refusal
from ._requests import fields


def offer() -> dict[str, object]:
    """All that the page builds its form from."""
    return {
        "presets": [
            attrs.asdict(preset) | {"rules": Setup.of_preset(preset).rules}
            for preset in sl.presets().values()
        ],
        "boards": [{"name": name, "squares": b.squares} for name, b in sl.boards().items()],
        "rules": [_variant(variant) for variant in sl.variants().values()],
        "computers": list(sl.computers()),
        "limits": {"players": _limits.PLAYERS, "squares": _limits.SQUARES},
    }


def _variant(variant: sl.Variant) -> dict[str, object]:
    options = [
        {
            "name": option.name,
            "allowed": option.allowed,
            "default": "" if option.default is None else option.write(option.default),
            "values": [option.write(value) for value in option.values],
        }
        for option in variant.options.values()
    ]
    plain = {key: getattr(variant, key) for key in ("name", "title", "text", "menu")}
    return plain | {"conflicts": list(variant.conflicts), "options": options}


def arguments(body: object) -> dict[str, Any]:
    """Only what is quick is checked here. `Game.new` checks the rest."""
    kinds = {"players": list, "board": str | int | dict, "rules": list, "dice": str | dict}
    setup = fields(body, "a setup", kinds | {"order": str}, required=["players"])
    _limits.at_most(_limits.PLAYERS, len(setup["players"]), "players")
    if not all(isinstance(rule, str) for rule in setup.get("rules", ())):
        raise Refusal('each rule is text, such as "name:option=1"', code="bad-argument")
    readers = {"players": lambda seats: list(map(_seat, seats)), "board": _board, "dice": _dice}
    return setup | {key: read(setup[key]) for key, read in readers.items() if key in setup}


def _seat(given: object) -> str | sl.Computer:
    if isinstance(given, str):
        return given
    seat = fields(given, "a player", {"name": str, "computer": str}, required=["name"])
    name: str = seat["name"]
    return sl.Computer(name, sl.computers().find(seat["computer"])) if "computer" in seat else name


def _board(given: str | int | dict[str, Any]) -> sl.Board:
    if isinstance(given, int):
        _limits.at_most(_limits.SQUARES, given, "squares")
        return sl.Board.generate(given, seed=new_seed())  # Not the game's seed, which is secret.
    if isinstance(given, str):
        board = sl.boards()[sl.boards().find(given)]
    else:
        kinds = {"squares": int, "start": int, "columns": int, "name": str}
        data = fields(given, "a board", kinds | {"snakes": list, "ladders": list}, ["squares"])
        board = sl.Board(**data)
    _limits.at_most(_limits.SQUARES, board.squares, "squares")
    return board


def _dice(given: str | dict[str, Any]) -> sl.Dice:
    if isinstance(given, str):
        dice = sl.Dice.parse(given)
    else:
        dice = sl.Dice(**fields(given, "the dice", {"count": int, "faces": int, "weights": list}))
    _limits.at_most(_limits.DICE, dice.count, "dice")
    _limits.at_most(_limits.FACES, dice.faces, "faces on a die")
    return dice
