"""A board laid out on a grid: what each square says, and the way that each jump takes."""

import functools
import weakref
from collections import defaultdict
from collections.abc import Callable
from typing import Any, TypeVar

import attrs

import snakeladder as sl

from .grid import Cell, Grid
from .lettering import EYES, Lettering, letter_jump
from .pens import Ink, ink_curve, ink_track
from .shapes import Ladder, Shape, Snake, point_of
from .theme import Theme
from .tracks import BY_A_NUMBER, BY_AN_END, UNDER_WORDS, Router, Track

_Value = TypeVar("_Value")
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
"""In rows. Nobody could follow a longer jump from screen to screen, so it has only its words."""


def _remembered(method: Callable[[int], _Value]) -> Callable[[int], _Value]:
    """It holds its object weakly, or each plan that the editor drops would be left as garbage."""
    weak: Any = weakref.WeakMethod(method)
    return functools.cache(lambda key: weak()(key))


class Plan:
    """Jumps are `curved` where there is room and the theme can draw that, and tracks otherwise.

    A jump is known by its origin, the square on which it begins.
    """

    def __init__(self, board: sl.Board, grid: Grid, theme: Theme, settled: "Plan | None") -> None:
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
        self.lettering = _remembered(self._letter)
        self._tolls = _remembered(self._tolls_of_line)
        self._tracks = _remembered(self._lay_page)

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
        if not self.curved:
            kind = "snake" if origin in self._snakes else "ladder"
            glyphs, weight = self.theme.glyphs, "strong" if strong else "quiet"
            return ink_track(self.track(origin), glyphs[f"{kind}-{weight}"], glyphs["arrows"])
        shape, (top, bottom), height = self._shape(origin), self._spans[origin], self.grid.height
        ink: Ink = {}
        for row in range(max(rows.start, top - 1), min(rows.stop, bottom + 2)):
            ink |= ink_curve(shape, range(row * height, (row + 1) * height))
        return ink

    def along(self, origin: int, part: float) -> Cell:
        """The cell that is so far along a jump."""
        if not self.curved and (track := self.track(origin)):
            return track[int(part * (len(track) - 1))]
        shape = self._shape(origin)
        point = shape.at(part * shape.length)
        return int(point.real), int(point.imag / 2)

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

    def lay_around(self, rows: range) -> None:
        """Lay the tracks that scrolling from these rows would soon need."""
        near = range(rows.start - _PAGE // 2, rows.stop + _PAGE // 2)
        for origin in () if self.curved else self.crossing(near):
            self.track(origin)

    def _lay_page(self, page: int) -> dict[int, Track]:
        router, tracks = Router(self.grid, self._tolls), {}
        # Odd pages make way for even ones, so that no page depends on more than two others.
        for other in (page - 1, page + 1) if page % 2 else ():
            for track in self._tracks(other).values():
                router.avoid(track)
        for origin in self._pages[page]:
            if self._settled and self._settled.jumps.get(origin) == self.jumps[origin]:
                tracks[origin] = self._settled.track(origin)
                router.avoid(tracks[origin])
        new = (origin for origin in self._pages[page] if origin not in tracks)
        for origin in sorted(new, key=lambda at: abs(at - self.jumps[at])):
            snake = origin in self._snakes
            starts, ends, winding = self._starts(origin), self._ends(origin), not self.crowded
            tracks[origin] = router.lay(starts, ends, rising=not snake, winding=snake and winding)
        return tracks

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
        if not target:
            return [(self._starts(origin)[-1][0], grid.rows * grid.height)]
        (x, y), words, floor = grid.corner(target), self.lettering(target), grid.height // 2
        level, middle = grid.row(origin) == grid.row(target), (grid.width - 1) // 2
        ends = [
            (x + column, y + row)
            for row in ([floor] if level else [0] if target > origin else [0, floor])
            for column in range(max(words.used(row), middle), grid.width - 1)[:3]
        ]
        return ends or [(x + grid.width - 1, y + floor)]

    def _tolls_of_line(self, y: int) -> list[int]:
        grid, (row, line) = self.grid, divmod(y, self.grid.height)
        tolls = [0] * (grid.columns * grid.width)
        for square in grid.squares_in(range(row, row + 1)):
            used, x = self.lettering(square).used(line), grid.corner(square)[0]
            rest = BY_AN_END if square in self._ending and not line else 0
            tolls[x : x + grid.width] = [UNDER_WORDS] * used + [rest] * (grid.width - used)
            if not line:
                tolls[x + used - 1] = tolls[x + grid.width - 1] = BY_A_NUMBER
        return tolls


@attrs.frozen
class _ThisBoard:
    """A key for caches. Boards that are equal may still label their jumps differently."""

    board: sl.Board = attrs.field(eq=id)


def plan_for(board: sl.Board, grid: Grid, theme: Theme, settled: sl.Board | None = None) -> Plan:
    """Jumps that are also on the `settled` board keep the tracks that they have there."""
    before = None if settled is None or settled is board else plan_for(settled, grid, theme)
    return _plan(_ThisBoard(board), grid, theme, before)


@functools.lru_cache(maxsize=8)
def _plan(key: _ThisBoard, grid: Grid, theme: Theme, settled: Plan | None) -> Plan:
    return Plan(key.board, grid, theme, settled)
