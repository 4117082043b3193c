"""A board as its file gives it, piece by piece, so that each fault is traced to its place."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from ... import _limits
from ..._errors import BoardError
from ..._model.board import Board
from ..._text import folded
from .values import Fault, Text, Value, described, number
from .vocabulary import FIELDS, KIND_OF_FIELD, KINDS, REMARKS, look_up

DEFAULT_SQUARES = 100
LONGEST_SIDE = 20  # A number up to this may be the side of a board, given in place of its size.
BOTH_ENDS = "needs both ends: from and to, head and tail, or foot and top"


class _Jump(NamedTuple):
    where: str
    stated_kind: str | None
    origin: int
    target: int


class Draft:
    """What has been read so far. `notices` tell, by place, what was assumed or left out."""

    def __init__(self) -> None:
        self.settings: dict[str, Text] = {}
        self.jumps: list[_Jump] = []
        self.notices: list[tuple[str, str]] = []

    def set(self, setting: str, value: Value) -> None:
        """Take one of the `SETTINGS`."""
        if earlier := self.settings.get(setting):
            raise Fault(value.where, f"{setting!r} is given twice; see also {earlier.where}")
        if not isinstance(value, Text):
            raise Fault(value.where, f"{setting!r} is a single value, not {described(value)}")
        self.settings[setting] = value

    def add(self, kind: str | None, origin: Value, target: Value) -> None:
        """Take a jump between two squares. With no `kind`, its direction will tell."""
        if len(self.jumps) == _limits.SQUARES:
            raise Fault(origin.where, f"a board has fewer than {_limits.SQUARES:,} jumps")
        self.jumps.append(_Jump(origin.where, kind, number(origin), number(target)))

    def add_record(self, kind: str | None, where: str, record: Iterable[Iterable[Value]]) -> None:
        """Take a jump whose parts are named, as in `{head: 17, tail: 4}` or a row of a table."""
        fields, kinds = dict[str, Value](), {kind}
        for key, value in record:
            field = look_up("key", key, FIELDS | REMARKS | {"name": "remark"})
            if field in fields and field != "remark":
                raise Fault(key.where, f"{described(key)} gives the jump's {field} a second time")
            fields[field] = value
            kinds.add(KIND_OF_FIELD.get(folded(key.text)) if isinstance(key, Text) else None)
        if "origin" not in fields or "target" not in fields:
            raise Fault(where, f"a jump {BOTH_ENDS}")
        if (stated := fields.get("kind")) and stated != Text(stated.where, ""):
            kinds.add(look_up("kind of jump", stated, KINDS))
        if {"snake", "ladder"} <= kinds:
            raise Fault(where, "this jump is described as both a snake and a ladder")
        self.add(next(filter(None, kinds), None), fields["origin"], fields["target"])

    def board(self) -> Board:
        """The finished board."""
        self._settle_size()
        start = 0 if any(jump.origin == 1 for jump in self.jumps) else 1
        given: dict[str, Any] = {"squares": DEFAULT_SQUARES, "start": start}
        for setting in ("squares", "start", "columns", "name"):
            if value := self.settings.get(setting):
                given[setting] = value.text.strip() if setting == "name" else number(value)
                _check(value.where, "", **given)
        jumps: dict[str, Any] = {"snakes": {}, "ladders": {}}
        places: dict[int, str] = {}
        for where, stated_kind, origin, target in self.jumps:
            if origin in places:
                raise Fault(where, f"two jumps start on {origin}; see also {places[origin]}")
            kind = stated_kind or ("snake" if target < origin else "ladder")
            advice = self._advice(given["squares"], max(origin, target))
            _check(where, advice, **given, **{f"{kind}s": {origin: target}})
            jumps[f"{kind}s"][origin], places[origin] = target, where
        return Board(**given | jumps)

    def _settle_size(self) -> None:
        rows, columns = self.settings.get("rows"), self.settings.get("columns")
        if rows and columns:
            product = number(rows) * number(columns)
            size = number(self.settings.setdefault("squares", Text(rows.where, str(product))))
            if size != product:
                raise Fault(rows.where, f"the rows and columns make {product} squares, not {size}")
        elif rows:
            self.notices.append((rows.where, "ignored the rows, since no columns are given"))
        if "squares" not in self.settings:
            if not self.jumps:
                raise Fault("", "found no size, snakes or ladders")
            self.notices.append(("", f"no size is given, so it has {DEFAULT_SQUARES} squares"))

    def _advice(self, squares: int, square: int) -> str:
        if square > squares and "squares" not in self.settings:
            return "; the file gives no size, so add one"
        if squares < square <= squares**2 and squares <= LONGEST_SIDE:
            return f"; the size counts every square, so did you mean {squares**2}?"
        return ""


def _check(where: str, advice: str, **piece: Any) -> None:
    """Try one piece on a board of its own, since only `Board` knows what is allowed."""
    try:
        Board(**piece)
    except BoardError as error:
        raise Fault(where, f"{error}{advice}") from None
