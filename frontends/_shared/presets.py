import snakeladder as sl

from .offer import find_preset, preset_lines

__all__ = ["preset_lines", "preset_named"]


def preset_named(typed: str | None) -> "sl.Preset":
    return find_preset(typed or "")
