"""A board laid out on a grid: what each square says, and the way that each jump takes."""

import functools
from collections import defaultdict

import attrs

import snakeladder as sl

from .grid import Cell, Grid
from .lettering import EYES, Lettering, letter_jump
from .pens import Ink, ink_curve, ink_track
from .shapes import Ladder, Shape, Snake, point_of
from .theme import Theme
from .tracks import BLOCKED, BY_A_NUMBER, BY_AN_END, Router, Track

_SNAKE_COLOURS = 4
_MOST_JUMPS = 24
_ROOM_FOR_A_JUMP = 150
"""A board is crowded if it has more jumps than those, or fewer cells than this for each."""
_ROOM_TO_CURVE = (8, 3)
"""The smallest square on which curves keep clear of the words."""
_LARGEST_SCALE = 16
"""Beyond this, a snake would be too thick for the pen to fill."""
_PAGE = 10
"""Tracks are laid for so many rows at a time, so that a huge board costs what a small one does."""
_LONGEST_TRACK = 50
"""In rows. Nobody could follow a longer jump from screen to screen, so none is drawn."""


class BoardLayout:
    """Jumps are `curved` where there is room and the theme can draw that, and tracks otherwise.

    A jump is known by its origin, the square on which it begins.
    """

    def __init__(
        self, board: sl.Board, grid: Grid, theme: Theme, settled: "BoardLayout | None"
    ) -> None:
        self.grid = grid
        self.theme = theme
        self.squares = board.squares
        self.jumps = dict(board.jumps)
        cells = board.squares * grid.width * grid.height
        self.crowded = len(self.jumps) > min(_MOST_JUMPS, cells // _ROOM_FOR_A_JUMP)
        roomy = grid.width >= _ROOM_TO_CURVE[0] and grid.height >= _ROOM_TO_CURVE[1]
        self.curved = theme.curves and roomy and not self.crowded
        self._settled = settled
        self._labels = board.labels
        self._snakes = {head: f"snake{n % _SNAKE_COLOURS}" for n, head in enumerate(board.snakes)}
        self._ending = {target: origin for origin, target in self.jumps.items()}
        self._spans = {o: sorted((grid.row(o), grid.row(t))) for o, t in self.jumps.items()}
        self._pages: dict[int, list[int]] = defaultdict(list)
        for origin, (top, bottom) in self._spans.items():
            if bottom - top <= _LONGEST_TRACK:
                self._pages[grid.row(origin) // _PAGE].append(origin)
        self.lettering = functools.cache(self._letter)
        self._costs = functools.cache(self._costs_of_line)
        self._tracks = functools.cache(self._lay_page)

    def style(self, square: int) -> str:
        """The colour of the jump that begins on a square, or else of one that ends there."""
        origin = square if square in self.jumps else self._ending.get(square, 0)
        return self._snakes.get(origin, "ladder")

    def crossing(self, rows: range) -> list[int]:
        """The jumps that may show in these rows, ladders first."""
        near = (o for o, (a, b) in self._spans.items() if a <= rows.stop and b >= rows.start - 1)
        return sorted(near, key=self._snakes.__contains__)

    def ink(self, origin: int, rows: range, *, strong: bool) -> Ink:
        """A jump's characters, at least those in these rows."""
        if not self._has_curve(origin):
            kind = "snake" if origin in self._snakes else "ladder"
            glyphs, weight = self.theme.glyphs, "strong" if strong else "quiet"
            if len(track := self.track(origin)) == 1:
                return {track[0]: glyphs["arrows"][origin in self._snakes]}
            return ink_track(track, glyphs[f"{kind}-{weight}"], glyphs["arrows"])
        shape, (top, bottom), height = self._shape(origin), self._spans[origin], self.grid.height
        ink: Ink = {}
        for row in range(max(rows.start, top - 1), min(rows.stop, bottom + 2)):
            ink |= ink_curve(shape, range(row * height, (row + 1) * height))
        return ink

    def along(self, origin: int, part: float) -> Cell:
        """The cell that is so far along a jump."""
        if not self._has_curve(origin) and len(track := self.track(origin)) > 1:
            return track[int(part * (len(track) - 1))]
        shape = self._shape(origin)
        point = shape.at(part * shape.length)
        return int(point.real), int(point.imag / 2)

    def _has_curve(self, origin: int) -> bool:
        """A jump has a track instead if its curve would cross the gap in a short top row."""
        grid = self.grid
        if not self.curved or self._spans[origin][0] > 1:
            return self.curved
        columns = {grid.place(n)[0] for n in grid.squares_in(range(1)) if n <= self.squares}
        top_row = ink_curve(self._shape(origin), range(grid.height))
        return all(x // grid.width in columns for x, _ in top_row)

    def _letter(self, square: int) -> Lettering:
        width, height = self.grid.width, self.grid.height
        bare = Lettering([str(square), *[""] * (height - 1)])
        if (target := self.jumps.get(square)) is not None:
            arrow = self.theme.glyphs["down" if target < square else "up"]
            return letter_jump(square, target, self._labels[square], arrow, width, height) or bare
        if self.curved and (origin := self._ending.get(square)):
            tail, top = f"{self._labels[origin]} tail", f"{square} {self._labels[origin]} top"
            if origin > square and len(tail) < width:
                return Lettering([*bare.rows[:-1], tail])
            if origin < square and len(top) < width:
                return Lettering([top, *bare.rows[1:]])
        return bare

    def _shape(self, origin: int) -> Shape:
        grid, kind = self.grid, Snake if origin in self._snakes else Ladder
        start = self._starts(origin)[-1] if kind is Snake else grid.spot(origin)
        scale = min(grid.width, 3 * grid.height, _LARGEST_SCALE)
        return kind(point_of(start), point_of(grid.spot(self.jumps[origin])), scale)

    def track(self, origin: int) -> Track:
        return self._tracks(self.grid.row(origin) // _PAGE).get(origin, ())

    def _lay_page(self, page: int) -> dict[int, Track]:
        order = sorted(self._pages[page], key=lambda at: abs(at - self.jumps[at]))
        router, tracks = Router(self._costs), {}
        # Odd pages make way for even ones, so that no page depends on more than two others.
        for other in (page - 1, page + 1) if page % 2 else ():
            for track in self._tracks(other).values():
                router.avoid(track)
        for origin in order:
            if self._settled and self._settled.jumps.get(origin) == self.jumps[origin]:
                tracks[origin] = self._settled.track(origin)
                router.avoid(tracks[origin])
        tracks |= {origin: self._route(origin, router) for origin in order if origin not in tracks}
        # Lone arrowheads come last, so that they are in no track's way.
        for origin in order:
            if not tracks[origin]:
                ends = [*self._ends(origin), *self._blank_cells(self.jumps[origin])]
                tracks[origin] = tuple(router.free(ends)[:1])
                router.avoid(tracks[origin])
        return tracks

    def _route(self, origin: int, router: Router) -> Track:
        """To one of the usual ends if it can, and otherwise to any part of the square."""
        snake, starts = origin in self._snakes, self._starts(origin)
        way = self._columns(origin), 1 if snake else -1, snake and not self.crowded
        track = router.lay(starts, self._ends(origin), *way)
        return track or router.lay(starts, self._blank_cells(self.jumps[origin]), *way)

    def _blank_cells(self, square: int) -> list[Cell]:
        """Those that hold no words, and touch no number."""
        grid, (x, y), words = self.grid, self.grid.corner(square), self.lettering(square)
        return [
            (x + column, y + row)
            for row in range(grid.height if square else 0)
            for column in range(words.used(row), grid.width - (row == 0))
        ]

    def _columns(self, origin: int) -> range:
        """A track strays by half a square at the most from the columns between its ends."""
        grid = self.grid
        left, right = sorted(grid.corner(square)[0] for square in (origin, self.jumps[origin]))
        left, right = left - grid.width // 2, right + grid.width + grid.width // 2
        return range(max(0, left), min(right, grid.columns * grid.width))

    def _starts(self, origin: int) -> list[Cell]:
        """A snake leaves from its face, and a ladder from the words at its foot."""
        (x, y), words = self.grid.corner(origin), self.lettering(origin)
        if words.eyes and words.eyes[1]:
            return [(x + words.eyes[0] + eye, y + words.eyes[1]) for eye in range(EYES)]
        row = next((row for row, text in enumerate(words.rows) if row and text), 1)
        return [(x + column, y + row) for column in range(len(words.rows[row]) or 1)]

    def _ends(self, origin: int) -> list[Cell]:
        """Where a track may end: beside the number, or if it comes from the side, below that."""
        grid, target = self.grid, self.jumps[origin]
        if not target:  # Square 0 is not drawn, so the track stops at the board's lower edge.
            x, y = grid.corner(origin)[0], grid.rows * grid.height - 1
            return [(x + grid.width - 1, y)]
        (x, y), words, floor = grid.corner(target), self.lettering(target), grid.height // 2
        level, middle = grid.row(origin) == grid.row(target), (grid.width - 1) // 2
        ends = [
            (x + column, y + row)
            for row in ([floor] if level else [0] if target > origin else [0, floor])
            for column in range(max(words.used(row), middle), grid.width - 1)[:3]
        ]
        return ends or [(x + grid.width - 1, y + floor)]

    def _costs_of_line(self, y: int) -> list[int]:
        grid, (row, line) = self.grid, divmod(y, self.grid.height)
        costs = [BLOCKED] * (grid.columns * grid.width)
        for square in grid.squares_in(range(row, row + 1)):
            if square > self.squares:
                break
            used, x = self.lettering(square).used(line), grid.corner(square)[0]
            rest = BY_AN_END if square in self._ending and not line else 0
            costs[x : x + grid.width] = [BLOCKED] * used + [rest] * (grid.width - used)
            if not line:
                costs[x + used - 1] = costs[x + grid.width - 1] = BY_A_NUMBER
        return costs


@attrs.frozen
class _ThisBoard:
    """A key for caches. Boards that are equal may still label their jumps differently."""

    board: sl.Board = attrs.field(eq=id)


def layout_for(
    board: sl.Board, grid: Grid, theme: Theme, settled: sl.Board | None = None
) -> BoardLayout:
    """Jumps that are also on the `settled` board keep the tracks that they have there."""
    before = None if settled is None or settled is board else layout_for(settled, grid, theme)
    return _layout(_ThisBoard(board), grid, theme, before)


@functools.lru_cache(maxsize=8)
def _layout(key: _ThisBoard, grid: Grid, theme: Theme, settled: BoardLayout | None) -> BoardLayout:
    return BoardLayout(key.board, grid, theme, settled)
