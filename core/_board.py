"""The board: numbered squares, and the snakes and ladders between them."""

import functools
import tomllib
from collections.abc import Iterable, Iterator, Mapping
from importlib import resources

import attrs

from . import _limits
from ._errors import BoardError
from ._generator import lay_out
from ._text import is_plain, shown, unknown

COLUMNS = 10
NAMED = ("starter", "hundred", "classic")


class Jumps(Mapping[int, int]):
    """A read-only, hashable mapping from where each jump begins to where it ends."""

    __slots__ = ("_ends",)

    def __init__(self, jumps: Mapping[int, int] | Iterable[Iterable[int]] = ()) -> None:
        self._ends: dict[int, int] = {}
        if not isinstance(jumps, Iterable):
            raise BoardError(f"jumps are a mapping or a list of pairs, not {shown(jumps)}")
        for pair in jumps.items() if isinstance(jumps, Mapping) else jumps:
            match pair:
                case [origin, target] if type(origin) is type(target) is int:
                    if origin in self._ends:
                        raise BoardError(f"two jumps start on square {shown(origin)}")
                    self._ends[origin] = target
                case _:
                    raise BoardError(f"a jump is a pair of whole numbers, not {shown(pair)}")

    def __getitem__(self, origin: int) -> int:
        return self._ends[origin]

    def __contains__(self, origin: object) -> bool:
        return origin in self._ends

    def __iter__(self) -> Iterator[int]:
        return iter(self._ends)

    def __len__(self) -> int:
        return len(self._ends)

    def __eq__(self, other: object) -> bool:
        return self is other or super().__eq__(other)

    def __hash__(self) -> int:
        return hash(frozenset(self._ends.items()))

    def __repr__(self) -> str:
        return repr(self._ends)

    def __reduce__(self) -> tuple[object, ...]:
        return Jumps, (self._ends,)


@attrs.frozen(cache_hash=True)
class Board:
    """Squares 1 to `squares`. Snakes map head to tail, and ladders foot to top.

    Pawns begin on `start`, where 0 is just off the board. The `name` is only for display.
    """

    squares: int
    snakes: Jumps = attrs.field(default=Jumps(), converter=Jumps)
    ladders: Jumps = attrs.field(default=Jumps(), converter=Jumps)
    start: int = 1
    name: str = attrs.field(default="", eq=False, repr=False)

    def __attrs_post_init__(self) -> None:
        last = self.squares
        if type(last) is not int or not 2 <= last <= _limits.SQUARES:
            raise BoardError(f"a board has 2 to {_limits.SQUARES:,} squares, not {shown(last)}")
        if type(self.start) is not int or not 0 <= self.start < last:
            raise BoardError(f"start must be from 0 to {last - 1}, not {shown(self.start)}")
        if not is_plain(self.name) or len(self.name) > _limits.NAME_LENGTH:
            raise BoardError(f"a board's name is a short line of text, not {shown(self.name)}")
        for kind, jumps in (("snake", self.snakes), ("ladder", self.ladders)):
            for origin, target in jumps.items():
                if fault := self._fault(kind, origin, target):
                    raise BoardError(f"the {kind} on {shown(origin)} {fault}")

    def _fault(self, kind: str, origin: int, target: int) -> str | None:
        for square in (origin, target):
            if not 1 <= square <= self.squares:
                return f"does not fit: {shown(square)} is off a board of {self.squares} squares"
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
        """A board that comes with the package: `starter`, `hundred` or `classic`."""
        if name not in NAMED:
            raise BoardError(unknown("board", name, NAMED))
        return _packaged(name)

    @staticmethod
    def generate(
        squares: int, snakes: int | None = None, ladders: int | None = None, seed: int = 0
    ) -> "Board":
        """A board that one ordinary die can always finish, with no two jumps on one square."""
        return Board(squares, *lay_out(squares, snakes, ladders, seed))

    @property
    def grid(self) -> tuple[tuple[int | None, ...], ...]:
        """The squares as they are drawn, top row first. `None` fills out a short top row."""
        rows: list[tuple[int | None, ...]] = []
        for first in range(1, self.squares + 1, COLUMNS):
            row = [n if n <= self.squares else None for n in range(first, first + COLUMNS)]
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

    def __str__(self) -> str:
        labels, ends = self.labels, {**self.snakes, **self.ladders}
        marks = {
            origin: f"{label}{'v' if origin in self.snakes else '^'}{ends[origin]}"
            for origin, label in labels.items()
        }
        for origin, label in labels.items():
            marks.setdefault(ends[origin], label.lower())
        width = max(len(str(self.squares)), 5, *map(len, marks.values()))
        rule = "+" + ("-" * width + "+") * COLUMNS
        lines = [rule]
        for row in self.grid:
            for cells in ([n or "" for n in row], [marks.get(n or 0, "") for n in row]):
                lines.append("|" + "".join(f"{cell:<{width}}|" for cell in cells))
            lines.append(rule)
        return "\n".join(lines)

    def _repr_svg_(self) -> str:
        from ._svg import draw  # It imports this module.

        return draw(self)


@functools.cache
def _packaged(name: str) -> Board:
    text = (resources.files(__package__) / "boards" / f"{name}.toml").read_text("utf-8")
    return Board(**tomllib.loads(text), name=name)
