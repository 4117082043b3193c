"""What is written in a square: its number, and the name and destination of any jump from it."""

from typing import NamedTuple

EYES = 2
"""The width of a snake's face."""


class Lettering(NamedTuple):
    """A text for each row of a square, set against its left edge. The first begins with its number.

    That first row always leaves its last cell empty, so that nothing touches the next number.
    """

    rows: list[str]
    eyes: tuple[int, int] | None = None
    """A snake's face, as a column and a row within the square."""

    def used(self, row: int) -> int:
        """How many cells of a row are taken."""
        if self.eyes and self.eyes[1] == row:
            return self.eyes[0] + EYES
        return len(self.rows[row]) + (row == 0)


def letter_jump(
    origin: int, target: int, label: str, arrow: str, width: int, height: int
) -> Lettering | None:
    """The first layout that fits a square of this size, if any does.

    Words keep out of the jump's way: above a snake's head, and below a ladder's foot.
    """
    way = f"{arrow}{target}"
    on_top, split = [f"{origin} {label}{way}"], [f"{origin} {label}", way]
    below, stacked = [str(origin), label + way], [str(origin), label, way]
    layouts = (on_top, split, below, stacked) if target < origin else (below, stacked, split)
    for first, *rest in layouts:
        if len(first) < width and len(rest) < height and all(len(text) <= width for text in rest):
            bare = Lettering([first, *[""] * (height - 1 - len(rest)), *rest])
            return _with_eyes(bare, width) if target < origin else bare
    return None


def _with_eyes(bare: Lettering, width: int) -> Lettering:
    for row in (len(bare.rows) // 2, 0):
        column = max(bare.used(row), (width - 1) // 2)
        if column + EYES <= width - (row == 0):
            return Lettering(bare.rows, (column, row))
    return bare
