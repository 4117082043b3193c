"""A game as its file gives it, piece by piece, so that each fault is traced to its place."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from ... import _limits
from ..._errors import BoardError
from ..._model.board import Board
from ..._rules.registry import board_named
from ..._text import folded
from .rows import Row
from .values import Fault, Notices, Text, Value, described, is_blank, line_of, number
from .vocabulary import FIELDS, KIND_OF_FIELD, KINDS, REMARKS, SETTINGS, WORDS, look_up

DEFAULT_SQUARES = 100
LONGEST_SIDE = 20  # A number up to this may be the side of a board, given in place of its size.
_JOINED_BY = {"text": " ", "rules": ", "}
BOTH_ENDS = "needs both ends: from and to, head and tail, or foot and top"


class _Jump(NamedTuple):
    where: str
    stated_kind: str | None
    origin: int
    target: int


class SpecialEntry(NamedTuple):
    """A special square as it is written."""

    square: Value
    text: Value = Text("", "")
    action: Value = Text("", "")


class Draft:
    """What has been read so far. What a board does not need is kept as written, and unchecked."""

    def __init__(self, notices: Notices) -> None:
        self.settings: dict[str, Text] = {}
        self.jumps: list[_Jump] = []
        self.notices = notices
        self.titles: list[Text] = []
        self.remarks: dict[str, str] = {}
        """The keys and columns that hold only notes, each with its first place."""
        self.parts: dict[str, Value] = {}
        """Any of the `PARTS`, and the name of a `board`."""
        self.specials: list[SpecialEntry] = []
        self.question_tables: list[list[Row]] = []
        self.has_board_header = False

    @property
    def lays_out_a_board(self) -> bool:
        return bool(self.jumps or self.settings.keys() - {"name"})

    @property
    def has_board(self) -> bool:
        return self.lays_out_a_board or "board" in self.parts

    def _set_part(self, part: str, value: Value) -> None:
        """A text or a list of rules may run on over several rows."""
        earlier = self.parts.get(part)
        if isinstance(earlier, Text) and isinstance(value, Text) and part in _JOINED_BY:
            value = Text(earlier.where, _JOINED_BY[part].join([earlier.text, value.text]))
        elif earlier:
            raise Fault(value.where, f"{part!r} is given twice; see also {earlier.where}")
        if not is_blank(value):
            self.parts[part] = value

    def set(self, setting: str, value: Value) -> None:
        """Take one of the `SETTINGS` or the `PARTS`, or the name of a `board`."""
        if setting not in SETTINGS:
            self._set_part(setting, value)
        elif earlier := self.settings.get(setting):
            raise Fault(value.where, f"{setting!r} is given twice; see also {earlier.where}")
        elif not isinstance(value, Text):
            raise Fault(value.where, f"{setting!r} is a single value, not {described(value)}")
        else:
            self.settings[setting] = value

    def add(self, kind: str | None, origin: Value, target: Value) -> None:
        """Take a jump between two squares. With no `kind`, its direction will tell."""
        if len(self.jumps) == _limits.SQUARES:
            raise Fault(origin.where, f"a board has fewer than {_limits.SQUARES:,} jumps")
        self.jumps.append(_Jump(origin.where, kind, number(origin), number(target)))

    def add_special(self, special: SpecialEntry) -> None:
        if len(self.specials) == _limits.SQUARES:
            raise Fault(special.square.where, f"a board has at most {_limits.SQUARES:,} squares")
        self.specials.append(special)

    def add_record(self, kind: str | None, where: str, record: Iterable[Iterable[Value]]) -> None:
        """Take a jump whose parts are named, as in `{head: 17, tail: 4}` or a row of a table.

        It may have words or an action too, or those in place of a second square.
        """
        fields, kinds = dict[str, Value](), {kind}
        for key, value in record:
            field = look_up("key", key, FIELDS | REMARKS | WORDS | {"name": "remark"})
            if field in fields and field != "remark":
                raise Fault(key.where, f"{described(key)} gives the jump's {field} a second time")
            fields[field] = value
            if field == "remark":
                self.remarks.setdefault(described(key), key.where)
            kinds.add(KIND_OF_FIELD.get(folded(key.text)) if isinstance(key, Text) else None)
        filled = {name: value for name, value in fields.items() if not is_blank(value)}
        if said := {name: filled[name] for name in ("text", "action") if name in filled}:
            if "origin" not in filled:
                raise Fault(
                    where, "the square is missing; give the number of the one that is meant"
                )
            self.add_special(SpecialEntry(filled["origin"], **said))
        may_be_plain = fields.keys() & {"text", "action"} and not any(kinds)
        if may_be_plain and not filled.keys() & {"target", "kind"}:
            return
        if "origin" not in fields or "target" not in fields:
            raise Fault(where, f"a jump {BOTH_ENDS}")
        if stated := filled.get("kind"):
            kinds.add(look_up("kind of jump", stated, KINDS))
        if {"snake", "ladder"} <= kinds:
            raise Fault(where, "this jump is described as both a snake and a ladder")
        self.add(next(filter(None, kinds), None), fields["origin"], fields["target"])

    def board(self) -> Board:
        """The finished board."""
        if named := self.parts.get("board"):
            if not self.lays_out_a_board:
                return _named_board(named)
            self.notices.append(
                (named.where, f"ignored {described(named)}, since the file lays out a board")
            )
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
            if not (self.jumps or self.specials):
                raise Fault("", "found no size, snakes or ladders")
            self.notices.append(("", f"no size is given, so it has {DEFAULT_SQUARES} squares"))

    def _advice(self, squares: int, square: int) -> str:
        if square > squares and "squares" not in self.settings:
            return "; the file gives no size, so add one"
        if squares < square <= squares**2 and squares <= LONGEST_SIDE:
            return f"; the size counts every square, so did you mean {squares**2}?"
        return ""


def _named_board(name: Value) -> Board:
    try:
        return board_named(line_of(name))
    except BoardError as error:
        raise Fault(name.where, str(error)) from None


def _check(where: str, advice: str, **piece: Any) -> None:
    """Try one piece on a board of its own, since only `Board` knows what is allowed."""
    try:
        Board(**piece)
    except BoardError as error:
        raise Fault(where, f"{error}{advice}") from None
