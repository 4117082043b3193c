"""Where a board's squares lie among the characters of a screen."""

import attrs

Cell = tuple[int, int]
"""A character's column and row."""


@attrs.frozen
class Grid:
    """A board of `rows` by `columns` squares, each `width` by `height` characters."""

    rows: int
    columns: int
    width: int
    height: int

    def place(self, square: int) -> tuple[int, int]:
        """A square's column and row, from the top left. Square 0 lies below square 1."""
        row, column = divmod(square - 1, self.columns)
        return self.columns - 1 - column if row % 2 else column, self.rows - 1 - row

    def row(self, square: int) -> int:
        return self.place(square)[1]

    def squares_in(self, rows: range) -> range:
        """The squares of these rows. A short top row has room for some that the board lacks."""
        above, below = self.rows - rows.start, self.rows - rows.stop
        return range(max(0, below) * self.columns + 1, above * self.columns + 1)

    def corner(self, square: int) -> Cell:
        """A square's top left cell."""
        column, row = self.place(square)
        return column * self.width, row * self.height

    def spot(self, square: int) -> Cell:
        """The cell on which a pawn stands."""
        x, y = self.corner(square)
        return x + self.width // 2, y + self.height // 2
