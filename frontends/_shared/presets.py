"""The ready-made setups, as each way of starting a game takes them."""

import contextlib
from collections.abc import Iterable, Sequence

import snakeladder as sl

from .settings import Plan

PLAIN_GAME = sl.Preset("", "")
"""What is played when no preset is named."""


def preset_named(typed: str | None) -> sl.Preset:
    return PLAIN_GAME if typed is None else sl.presets()[sl.presets().find(typed)]


def preset_lines() -> list[str]:
    """Each preset's name and purpose, and what it stands for."""
    return [
        f"{name}: {preset.text} Board {preset.board}, dice {preset.dice}, "
        f"rules {', '.join(preset.rules) or 'none'}."
        for name, preset in sl.presets().items()
    ]


def conflict(one: sl.Variant, other: sl.Variant) -> str | None:
    """Why the two cannot be played together, if either says so."""
    return one.conflicts.get(other.name) or other.conflicts.get(one.name)


def rules_with(preset: sl.Preset, added: Sequence[str]) -> tuple[str, ...]:
    """The added rules, and those of the preset that they neither repeat nor conflict with."""

    def stays(rule: str) -> bool:
        return _variant(rule) not in map(_variant, added) and not any(
            conflict(one, other) for one in _in_force([rule]) for other in _in_force(added)
        )

    return (*filter(stays, preset.rules), *added)


def _variant(rule: str) -> sl.Variant:
    return sl.variants()[sl.variants().find(rule.partition(":")[0].strip())]


def _in_force(rules: Iterable[str]) -> list[sl.Variant]:
    """These rules' variants, and all that they bring with them."""
    found, pending = [], list(rules)
    while pending:
        if (variant := _variant(pending.pop())) not in found:
            found.append(variant)
            pending += variant.requires
    return found


def plans() -> dict[sl.Preset, Plan]:
    """Each preset as the New game screen would be filled in, unless it lacks one of its rules."""
    found = {}
    for preset in sl.presets().values():
        with contextlib.suppress(sl.RuleError):
            rules = {_variant(rule).name: _options(rule) for rule in preset.rules}
            found[preset] = Plan(board=preset.board, dice=preset.dice, rules=rules)
    return found


def _options(rule: str) -> dict[str, str]:
    known = sl.Catalog(_variant(rule).options, {}, "option", sl.RuleError)
    settings = (s.partition("=") for s in rule.partition(":")[2].split(",") if s.strip())
    return {known.find(key.strip()): value.strip() for key, _, value in settings}
