"""The board: numbered squares, and the snakes and ladders between them."""

import functools
import tomllib
from collections.abc import ItemsView, Iterable, Iterator, Mapping, Sequence
from hashlib import blake2b
from importlib import resources

import attrs

from .. import _limits
from .._errors import BoardError
from .._svg.picture import draw
from .._svg.tokens import Mark
from .._text import counted, is_plain, match_name, safe_repr, unknown
from .generator import lay_out
from .values import ADDED, plain_int

COLUMNS = 10
NAMED = ("starter", "hundred", "classic")


class Jumps(Mapping[int, int]):
    """A read-only, hashable mapping from where each jump begins to where it ends."""

    __slots__ = ("_ends",)

    def __init__(self, jumps: Mapping[int, int] | Iterable[Iterable[int]] = ()) -> None:
        self._ends: dict[int, int] = {}
        if not isinstance(jumps, Iterable):
            raise BoardError(f"jumps are a mapping or a list of pairs, not {safe_repr(jumps)}")
        for pair in jumps.items() if isinstance(jumps, Mapping) else jumps:
            match list(pair) if hasattr(pair, "shape") else pair:  # A row of an array.
                case [first, second] if type(plain_int(first)) is type(plain_int(second)) is int:
                    origin, target = int(first), int(second)
                    if origin in self._ends:
                        raise BoardError(f"two jumps start on square {safe_repr(origin)}")
                    self._ends[origin] = target
                case _:
                    raise BoardError(f"a jump is a pair of whole numbers, not {safe_repr(pair)}")

    def __getitem__(self, origin: int) -> int:
        return self._ends[origin]

    def __contains__(self, origin: object) -> bool:
        return origin in self._ends

    def __iter__(self) -> Iterator[int]:
        return iter(self._ends)

    def __len__(self) -> int:
        return len(self._ends)

    def items(self) -> ItemsView[int, int]:
        return self._ends.items()

    def __eq__(self, other: object) -> bool:
        return self is other or super().__eq__(other)

    def __hash__(self) -> int:
        return hash(frozenset(self._ends.items()))

    def __repr__(self) -> str:
        return repr(self._ends)

    def __reduce__(self) -> tuple[object, ...]:
        return Jumps, (self._ends,)


@attrs.frozen(cache_hash=True, slots=False)
class Board:
    """Squares 1 to `squares`. Snakes map head to tail, and ladders foot to top.

    Pawns begin on `start`, where 0 is just off the board. The `name` and the number of `columns`
    are only for display, so boards that differ in them alone are equal.
    """

    squares: int = attrs.field(converter=plain_int)
    snakes: Jumps = attrs.field(default=Jumps(), converter=Jumps)
    ladders: Jumps = attrs.field(default=Jumps(), converter=Jumps)
    start: int = attrs.field(default=1, converter=plain_int)
    name: str = attrs.field(default="", eq=False, repr=False)
    columns: int = attrs.field(
        default=COLUMNS, converter=plain_int, eq=False, repr=False, metadata=ADDED
    )

    def __attrs_post_init__(self) -> None:
        last = self.squares
        if type(last) is not int or not 2 <= last <= _limits.SQUARES:
            raise BoardError(f"a board has 2 to {_limits.SQUARES:,} squares, not {safe_repr(last)}")
        if type(self.start) is not int or not 0 <= self.start < last:
            raise BoardError(f"start must be from 0 to {last - 1}, not {safe_repr(self.start)}")
        if not is_plain(self.name) or len(self.name) > _limits.NAME_LENGTH:
            raise BoardError(f"a board's name is a short line of text, not {safe_repr(self.name)}")
        if type(self.columns) is not int or not 1 <= self.columns <= _limits.COLUMNS:
            most = _limits.COLUMNS
            raise BoardError(f"a board has 1 to {most} columns, not {safe_repr(self.columns)}")
        for kind, jumps in (("snake", self.snakes), ("ladder", self.ladders)):
            for origin, target in jumps.items():
                if fault := self._fault(kind, origin, target):
                    raise BoardError(f"the {kind} on {safe_repr(origin)} {fault}")

    def _fault(self, kind: str, origin: int, target: int) -> str | None:
        for square, lowest in ((origin, 1), (target, min(self.start, 1))):
            if not lowest <= square <= self.squares:
                return f"does not fit: {safe_repr(square)} is off a board of {self.squares} squares"
        if origin == target:
            return "ends on its own square"
        if (target > origin) == (kind == "snake"):
            return f"goes {'up' if target > origin else 'down'}, to {target}"
        if origin == self.squares:
            return "starts on the last square, so nobody could win"
        if origin in self.snakes and origin in self.ladders:
            return f"shares its square with a ladder: two jumps start on square {origin}"
        return None

    @staticmethod
    def named(name: str) -> "Board":
        """`starter`, `hundred` or `classic`. Those of plugins are in `snakeladder.boards()`."""
        if (found := match_name(name, NAMED)) is None:
            raise BoardError(unknown("board", name, NAMED), code="unknown-name")
        return _packaged(found)

    @staticmethod
    def generate(
        squares: int,
        snakes: int | None = None,
        ladders: int | None = None,
        seed: int = 0,
        *,
        across_rows: bool = False,
    ) -> "Board":
        """A board that one ordinary die can always finish, with no two jumps on one square.

        With `across_rows`, no jump begins and ends in one row, which is easier to read. That
        leaves room for fewer jumps, and for none on a board of 10 or 11 squares.
        """
        numbers = map(plain_int, (squares, snakes, ladders, seed))
        return Board(squares, *lay_out(*numbers, row=COLUMNS if across_rows else None))

    @functools.cached_property
    def jumps(self) -> Mapping[int, int]:
        """The snakes and then the ladders, each from where it begins to where it ends."""
        return Jumps({**self.snakes, **self.ladders})

    def position(self, square: int) -> tuple[int, int]:
        """A square's row and column in `grid`. Square 0 has a row of its own, below square 1."""
        if type(square := plain_int(square)) is not int or not 0 <= square <= self.squares:
            raise BoardError(f"{safe_repr(square)} is off a board of {self.squares} squares")
        row, column = divmod(square - 1, self.columns)
        rows = -(-self.squares // self.columns)
        return rows - 1 - row, self.columns - 1 - column if row % 2 else column

    @property
    def grid(self) -> tuple[tuple[int | None, ...], ...]:
        """The squares as they are drawn, top row first. `None` fills out a short top row."""
        rows: list[tuple[int | None, ...]] = []
        for first in range(1, self.squares + 1, self.columns):
            row = [n if n <= self.squares else None for n in range(first, first + self.columns)]
            rows.append(tuple(reversed(row) if len(rows) % 2 else row))
        return tuple(reversed(rows))

    @property
    def labels(self) -> dict[int, str]:
        """`S1`, `L1` and so on, by the square on which each jump begins."""
        return {
            origin: f"{letter}{number}"
            for letter, jumps in (("S", self.snakes), ("L", self.ladders))
            for number, origin in enumerate(jumps, 1)
        }

    @functools.cached_property
    def _fingerprint(self) -> bytes:
        return blake2b(repr((self, self.name, self.columns)).encode()).digest()

    @property
    def summary(self) -> str:
        """The board in a few words: `50 squares with 3 snakes and 3 ladders`."""
        snakes, ladders = counted(len(self.snakes), "snake"), counted(len(self.ladders), "ladder")
        return f"{self.squares:,} squares with {snakes} and {ladders}"

    def __str__(self) -> str:
        labels, ends = self.labels, self.jumps
        marks = {
            origin: f"{label}{'v' if origin in self.snakes else '^'}{ends[origin]}"
            for origin, label in labels.items()
        }
        for origin, label in labels.items():
            marks.setdefault(ends[origin], label.lower())
        width = max(len(str(self.squares)), 5, *map(len, marks.values()))
        rule = "+" + ("-" * width + "+") * self.columns
        lines = [rule]
        for row in self.grid:
            for cells in ([n or "" for n in row], [marks.get(n or 0, "") for n in row]):
                lines.append("|" + "".join(f"{cell:<{width}}|" for cell in cells))
            lines.append(rule)
        return "\n".join(lines)

    def to_svg(self, marks: Sequence[Mark] = (), *, legend: bool = True) -> str:
        """The board as an SVG document, with any `marks`, such as a state's.

        Without its `legend` it has only the squares, and no name. Notebooks show it unasked.
        """
        return draw(self, (), marks, legend=legend)

    _repr_svg_ = to_svg


def fingerprint(board: Board) -> bytes:
    """A key for caches. Unlike `==`, it tells apart any two boards that a rule could."""
    return board._fingerprint


@functools.cache
def _packaged(name: str) -> Board:
    text = (resources.files(__package__) / "boards" / f"{name}.toml").read_text("utf-8")
    return Board(**tomllib.loads(text), name=name)
