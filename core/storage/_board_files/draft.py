"""A board as its file gives it, piece by piece, so that each fault is traced to a line."""

from collections.abc import Iterable
from typing import Any, NamedTuple

import attrs

from ... import _limits
from ..._errors import BoardError
from ..._model.board import Board
from ..._text import folded
from .values import Fault, Text, Value, described, look_up, number, spellings

DEFAULT_SQUARES = 100
LONGEST_SIDE = 20
"""A size up to this, too small for the jumps, is likely to be the side of a square board."""

SETTINGS = spellings(squares="size boardsize cells", start="startsquare", name="title")
KINDS = spellings(snake="snakes chute chutes s", ladder="ladders l")
REMARKS = spellings(remark="remarks note notes comment comments description author label id")
FIELDS = spellings(
    origin="from start source head mouth foot bottom base",
    target="to end destination tail top",
    kind="type",
)
_KIND_OF_FIELD = spellings(snake="head mouth tail", ladder="foot bottom base top")


class _Jump(NamedTuple):
    line: int
    kind: str
    target: int


@attrs.define
class Draft:
    """What has been read so far. `notices` tell, by line, what was assumed or left out."""

    notices: list[tuple[int | None, str]] = attrs.Factory(list)
    _settings: dict[str, Value] = attrs.Factory(dict)
    _jumps: dict[int, _Jump] = attrs.Factory(dict)

    def set(self, setting: str, value: Value) -> None:
        """Take the board's `squares`, `start` or `name`."""
        if earlier := self._settings.get(setting):
            raise Fault(value.line, f"{setting!r} is given twice, first on line {earlier.line}")
        self._settings[setting] = value

    def add(self, kind: str | None, first: Value, second: Value) -> None:
        """Take a jump between two squares. With no `kind`, its direction tells."""
        origin, target = number(first), number(second)
        kind = kind or ("snake" if target < origin else "ladder")
        if earlier := self._jumps.get(origin):
            both = f"two {kind}s" if kind == earlier.kind else "a snake and a ladder"
            raise Fault(first.line, f"{both} start on {origin}; see also line {earlier.line}")
        if len(self._jumps) == _limits.SQUARES:
            raise Fault(first.line, f"a board has fewer than {_limits.SQUARES:,} jumps")
        self._jumps[origin] = _Jump(first.line, kind, target)

    def add_record(
        self, kind: str | None, line: int, record: Iterable[tuple[Value, Value]]
    ) -> None:
        """Take a jump whose parts are named, as in `{head: 17, tail: 4}` or a row of a table."""
        fields: dict[str, Value] = {}
        kinds = {kind}
        for key, value in record:
            field = look_up("key", key, FIELDS | REMARKS | {"name": "remark"})
            if field in fields and field != "remark":
                raise Fault(key.line, f"{described(key)} gives the jump's {field} a second time")
            fields[field] = value
            kinds.add(_KIND_OF_FIELD.get(folded(key.text)) if isinstance(key, Text) else None)
        if "origin" not in fields or "target" not in fields:
            raise Fault(line, "a jump needs both ends: from and to, head and tail, or foot and top")
        if (stated := fields.get("kind")) and stated != Text(stated.line, ""):
            kinds.add(look_up("kind of jump", stated, KINDS))
        kinds.discard(None)
        if len(kinds) > 1:
            raise Fault(line, "this jump is described as both a snake and a ladder")
        self.add(next(iter(kinds), None), fields["origin"], fields["target"])

    def board(self) -> Board:
        """The finished board."""
        if "squares" not in self._settings:
            if not self._jumps:
                raise Fault(None, "found no size, snakes or ladders")
            self.notices.append((None, f"no size is given, so it has {DEFAULT_SQUARES} squares"))
        given: dict[str, Any] = {"squares": DEFAULT_SQUARES, "start": 0 if 1 in self._jumps else 1}
        for setting, read in (("squares", number), ("start", number), ("name", _name)):
            if value := self._settings.get(setting):
                given[setting] = read(value)
                _check(value.line, "", **given)
        jumps: dict[str, Any] = {"snakes": {}, "ladders": {}}
        for origin, (line, kind, target) in self._jumps.items():
            advice = self._advice(given["squares"], max(origin, target))
            _check(line, advice, **given, **{f"{kind}s": {origin: target}})
            jumps[f"{kind}s"][origin] = target
        return Board(**given | jumps)

    def _advice(self, squares: int, square: int) -> str:
        if square > squares and "squares" not in self._settings:
            return "; the file gives no size, so add one"
        if squares < square <= squares**2 and squares <= LONGEST_SIDE:
            return f"; the size counts every square, so did you mean {squares**2}?"
        return ""


def _name(value: Value) -> str:
    if not isinstance(value, Text):
        raise Fault(value.line, f"expected a name, found {described(value)}")
    return value.text.strip()


def _check(line: int, advice: str, **piece: Any) -> None:
    """Try one piece on a board of its own, since only `Board` knows what is allowed."""
    try:
        Board(**piece)
    except BoardError as error:
        raise Fault(line, f"{error}{advice}") from None
